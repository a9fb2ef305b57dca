// Copying a field's text.

import { toast } from "./overlays.js";

/**
 * The old way, since navigator.clipboard does not exist on a Wi-Fi's plain http.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} what
 */
export function copy(field, what) {
  field.select();
  toast(document.execCommand("copy") ? `${what} copied.` : "Copy the selected text.");
}

// Handing text to the player: by the clipboard, or by the device's share sheet.

import { h } from "./dom.js";
import { openSheet, toast, topLayer } from "./overlays.js";

/**
 * The old way, since navigator.clipboard does not exist on a Wi-Fi's plain http.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
function copied(field) {
  field.select();
  return document.execCommand("copy");
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field @param {string} what */
export function copy(field, what) {
  toast(copied(field) ? `${what} copied.` : "Copy the selected text.");
}

/** @param {string} message */
function copyMessage(message) {
  const field = h("textarea", { readonly: true, rows: 6, "aria-label": "The message" });
  field.value = message;
  const pressed = /** @type {HTMLElement | null} */ (document.activeElement);
  topLayer().append(field);
  const done = copied(field);
  field.remove();
  pressed?.focus();
  if (done) toast("Copied. Paste it into a message.");
  else openSheet("Copy this", field);
}

/** @param {string} link */
export const worksOnlyHere = (link) => /^(localhost|127\.|\[::1])/.test(new URL(link).hostname);

/**
 * By the share sheet where there is one, or else by the clipboard. Call it straight from a tap.
 * @param {{text: string, url: string}} message
 */
export async function passOn({ text, url }) {
  // As one text, since some apps keep only the text or only the address.
  const message = `${text}\n${url}`;
  if (!navigator.share) return copyMessage(message);
  await navigator.share({ text: message }).catch((error) => {
    if (error.name === "NotAllowedError") copyMessage(message); // as in another site's frame
  });
}

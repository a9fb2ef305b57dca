// Games that the browser would not store: saying so, and not losing them between pages.

import { $ } from "../common/dom.js";

/** Unstored games that the last page passed on. @type {Row[]} */
export const carried = history.state?.unsaved ?? [];
let unsaved = carried;
if (carried.length) history.replaceState(null, "");

/** @param {Trouble} trouble @param {Row[]} rows */
export function showSaving(trouble, rows) {
  unsaved = rows;
  if ($("unsaved-cause").textContent === trouble) return;
  $("unsaved").hidden = !trouble;
  $("unsaved-cause").textContent = trouble;
  dispatchEvent(new Event("resize")); // the table fits itself to the room that is left
}

/** Otherwise a browser may clear a site's storage when its disk runs low. */
export function askToKeepStorage() {
  navigator.storage?.persist?.().catch(() => {});
}

export const hasUnsaved = () => unsaved.length > 0;

/** Loads a page of the site. `history` outlives that even where nothing may be stored.
 * @param {string} address
 */
export function loadCarrying(address) {
  history.pushState({ unsaved }, "", address);
  unsaved = [];
  location.reload();
}

addEventListener("beforeunload", (event) => {
  if (!hasUnsaved()) return;
  history.replaceState({ unsaved }, "");
  event.preventDefault();
});

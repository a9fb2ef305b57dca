// Saying how the loading goes.

import { $ } from "../common/dom.js";

/** No text hides it, and no share says that it cannot be measured.
 * @param {string} text
 * @param {number | null} share
 */
export function showProgress(text, share) {
  $("loading").hidden = !text;
  $("loading").classList.remove("failed");
  if ($("loading-text").textContent !== text) $("loading-text").textContent = text;
  if (share === null) $("loading-bar").removeAttribute("value");
  else $("loading-bar").value = share;
}

/** Resolves when the player asks to try again. @param {string} text */
export function showFailure(text) {
  showProgress(text, null);
  $("loading").classList.add("failed");
  return new Promise((resolve) => {
    $("try-again").onclick = resolve;
  });
}

/** A fault in Python, which a fresh start mends. @param {string} text @param {unknown} error */
export async function startAfresh(text, error) {
  console.error(error);
  await showFailure(text);
  location.reload();
}

/** Never resolves. The words are in the page, for browsers too old to run this. */
export function showUnsupported() {
  document.documentElement.dataset.unsupported ||= "old";
  return new Promise(() => {});
}

/** @param {number} share */
export function showThinkingProgress(share) {
  $("thinking-bar").hidden = share >= 1;
  $("thinking-bar").value = share;
}

/** A table has no place for this. @param {boolean} whole */
export function showOfflineCopy(whole) {
  const text = whole ? "Ready to play offline." : "Not ready to play offline yet.";
  const line = document.getElementById("offline-copy");
  if (line && line.textContent !== text) line.textContent = text;
}

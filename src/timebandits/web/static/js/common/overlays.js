// The two things that lie over a screen: a sheet to read, and a passing message.

import { Refused } from "./api.js";
import { $, h } from "./dom.js";

const TOAST_MS = 6000;
let fading = 0;

/** @param {string} text */
export function toast(text) {
  ($("sheet").open ? $("sheet") : document.body).append($("toast")); // a sheet covers all outside it
  $("toast").textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => $("toast").replaceChildren(), TOAST_MS);
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refused)) return;
  event.preventDefault();
  toast(event.reason.message);
});

/** @param {string} title @param {Child[]} content */
export function openSheet(title, ...content) {
  $("sheet-title").textContent = title;
  $("sheet-body").replaceChildren(h("div", {}, ...content));
  if (!$("sheet").open) $("sheet").showModal();
  $("sheet-body").scrollTop = 0;
  $("sheet-body").focus();
}

export const closeSheet = () => $("sheet").close();

$("sheet").addEventListener("click", (event) => {
  if (event.target === $("sheet")) closeSheet();
});

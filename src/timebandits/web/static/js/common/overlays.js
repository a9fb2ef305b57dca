// The two things that lie over a screen: a sheet to read, and a passing message.

import { Refused } from "./api.js";
import { $, button, fill, h, keepingFocus } from "./dom.js";
import { isolated } from "./names.js";
import "./taps.js";

const TOAST_MS = 6000;
let fading = 0;
let redraw = () => {};

/** An open sheet covers all that is outside it, and makes that inert. */
export const topLayer = () => ($("sheet").open ? $("sheet") : document.body);

const placeToast = () => topLayer().append($("toast"));

/** @param {string} text */
export function toast(text) {
  placeToast();
  $("toast").textContent = isolated(text);
  clearTimeout(fading);
  fading = setTimeout(() => $("toast").replaceChildren(), TOAST_MS);
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refused)) return;
  event.preventDefault();
  toast(event.reason.message);
});

// Back closes a sheet, since the sheet has an entry of its own in the history. Closed in another
// way, it leaves that entry for the next sheet: going back would race with whatever the tap began.
const isSheetEntry = () => history.state?.sheet === "over";
let wasSheetEntry = isSheetEntry();

function enterSheetEntry() {
  if (!isSheetEntry()) {
    history.replaceState({ ...history.state, sheet: "under" }, "");
    history.pushState({ ...history.state, sheet: "over" }, "");
  }
  wasSheetEntry = true;
}

addEventListener("popstate", () => {
  const cameDown = wasSheetEntry && history.state?.sheet === "under";
  wasSheetEntry = isSheetEntry();
  if ($("sheet").open) closeSheet();
  else if (cameDown) history.back(); // there was nothing to close, so this Back is for the screen
});

/**
 * A sheet that follows its facts, and closes when there are none.
 * @template T
 * @param {string} title
 * @param {() => T | Nothing} facts
 * @param {(facts: T) => Child} build
 */
export function openLiveSheet(title, facts, build) {
  const content = h("div");
  redraw = () => {
    const now = facts();
    if (now) keepingFocus(content, () => fill(content, now, build));
    else closeSheet();
  };
  $("sheet-title").textContent = isolated(title);
  $("sheet-body").replaceChildren(content);
  if (!$("sheet").open) {
    enterSheetEntry();
    $("sheet").showModal();
  }
  redraw();
  $("sheet-body").scrollTop = 0;
  $("sheet-body").focus();
}

/** @param {string} title @param {Child[]} content */
export const openSheet = (title, ...content) =>
  openLiveSheet(
    title,
    () => true,
    () => content,
  );

export function refreshSheet() {
  if ($("sheet").open) redraw();
}

export const closeSheet = () => $("sheet").close();

/**
 * Asks before something that cannot be undone.
 * @param {{title: string, text: string, yes: string, act: () => unknown, open?: () => boolean}} ask
 *   `open` says whether the question still stands
 */
export function confirmFirst({ title, text, yes, act, open = () => true }) {
  const agree = () => {
    closeSheet();
    return act();
  };
  openLiveSheet(title, open, () => [
    h("p", {}, text),
    h("div.row", {}, button("Cancel", closeSheet), button(yes, agree, ".brass")),
  ]);
}

$("sheet").addEventListener("close", placeToast);
$("sheet").addEventListener("click", (event) => {
  if (event.target === $("sheet")) closeSheet();
});

// Shortcuts. Each presses a button that Tab and Enter reach too.

import { $, all, h } from "../common/dom.js";
import { openSheet } from "../common/overlays.js";
import { putBack } from "./ask.js";
import { screen } from "./state.js";

/** @type {Record<string, [meaning: string, selector: string]>} */
const SHORTCUTS = {
  p: ["Pass, or end the turn", "#offers .offer.pass"],
  u: ["Undo", "#undo"],
  h: ["Hint", "#hint"],
  l: ["Log", "#open-log"],
  d: ["Discards", "#discards"],
  s: ["Standings", "#standing"],
  r: ["Rules", "#open-rules"],
  m: ["Menu", "#open-menu"],
};
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export function showKeys() {
  const keys = [
    ["1 to 9", "Press the first to ninth button above your hand"],
    ["← →", "Go through your hand, or through a replay"],
    ["Enter", "Hold the card up; again to play it"],
    ["Esc", "Put it back"],
    ...Object.entries(SHORTCUTS).map(([key, [meaning]]) => [key.toUpperCase(), meaning]),
  ];
  /** @param {string[]} pair */
  const entry = ([key, meaning]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, meaning)];
  openSheet("Keyboard", h("dl.keys", {}, keys.map(entry)));
}

/** @param {number} step */
function walk(step) {
  if (screen() === "replay") return $(step > 0 ? "step-on" : "step-back").click();
  const cards = all($("hand"));
  const at = cards.findIndex((card) => card.matches(":focus"));
  cards.at(at < 0 ? Math.min(step, 0) : (at + step) % cards.length)?.focus();
}

addEventListener("keydown", (event) => {
  const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
  if (
    $("board").hidden ||
    $("sheet").open ||
    target instanceof HTMLInputElement ||
    ctrlKey ||
    metaKey ||
    altKey
  )
    return;
  if (key in STEPS) walk(STEPS[key]);
  else if (repeat && key !== "Tab")
    event.preventDefault(); // a held key must not answer twice
  else if (key === "Escape") putBack();
  else if (/^[1-9]$/.test(key))
    all($("desk"), "#offers > *, #look > *")
      .filter((each) => each.offsetWidth)
      [Number(key) - 1]?.click();
  else if (key.toLowerCase() in SHORTCUTS) {
    all(document, `${SHORTCUTS[key.toLowerCase()][1]}:not([hidden])`)[0]?.click();
  }
});

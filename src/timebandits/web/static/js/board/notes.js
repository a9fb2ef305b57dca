// The slip of parchment on the table: a hint that was asked for, or else the coach's tip.

import { $, button, fill, h, icon } from "../common/dom.js";
import { remember } from "../common/prefs.js";
import { send } from "./socket.js";
import { change, game, onChange, screen, state } from "./state.js";

const firstTaught = new Map();

/** @param {boolean} on */
export function setTips(on) {
  remember({ tips: on });
  send("coach", { on });
}

/** A lesson is given once, and stays until the player's next move. */
export function tip() {
  const { tip, version } = game().you ?? {};
  if (!tip) return null;
  if (!firstTaught.has(tip.id)) firstTaught.set(tip.id, version);
  return firstTaught.get(tip.id) === version ? tip.text : null;
}

/** @param {{hint?: Hint, tip?: string | null}} facts */
function note({ hint, tip }) {
  if (!hint) return [h("p", {}, tip), button("No more tips", () => setTips(false), ".link")];
  const dismiss = { "aria-label": "Close the hint", onclick: () => change({ hint: null }) };
  return [
    h("p", {}, icon("hint"), h("b", {}, hint.label), hint.reason && `. ${hint.reason}`),
    h("button.round", dismiss, icon("close")),
  ];
}

onChange(() => {
  const facts =
    screen() === "board" && (state.hint ? { hint: state.hint } : tip() && { tip: tip() });
  fill($("note"), facts, note);
});

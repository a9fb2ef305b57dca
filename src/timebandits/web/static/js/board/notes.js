// The slip of parchment on the table: a hint that was asked for, or else the coach's tip.

import { $, button, fill, h, icon } from "../common/dom.js";
import { askForHint } from "./hints.js";
import { change, onChange, screen, state } from "./state.js";
import { setTips, tip } from "./tips.js";

/** @param {{hint?: Hint, online?: boolean, tip?: string | null}} facts */
function note({ hint, online, tip }) {
  if (!hint) return [h("p", {}, tip), button("No more tips", () => setTips(false), ".link")];
  const dismiss = { "aria-label": "Close the hint", onclick: () => change({ hint: null }) };
  return [
    h(
      "p",
      {},
      icon("hint"),
      h("span.label", {}, h("b", {}, hint.label), hint.reason && ". "),
      hint.reason,
    ),
    hint.failed && online && button("Try again", askForHint, ".link"),
    h("button.round", dismiss, icon("close")),
  ];
}

onChange(() => {
  const facts =
    screen() === "board" &&
    (state.hint ? { hint: state.hint, online: state.online } : tip() && { tip: tip() });
  fill($("note"), facts, note);
});

// The slip of parchment on the table: a hint that was asked for, or else the coach's tip.

import { causeOf } from "../common/api.js";
import { $, button, cross, fill, h, icon } from "../common/dom.js";
import { say } from "./news.js";
import { request } from "./socket.js";
import { change, onChange, screen, state, you } from "./state.js";
import { setTips, tip } from "./tips.js";

async function askForHint() {
  const thinking = { label: "Thinking…" };
  change({ picked: null, doubted: null, hint: thinking });
  /** @type {Hint} */
  const hint = await request("hint", { version: you().version }).catch((error) => ({
    label: "No hint came",
    reason: causeOf(error),
    failed: true,
  }));
  if (state.hint !== thinking) return; // it was closed, or the question has moved on
  change({ hint });
  say(`${hint.failed ? "" : "Hint: "}${hint.label}.`, hint.reason);
}

/** @param {{hint?: Hint, online?: boolean, tip?: string | null}} facts */
function note({ hint, online, tip }) {
  if (!hint) return [h("p", {}, tip), button("No more tips", () => setTips(false), ".link")];
  return [
    h(
      "p",
      {},
      icon("hint"),
      h("span.label", {}, h("b", {}, hint.label), hint.reason && ". "),
      hint.reason,
    ),
    hint.failed && online && button("Try again", askForHint, ".link"),
    cross("Close the hint", () => change({ hint: null })),
  ];
}

onChange(() => {
  const facts =
    screen() === "board" &&
    (state.hint ? { hint: state.hint, online: state.online } : tip() && { tip: tip() });
  fill($("note"), facts, note);
});

$("hint").addEventListener("click", () => {
  if (!state.hint || state.hint.failed) askForHint();
});

// Asking for a hint. notes.js shows it.

import { causeOf } from "../common/api.js";
import { $ } from "../common/dom.js";
import { say } from "./news.js";
import { request } from "./socket.js";
import { change, state, you } from "./state.js";

export async function askForHint() {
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

$("hint").addEventListener("click", () => {
  if (!state.hint || state.hint.failed) askForHint();
});

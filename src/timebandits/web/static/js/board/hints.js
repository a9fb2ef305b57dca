// Asking for a hint. notes.js shows it.

import { $ } from "../common/dom.js";
import { askCoach } from "./coach.js";
import { say } from "./news.js";
import { on } from "./socket.js";
import { change, game, onChange, state, you } from "./state.js";

let stopWaiting = () => {};

export function askForHint() {
  stopWaiting = askCoach("hint", { version: you().version }, (reason) => {
    change({ hint: { label: "No hint came", reason, failed: true } });
    say("No hint came.", reason);
  });
  change({ picked: null, doubted: null, hint: { label: "Thinking…" } });
}

$("hint").addEventListener("click", () => {
  if (!state.hint || state.hint.failed) askForHint();
});

on("hint", (hint) => {
  if (hint.version !== game().you?.version) return;
  stopWaiting();
  change({ hint });
  say(`Hint: ${hint.label}.`, hint.reason);
});

onChange(() => state.hint || stopWaiting());

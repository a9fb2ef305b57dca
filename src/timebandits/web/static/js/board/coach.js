// Asking the coach, whose answer takes a while and may never come.

import { toast } from "../common/overlays.js";
import { DROPPED, on, send } from "./socket.js";
import { onChange, state } from "./state.js";

const PATIENCE_MS = { hint: 30000, review: 120000 };

/** @type {Set<(cause: string) => void>} */
const waiting = new Set();

/** @param {string} cause */
function giveUp(cause) {
  for (const fail of waiting) fail(cause);
}

/**
 * The answer comes as a message, like any other. `failed` is given the cause if it does not.
 * @template {"hint" | "review"} Type
 * @param {Type} type
 * @param {Fields<Type>} fields
 * @param {(cause: string) => void} failed
 * @returns {() => void} call it once the answer has come, or is no longer wanted
 */
export function askCoach(type, fields, failed) {
  const done = () => {
    clearTimeout(timer);
    waiting.delete(fail);
  };
  /** @param {string} cause */
  const fail = (cause) => {
    done();
    failed(cause);
  };
  const timer = setTimeout(fail, PATIENCE_MS[type], "The coach is taking too long.");
  waiting.add(fail);
  send(type, fields);
  return done;
}

// A refusal does not say what it answers, so it is shown where the coach's answer would have been.
on("refused", ({ reason, text }) => {
  if (reason === "stale") return;
  if (waiting.size) giveUp(text);
  else if (state.table) toast(text);
});

onChange(() => state.online || queueMicrotask(() => giveUp(DROPPED)));

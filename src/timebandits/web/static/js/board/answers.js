// Sending an answer, so that one tap is one move and never an answer to the next question.

import { $ } from "../common/dom.js";
import { DOUBLE_TAP_MS } from "../common/taps.js";
import { send } from "./socket.js";
import { change, state, you } from "./state.js";
import { goesUnwarned } from "./warnings.js";

let pausing = 0;

/** @param {YouInfo | null} [you] */
const question = (you) => JSON.stringify([you?.seat, you?.version, you?.ask?.prompt]);

/** Holds the buttons still for a moment, since new ones have come under the player's finger. */
export function pause() {
  clearTimeout(pausing);
  pausing = setTimeout(() => {
    pausing = 0;
    change();
  }, DOUBLE_TAP_MS);
}

/**
 * What becomes of the player's unsent doings when a new position arrives.
 * @param {YouInfo | null | undefined} before
 * @param {YouInfo | null} now
 */
export function settle(before, now) {
  if (question(before) === question(now)) return {};
  pause();
  return { picked: null, doubted: null, hint: null };
}

/** Undo never moves, and has little time, so it does not wait for the pause. */
export const canUndo = () => state.online && !state.busy;

export const canAnswer = () => canUndo() && !pausing;

/** @param {() => Promise<unknown>} work */
export async function commit(work, allowed = canAnswer()) {
  if (!allowed) return;
  const working = work();
  // The pressed button is about to go, and from the prompt one Tab reaches the next offers.
  $("prompt").focus({ preventScroll: true });
  change({ busy: true });
  await working.finally(() => change({ busy: false }));
}

/** @param {number} offer */
export function answer(offer) {
  const { version } = you();
  commit(async () => (await goesUnwarned(offer)) && send("answer", { version, offer }));
}

$("undo").addEventListener("click", () =>
  commit(() => send("undo", { version: you().version }), canUndo()),
);

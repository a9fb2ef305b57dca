// Sending an answer, so that one tap is one move and never an answer to the next question.

import { $ } from "../common/dom.js";
import { DOUBLE_TAP_MS } from "../common/taps.js";
import { on, send } from "./socket.js";
import { change, state, you } from "./state.js";
import { unlessWarned } from "./warnings.js";

let settling = 0;

/** @param {YouInfo | null} [you] */
const question = (you) => JSON.stringify([you?.seat, you?.version, you?.ask?.prompt]);

/** Holds the buttons still for a moment, since new ones have come under the player's finger. */
export function pause() {
  clearTimeout(settling);
  settling = setTimeout(() => {
    settling = 0;
    change({ busy: false });
  }, DOUBLE_TAP_MS);
  return { busy: true };
}

/**
 * What becomes of the player's unsent doings when a new position arrives.
 * @param {YouInfo | null | undefined} before
 * @param {YouInfo | null} now
 */
export function settle(before, now) {
  if (question(before) === question(now)) return settling ? {} : { busy: false };
  return { ...pause(), picked: null, doubted: null, hint: null };
}

export const canAnswer = () => state.online && !state.busy;

/** @type {typeof send} */
export function commit(type, fields) {
  if (!canAnswer()) return;
  send(type, fields);
  // The pressed button is about to go, and from the prompt one Tab reaches the next offers.
  $("prompt").focus({ preventScroll: true });
  change({ busy: true });
}

/** @param {number} offer */
export function answer(offer) {
  if (canAnswer()) unlessWarned(offer, () => commit("answer", { version: you().version, offer }));
}

on("refused", () => change({ busy: false }));

$("undo").addEventListener("click", () => commit("undo", { version: you().version }));

// A device that is passed around shows a hand only while its owner wants it and has a use for it.

import { $ } from "../common/dom.js";
import { send } from "./socket.js";
import { change, onChange, screen, state } from "./state.js";

const GLANCE_MS = 8000;

let unconfirmed = false; // the hand has been put down here, and the table has yet to hear of it
let glancing = 0;

const isFaceUp = () => screen() === "board" && Boolean(state.table?.shared && state.game?.you);

/** A hand that was already on its way when it was put down stays down. @param {GameMessage} game */
export function asShown(game) {
  const { you } = game;
  if (!you || !state.table?.shared) unconfirmed = false;
  if (!you || !unconfirmed) return game;
  return { ...game, you: null, handover: you.ask ? you.seat : game.handover };
}

/** It needs no connection, since a new socket starts face down. */
export function hideHand() {
  if (!state.game || !isFaceUp()) return;
  unconfirmed = true;
  if (state.online) send("look", { seat: null });
  $("announcer").replaceChildren();
  $("sky").replaceChildren();
  change({ game: asShown(state.game), picked: null, doubted: null, hint: null });
}

onChange(() => {
  $("hide").hidden = !isFaceUp();
  const idle = isFaceUp() && !(state.game?.you?.ask && state.online);
  if (idle) glancing ||= setTimeout(hideHand, GLANCE_MS);
  else {
    clearTimeout(glancing);
    glancing = 0;
  }
});

$("hide").addEventListener("click", () => {
  $("prompt").focus({ preventScroll: true });
  hideHand();
});
document.addEventListener("visibilitychange", () => document.hidden && hideHand());

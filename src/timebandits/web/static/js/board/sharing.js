// A device that is passed around shows a hand only while its owner wants it and has a use for it.

import { $ } from "../common/dom.js";
import { send } from "./socket.js";
import { change, onChange, onNewTable, screen, state } from "./state.js";

const GLANCE_MS = 8000;

let unconfirmed = false; // the hand has been put down here, and the table has yet to hear of it
let veiled = false; // by a sheet that others will look at
let glancing = 0;
/** With its hand, even while that is veiled. @type {GameMessage | null} */
let latest = null;

const isFaceUp = () => screen() === "board" && Boolean(state.table?.shared && state.game?.you);

/** A hand that was already on its way when it was put down stays down. @param {GameMessage} game */
export function asShown(game) {
  const { you } = game;
  latest = game;
  if (!you || !state.table?.shared) unconfirmed = false;
  if (!you || !(unconfirmed || veiled)) return game;
  return { ...game, you: null, handover: you.ask ? you.seat : game.handover };
}

function showAgain() {
  if (!latest) return;
  $("announcer").replaceChildren();
  $("sky").replaceChildren();
  change({ game: asShown(latest), picked: null, doubted: null, hint: null });
}

/** It needs no connection, since a new socket starts face down. */
function hideHand() {
  if (!isFaceUp()) return;
  unconfirmed = true;
  if (state.online) send("look", { seat: null });
  showAgain();
}

/** Until the sheet closes: a friend may hold this device to type a code, or to read or scan one. */
export function veilHand() {
  hideHand();
  veiled = true;
  showAgain();
}

$("sheet").addEventListener("close", () => {
  if (!veiled || $("sheet").open) return;
  veiled = false;
  showAgain();
});

onNewTable(() => {
  latest = null;
});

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

// The coach's lessons. Each is given until it has been on show for long enough to be read.

import { remember } from "../common/prefs.js";
import { send } from "./socket.js";
import { change, onChange, onNewTable, screen, state } from "./state.js";

const READING_MS = 3000;

/** The player's version when each lesson had been read: it stays until their next move. */
const readAt = new Map();
/** How long each has been on show. */
const shownMs = new Map();
let showing = { id: "", version: 0, since: 0 };

/** @param {boolean} on */
export function setTips(on) {
  remember({ tips: on });
  send("coach", { on });
}

export function tip() {
  const { tip, version } = state.game?.you ?? {};
  return tip && (readAt.get(tip.id) ?? version) === version ? tip.text : null;
}

onNewTable(() => {
  readAt.clear();
  shownMs.clear();
});

onChange(() => {
  const { id, version, since } = showing;
  const now = performance.now();
  shownMs.set(id, (shownMs.get(id) ?? 0) + now - since);
  if (shownMs.get(id) >= READING_MS && !readAt.has(id)) readAt.set(id, version);
  const you = state.game?.you;
  const inSight = screen() === "board" && !document.hidden && !state.hint && tip();
  showing = { id: (inSight && you?.tip?.id) || "", version: you?.version ?? 0, since: now };
});

document.addEventListener("visibilitychange", () => change());

// A double tap is one action. After a tap on any control, an unseen shield lies under the finger
// for a moment, so that a second tap reaches neither that control nor whatever takes its place.

import { all } from "./dom.js";
import { handedOn, handOn } from "./prefs.js";

export const DOUBLE_TAP_MS = 350;
const CONTROLS = "a, button, label, summary, #close-up";
// Typing and choosing go on after the tap, and a step through a replay is meant to be repeated.
const UNSHIELDED = "input:not([type]), select, [data-repeats]";

// An open sheet lies over all that is outside it, so it has a shield of its own.
const shields = all(document, ".shield");
/** @type {{x: number, y: number} | null} */
let finger = null;
let lifting = 0;
let awaitingReply = false;

/** @param {typeof finger} spot */
function lay(spot) {
  finger = spot;
  awaitingReply = false;
  clearTimeout(lifting);
  for (const shield of shields) {
    shield.hidden = !spot;
    if (spot) shield.style.translate = `${spot.x}px ${spot.y}px`;
  }
  if (spot) lifting = setTimeout(lay, DOUBLE_TAP_MS, null);
}

/** On a slow line, the moment is counted from the reply to what the tap sent. */
export function holdShield() {
  clearTimeout(lifting);
  awaitingReply = true;
}

export function releaseShield() {
  if (awaitingReply) lay(finger);
}

addEventListener(
  "click",
  ({ target, detail: presses, clientX: x, clientY: y }) => {
    if (!presses || !(target instanceof Element) || target.closest(UNSHIELDED)) return;
    if (target.closest(CONTROLS) || target.matches("dialog")) lay({ x, y });
  },
  { capture: true },
);

for (const shield of shields) {
  shield.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays
}

// The second tap may fall on the next page.
addEventListener("pagehide", () => handOn("finger", finger));
addEventListener("pageshow", (event) => event.persisted && lay(handedOn("finger")));
lay(handedOn("finger"));

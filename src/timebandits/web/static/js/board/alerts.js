// Marking what matters: that it is your move, a heist or a danger, and the last round.

import { $, h } from "../common/dom.js";
import { MOST_EVENTS, staysStill } from "./flights.js";
import { say } from "./news.js";
import { react } from "./reactions.js";
import { chime, play } from "./sounds.js";
import { isMyMove, onChange, onNewTable, screen, state } from "./state.js";

// In step with the cards in the air.
const CARD_MS = 200;
const MOMENT_MS = 650;
const BANNER_MS = 2200;
const BETWEEN_REMARKS_MS = 15000;

let wasMyMove = false;
/** @type {number[]} */
const timers = [];

/** When the bots said each thing. @type {Map<string, number>} */
const remarked = new Map();

onNewTable(() => {
  timers.splice(0).forEach(clearTimeout);
  remarked.clear();
});

/** A joke is told once in a game, and never on top of another. @param {RemarkInfo} remark */
function makeRemark(remark) {
  const now = performance.now();
  const tooSoon = now - Math.max(...remarked.values()) < BETWEEN_REMARKS_MS;
  if (screen() !== "board" || tooSoon || remarked.has(remark.text)) return;
  remarked.set(remark.text, now);
  react(remark);
}

/** The banner lies over the top bar, where it hides no card and no seat. */
function callLastRound() {
  play("lastRound");
  if (staysStill()) return;
  const banner = h("p.banner", { "aria-hidden": "true" }, "Last round");
  const unfurling = {
    offset: [0, 0.12, 0.85, 1],
    opacity: [0, 1, 1, 0],
    scale: ["1 0", "1", "1", "1"],
  };
  $("bar").append(banner);
  banner.animate(unfurling, BANNER_MS).onfinish = () => banner.remove();
}

/**
 * Others in the room can hear this device. So it marks only what the whole table has just been
 * shown, at times that follow from those moves alone, and never a move that is still secret.
 * @param {GameMessage} before
 * @param {GameMessage} now
 */
export function markMoments(before, now) {
  const beginsLastRound = now.board.last_round && !before.board.last_round;
  if (beginsLastRound) say("Last round.");
  const shown = state.events.filter(({ n }) => n >= before.shown && n < now.shown);
  if (document.hidden || shown.length > MOST_EVENTS) return;
  let delay = 0;
  /** @param {() => unknown} mark */
  const inTurn = (mark) => timers.push(setTimeout(mark, delay));
  for (const { card, moment, remark } of shown) {
    if (moment) inTurn(() => play(moment));
    delay += moment ? MOMENT_MS : card ? CARD_MS : 0;
    if (remark) inTurn(() => makeRemark(remark));
  }
  if (beginsLastRound) inTurn(callLastRound);
}

onChange(() => {
  const myMove = screen() === "board" && isMyMove();
  document.title = myMove ? "Your move · Time Bandits" : "Time Bandits";
  if (myMove && !wasMyMove) chime();
  wasMyMove = myMove;
});

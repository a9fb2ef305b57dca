// Between the last move and the result: that move, the count, and the card that decided it.

import { portrait } from "../board/seat.js";
import { play } from "../board/sounds.js";
import { called, change, game, mySeats, onChange, screen, state, table } from "../board/state.js";
import { face, token } from "../common/cards.js";
import { $, all, fill, h, icon, must } from "../common/dom.js";
import { figure } from "../common/words.js";

const LAST_MOVE_MS = 1500; // once its cards have landed
const BEAT_MS = 450;
const LONGEST_COUNT_MS = 2400;
const VERDICT_MS = 3200;

let timer = 0;
let onShow = false;
let soundIsDue = false;

/** Once for a game that ended on this page, at the verdict or whatever comes in its place. */
export function soundTheEnd() {
  soundIsDue = false;
  const lost = mySeats().length > 0 && !mySeats().includes(must(game().board.winner));
  play(lost ? "defeat" : "victory");
}

/** @param {DeciderInfo} decider */
export const decidedBy = ({ turn, text }) => [h("small", {}, `Decided on turn ${turn}: `), text];

/** @param {PlayerInfo} player @param {number} seat */
const row = ({ treasures }, seat) =>
  h(
    seat === game().board.winner ? "li.winner" : "li",
    {},
    portrait(table().seats[seat].face, table().seats[seat].bot),
    h("b", {}, called(seat), icon("crown")),
    h("span.tokens", {}, treasures.map(token)),
    h("span.score"),
  );

/** Every score climbs together, and each stops at its own. @param {number} reached */
function showCount(reached) {
  game().board.players.forEach(({ points, treasures }, seat) => {
    const [, , cards, score] = all(all($("tally"))[seat]);
    const share = reached >= points ? 1 : reached / points;
    score.textContent = figure(Math.min(reached, points));
    for (const [index, card] of all(cards).entries())
      card.classList.toggle("counted", index < share * treasures.length);
  });
}

/** @param {() => void} next @param {number} ms */
function after(next, ms) {
  timer = setTimeout(next, ms);
}

const finish = () => change({ ending: false });

function giveVerdict() {
  $("ending").dataset.part = "verdict";
  soundTheEnd();
  after(finish, VERDICT_MS);
}

/** @param {number} reached */
function count(reached) {
  const most = Math.max(...game().board.players.map(({ points }) => points));
  $("ending").dataset.part = "count";
  showCount(reached);
  if (reached) play("count");
  if (reached >= most) after(giveVerdict, BEAT_MS);
  else after(() => count(reached + 1), reached ? Math.min(BEAT_MS, LONGEST_COUNT_MS / most) : 700);
}

function holdLastMove() {
  if ($("sky").hasChildNodes() && !document.hidden) after(holdLastMove, BEAT_MS / 2);
  else after(() => count(0), LAST_MOVE_MS);
}

function begin() {
  const { board, standing, decider } = game();
  $("tally").replaceChildren(...board.players.map(row));
  fill($("verdict"), { standing, decider }, () => [
    h("p", {}, standing),
    decider && h("div.decider", {}, face(decider.card), h("p", {}, decidedBy(decider))),
  ]);
  $("ending").dataset.part = "last-move";
  soundIsDue = true;
  queueMicrotask(() => $("skip").focus()); // after table.js has given it to the heading
  after(holdLastMove, BEAT_MS);
}

onChange(() => {
  if (onShow === (screen() === "ending")) return;
  onShow = !onShow;
  $("ending").hidden = !onShow;
  clearTimeout(timer);
  if (onShow) begin();
  else if (soundIsDue && state.game) soundTheEnd();
});

// At first, a stray tap is more likely meant for a move.
$("ending").addEventListener("click", ({ target }) => {
  if (target === $("skip") || $("ending").dataset.part !== "last-move") finish();
});
addEventListener(
  "keydown",
  ({ key }) => key === "Escape" && onShow && !$("sheet").open && finish(),
);

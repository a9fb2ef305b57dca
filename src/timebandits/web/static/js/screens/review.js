// The coach's review: the graph, and the decisions worth another try.

import { askCoach } from "../board/coach.js";
import { DROPPED, on, send } from "../board/socket.js";
import {
  address,
  change,
  game,
  keepInAddress,
  mySeats,
  names,
  onChange,
  screen,
  state,
} from "../board/state.js";
import { $, button, fill, h, must, options } from "../common/dom.js";
import { trouble } from "../common/trouble.js";
import { graph } from "./graph.js";

/** @type {Map<number, ReviewMessage>} */
const reviews = new Map();
/** @type {{seat: number, cause: string, stopWaiting: () => void} | null} */
let asked = null;

/** @param {SlipInfo} slip @param {number} rank @param {number} seat */
function slip({ index, played, better, cost, reason }, rank, seat) {
  const points = Math.round(cost * 100);
  return h(
    "li",
    {},
    h("span.mark", {}, rank + 1),
    h("p.cost", {}, `Cost ${points ? `about ${points}` : "under 1"}% of a win`),
    h(
      "dl",
      {},
      h("dt.small", {}, "Played"),
      h("dd", {}, played),
      h("dt.small", {}, "Better"),
      h("dd", {}, h("b", {}, better)),
    ),
    h("p", {}, h("i", {}, reason)),
    h(
      "div.row",
      {},
      button("Play on from here", () => send("play_on", { seat, index }), ".brass"),
      h("a.button", { href: `#review=${seat}&replay=${index}` }, "See it"),
    ),
  );
}

/** @param {ReviewMessage} review */
function slipList({ slips, seat }) {
  if (!slips.length) return h("p", {}, "The coach found no decision that cost anything.");
  return h(
    "ol.slips",
    {},
    slips.map((each, rank) => slip(each, rank, seat)),
  );
}

/** @param {number} seat */
function ask(seat) {
  asked?.stopWaiting();
  const stopWaiting = askCoach("review", { seat }, (cause) => {
    asked = { seat, cause, stopWaiting };
    change();
  });
  asked = { seat, cause: "", stopWaiting };
}

function askAgain() {
  asked = null;
  change();
}

/** @param {string} cause */
const inItsPlace = (cause) =>
  cause
    ? trouble(cause, askAgain)
    : h("p.thinking", { role: "status" }, "The coach is going through the game…");

function reviewedSeat() {
  const wanted = Number.parseInt(address().get("review") ?? "", 10);
  return wanted in names() ? wanted : (mySeats().at(0) ?? must(game().board.winner));
}

onChange(() => {
  if (screen() !== "review") return;
  const seat = reviewedSeat();
  fill($("reviewed"), [...names().entries()], options);
  $("reviewed").value = String(seat);
  const review = reviews.get(seat);
  const wanted = asked?.seat !== seat || asked.cause === DROPPED;
  if (!review && state.online && wanted) ask(seat);
  const cause = state.online ? (asked?.cause ?? "") : DROPPED;
  fill($("graph"), [seat, review ? true : cause], () =>
    review ? graph(review, names()) : inItsPlace(cause),
  );
  fill($("slips"), review && [seat], () => slipList(must(review)));
});

on("review", (review) => {
  reviews.set(review.seat, review);
  if (asked?.seat === review.seat) asked.stopWaiting();
  change();
});

$("reviewed").addEventListener("change", () => {
  keepInAddress("review", Number($("reviewed").value));
  change();
});

// The coach's review: the graph, and the decisions worth another try.

import { on, send } from "../board/socket.js";
import { change, game, mySeats, names, onChange, screen, state } from "../board/state.js";
import { $, button, fill, h, must, options } from "../common/dom.js";
import { graph } from "./graph.js";

/** @type {Map<number, ReviewMessage>} */
const reviews = new Map();
/** @type {number | null} */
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
      h("a.button", { href: `#replay=${index}` }, "See it"),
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

onChange(() => {
  if (screen() !== "review" || !state.online) {
    asked = null; // an answer may have been lost, so ask again on coming back
    return;
  }
  const seats = [...names().entries()];
  fill($("reviewed"), seats, () => options(seats, mySeats()[0] ?? game().board.winner));
  const seat = Number($("reviewed").value);
  const review = reviews.get(seat);
  if (!review && asked !== seat) send("review", { seat });
  asked = seat;
  const waiting = () => h("p.thinking", { role: "status" }, "The coach is going through the game…");
  fill($("graph"), [seat, Boolean(review)], () => (review ? graph(review, names()) : waiting()));
  fill($("slips"), review && [seat], () => slipList(must(review)));
});

on("review", (review) => {
  reviews.set(review.seat, review);
  change();
});

$("reviewed").addEventListener("change", () => change());

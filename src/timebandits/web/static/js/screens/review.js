// The coach's review: the graph, and the decisions worth another try.

import { playOn } from "../board/hosting.js";
import { DROPPED, on, request } from "../board/socket.js";
import {
  address,
  called,
  change,
  game,
  keepInAddress,
  mySeats,
  names,
  onChange,
  onNewTable,
  screen,
  state,
} from "../board/state.js";
import { causeOf } from "../common/api.js";
import { badge, kindOf } from "../common/cards.js";
import { $, all, button, fill, h, must, options, unseen } from "../common/dom.js";
import { trouble } from "../common/trouble.js";
import { percent } from "../common/words.js";
import { graph } from "./graph.js";

const PATIENCE_MS = 120000;
const THINKING = "The coach is going through the game…";

/** @type {Map<number, ReviewMessage>} */
const reviews = new Map();
/** @type {{seat: number, cause: string, done: number} | null} */
let asked = null;
/** The same for every seat, and known first. @type {number[][] | null} */
let chances = null;

onNewTable(() => {
  reviews.clear();
  asked = chances = null;
});

/** @param {string} name */
const held = (name) => h("li", {}, badge(kindOf(name)), unseen(`${kindOf(name)}: `), name);

/**
 * @param {SlipInfo | BestDecisionInfo} decision
 * @param {[string, Child]} other the choice that it is set beside
 */
function account({ turn, question, hand, played, reason }, [title, other]) {
  return [
    h("h3", {}, h("small", {}, `Turn ${turn} `), question),
    hand.length > 0 && h("ul.then-held", { "aria-label": "Cards in hand" }, hand.map(held)),
    h(
      "dl",
      {},
      h("dt.small", {}, "Played"),
      h("dd", {}, played),
      h("dt.small", {}, title),
      h("dd", {}, other),
    ),
    h("p.why", {}, reason),
  ];
}

/** @param {number} seat @param {number} index */
const seeIt = (seat, index) => h("a.button", { href: `#review=${seat}&replay=${index}` }, "See it");

/** @param {SlipInfo} slip @param {number} rank @param {number} seat */
function slipCard(slip, rank, seat) {
  const { index, cost, better } = slip;
  return h(
    "li.decision",
    {},
    h("span.mark", {}, rank + 1),
    h("p.cost", {}, `Cost about ${percent(cost)}`),
    account(slip, ["Better", h("b", {}, better)]),
    h(
      "div.row",
      {},
      button("Play on from here", () => playOn({ seat, index }), ".brass"),
      seeIt(seat, index),
    ),
  );
}

/** @param {ReviewMessage} review */
function slipList({ slips, seat }) {
  if (!slips.length) return h("p", {}, "The coach finds no decision that it would change.");
  return [
    h(
      "ol.slips",
      {},
      slips.map((each, rank) => slipCard(each, rank, seat)),
    ),
    h("p.small", {}, "Playing on shuffles the cards that had not been seen."),
  ];
}

/** @param {ReviewMessage} review */
function bestCard({ best, seat }) {
  const { gain, index, next_best } = must(best);
  return h(
    "div.decision.best",
    {},
    h("span.mark", { "aria-hidden": "true" }, "!"),
    h("p.cost", {}, `Gained about ${percent(gain)}`),
    account(must(best), ["Next best", next_best]),
    h("div.row", {}, seeIt(seat, index)),
  );
}

/** @param {ReviewMessage} review */
function headline({ decisions, best_moves: best, summary }) {
  const share = { "--share": best / decisions, "aria-hidden": "true" };
  const score = [h("b", {}, `${best} of ${decisions}`), h("span.small", {}, "best moves")];
  return [decisions > 0 && h("div.dial", share, score), h("p", {}, summary)];
}

/** @param {number} seat */
async function ask(seat) {
  const mine = { seat, cause: "", done: 0 };
  asked = mine;
  try {
    const wanted = { seat, graph_first: true, progress: true };
    const review = await request("review", wanted, PATIENCE_MS);
    chances = review.chances;
    reviews.set(seat, review);
  } catch (error) {
    mine.cause = causeOf(error);
  }
  change();
}

function askAgain() {
  asked = null;
  change();
}

/** @param {string} cause */
const inItsPlace = (cause) =>
  cause
    ? trouble(cause, askAgain)
    : h("label.thinking", {}, h("span", { role: "status" }, THINKING), h("progress"));

function reviewedSeat() {
  const wanted = Number.parseInt(address().get("review") ?? "", 10);
  return wanted in names() ? wanted : (mySeats().at(0) ?? must(game().board.winner));
}

onChange(() => {
  if (screen() !== "review") return;
  const seat = reviewedSeat();
  const everyone = [...names().keys()].map(called);
  fill($("reviewed"), [...everyone.entries()], options);
  $("reviewed").value = String(seat);
  const review = reviews.get(seat);
  const wanted = asked?.seat !== seat || asked.cause === DROPPED;
  if (!review && state.online && wanted) ask(seat);
  const cause = state.online ? (asked?.cause ?? "") : DROPPED;
  fill($("headline"), [seat, review ? true : cause], () =>
    review ? headline(review) : inItsPlace(cause),
  );
  $("graph-panel").hidden = !chances;
  fill($("graph"), chances && [seat, Boolean(review)], () =>
    graph({ chances: must(chances), seat, slips: [], best: null, ...review }, everyone),
  );
  $("slips-panel").hidden = !review?.decisions;
  fill($("slips"), review && [seat], () => slipList(must(review)));
  for (const bar of all($("review"), "progress")) bar.setAttribute("value", `${asked?.done ?? 0}`);
  $("best-panel").hidden = !review?.best;
  fill($("best"), review?.best && [seat], () => bestCard(must(review)));
});

on("chances", (message) => {
  chances = message.chances;
  change();
});

on("progress", ({ seat, done }) => {
  if (asked?.seat === seat) asked.done = done;
  change();
});

$("reviewed").addEventListener("change", () => {
  keepInAddress("review", Number($("reviewed").value));
  change();
});

// Fitting the table to the screen. It measures, so it holds for any names, labels and fonts.

import { $, all } from "../common/dom.js";

/** What the table can give up, the least missed first. squeeze.css says what each step does. */
const STEPS = [
  "trim",
  "centre",
  "plaques",
  "own-line",
  "type",
  "hand",
  "details",
  "lines",
  "counters",
  "fewer",
  "terse",
  "fewest",
  "emblems",
  "tools",
  "scroll",
];
const NARROWEST_CARD = 26; // pixels of a card in hand, for a finger to press

/** @type {string[]} */
let taken = [];
let fitted = "";

/** The stylesheet picks each list's form, but older browsers cannot select by a variable. */
function chooseForms() {
  for (const seats of [$("rivals"), $("mine")])
    seats.dataset.form = getComputedStyle(seats).getPropertyValue("--form").trim();
}

function layHand() {
  const hand = $("hand");
  const cards = all(hand);
  hand.style.setProperty("--room", `${hand.clientWidth}px`);
  const cardWidth = all(hand, ".face").at(0)?.offsetWidth ?? 0;
  const inRow = Math.floor((hand.clientWidth + 1 - cardWidth * 1.25) / NARROWEST_CARD) + 1;
  const rows = Math.ceil(cards.length / Math.max(inRow, 1));
  hand.classList.toggle("crowded", rows > 1);
  hand.style.setProperty("--across", String(Math.ceil(cards.length / rows)));
}

const newsFits = () => $("news").offsetHeight <= $("middle").offsetHeight;

/** @param {string[]} steps */
function fitsWith(steps) {
  if (steps.length) $("board").classList.add("measuring");
  for (const step of STEPS) $("board").classList.toggle(`squeeze-${step}`, steps.includes(step));
  chooseForms();
  const { bottom } = $("board").getBoundingClientRect();
  const lowest = Math.max(...all($("board")).map((pane) => pane.getBoundingClientRect().bottom));
  return lowest + $("board").scrollTop <= bottom + 0.5 && newsFits();
}

/**
 * Takes steps until the table fits, then gives back each one that the later ones made needless.
 * @param {string[]} kept
 */
function stepsNeeded(kept) {
  const spare = STEPS.filter((step) => !kept.includes(step));
  let count = 0;
  while (count < spare.length && !fitsWith([...kept, ...spare.slice(0, count)])) count++;
  let steps = [...kept, ...spare.slice(0, count)];
  for (const step of spare.slice(0, count).reverse().slice(1)) {
    const without = steps.filter((each) => each !== step);
    if (fitsWith(without)) steps = without;
  }
  return steps;
}

function refit() {
  if ($("board").hidden) return;
  $("board").classList.toggle("measuring", taken.length > 0);
  $("news").dataset.lines = "1";
  const slid = $("hand").scrollLeft;
  layHand();
  // While a card is held up, the others stay where the finger found them.
  taken = stepsNeeded($("close-up").hasChildNodes() ? taken : []);
  fitsWith(taken);
  for (const lines of ["4", "3", "2", "1"]) {
    $("news").dataset.lines = lines;
    if (newsFits()) break;
  }
  $("board").classList.remove("measuring");
  if (slid) $("hand").scrollLeft = slid;
}

/** To be called once the table is drawn. With the same words on it, it fits as it did. */
export function fit() {
  const words = `${innerWidth} ${innerHeight} ${$("board").hidden} ${$("board").textContent}`;
  if (words !== fitted) refit();
  fitted = words;
}

addEventListener("resize", refit);
document.fonts.addEventListener("loadingdone", refit);

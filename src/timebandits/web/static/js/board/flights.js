// Cards in the air. The table is drawn at once and they fly over it, so they never delay a move.

import { back, face, kindOf } from "../common/cards.js";
import { $, all, h, must } from "../common/dom.js";

/** @typedef {{x: number, y: number, width: number, inHand?: boolean}} Spot */

const FLIGHT_MS = 480;
const SHOW_MS = 1300;
const GAP_MS = 200;
export const MOST_EVENTS = 12; // more is a page catching up, and not worth watching
const WIDTH = 200; // of .flier before scaling
/** By the question that a card answers. @type {Record<string, string>} */
const DRAMAS = { steal: "glory", rob: "glory", forfeit: "loss" };
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export const staysStill = () => calm.matches || document.hidden;

/** @param {number} seat @param {string} pile */
const pileOf = (seat, pile) => all($("board"), `[data-seat="${seat}"] [data-pile="${pile}"]`)[0];
/** @param {number} seat */
const isMine = (seat) => $("mine").querySelector(`[data-seat="${seat}"]`);
/** @param {HTMLElement | undefined} holder @param {string} name */
const cardIn = (holder, name) =>
  holder && all(holder, `[data-card="${CSS.escape(name)}"]`).find((card) => card.offsetWidth);

/**
 * The card itself if it is in sight, or else its pile.
 * @param {string} card @param {number} seat @param {string} place an event's `from` or `to`
 */
function whereIs(card, seat, place) {
  const pile = place === "discard" ? $("discard-top") : pileOf(seat, place);
  const own = place === "hand" && isMine(seat);
  return (own ? cardIn($("hand"), card) : undefined) ?? cardIn(pile, card) ?? pile;
}

/** @param {Element} element */
function spot(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const inHand = $("hand").contains(element);
  return {
    x: left + width / 2,
    y: top + height / 2,
    width: Math.min(width, height * 0.72),
    inHand,
  };
}

/** @param {Spot} spot */
function pose({ x, y, width }, tilt = 0) {
  return { transform: `translate(${x}px, ${y}px) scale(${width / WIDTH}) rotate(${tilt}deg)` };
}

/**
 * `drama` names a pause in the middle of the table, where everyone can read the card.
 * Gives how long the next card should wait.
 * @param {Element} card
 * @param {Spot} from
 * @param {HTMLElement} landing
 * @param {number} delay
 * @param {string} [drama]
 */
function fly(card, from, landing, delay, drama) {
  const flier = h(drama ? `span.flier.${drama}` : "span.flier", {}, card);
  const centre = spot($("centre"));
  const stage = { x: centre.x, y: centre.y - 30, width: Math.min(innerHeight * 0.27, 230) };
  const pause = [
    { ...pose({ ...stage, width: stage.width * 1.12 }, -5), offset: 0.22 },
    { ...pose(stage, 2), offset: 0.32 },
    { ...pose(stage, -1), offset: 0.75, easing: "ease-in" },
  ];
  const path = [
    { ...pose(from, -8), easing: "ease-out" },
    ...(drama ? pause : []),
    pose(spot(landing)),
  ];
  const duration = drama ? SHOW_MS : FLIGHT_MS;
  $("sky").append(flier);
  // A card of your own stays where it was until its turn to fly.
  /** @type {KeyframeAnimationOptions} */
  const timing = { delay, duration, fill: from.inHand ? "backwards" : "none" };
  const visibly = path.map((step) => ({ ...step, opacity: 1 }));
  flier.animate(visibly, timing).onfinish = () => flier.remove();
  if (landing.dataset.card) landing.animate({ opacity: [0, 0] }, delay + duration);
  return drama ? SHOW_MS / 2 : GAP_MS;
}

/** @param {EventInfo} event @param {Spot} from @param {number} delay */
function flyPlayed(event, from, delay) {
  const { seat, card = "", to = "", question = "", target } = event;
  const landing = cardIn($("danger"), card) ?? whereIs(card, seat, to);
  const isEvent = question === "travel" && kindOf(card) === "Event";
  const drama = isEvent ? "glory" : target === undefined ? DRAMAS[question] : "menace";
  return fly(face(card), from, landing, delay, drama);
}

/**
 * @param {number} seat
 * @param {number} count
 * @param {HTMLElement[]} arrivals
 * @param {number} delay
 */
function flyDraws(seat, count, arrivals, delay) {
  for (let drawn = 0; drawn < count; drawn++) {
    const mine = isMine(seat) && arrivals.shift();
    const card = mine ? face(must(mine.dataset.card)) : back();
    fly(card, spot($("deck")), mine || pileOf(seat, "hand"), delay + (drawn * GAP_MS) / 2);
  }
  return GAP_MS;
}

/**
 * Redraws the table, and flies the cards of these events from where they were to where they are.
 * @param {EventInfo[]} events
 * @param {() => void} redraw
 */
export function withFlights(events, redraw) {
  if (staysStill() || $("board").hidden || events.length > MOST_EVENTS) return redraw();
  const inHand = () => all($("hand"), "[data-card]");
  const held = inHand();
  const origins = events.map(
    ({ seat, rival, card = "", from }) => from && spot(whereIs(card, rival ?? seat, from)),
  );
  redraw();
  if ($("board").hidden) return $("sky").replaceChildren();
  const arrivals = inHand().filter((card) => !held.includes(card));
  let delay = 0;
  events.forEach((event, index) => {
    const origin = origins[index];
    if (origin) delay += flyPlayed(event, origin, delay);
    if (event.drew) delay += flyDraws(event.drawer ?? event.seat, event.drew, arrivals, delay);
    if (event.luck) delay += flyDraws(must(event.next_turn), event.luck, arrivals, delay);
  });
}

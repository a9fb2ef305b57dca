// The question and its buttons or, between questions, who is being waited for.

import { kindOf, rules, token } from "../common/cards.js";
import { $, all, button, counted, h, list, must, unseen } from "../common/dom.js";
import { answer, canAnswer, commit, pause } from "./answers.js";
import { askForSeatCode } from "./moving.js";
import { say } from "./news.js";
import { send } from "./socket.js";
import {
  change,
  game,
  isMyMove,
  mySeats,
  names,
  onChange,
  screen,
  seatsThat,
  state,
  table,
  you,
} from "./state.js";

/** @typedef {OfferInfo & {index: number}} Offer */
/**
 * What one button does.
 * @typedef {{offer?: Offer, warned?: boolean, hinted?: boolean, cancel?: string, look?: number,
 *   takeBack?: number, cover?: number, ahead?: string, claim?: boolean}} Choice
 */

/** @type {Record<string, string>} */
const PASS_AHEAD = { threaten: "Don’t threaten", defend: "Don’t defend" };
const MOST_CARDS_BESIDE_PASS = 2; // so that all of the buttons fit across a phone

/**
 * One button stands for cards that differ only in name. The rest are a tap away, in the hand.
 * @param {Offer[]} offers
 */
function featured(offers) {
  const hasHeist = offers.some((offer) => offer.purpose === "heist");
  const room = hasHeist ? 0 : offers.at(-1)?.purpose === "pass" ? MOST_CARDS_BESIDE_PASS : Infinity;
  const allInDoubt = offers.every((offer) => offer.doubt);
  const seen = new Set();
  return offers.filter(({ index, purpose, card, doubt }) => {
    if (!card || index === state.hint?.offer) return true;
    if (purpose === "use") return true;
    const likeness = `${kindOf(card)} ${rules.cards[card].effect}`;
    return (!doubt || allInDoubt) && seen.size < room && !seen.has(likeness) && seen.add(likeness);
  });
}

/** @param {AskInfo} ask @returns {Choice[]} */
function answers(ask) {
  const offers = ask.offers.map((offer, index) => ({ ...offer, index }));
  const held = offers.find((offer) => offer.card === state.picked || offer.index === state.doubted);
  if (held)
    return [{ offer: held, warned: true }, { cancel: state.picked ? "Put it back" : "Go back" }];
  const shown = featured(offers).map((offer) => ({
    offer,
    hinted: offer.index === state.hint?.offer,
  }));
  /** @param {{offer: Offer, hinted: boolean}} choice */
  const leads = ({ offer, hinted }) => Number(hinted && offer.purpose !== "pass");
  return shown.sort((one, other) => leads(other) - leads(one));
}

/** @returns {Choice[]} */
function choices() {
  const { handover, you } = game();
  const covered = seatsThat((seat) => seat.mine && seat.covered).map((seat) => ({
    takeBack: seat,
  }));
  if (handover !== null) return [{ look: handover }, ...covered];
  if (you?.ask) return [...answers(you.ask), ...covered];
  const idle = seatsThat((seat) => seat.can_cover).map((seat) => ({ cover: seat }));
  if (covered.length || idle.length) return [...covered, ...idle];
  if (!mySeats().length) return [{ claim: true }];
  return you && !table().alone ? Object.keys(PASS_AHEAD).map((ahead) => ({ ahead })) : [];
}

/**
 * The verb goes small above the card's name, so that several offers fit across a phone.
 * @param {OfferInfo} offer
 */
function wording({ label, card, cards }) {
  const named = card && label.endsWith(card);
  const at = named ? label.length - card.length : label.indexOf(": ") + 1;
  const lines = [h("small", {}, label.slice(0, at)), label.slice(at)];
  const shown = cards ?? (card ? [card] : []);
  return [shown.length > 0 && h("span.tokens", {}, shown.map(token)), h("span.words", {}, lines)];
}

/** @param {Offer} offer @param {Choice} choice */
function offerButton(offer, { warned, hinted }) {
  const asksFirst = offer.warning && !warned;
  const doubt = () => {
    $("prompt").focus();
    change({ ...pause(), doubted: offer.index, picked: null });
    say(offer.warning);
  };
  return h(
    `button.offer.${offer.warning && warned ? "risky" : offer.purpose}`,
    {
      "data-move": !asksFirst,
      "data-hinted": hinted,
      "data-kind": offer.card && kindOf(offer.card),
      onclick: asksFirst ? doubt : () => answer(offer.index),
    },
    wording(offer),
    hinted && unseen(" (hinted)"),
  );
}

/** @param {string} question */
function togglePassAhead(question) {
  const set = new Set(you().pass_ahead);
  if (!set.delete(question)) set.add(question);
  send("pass_ahead", { questions: /** @type {PassAhead["questions"]} */ ([...set]) });
}

export function putBack() {
  const held = all($("hand"), "[aria-pressed=true]").at(0);
  change({ picked: null, doubted: null });
  (held ?? $("prompt")).focus({ preventScroll: true });
}

/** @param {Choice} choice */
function control(choice) {
  const { offer, cancel, look, takeBack, cover, ahead } = choice;
  if (offer) return offerButton(offer, choice);
  if (cancel) return button(cancel, putBack, ".pass");
  if (ahead) {
    const label = h("span", {}, h("small", {}, "Pass ahead, once: "), PASS_AHEAD[ahead]);
    return h("button.ahead", { "data-ahead": ahead, onclick: () => togglePassAhead(ahead) }, label);
  }
  if (look !== undefined) {
    const onclick = () => commit("look", { seat: look });
    return h(
      "button.offer.brass",
      { "data-move": true, onclick },
      `I am ${names()[look]}: show my hand`,
    );
  }
  if (takeBack !== undefined) {
    return button(
      `Take back ${names()[takeBack]}’s seat`,
      () => send("take_back", { seat: takeBack }),
      ".brass",
    );
  }
  if (cover !== undefined) {
    return button(
      `Let a bot play for ${names()[cover]}`,
      () => send("cover", { seat: cover }),
      ".brass",
    );
  }
  return button("Bring my seat to this device", askForSeatCode);
}

export function prompt() {
  const { board, you, handover } = game();
  if (handover !== null) return `Pass the device to ${names()[handover]}.`;
  if (you?.ask) {
    const whose = mySeats().length > 1 ? `${names()[you.seat]}: ` : "";
    const lack = board.question === "travel" ? ` ${you.heist}` : "";
    return whose + you.ask.prompt + lack;
  }
  const misses = you && board.players[you.seat].misses;
  const trapped = misses ? `Trapped: ${counted(misses, "turn")} to miss. ` : "";
  return `${mySeats().length ? trapped : "You are watching. "}Waiting for ${names()[must(board.waiting)]}…`;
}

onChange(() => {
  if (screen() !== "board") return $("offers").replaceChildren();
  const { you } = game();
  const warning = state.doubted === null ? undefined : you?.ask?.offers[state.doubted]?.warning;
  $("board").classList.toggle("my-move", isMyMove());
  $("prompt").classList.toggle("warning", Boolean(warning));
  $("prompt").textContent = warning ?? prompt();
  list($("offers"), choices(), control);
  $("offers").style.setProperty("--buttons", String($("offers").children.length));
  for (const each of $("offers").querySelectorAll("button")) each.disabled = !canAnswer();
  for (const toggle of all($("offers"), ".ahead")) {
    toggle.setAttribute(
      "aria-pressed",
      String(you?.pass_ahead.includes(must(toggle.dataset.ahead))),
    );
  }
  $("undo").disabled = !(you?.undo && canAnswer());
  $("hint").disabled = !(you?.ask && canAnswer());
  $("undo").hidden = !you;
  $("hint").hidden = !(you && table().can_hint);
});

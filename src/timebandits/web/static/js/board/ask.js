// The question and its buttons or, between questions, who is being waited for.

import { kindOf, token } from "../common/cards.js";
import { $, all, button, fill, h, list, must, unseen } from "../common/dom.js";
import { closeSheet, openSheet } from "../common/overlays.js";
import { counted } from "../common/words.js";
import { answer, canAnswer, canUndo, commit, pause } from "./answers.js";
import { askForSeatCode, takeBackButton } from "./moving.js";
import { say } from "./news.js";
import { featured, numbered, offersOf } from "./reach.js";
import { byKind, byNeed, LIKELIEST } from "./salvage.js";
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

/** @typedef {import("./reach.js").Offer} Offer */
/**
 * What one button does.
 * @typedef {{offer?: Offer, warned?: boolean, hinted?: boolean, cancel?: string,
 *   takeBack?: number, cover?: number, ahead?: string, claim?: boolean, more?: boolean}} Choice
 */

/** @type {Record<string, string>} */
const PASS_AHEAD = { threaten: "Don’t threaten", defend: "Don’t defend" };

/** @param {string} card */
const isEvent = (card) => kindOf(card) === "Event";

export const isSalvaging = () => state.game?.you?.ask?.offers[0].from === "discard";

/** @param {AskInfo} ask @returns {Choice[]} */
function answers(ask) {
  const offers = numbered(ask);
  if (state.doubted !== null)
    return [{ offer: offers[state.doubted], warned: true }, { cancel: "Go back" }];
  const held = offersOf(offers, state.picked);
  // The warning for the card itself is on show beside it.
  const ways = held.map((offer) => ({ offer, warned: offer === held.at(-1) }));
  if (ways.length) return [...ways, { cancel: "Put it back" }];
  const hint = state.hint?.offer;
  const inReach = featured(isSalvaging() ? byNeed(offers) : offers, hint, isEvent);
  const shown = inReach.map((offer) => ({ offer, hinted: offer.index === hint }));
  /** The hinted offer leads, and then one that is better than another. @param {(typeof shown)[0]} choice */
  const leads = ({ offer, hinted }) =>
    hinted && offer.purpose !== "pass" ? 2 : Number(offers.some((it) => it.rather === offer.index));
  shown.sort((one, other) => leads(other) - leads(one));
  return isSalvaging() ? shown.slice(0, LIKELIEST) : shown;
}

/** @returns {Choice[]} */
function choices() {
  const { handover, you } = game();
  const covered = seatsThat((seat) => seat.mine && seat.covered).map((seat) => ({
    takeBack: seat,
  }));
  if (handover !== null) return covered;
  if (you?.ask) {
    const buttons = answers(you.ask);
    const moves = buttons.filter(({ offer }) => offer && offer.purpose !== "pass").length;
    const unlike = you.ask.offers.filter((offer) => !offer.twin).length;
    const mayFold = moves > 1 && (!isSalvaging() || unlike > moves);
    return [...buttons, ...covered, ...(mayFold ? [{ more: true }] : [])];
  }
  const idle = seatsThat((seat) => seat.can_cover).map((seat) => ({ cover: seat }));
  if (covered.length || idle.length) return [...covered, ...idle];
  if (!mySeats().length) return [{ claim: true }];
  return you && !table().alone ? Object.keys(PASS_AHEAD).map((ahead) => ({ ahead })) : [];
}

/**
 * The words round a card's name go small, so that several offers fit across a phone.
 * @param {OfferInfo} offer
 */
function wording({ label, card, cards, from, detail }) {
  const named = card && (from === "hand" || label.endsWith(card)) ? label.indexOf(` ${card}`) : -1;
  const [start, end] =
    card && named >= 0 ? [named + 1, named + 1 + card.length] : [label.indexOf(": ") + 1, Infinity];
  const lines = [
    h("small", {}, label.slice(0, start)),
    label.slice(start, end),
    end < label.length && h("small", {}, label.slice(end)),
    detail && h("small.detail", {}, unseen(": "), detail),
  ];
  const shown = cards ?? (card ? [card] : []);
  return [shown.length > 0 && h("span.tokens", {}, shown.map(token)), h("span.words", {}, lines)];
}

/** @param {Offer} offer @param {Choice} choice */
function offerButton(offer, { warned, hinted }) {
  const asksFirst = offer.warning && !warned;
  const doubt = () => {
    $("prompt").focus();
    pause();
    change({ doubted: offer.index, picked: null });
    say(offer.warning);
  };
  return h(
    `button.offer.${offer.warning && warned ? "risky" : offer.purpose}`,
    {
      "data-move": !asksFirst,
      "data-hinted": hinted,
      "data-kind": offer.card && kindOf(offer.card),
      "data-from": offer.from,
      onclick: asksFirst ? doubt : () => answer(offer.index),
    },
    wording(offer),
    hinted && unseen(" (hinted)"),
  );
}

/** Every answer, for when the screen has room for only some. */
export function showAllOffers() {
  const ask = must(you().ask);
  /** @param {Offer} offer */
  const control = (offer) => offerButton(offer, {});
  const buttons = isSalvaging() ? byKind(numbered(ask), control) : numbered(ask).map(control);
  const sheet = h("div.all-offers", { "data-version": you().version }, buttons);
  const chosen = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.closest("button") && closeSheet();
  sheet.addEventListener("click", chosen, { capture: true });
  openSheet(ask.prompt, sheet);
}

/** Its buttons must never answer a later question. */
function closeStaleOffers() {
  const you = state.game?.you;
  const version = all(document, "#sheet[open] .all-offers").at(0)?.dataset.version;
  if (version && !(you?.ask && String(you.version) === version)) closeSheet();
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

/** @param {number} seat */
function lookButton(seat) {
  const onclick = () => commit(() => send("look", { seat }));
  const label = `I am ${names()[seat]}: show my hand`;
  return h("button.offer.brass", { "data-move": true, onclick }, label);
}

/** @param {Choice} choice */
function control(choice) {
  const { offer, cancel, takeBack, cover, ahead, more } = choice;
  if (offer) return offerButton(offer, choice);
  if (more && isSalvaging()) return button("Another card…", showAllOffers);
  if (more) return button("More…", showAllOffers, ".more");
  if (cancel) return button(cancel, putBack, ".pass");
  if (ahead) {
    const label = h("span", {}, h("small", {}, "Pass ahead, once: "), PASS_AHEAD[ahead]);
    return h("button.ahead", { "data-ahead": ahead, onclick: () => togglePassAhead(ahead) }, label);
  }
  if (takeBack !== undefined) return takeBackButton(takeBack, ".brass");
  if (cover !== undefined) {
    const label = `Let a bot play for ${names()[cover]}`;
    return button(label, () => send("cover", { seat: cover }), ".brass");
  }
  return button("Bring my seat to this device", askForSeatCode);
}

/** @param {number} seat */
function awaited(seat) {
  const { name, mine, covered } = table().seats[seat];
  if (!mine) return `Waiting for ${name}…`;
  const whom = mySeats().length > 1 ? name : "you";
  return covered ? `A bot is playing for ${whom}…` : `Playing on for ${whom}…`;
}

/** What is asked or awaited, and then what the player should know about it. */
function promptAndAside() {
  const { board, you, handover } = game();
  if (handover !== null) return [`Pass the device to ${names()[handover]}.`];
  if (you?.ask) {
    const whose = mySeats().length > 1 ? `${names()[you.seat]}: ` : "";
    return [whose + you.ask.prompt, you.ask.note || (board.question === "travel" ? you.heist : "")];
  }
  const misses = you && board.players[you.seat].misses;
  const trapped = misses ? `Trapped: ${counted(misses, "turn")} to miss. ` : "";
  return [(mySeats().length ? trapped : "You are watching. ") + awaited(must(board.waiting))];
}

export const prompt = () => promptAndAside().join(" ").trim();

onChange(() => {
  closeStaleOffers();
  const handover = screen() === "board" ? game().handover : null;
  list($("look"), handover === null ? [] : [handover], lookButton);
  if (screen() !== "board") return $("offers").replaceChildren();
  const { you } = game();
  const warning = state.doubted === null ? undefined : you?.ask?.offers[state.doubted]?.warning;
  $("board").classList.toggle("my-move", isMyMove());
  $("prompt").classList.toggle("warning", Boolean(warning));
  fill($("prompt"), warning ? [warning] : promptAndAside(), ([words, aside]) => [
    words,
    aside && h("span", {}, ` ${aside}`),
  ]);
  $("cue").hidden = !you?.ask;
  list($("offers"), choices(), control);
  for (const each of all($("desk"), "#offers button, #look button"))
    each.toggleAttribute("disabled", !canAnswer());
  for (const toggle of all($("offers"), ".ahead")) {
    toggle.setAttribute(
      "aria-pressed",
      String(you?.pass_ahead.includes(must(toggle.dataset.ahead))),
    );
  }
  $("undo").disabled = !(you?.undo && canUndo());
  $("hint").disabled = !(you?.ask && canAnswer());
  $("undo").hidden = !you;
  $("hint").hidden = !(you && table().can_hint);
});

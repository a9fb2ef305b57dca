// The fanned hand, the card held up from it, and how near it is to a heist.

import { back, badge, describe, face, fan, kindOf, rules, rulesText } from "../common/cards.js";
import { $, all, cross, fill, h, list, must, unseen } from "../common/dom.js";
import { putBack } from "./ask.js";
import { say } from "./news.js";
import { numbered, offersOf } from "./reach.js";
import { change, game, onChange, screen, state, you } from "./state.js";

/** @param {string} name */
function offerFor(name) {
  const { ask } = you();
  return ask && offersOf(numbered(ask), name).at(-1);
}

/** @param {string} name */
function verdict(name) {
  const offer = offerFor(name);
  if (offer) return offer.warning ?? "";
  return you().ask?.why_not[name] ?? rules.cards[name].when;
}

/** @param {string} name */
function pick(name) {
  if (state.picked === name) return putBack();
  change({ picked: name, doubted: null });
  say(verdict(name));
  if (offerFor(name)) all($("offers"))[0].focus();
}

/** @param {string | null} name none if it is face down */
function heldCard(name) {
  if (name === null) return h("span.held", {}, back());
  return h("button.held", { "data-hand": name, onclick: () => pick(name) }, face(name));
}

function drawHand() {
  const { you, board, handover } = game();
  const faceDown = Array(handover === null ? 0 : board.players[handover].hand).fill(null);
  list($("hand"), you?.hand ?? faceDown, heldCard);
  fan($("hand"));
  const offers = you?.ask?.offers ?? [];
  /** @param {OfferInfo} offer */
  const heist = ({ cards = [] }) =>
    rules.heist_kinds.map((kind) =>
      [...cards, ...(you?.hand ?? [])].find((card) => kindOf(card) === kind),
    );
  const playable = offers
    .filter((offer) => !offer.doubt)
    .flatMap((offer) => {
      if (offer.purpose === "heist") return [...heist(offer), ...(offer.cards ?? [])];
      return offer.from === "hand" ? offer.card : [];
    });
  const drawn = [...(you?.drawn ?? [])];
  for (const card of all($("hand"), "button").reverse()) {
    const name = must(card.dataset.hand);
    const isNew = drawn.includes(name);
    if (isNew) drawn.splice(drawn.indexOf(name), 1); // an older card may have the same name
    card.classList.toggle("drawn", isNew);
    card.setAttribute("aria-label", `${describe(name)}${isNew ? " Just drawn." : ""}`);
    card.setAttribute("aria-pressed", String(name === state.picked));
    card.classList.toggle("playable", playable.includes(name));
  }
}

/** @param {{name: string, why: string, risky: boolean}} facts */
function closeUp({ name, why, risky }) {
  return [
    h("div.picture", {}, face(name)),
    h(
      "div.about",
      {},
      h("h2", {}, name),
      h("p.kind", {}, badge(kindOf(name)), kindOf(name)),
      h("p", {}, rulesText(name)),
      why && h(risky ? "p.warning" : "p.why", {}, why),
    ),
    cross("Put the card back"),
  ];
}

/** From the steal until the turn's next step, the badges are for the heist just made. */
function hasJustStolen() {
  const { you, board } = game();
  const last = state.events.at(-1);
  const stole =
    last?.question === "steal" && last.card && last.seat === you?.seat && !last.turn_text;
  return Boolean(stole) && ["steal", "threaten", "rob", "shed"].includes(board.question ?? "");
}

/** @param {{missing: string[], done: boolean}} facts */
function heistMeter({ missing, done }) {
  const whole = done ? "= a heist, done!" : "= a heist, ready!";
  /** @param {string} kind */
  const part = (kind) =>
    h(
      missing.includes(kind) ? "li.missing" : "li",
      { "data-kind": kind },
      badge(kind),
      h("span", {}, kind),
      unseen(missing.includes(kind) ? " missing" : " held"),
    );
  return [
    h("ul", { "aria-label": "Your heist" }, rules.heist_kinds.map(part)),
    h(missing.length ? "p" : "p.ready", {}, missing.length ? "= a heist" : whole),
  ];
}

$("close-up").addEventListener("click", () => putBack());

onChange(() => {
  const playing = screen() === "board";
  const name = playing && state.picked;
  fill(
    $("close-up"),
    name && { name, why: verdict(name), risky: Boolean(offerFor(name)) },
    closeUp,
  );
  // With :has(), every card that came or went would restyle the whole table.
  $("board").classList.toggle("holding-up", Boolean(name));
  if (!playing) return $("hand").replaceChildren();
  drawHand();
  const [missing, done] = [game().you?.missing, hasJustStolen()];
  fill($("heist"), missing && { missing: done ? [] : missing, done }, heistMeter);
});

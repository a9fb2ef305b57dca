// Cards as things to look at. A picture is fetched only when its card is on show.

import { api } from "./api.js";
import { all, h, must } from "./dom.js";
import { cardPicture } from "./host.js";
import { learnNames } from "./names.js";

const ASSETS = new URL("../..", import.meta.url).href;
/** @type {Map<string, Promise<Element>>} */
const faces = new Map();

/** @typedef {RulesReply & {key: string}} RuleSet card text and the rulebook */

/**
 * The rules in force.
 * @type {RuleSet}
 */
export let rules;

/** @param {string} key @returns {Promise<RuleSet>} */
export async function ruleSet(key) {
  const found = rules?.key === key ? rules : { ...(await api.rules(key)), key };
  learnNames([found.name, ...Object.keys(found.cards)]);
  return found;
}

/** @param {string} key */
export async function loadRules(key) {
  rules = await ruleSet(key);
}

/** @param {string} name */
export const kindOf = (name) => rules.cards[name].kind;

/** @param {string} name */
export function rulesText(name, under = rules) {
  const { effect, remedy } = under.cards[name];
  return remedy ? `${effect} ${remedy}` : effect;
}

/** @param {string} name */
export const describe = (name, under = rules) =>
  `${name}, ${under.cards[name].kind}. ${rulesText(name, under)}`;

/** @param {string} source */
async function fetchFace(source) {
  const response = await fetch(source);
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
}

/**
 * Inlined, so that it uses the page's fonts.
 * @param {HTMLElement} card
 * @param {string | Promise<string>} address
 */
async function inlay(card, address) {
  const source = await address;
  const coming = faces.get(source) ?? fetchFace(source);
  faces.set(source, coming);
  coming.then(
    (picture) => card.replaceChildren(picture.cloneNode(true)),
    () => faces.delete(source),
  );
}

/**
 * Until its picture comes, a card shows its kind and name.
 * @param {string} name
 * @param {RuleSet} under
 */
export function faceUnder(name, under) {
  const { kind } = under.cards[name];
  const marks = { "data-card": name, "data-kind": kind, "aria-hidden": "true" };
  const card = h("span.face", marks, h("span.plain", {}, h("b", {}, kind), name));
  inlay(card, cardPicture(under.key, "face", name));
  return card;
}

/** @param {string} name */
export const face = (name) => faceUnder(name, rules);

export function back() {
  const card = h("span.face", { "aria-hidden": "true" });
  inlay(card, `${ASSETS}back.svg`);
  return card;
}

/**
 * No name is the Time of Legends.
 * @param {string | null} name
 */
export function emblem(name, rulesKey = rules.key) {
  const image = h("img", { src: !name && `${ASSETS}nowhere.svg`, alt: "" });
  if (name) cardPicture(rulesKey, "emblem", name).then((src) => image.setAttribute("src", src));
  return image;
}

/** @param {string} name a seat's `face` */
export const botFace = (name) => h("img", { src: `${ASSETS}faces/${name}.svg`, alt: "" });

/**
 * A card too small for words.
 * @param {string} name
 */
export function token(name) {
  return h("span.token", { "data-card": name, "data-kind": kindOf(name) }, emblem(name));
}

/** @param {string} kind */
export const badge = (kind) => h("img.badge", { src: `${ASSETS}kinds/${kind}.svg`, alt: "" });

/** Tells the stylesheet where each card lies in a fan. @param {HTMLElement} holder */
export function fan(holder) {
  const cards = all(holder);
  holder.style.setProperty("--cards", String(cards.length));
  for (const [index, card] of cards.entries())
    card.style.setProperty("--at", String(index - (cards.length - 1) / 2));
  return holder;
}

/** For a fan that is only looked at. @param {string} name */
export const heldFace = (name) => h("span.held", {}, face(name));

/** One card of a spread at a time fills its width. @param {{currentTarget: HTMLElement}} tap */
function enlarge({ currentTarget: tapped }) {
  for (const card of all(must(tapped.closest(".spread")), "button"))
    card.setAttribute(
      "aria-pressed",
      String(card === tapped && card.matches("[aria-pressed=false]")),
    );
  tapped.scrollIntoView({ block: "nearest" });
}

/**
 * Cards laid out to be read, each with its note if it has one. A tap enlarges a card.
 * @param {string[]} names
 * @param {Record<string, string>} notes
 */
export function spread(names, notes = {}, under = rules) {
  /** @param {string} name */
  const laid = (name) =>
    h(
      "li",
      {},
      h(
        "button",
        { "aria-label": describe(name, under), "aria-pressed": "false", onclick: enlarge },
        faceUnder(name, under),
      ),
      Object.hasOwn(notes, name) && h("p.small", {}, notes[name]),
    );
  return h("ul.spread", {}, names.map(laid));
}

// Cards as things to look at. A picture is fetched only when its card is on show.

import { api } from "./api.js";
import { h } from "./dom.js";
import { cardPicture } from "./host.js";
import { learnNames } from "./names.js";

const ASSETS = new URL("../..", import.meta.url).href;
/** @type {Map<string, Promise<Element>>} */
const faces = new Map();

/**
 * The rules in force: card text and the rulebook.
 * @type {RulesReply & {key: string}}
 */
export let rules;

/** @param {string} key */
export async function loadRules(key) {
  if (rules?.key !== key) rules = { ...(await api.rules(key)), key };
  learnNames([rules.name, ...Object.keys(rules.cards)]);
}

/** @param {string} name */
export const kindOf = (name) => rules.cards[name].kind;

/** @param {string} name */
export function rulesText(name) {
  const { effect, remedy } = rules.cards[name];
  return remedy ? `${effect} ${remedy}` : effect;
}

/** @param {string} name */
export const describe = (name) => `${name}, ${kindOf(name)}. ${rulesText(name)}`;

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
async function picture(card, address) {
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
 */
export function face(name) {
  const marks = { "data-card": name, "data-kind": kindOf(name), "aria-hidden": "true" };
  const plain = h("span.plain", {}, h("b", {}, kindOf(name)), name);
  const card = h("span.face", marks, plain);
  picture(card, cardPicture(rules.key, "face", name));
  return card;
}

export function back() {
  const card = h("span.face", { "aria-hidden": "true" });
  picture(card, `${ASSETS}back.svg`);
  return card;
}

/**
 * No name is the Time of Legends.
 * @param {string | null} name
 */
export function emblem(name) {
  const image = h("img", { src: !name && `${ASSETS}nowhere.svg`, alt: "" });
  if (name) cardPicture(rules.key, "emblem", name).then((src) => image.setAttribute("src", src));
  return image;
}

/**
 * A card too small for words.
 * @param {string} name
 */
export function token(name) {
  return h("span.token", { "data-card": name, "data-kind": kindOf(name) }, emblem(name));
}

/** @param {string} kind */
export const badge = (kind) => h("img.badge", { src: `${ASSETS}kinds/${kind}.svg`, alt: "" });

/**
 * Cards laid out to be read, each with its note if it has one.
 * @param {string[]} names
 * @param {Record<string, string>} notes
 */
export function spread(names, notes = {}) {
  /** @param {string} name */
  const laid = (name) =>
    h(
      "li",
      {},
      h("span", { role: "img", "aria-label": describe(name) }, face(name)),
      Object.hasOwn(notes, name) && h("p.small", {}, notes[name]),
    );
  return h("ul.spread", {}, names.map(laid));
}

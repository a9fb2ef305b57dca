// Cards as things to look at. A picture is fetched only when its card is on show.

import { get } from "./api.js";
import { h } from "./dom.js";

const ASSETS = new URL(".", import.meta.url).pathname; // of the joined script
const faces = new Map();

/** The rules in force: card text and the rulebook. */
export let rules = null;

export async function loadRules(key) {
  if (rules?.key !== key) rules = { ...(await get(`/api/rules/${key}`)), key };
}

const address = (picture, name) =>
  `${ASSETS}${rules.key}/${picture}.svg?card=${encodeURIComponent(name)}`;

export const kindOf = (name) => rules.cards[name].kind;

export function rulesText(name) {
  const { effect, remedy } = rules.cards[name];
  return remedy ? `${effect} ${remedy}` : effect;
}

export const describe = (name) => `${name}, ${kindOf(name)}. ${rulesText(name)}`;

async function fetchFace(source) {
  const response = await fetch(source);
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
}

/** Inlined, so that it uses the page's fonts. */
function pictured(card, source) {
  if (!faces.has(source)) faces.set(source, fetchFace(source));
  faces.get(source).then(
    (picture) => card.replaceChildren(picture.cloneNode(true)),
    () => faces.delete(source),
  );
  return card;
}

/** Until its picture comes, a card shows its kind and name. */
export function face(name) {
  const marks = { "data-card": name, "data-kind": kindOf(name), "aria-hidden": "true" };
  const plain = h("span.plain", {}, h("b", {}, kindOf(name)), name);
  return pictured(h("span.face", marks, plain), address("face", name));
}

export const back = () => pictured(h("span.face", { "aria-hidden": "true" }), `${ASSETS}back.svg`);

/** No name is the Time of Legends. */
export function emblem(name) {
  return h("img", { src: name ? address("emblem", name) : `${ASSETS}nowhere.svg`, alt: "" });
}

/** A card too small for words. */
export function token(name) {
  return h("span.token", { "data-card": name, "data-kind": kindOf(name) }, emblem(name));
}

export const badge = (kind) => h("img.badge", { src: `${ASSETS}kinds/${kind}.svg`, alt: "" });

/** Cards laid out to be read, each with its note if it has one. */
export function spread(names, notes = {}) {
  const laid = (name) =>
    h(
      "li",
      {},
      h("span", { role: "img", "aria-label": describe(name) }, face(name)),
      Object.hasOwn(notes, name) && h("p.small", {}, notes[name]),
    );
  return h("ul.spread", {}, names.map(laid));
}

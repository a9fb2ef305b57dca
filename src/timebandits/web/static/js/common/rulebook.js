// The rules in force, and every card under them.

import { api } from "./api.js";
import { badge, ruleSet, rules, spread } from "./cards.js";
import { differs, showDifferences } from "./differences.js";
import { button, fill, h, icon, options } from "./dom.js";
import { rulesTitle } from "./names.js";
import { openLiveSheet, openSheet } from "./overlays.js";
import { counted } from "./words.js";

/** @typedef {import("./cards.js").RuleSet} RuleSet */

export const lesson = () =>
  h("p.lesson", {}, rules.heist_kinds.map(badge), h("span", {}, rules.heist));

/** @param {SectionInfo} section */
const section = ({ title, paragraphs }) => [
  h("h3", {}, title),
  paragraphs.map((paragraph) => h("p", {}, paragraph)),
];

export function showRules() {
  openLiveSheet(
    "How to play",
    () => rules.key,
    () => [
      lesson(),
      h("p.small", {}, `Rules in force: ${rulesTitle(rules.name)}.`),
      differs() && button("What differs from Classic", showDifferences),
      button("See every card", showGallery),
      rules.rulebook.map(section),
      button("How to play well", showStrategy),
    ],
  );
}

export const showStrategy = () => openSheet("How to play well", rules.strategy.map(section));

/**
 * The choices for a list of rule sets. A table may be older than its host's rules of the same name.
 * @param {RulesInfo[]} offered @param {{key: string, name: string}} inForce
 * @returns {[string, string][]}
 */
export function ruleChoices(offered, inForce) {
  const names = new Map(offered.map(({ key, name }) => [key, rulesTitle(name)]));
  if (!names.has(inForce.key)) names.set(inForce.key, `${rulesTitle(inForce.name)} (this table’s)`);
  return [...names];
}

/** @param {CardInfo[]} cards */
const sizeOf = (cards) =>
  counted(
    cards.reduce((sum, card) => sum + card.copies, 0),
    "card",
  );

/** @param {number} copies */
const howMany = (copies) => ["On paper only", "1 copy"][copies] ?? `${copies} copies`;

/** A kind's pictures are fetched only when it is opened. @param {string} kind @param {RuleSet} under */
function cardsOf(kind, under) {
  const named = Object.entries(under.cards).filter(([, card]) => card.kind === kind);
  const copies = Object.fromEntries(named.map(([name, { copies }]) => [name, howMany(copies)]));
  const names = named.map(([name]) => name);
  const cards = h("div");
  const ontoggle = () =>
    fill(cards, true, () => [h("p", {}, named[0][1].when), spread(names, copies, under)]);
  const title = [
    badge(kind),
    h("b", {}, kind),
    h("span", {}, sizeOf(named.map(([, card]) => card))),
    icon("forward"),
  ];
  return h("details.gallery", { "data-kind": kind, ontoggle }, h("summary", {}, title), cards);
}

/** @param {RuleSet} under */
function deckOf(under) {
  const cards = Object.values(under.cards);
  const kinds = new Set(cards.map((card) => card.kind));
  return [
    h("p.small", {}, `The deck has ${sizeOf(cards)}. Open a kind, and tap a card to enlarge it.`),
    [...kinds].map((kind) => cardsOf(kind, under)),
  ];
}

/** It opens at the rules in force. Looking at others changes nothing at the table. */
export async function showGallery() {
  const deck = h("div.deck");
  const chooser = h("select", {}, options([[rules.key, rulesTitle(rules.name)]]));
  let shown = rules;
  const draw = () => fill(deck, shown.key, () => deckOf(shown));
  chooser.addEventListener("change", async () => {
    const key = chooser.value;
    try {
      const found = await ruleSet(key);
      if (chooser.value === key) shown = found;
    } finally {
      if (chooser.value === key) chooser.value = shown.key;
      draw();
    }
  });
  draw();
  openSheet("The cards", h("label.setting", {}, "Rules ", chooser), deck);
  const { rule_sets: offered } = await api.hello();
  chooser.replaceChildren(...options(ruleChoices(offered, rules), rules.key));
}

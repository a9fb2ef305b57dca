// The rules in force, and every card under them.

import { badge, kindOf, rules, spread } from "./cards.js";
import { button, counted, fill, h, icon } from "./dom.js";
import { openLiveSheet, openSheet } from "./overlays.js";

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
      h("p.small", {}, `Rules in force: ${rules.name}.`),
      button("See every card", showGallery),
      rules.rulebook.map(section),
      button("How to play well", showStrategy),
    ],
  );
}

export const showStrategy = () => openSheet("How to play well", rules.strategy.map(section));

/** @param {string[]} names */
const copiesOf = (names) => names.reduce((sum, name) => sum + rules.cards[name].copies, 0);

/** A kind's pictures are fetched only when it is opened. @param {string} kind */
function cardsOf(kind) {
  const names = Object.keys(rules.cards).filter((name) => kindOf(name) === kind);
  const cards = h("div");
  const ontoggle = () =>
    fill(cards, true, () => [h("p", {}, rules.cards[names[0]].when), spread(names)]);
  const title = [
    badge(kind),
    h("b", {}, kind),
    h("span", {}, counted(copiesOf(names), "card")),
    icon("forward"),
  ];
  return h("details.gallery", { "data-kind": kind, ontoggle }, h("summary", {}, title), cards);
}

export function showGallery() {
  openLiveSheet(
    "The cards",
    () => rules.key,
    () => {
      const kinds = Object.keys(rules.cards).map(kindOf);
      return [
        h(
          "p.small",
          {},
          `The deck has ${counted(copiesOf(Object.keys(rules.cards)), "card")}. Open a kind to read them.`,
        ),
        [...new Set(kinds)].map(cardsOf),
      ];
    },
  );
}

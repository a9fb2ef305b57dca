import { badge, rules } from "./cards.js";
import { h } from "./dom.js";
import { openSheet } from "./overlays.js";

export const lesson = () =>
  h("p.lesson", {}, rules.heist_kinds.map(badge), h("span", {}, rules.heist));

export function showRules() {
  openSheet(
    "How to play",
    lesson(),
    h("p.small", {}, `Rules in force: ${rules.name}.`),
    rules.rulebook.map(({ title, paragraphs }) => [
      h("h3", {}, title),
      paragraphs.map((paragraph) => h("p", {}, paragraph)),
    ]),
  );
}

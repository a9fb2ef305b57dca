// What is a tap away from the table: the log, the discards, the standings, a player's cards.

import { rules, spread, token } from "../common/cards.js";
import { counted, h } from "../common/dom.js";
import { openSheet } from "../common/overlays.js";
import { presence } from "./seat.js";
import { standings } from "./standings.js";
import { game, names, table } from "./state.js";

/** @param {Scene} scene */
export function showLog({ events }) {
  /** @param {EventInfo} event */
  const line = ({ text, card, turn_text: turn }) => [
    text && h("li", {}, card && token(card), text),
    turn && h("li.new-turn", {}, turn),
  ];
  openSheet("Log", h("ol.log", {}, events.map(line)));
  document.querySelector(".log > :last-child")?.scrollIntoView();
}

/** @param {Scene} scene */
export function showDiscards({ discards }) {
  const summary = discards.length
    ? `${counted(discards.length, "card")}, latest first.`
    : "None yet.";
  openSheet("Discards", h("p.small", {}, summary), spread([...discards].reverse()));
}

/** @param {Scene} scene */
export function showStandings(scene) {
  openSheet("Standings", h("p", {}, h("b", {}, scene.standing)), standings(scene));
}

/** @param {Scene} scene @param {number} seat */
export function showSeat({ board, me, hands }, seat) {
  const { location, crew, treasures, hand, limit, misses } = board.players[seat];
  const whyNot = (seat === me && game().you?.ask?.why_not) || {};
  /** @param {string} title @param {string[]} cards */
  const section = (title, cards) => cards.length > 0 && [h("h3", {}, title), spread(cards, whyNot)];
  const facts = [
    presence(table().seats[seat]),
    location ?? rules.nowhere,
    `${counted(hand, "card")} in hand, limit ${limit}`,
    misses && `${counted(misses, "turn")} to miss`,
  ];
  openSheet(
    names()[seat],
    h("p", {}, facts.filter(Boolean).join(" · ")),
    section("Hand", hands?.[seat] ?? []),
    section("Treasures", treasures),
    section("Crew", crew),
    section("Location", location ? [location] : []),
  );
}

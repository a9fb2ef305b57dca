// One player's place on the chart: where they are, and what lies in front of them.

import { botFace, emblem, rules, token } from "../common/cards.js";
import { h, icon, unseen } from "../common/dom.js";
import { counted, figure } from "../common/words.js";

export const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th"];
const MOST_BACKS = 6;

/** @param {string} kind @param {number} size @param {string} words @param {Child} cards */
function pile(kind, size, words, cards) {
  return h(
    `span.pile.${kind}`,
    { "data-pile": kind },
    h("span.tokens", {}, cards),
    h("span.count", { "aria-hidden": "true" }, icon(kind), figure(size)),
    unseen(`${words}. `),
  );
}

/** @param {string[]} cards @param {string} noun */
const named = (cards, noun) => [counted(cards.length, noun), ...cards].join(", ");

/**
 * A word or two on who is really playing a seat.
 * @param {Pick<SeatInfo, "bot" | "covered" | "here">} seat
 */
export function presence({ bot, covered, here }) {
  if (bot) return `${bot} bot`;
  if (covered) return "bot playing";
  return here ? "" : "away";
}

/** @param {string} face @param {unknown} isBot */
export const portrait = (face, isBot) =>
  h("span.avatar", {}, face ? botFace(face) : icon(isBot ? "bot" : "crew"));

/** @param {{sitter: SeatInfo, name: string, player: PlayerInfo, rank: number | null, isYou: boolean}} facts */
export function seatContent({ sitter, name, player, rank, isYou }) {
  const { location, treasures, crew, hand, misses, points, powers = [] } = player;
  const worth = points === treasures.length ? "" : `${counted(points, "point")} from `;
  const backs = Array.from({ length: Math.min(hand, MOST_BACKS) }, () => h("span.token.back"));
  const absence = !sitter.bot && presence(sitter);
  const label = h(
    "span.label",
    {},
    h(
      "span.who",
      {},
      h("b", {}, name),
      isYou && name === sitter.name && h("small.you", {}, " you"),
      sitter.bot && [" ", icon("bot"), unseen(presence(sitter))],
      absence && [" ", h("small.absence", {}, absence)],
      unseen(". "),
    ),
    h("span.where", {}, location ?? rules.nowhere, unseen(". ")),
    powers.length > 0 && h("span.powers", {}, h("span", {}, powers.join("; "), unseen(". "))),
  );
  const place = h(
    "span.place",
    {},
    sitter.face &&
      h("span.globe.sitter", { "data-pile": !location && "location" }, botFace(sitter.face)),
    (location || !sitter.face) &&
      h("span.globe", { "data-pile": "location", "data-card": location }, emblem(location)),
    rank !== null && h(rank ? "span.rank" : "span.rank.first", {}, ORDINALS[rank], unseen(". ")),
    misses > 0 && h("span.trap", {}, icon("hourglass"), misses, unseen(" turns to miss. ")),
  );
  return [
    h("span.head", {}, place, label),
    h(
      "span.piles",
      {},
      pile("treasures", points, worth + named(treasures, "Treasure"), treasures.map(token)),
      pile("crew", crew.length, named(crew, "Character"), crew.map(token)),
      pile("hand", hand, `${counted(hand, "card")} in hand`, backs),
    ),
  ];
}

// The players in order, with a column for each thing that ranks them under the rules in force.

import { kindOf, rules } from "../common/cards.js";
import { h } from "../common/dom.js";
import { ORDINALS } from "./seat.js";
import { names } from "./state.js";

const TREASURES = {
  key: "treasures",
  title: "Treasures",
  value: ({ board }, seat) => board.players[seat].treasures.length,
};

/** `key` is as in `board.decided_by`, and `words` are as in `rules.tie_breaks`. */
const TIE_BREAKS = [
  {
    key: "characters",
    words: "Characters",
    title: "Crew",
    value: ({ board }, seat) => board.players[seat].crew.length,
  },
  {
    key: "treasures in hand",
    words: "in hand",
    title: "Treasures in hand",
    needsHands: true,
    value: ({ board, hands }, seat) =>
      hands && board.winner !== null
        ? hands[seat].filter((card) => kindOf(card) === "Treasure").length
        : "?",
  },
  {
    key: "height",
    words: "shortest",
    title: "Height",
    value: ({ board: { heights } }, seat) =>
      seat === heights[0] ? "shortest" : ORDINALS[heights.indexOf(seat)],
  },
  {
    key: "latest in turn order",
    words: "turn order",
    title: "Turn order",
    value: ({ board: { heights } }, seat) =>
      ORDINALS[(seat - heights[0] + heights.length) % heights.length],
  },
];

function tieBreaks() {
  const at = ({ words }) => rules.tie_breaks.indexOf(words);
  return TIE_BREAKS.filter((each) => at(each) >= 0).sort((one, other) => at(one) - at(other));
}

export const handsBreakTies = () => tieBreaks().some((each) => each.needsHands);

export const tieRule = () => `A tie goes to ${rules.tie_breaks}.`;

export function standings(scene) {
  const { ranking, decided_by: decidedBy } = scene.board;
  const columns = [TREASURES, ...tieBreaks()];
  const row = (seat, rank) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("small", {}, ORDINALS[rank]), ` ${names()[seat]}`),
      columns.map(({ key, value }) =>
        h(rank < 2 && key === decidedBy ? "td.deciding" : "td", {}, value(scene, seat)),
      ),
    );
  const titles = ["Player", ...columns.map((column) => column.title)].map((title) =>
    h("th", { scope: "col" }, title),
  );
  return [
    h(
      "table.standings",
      {},
      h("thead", {}, h("tr", {}, titles)),
      h("tbody", {}, ranking.map(row)),
    ),
    h("p.small", {}, tieRule()),
  ];
}

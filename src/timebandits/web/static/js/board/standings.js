// The players in order, with a column for each thing that it takes to find the first.

import { rules } from "../common/cards.js";
import { h, icon, must, unseen } from "../common/dom.js";
import { counted, figure } from "../common/words.js";
import { ORDINALS, portrait } from "./seat.js";
import { called, table } from "./state.js";

/** @typedef {{key: string, title: string, value: (scene: {board: BoardInfo}, seat: number) => Child}} Column */

const byLot = () => table().shortest.length === 0;

/** @type {Column} */
const TREASURES = {
  key: "treasures",
  get title() {
    return rules.score_unit === "point" ? "Points" : "Treasures";
  },
  value: ({ board }, seat) => figure(board.players[seat].points),
};

/**
 * `key` is as in `board.decided_by` and `rules.tie_break_keys`.
 * @type {Column[]}
 */
const TIE_BREAKS = [
  {
    key: "characters",
    title: "Crew",
    value: ({ board }, seat) => board.players[seat].crew.length,
  },
  {
    key: "treasures in hand",
    title: "Treasures in hand",
    value: ({ board }, seat) => board.treasures_held?.[seat] ?? "?",
  },
  {
    key: "height",
    get title() {
      return byLot() ? "Lots" : "Height";
    },
    value: ({ board: { heights } }, seat) =>
      seat === heights[0] && !byLot() ? "shortest" : ORDINALS[heights.indexOf(seat)],
  },
  {
    key: "latest in turn order",
    title: "Turn order",
    value: ({ board: { heights } }, seat) =>
      ORDINALS[(seat - heights[0] + heights.length) % heights.length],
  },
];

function tieBreaks() {
  return rules.tie_break_keys.map((key) => must(TIE_BREAKS.find((each) => each.key === key)));
}

export function tieRule() {
  const drawn = byLot() && rules.tie_break_keys.includes("height");
  return `A tie goes to ${rules.tie_breaks}.${drawn ? " Lots stand in for heights." : ""}`;
}

/** Those that it takes to part the first two. @param {BoardInfo} board */
function tieBreaksAtWork({ contested, decided_by: decidedBy }) {
  const all = tieBreaks();
  return contested ? all.slice(0, all.findIndex(({ key }) => key === decidedBy) + 1) : [];
}

/** @param {{board: BoardInfo}} scene */
export function standings(scene) {
  const { ranking, contested, decided_by: decidedBy } = scene.board;
  const columns = [TREASURES, ...tieBreaksAtWork(scene.board)];
  /** @param {number} seat @param {number} rank */
  const row = (seat, rank) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        h(
          "span",
          {},
          contested && h("small", {}, ORDINALS[rank]),
          portrait(table().seats[seat].face, table().seats[seat].bot),
          ` ${called(seat)}`,
        ),
      ),
      columns.map(({ key, value }) =>
        h(
          rank < 2 && key === decidedBy && key !== "treasures" ? "td.deciding" : "td",
          {},
          value(scene, seat),
        ),
      ),
    );
  const titles = [unseen("Name"), ...columns.map((column) => column.title)].map((title) =>
    h("th", { scope: "col" }, title),
  );
  return h(
    "table.standings",
    {},
    h("thead", {}, h("tr", {}, titles)),
    h("tbody", {}, ranking.map(row)),
  );
}

/** Nothing until the evening has a game behind it, other than the one on show. */
export function scoreFacts() {
  const { games, phase, seats } = table();
  const players = seats.map(({ wins, points }, seat) => ({ name: called(seat), wins, points }));
  players.sort((one, other) => other.wins - one.wins || other.points - one.points);
  return games > Number(phase === "over") && { games, players };
}

/** @param {Exclude<ReturnType<typeof scoreFacts>, false>} facts */
export function eveningScore({ games, players }) {
  /** @param {string} picture @param {number} count @param {string} noun */
  const total = (picture, count, noun) =>
    h(
      "span",
      { title: counted(count, noun) },
      h("span", { "aria-hidden": "true" }, icon(picture), ` ${figure(count)}`),
      unseen(`, ${counted(count, noun)}`),
    );
  /** @param {(typeof players)[number]} player */
  const entry = ({ name, wins, points }) =>
    h(
      wins && wins === players[0].wins ? "li.leading" : "li",
      {},
      h("b", {}, name),
      total("crown", wins, "win"),
      total("treasures", points, rules.score_unit),
    );
  return h(
    "section.evening",
    {},
    h("h3", {}, `The evening, after ${counted(games, "game")}`),
    h("ol", {}, players.map(entry)),
  );
}

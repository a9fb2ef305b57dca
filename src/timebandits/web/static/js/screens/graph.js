// Each player's chance of winning, through the game.

import { h, svg } from "../common/dom.js";

const LEVELS = [100, 75, 50, 25, 0];
const MARK_WIDTH = 11; // in hundredths of the narrowest plot

/** @param {number} chance */
const percent = (chance) => `${Math.round(chance * 100)}%`;

/**
 * The plot stretches to fit, so its words and marks are laid over it and keep their size.
 * @param {Pick<ReviewMessage, "chances" | "slips" | "best" | "seat">} review
 * @param {string[]} names
 */
export function graph({ chances, slips, best, seat }, names) {
  /** @param {number} moves */
  const across = (moves) => (100 * moves) / (chances.length - 1);
  /** @param {number} moves @param {number} player */
  const down = (moves, player) => 100 * (1 - chances[moves][player]);
  /** @param {number} player */
  const style = (player) => `line-${player}${player === seat ? " reviewed" : ""}`;
  /** @param {number} player */
  const line = (player) => {
    const points = chances.map((_, moves) => `${across(moves)},${down(moves, player)}`).join(" ");
    const area = player === seat && svg("polygon", { points: `0,100 ${points} 100,100` });
    return svg("g", { class: style(player) }, area, svg("polyline", { points }));
  };
  /** @param {string} name @param {number} player */
  const summary = (name, player) => {
    const before = chances.slice(0, -1).map((each) => each[player]);
    const [first, least, most] = [before[0], Math.min(...before), Math.max(...before)].map(percent);
    return `${name} began at ${first}, and ranged from ${least} to ${most}.`;
  };
  const marked = [...slips, ...(best ? [best] : [])].map(({ index }) => index);
  /** Marks that are close together stack up over the first of them. @param {number} moves */
  const place = (moves) => {
    const [level, first] = stacked(moves);
    const y = down(first, seat);
    return { "--x": `${across(moves)}%`, "--y": `${y}%`, "--stack": y < 50 ? level : -level };
  };
  /** @param {number} moves @returns {[number, number]} its level, and the first of its stack */
  const stacked = (moves) => {
    const before = Math.max(...marked.filter((other) => other < moves));
    if (across(moves - before) >= MARK_WIDTH) return [0, moves];
    const [level, first] = stacked(before);
    return [level + 1, first];
  };
  /** @param {SlipInfo} slip @param {number} rank */
  const mark = ({ index }, rank) => h("span.mark", place(index), rank + 1);
  /** @param {string} name @param {number} player */
  const key = (name, player) => {
    const sample = svg("g", { class: style(player) }, svg("polyline", { points: "0,5 30,5" }));
    return h("li", {}, svg("svg", { viewBox: "0 0 30 10", "aria-hidden": "true" }, sample), name);
  };
  const reviewedLast = [...names.keys()].sort(
    (one, other) => Number(one === seat) - Number(other === seat),
  );
  return [
    h(
      "div.plot",
      { role: "img", "aria-label": names.map(summary).join(" ") },
      LEVELS.map((level) =>
        h("span.level", { "--y": `${100 - level}%` }, h("span", {}, `${level}%`)),
      ),
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, reviewedLast.map(line)),
      best && h("span.mark.best", place(best.index), "!"),
      slips.map(mark),
    ),
    h("p.axis.small", {}, h("span", {}, "The deal"), h("span", {}, "The end")),
    h("ul.legend", {}, names.map(key)),
  ];
}

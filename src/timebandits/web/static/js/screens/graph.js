// Each player's chance of winning, through the game.

import { h, svg } from "../common/dom.js";

const LEVELS = [100, 75, 50, 25, 0];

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
  /** @param {number} moves */
  const place = (moves) => ({ "--x": `${across(moves)}%`, "--y": `${down(moves, seat)}%` });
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

// Each player's chance of winning, through the game.

import { h, svg } from "../common/dom.js";
import { percent } from "../common/words.js";

/** @typedef {{x: number, y: number, head: number}} Pin */

const STRETCHED = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
const LEVELS = [100, 75, 50, 25, 0];
// In hundredths of the smallest plot.
const MARK_WIDTH = 11;
const MARK_HEIGHT = 15;
const SHIFTS = [0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6, 6];

/**
 * A mark sits on its point of the line or, if another is in the way, on a stem from that point.
 * @param {{x: number, y: number}[]} points
 */
function pinned(points) {
  /** @type {Pin[]} */
  const pins = [];
  for (const { x, y } of points) {
    const near = pins.filter((pin) => Math.abs(pin.x - x) < MARK_WIDTH);
    const head = SHIFTS.map((shift) => y + shift * MARK_HEIGHT).find(
      (at) =>
        at >= 0 && at <= 100 && near.every((pin) => Math.abs(pin.head - at) >= MARK_HEIGHT - 0.1),
    );
    pins.push({ x, y, head: head ?? y });
  }
  return pins;
}

/** @param {Pin} pin */
const stem = ({ x, y, head }) => [
  svg("path", { class: "stem", d: `M${x},${y}V${head}` }),
  svg("path", { class: "stem foot", d: `M${x},${y}h0` }),
];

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
  const marked = [...slips, ...(best ? [best] : [])];
  const pins = pinned(marked.map(({ index }) => ({ x: across(index), y: down(index, seat) })));
  /** @param {Pin} pin @param {number} rank */
  const mark = ({ x, head }, rank) => {
    const place = { "--x": `${x}%`, "--y": `${head}%` };
    return rank < slips.length ? h("span.mark", place, rank + 1) : h("span.mark.best", place, "!");
  };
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
      svg("svg", STRETCHED, reviewedLast.map(line), pins.flatMap(stem)),
      pins.map(mark),
    ),
    h("p.axis.small", {}, h("span", {}, "The deal"), h("span", {}, "The end")),
    h("ul.legend", {}, names.map(key)),
  ];
}

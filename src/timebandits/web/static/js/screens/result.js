// The end: who won and why, and what to do next.

import { eveningScore, scoreFacts, standings } from "../board/standings.js";
import { game, isReader, onChange, onNewTable, screen, state, table } from "../board/state.js";
import { botFace, fan, heldFace, token } from "../common/cards.js";
import { $, fill, h, icon, must } from "../common/dom.js";
import { decidedBy } from "./ending.js";

/** @param {Pick<GameMessage, "board" | "standing" | "decider">} facts */
function triumph({ board, standing, decider }) {
  const winner = must(board.winner);
  const { treasures, crew } = board.players[winner];
  const { name, face: own } = table().seats[winner];
  const spoils = [...crew, ...treasures];
  const loot = h(
    "div.loot",
    { role: "img", "aria-label": `Crew and Treasures: ${spoils.join(", ") || "none"}` },
    spoils.map(heldFace),
  );
  const last = must(state.events.at(-1));
  return [
    h("span.laurel", {}, own ? botFace(own) : icon("crown")),
    h(
      "div",
      { "data-winner": name },
      h("h1", {}, isReader(winner) ? "Victory!" : `All hail ${name}`),
      h("p", {}, standing),
    ),
    decider &&
      h(
        "a.decider",
        { href: `#replay=${decider.moves}` },
        token(decider.card),
        h("span", {}, decidedBy(decider)),
        icon("forward"),
      ),
    fan(loot),
    !last.routine && h("p.small.last-move", {}, last.text),
  ];
}

/**
 * Gives another part of the page a place here. `facts` and `build` are as for `fill`.
 * @template T
 * @param {"lead" | "row"} place above Rematch, which gives way to a grand button; or beside Replay
 * @param {() => T | Nothing} facts
 * @param {(facts: T) => Child} build
 */
export function addToResult(place, facts, build) {
  const holder = h("div.added");
  $(`result-${place}`).append(holder);
  onChange(() => screen() === "result" && fill(holder, facts(), build));
}

onNewTable(() => $("triumph").replaceChildren());

onChange(() => {
  if (screen() !== "result") return;
  const { board, standing, decider } = game();
  fill($("triumph"), { board, standing, decider }, triumph);
  fill($("final-standings"), { board }, standings);
  fill($("evening-so-far"), scoreFacts(), eveningScore);
});

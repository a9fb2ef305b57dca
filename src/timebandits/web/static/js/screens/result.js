// The end: who won and why, and what to do next.

import { fan } from "../board/hand.js";
import { eveningScore, scoreFacts, standings } from "../board/standings.js";
import { game, mySeats, names, onChange, onNewTable, screen, table } from "../board/state.js";
import { api } from "../common/api.js";
import { face } from "../common/cards.js";
import { $, fill, h, icon, must } from "../common/dom.js";

/** @param {{board: BoardInfo, standing: string}} facts */
function triumph({ board, standing }) {
  const winner = must(board.winner);
  const { treasures, crew } = board.players[winner];
  const name = names()[winner];
  const isYou = mySeats().length === 1 && mySeats()[0] === winner;
  const spoils = [...crew, ...treasures];
  const loot = h(
    "div.loot",
    { role: "img", "aria-label": `Crew and Treasures: ${spoils.join(", ") || "none"}` },
    spoils.map((card) => h("span.held", {}, face(card))),
  );
  fan(loot);
  return [
    h("span.laurel", {}, icon("crown")),
    h(
      "div",
      { "data-winner": name },
      h("h1", {}, isYou ? "Victory!" : `All hail ${name}`),
      h("p", {}, standing),
    ),
    loot,
  ];
}

onNewTable(() => $("triumph").replaceChildren());

onChange(() => {
  if (screen() !== "result") return;
  const { board, standing } = game();
  fill($("triumph"), { board, standing }, triumph);
  fill($("final-standings"), { board }, standings);
  fill($("evening-so-far"), scoreFacts(), eveningScore);
});

$("download").addEventListener("click", async () => {
  const { code } = table();
  const href = URL.createObjectURL(await api.record(code));
  h("a", { href, download: `time-bandits-${code}.json` }).click();
});

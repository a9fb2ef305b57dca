// The end: who won and why, and what to do next.

import { fan } from "../board/hand.js";
import { send } from "../board/socket.js";
import { standings } from "../board/standings.js";
import { mySeats, names, onChange, screen, state } from "../board/state.js";
import { visit } from "../common/api.js";
import { face } from "../common/cards.js";
import { $, fill, h, icon } from "../common/dom.js";

function triumph({ board, standing }) {
  const { treasures, crew } = board.players[board.winner];
  const name = names()[board.winner];
  const isYou = mySeats().length === 1 && mySeats()[0] === board.winner;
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

onChange(() => {
  if (screen() !== "result") return;
  const { game, table } = state;
  fill($("triumph"), { board: game.board, standing: game.standing }, triumph);
  fill($("final-standings"), { board: game.board }, standings);
  const seated = mySeats().length > 0;
  $("rematch").hidden = !seated && !table.rematch;
  $("rematch").textContent = table.rematch ? `${seated ? "Join" : "Watch"} the rematch` : "Rematch";
  $("download").href = `/api/tables/${table.code}/record`;
});

$("rematch").addEventListener("click", () =>
  state.table.rematch ? visit(state.table.rematch) : send("rematch"),
);

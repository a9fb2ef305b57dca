// The next game: asking for it, and hearing of it from any screen.

import { goTo } from "../board/going.js";
import { on, send } from "../board/socket.js";
import { chime } from "../board/sounds.js";
import { mySeats, onChange, onNewTable, screen, table } from "../board/state.js";
import { setCalls } from "../common/calls.js";
import { $ } from "../common/dom.js";
import { isolated } from "../common/names.js";
import { listed } from "../common/words.js";

/** The rematch's code, null if there is none, and undefined until the table has said. @type {string | null | undefined} */
let rematchCode;
let calling = false; // a rematch has begun since this table opened

onNewTable(() => {
  rematchCode = undefined;
  calling = false;
});

/** @param {boolean} lobby */
function playAgain(lobby) {
  const { rematch } = table();
  if (rematch && !mySeats().length) goTo(rematch);
  else send("rematch", { lobby });
}

/** @type {import("../common/calls.js").Call} */
const CALL = {
  text: "A rematch has begun.",
  answers: [["Join it", () => playAgain(false)]],
  dismiss() {
    calling = false;
  },
};

/** Who is missing, and who might take a seat. */
function absences() {
  const { seats, spectators } = table();
  const playsOn = seats.some((seat) => seat.mine && !seat.covered);
  const gone = seats.filter(({ bot, mine, covered, here }) =>
    mine ? covered && playsOn : !bot && (covered || !here),
  );
  return [
    gone.length > 0 && `A bot will play for ${listed(gone.map((seat) => seat.name))}.`,
    spectators > 0 && "Someone is watching, and could take a seat.",
  ]
    .filter(Boolean)
    .join(" ");
}

on("table", ({ rematch }) => {
  if (rematch && rematchCode === null) {
    calling = true;
    chime();
  }
  rematchCode = rematch;
});

onChange(() => {
  const isElsewhere = ["replay", "review", "fetching"].includes(screen());
  setCalls("rematch", [calling && isElsewhere && CALL]);
  if (screen() !== "result") return;
  const { rematch } = table();
  const mayAsk = mySeats().length > 0 && !rematch;
  $("rematch").hidden = !mayAsk && !rematch;
  $("rematch").textContent = rematch ? "Join the rematch" : "Rematch";
  $("new-table-first").hidden = !mayAsk;
  $("absences").textContent = mayAsk ? isolated(absences()) : "";
});

$("rematch").addEventListener("click", () => playAgain(false));
$("new-table-first").addEventListener("click", () => playAgain(true));

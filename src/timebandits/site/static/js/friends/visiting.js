// What only a guest's page does: keeping the way back to the table, and keeping a finished game.

import { mySeats, names, onChange, state } from "../board/state.js";
import { api, Refused } from "../common/api.js";
import { setCalls } from "../common/calls.js";
import { $, button } from "../common/dom.js";
import { toast } from "../common/overlays.js";
import { loadLatestRelease, tableCode } from "../site/navigation.js";
import { tables } from "../site/python.js";
import { fromHost, note } from "./guest.js";
import { fragmentOf, invitation, invitationIn } from "./invitations.js";

let noted = "";

/** Links within the page replace the fragment, and a reload needs it. @param {Invitation} invited */
function keepInAddress(invited) {
  const shown = invitationIn(location.hash);
  if (shown) return shown.key === invited.key || location.reload();
  const parts = [location.hash.slice(1), fragmentOf(invited)].filter(Boolean);
  history.replaceState(history.state, "", `#${parts.join("&")}`);
}

function noteForYourGames() {
  const { table, game } = state;
  if (!table) return;
  const listing = {
    code: table.evening,
    phase: table.phase,
    names: names(),
    mine: mySeats(),
    result: table.phase === "over" ? (game?.standing ?? "") : "",
    scores: game?.board.players.map((player) => player.points) ?? [],
    cards_left: game?.board.deck ?? null,
    rules: table.rules.name,
  };
  if (noted === JSON.stringify(listing)) return;
  noted = JSON.stringify(listing);
  const finished = table.phase === "over" && { has_finished: true };
  note({ listing: { ...listing, updated: Date.now() / 1000 }, ...finished });
}

/** Gives its code in this browser, whose own Python is fetched for it. */
async function keepGame() {
  const record = new Uint8Array(await (await api.record(tableCode())).arrayBuffer());
  const { code, text } = JSON.parse(await tables("open_file", "this game", record));
  if (!code) throw new Refused(text);
  return code;
}

if (invitation) {
  const invited = invitation;
  const keep = async () => {
    await keepGame();
    toast("Kept. It is under Your games, whether or not the host is there.");
  };
  $("download")
    .closest("nav")
    ?.after(button("Keep this game in my browser", keep, ".link"));
  fromHost.outdated = () =>
    setCalls("release", [
      { text: "There is a newer release of the game.", answers: [["Reload", loadLatestRelease]] },
    ]);
  onChange(() => {
    queueMicrotask(() => keepInAddress(invited)); // after whatever else changes the address
    noteForYourGames();
  });
}

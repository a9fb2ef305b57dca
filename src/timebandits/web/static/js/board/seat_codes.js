// A seat's code is fetched ahead, so that it can be shown when the server is gone.

import { $, button, fill, h } from "../common/dom.js";
import { hasNetwork } from "../common/host.js";
import { openLiveSheet } from "../common/overlays.js";
import { veilHand } from "./sharing.js";
import { on, request } from "./socket.js";
import { change, names, onChange, onNewTable, state, table } from "./state.js";

/** By the seat's name, since its number changes in a lobby. @type {Map<string, string>} */
const codes = new Map();
let askedFor = "";

/** @param {string} name */
export const codeOf = (name) => codes.get(name);

/** @param {string} code */
export const shownCode = (code) =>
  h("b.code.seat-code", {}, code.replace(/^(...)(...)(...)/, "$1 $2 $3 "));

/** They matter while a game lasts and, among friends, for the rematch. @param {TableMessage} table */
export const seatsMatter = ({ phase, seats }) =>
  phase !== "over" || seats.filter((seat) => !seat.bot).length > 1;

/** A code changes when its seat moves, which it may have done while this page was away. */
function fetchCodes() {
  const { online } = state;
  const seats = online && hasNetwork && seatsMatter(table()) ? table().seats : [];
  const own = seats.flatMap(({ name, mine, was_mine: was }, seat) =>
    mine || was ? [{ seat, name, mine }] : [],
  );
  if (online) {
    for (const name of codes.keys())
      if (!own.some((each) => each.name === name)) codes.delete(name);
  }
  if (askedFor === JSON.stringify(own)) return;
  askedFor = JSON.stringify(own);
  for (const { seat } of own) request("move_seat", { seat }).catch(() => {}); // it can be asked for by hand
}

/** @param {string} name */
function showWhileOffline(name) {
  veilHand();
  openLiveSheet(
    `${name}’s seat code`,
    () => codeOf(name),
    (code) => [
      shownCode(code),
      h(
        "p",
        {},
        "Note it down. If table ",
        h("b", {}, table().evening),
        " moves, ask the host for its new link, choose “Bring my seat” in its menu and type this code.",
      ),
    ],
  );
}

onNewTable(() => codes.clear());

on("seat_code", ({ seat, code }) => {
  codes.set(names()[seat], code);
  change();
});

onChange(() => {
  fetchCodes();
  fill($("offline-codes"), [...codes.keys()], (own) =>
    own.map((name) =>
      button(`Show ${own.length > 1 ? `${name}’s` : "my"} seat code`, () => showWhileOffline(name)),
    ),
  );
});

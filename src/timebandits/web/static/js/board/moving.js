// Moving a seat: the old device shows its code, and the new one types it.

import { button, h, onSubmit } from "../common/dom.js";
import { closeSheet, openLiveSheet, openSheet, toast } from "../common/overlays.js";
import { briefInvitation } from "./invitation.js";
import { codeOf, shownCode } from "./seat_codes.js";
import { veilHand } from "./sharing.js";
import { on, send } from "./socket.js";
import { mySeats, names, seatsThat, state } from "./state.js";

/** A seat's number changes when someone leaves the lobby. @param {string} name */
const ownSeat = (name) => mySeats().find((seat) => names()[seat] === name);

/** @param {string} name */
export function askToMove(name) {
  const fetchCode = () => {
    const seat = ownSeat(name);
    if (seat !== undefined) send("move_seat", { seat });
  };
  /** @param {{code?: string}} facts */
  const steps = ({ code }) => [
    h("h3", {}, "1. Open this table on the new device"),
    briefInvitation(),
    h("h3", {}, "2. Choose “Bring my seat” in its menu, and type"),
    code ? shownCode(code) : button("Get the code", fetchCode, ".brass"),
    h("p.small", {}, "It lasts until it is used, at any address. Keep it to yourself."),
  ];
  veilHand();
  openLiveSheet(
    `Move ${name}’s seat`,
    () => ownSeat(name) !== undefined && { code: codeOf(name) },
    steps,
  );
}

/** From the bot that has been playing it. @param {number} seat */
export const takeBackButton = (seat, style = "") =>
  button(`Take back ${names()[seat]}’s seat`, () => send("take_back", { seat }), style);

let lastNotice = "";

on("notice", ({ text, repeated }) => {
  if (repeated && text === lastNotice) return;
  lastNotice = text;
  openSheet("Your seat", h("p", { role: "alert" }, text), button("OK", closeSheet, ".brass"));
});

/** @param {string} code */
async function claim(code) {
  if (!(await send("claim", { code }))) return;
  closeSheet();
  if (state.table?.shared && mySeats().length === 1)
    toast("This hand shows only when asked for. If only you use this device, say so in the menu.");
}

/** @param {{seat: number, name: string, code?: string}} absent */
function withoutTyping({ seat, name, code }) {
  if (code) return button(`Take ${name}’s seat back`, () => claim(code), ".brass");
  return button(`No code? Ask the host for ${name}’s seat`, () => {
    closeSheet();
    send("ask_for_seat", { seat });
  });
}

/** It stays open until a seat has come, so that a wrong digit can be put right. */
export function askForSeatCode() {
  const field = h("input", {
    "aria-label": "Seat code",
    placeholder: "13 digits",
    inputmode: "numeric",
    autocomplete: "off",
    required: true,
    maxlength: 40,
  });
  const form = h("form.row", {}, field, h("button.brass", {}, "Take the seat"));
  onSubmit(form, () => claim(field.value));
  const absent = () =>
    seatsThat((seat) => (!seat.here && !state.table?.rematch) || seat.was_mine).map((seat) => {
      const name = names()[seat];
      return { seat, name, code: codeOf(name) };
    });
  veilHand();
  openLiveSheet("Bring a seat here", absent, (seats) => [
    h(
      "p",
      {},
      "Type the seat’s code. Its old page shows it under “Move my seat”, or while it is reconnecting.",
    ),
    form,
    seats.length > 0 && h("div.menu", {}, seats.map(withoutTyping)),
  ]);
  field.focus();
}

// Moving a seat: the old device shows a code, and the new one types it.

import { button, h, onSubmit } from "../common/dom.js";
import { closeSheet, openLiveSheet, openSheet, refreshSheet } from "../common/overlays.js";
import { invitation } from "./invitation.js";
import { on, send } from "./socket.js";
import { mySeats, names } from "./state.js";

/** A seat's number changes when someone leaves the lobby. @param {string} name */
const ownSeat = (name) => mySeats().find((seat) => names()[seat] === name);

/** @param {string} name */
export function askToMove(name) {
  const seat = ownSeat(name);
  if (seat !== undefined) send("move_seat", { seat });
}

on("seat_code", ({ seat, code, seconds }) => {
  const name = names()[seat];
  const until = Date.now() + seconds * 1000;
  setTimeout(refreshSheet, seconds * 1000);
  const steps = () => [
    h("h3", {}, "1. Open this table on the new device"),
    invitation(),
    h("h3", {}, "2. Press “Bring my seat” there, and type"),
    h("b.code.seat-code", {}, code),
    h(
      "p.small",
      {},
      `It works once, for ${Math.round(seconds / 60)} minutes. Keep it to yourself.`,
    ),
  ];
  const runOut = () => [
    h("p", {}, "That code has run out."),
    button("Get a new code", () => askToMove(name), ".brass"),
  ];
  openLiveSheet(
    `Move ${name}’s seat`,
    () => ownSeat(name) !== undefined && { good: Date.now() < until },
    ({ good }) => (good ? steps() : runOut()),
  );
});

on("notice", ({ text }) =>
  openSheet("Your seat", h("p", { role: "alert" }, text), button("OK", closeSheet, ".brass")),
);

/** It stays open until a seat has come, so that a wrong digit can be put right. */
export function askForSeatCode() {
  const held = mySeats().length;
  const field = h("input", {
    "aria-label": "Seat code",
    inputmode: "numeric",
    required: true,
    maxlength: 20,
  });
  const form = h("form.row", {}, field, h("button.brass", {}, "Take the seat"));
  openLiveSheet(
    "Bring a seat here",
    () => mySeats().length <= held,
    () => [
      h("p", {}, "On the device that holds the seat, choose “Move my seat”. Type its code here."),
      onSubmit(form, () => send("claim", { code: field.value.replace(/\s/g, "") })),
    ],
  );
  field.focus();
}

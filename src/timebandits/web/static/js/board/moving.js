// Moving a seat: the old device shows a code, and the new one types it.

import { h, onSubmit } from "../common/dom.js";
import { closeSheet, openSheet } from "../common/overlays.js";
import { invitation } from "./invitation.js";
import { on, send } from "./socket.js";
import { names } from "./state.js";

on("seat_code", ({ seat, code, seconds }) => {
  openSheet(
    `Move ${names()[seat]}’s seat`,
    h("h3", {}, "1. Open this table on the new device"),
    invitation(),
    h("h3", {}, "2. Press “Bring my seat” there, and type"),
    h("b.code.seat-code", {}, code),
    h(
      "p.small",
      {},
      `It works once, for ${Math.round(seconds / 60)} minutes. Keep it to yourself.`,
    ),
  );
});

export function askForSeatCode() {
  const field = h("input", {
    "aria-label": "Seat code",
    inputmode: "numeric",
    required: true,
    maxlength: 20,
  });
  const form = h("form.row", {}, field, h("button.brass", {}, "Take the seat"));
  openSheet(
    "Bring a seat here",
    h(
      "p",
      {},
      "On the device that holds the seat, choose “Move my seat” from the menu. Type its code here.",
    ),
    onSubmit(form, () => {
      closeSheet();
      send("claim", { code: field.value.replace(/\s/g, "") });
    }),
  );
  field.focus();
}

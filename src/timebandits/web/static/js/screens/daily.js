// The end of a game played alone: it goes on the record and, if it was the day's, can be shared.

import { goTo } from "../board/going.js";
import { on, request } from "../board/socket.js";
import {
  change,
  mySeats,
  names,
  onChange,
  onNewTable,
  screen,
  state,
  table,
} from "../board/state.js";
import { api, causeOf } from "../common/api.js";
import { copy } from "../common/clipboard.js";
import { $, button, fill, h } from "../common/dom.js";

const PATIENCE_MS = 120000;

/** @type {DailyMessage | null} */
let told = null;
let asked = false;

onNewTable(() => {
  told = null;
});

async function tryAgain() {
  goTo((await api.daily({ name: names()[mySeats()[0]], again: true })).code);
}

/** @param {{day: string, result: string, hard: string}} facts */
function content({ day, result, hard }) {
  const field = h("textarea", { readonly: true, rows: 3, "aria-label": "Your result" }, result);
  const isToday = new Date().toISOString().startsWith(day);
  return [
    h("h2", {}, isToday ? "Today’s heist" : `The heist of ${day}`),
    h("p", { role: "status" }, hard || "The hard bot is playing your seat…"),
    field,
    h(
      "div.row",
      {},
      button("Copy result", () => copy(field, "Result")),
      isToday && button("Try it again", tryAgain),
    ),
  ];
}

on("daily", (message) => {
  told = message;
  change();
});

/** A failure leaves the sentence about `hard` unfinished, so its cause stands in for it. */
async function sumUp() {
  asked = true;
  await request("sum_up", {}, PATIENCE_MS).catch((error) => {
    told &&= { ...told, hard: `${causeOf(error)} Reload the page to try again.` };
    change();
  });
}

onChange(() => {
  if (!state.online) asked = false;
  if (screen() !== "result") return;
  const { day, counts } = table();
  if (state.online && !asked && (day || counts) && mySeats().length) sumUp();
  $("daily-result").hidden = !told;
  fill($("daily-result"), day && told && { day, ...told }, content);
});

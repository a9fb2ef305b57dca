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
import { onNewDay, today } from "../common/day.js";
import { $, button, fill, h } from "../common/dom.js";

const PATIENCE_MS = 120000;

/** @type {DailyMessage | null} */
let told = null;
let asked = false;

onNewTable(() => {
  told = null;
});

/** @param {boolean} again */
async function playToday(again) {
  goTo((await api.daily({ name: names()[mySeats()[0]], again })).code);
}

/** @param {{day: string, isToday: boolean, result: string, hard: string}} facts */
function content({ day, isToday, result, hard }) {
  const field = h("textarea", { readonly: true, rows: 3, "aria-label": "Your result" }, result);
  return [
    h("h2", {}, isToday ? "Today’s heist" : `The heist of ${day}`),
    h("p", { role: "status" }, hard || "The hard bot is playing your seat…"),
    field,
    h(
      "div.row",
      {},
      button("Copy result", () => copy(field, "Result")),
      button(isToday ? "Try it again" : "Today’s heist", () => playToday(day === today())),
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

onNewDay(() => change());
onChange(() => {
  if (!state.online) asked = false;
  if (screen() !== "result") return;
  const { day, counts } = table();
  if (state.online && !asked && (day || counts) && mySeats().length) sumUp();
  $("daily-result").hidden = !told;
  fill($("daily-result"), day && told && { day, isToday: day === today(), ...told }, content);
});

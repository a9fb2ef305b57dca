// The end of a game played alone: it is summed up and, if it was the day's, its result can be shared.

import { goTo } from "../board/going.js";
import { on, request } from "../board/socket.js";
import {
  change,
  mySeats,
  onChange,
  onNewTable,
  ownName,
  screen,
  state,
  table,
} from "../board/state.js";
import { api, causeOf } from "../common/api.js";
import { passOn } from "../common/clipboard.js";
import { onNewDay, today } from "../common/day.js";
import { $, button, fill, h } from "../common/dom.js";
import { linkWith } from "./passing_on.js";

const PATIENCE_MS = 120000;

/** @type {DailyMessage | null} */
let told = null;
let asked = false;

onNewTable(() => {
  told = null;
});

/** @param {boolean} again */
async function playToday(again) {
  goTo((await api.daily({ name: ownName(), again })).code);
}

/** The squares of the line to share. @type {Record<string, [string, string]>} */
const SQUARES = { "🟩": ["ahead", "▲"], "🟨": ["level", "="], "⬛": ["behind", "▼"] };

/** @param {string} result */
function strip(result) {
  const steps = [...result].flatMap((each) => (SQUARES[each] ? [SQUARES[each]] : []));
  const label = `How you stood through the game: ${steps.map(([word]) => word).join(", ")}`;
  return h(
    "div.strip",
    { role: "img", "aria-label": label, title: label },
    h("small", {}, "Your lead"),
    steps.map(([word, sign]) => h("span", { "data-stood": word }, sign)),
  );
}

/** @param {{day: string, isToday: boolean, result: string, hard: string}} facts */
function content({ day, isToday, result, hard }) {
  return [
    strip(result),
    h("p.small", { role: "status" }, hard || "The hard bot is playing your seat…"),
    h(
      "div.row",
      {},
      button("Share result", () => passOn({ text: result, url: linkWith("today") })),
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
  const { day, counts, challenge } = table();
  if (state.online && !asked && (day || counts || challenge) && mySeats().length) sumUp();
  $("daily-result").hidden = !told;
  fill($("daily-result"), day && told && { day, isToday: day === today(), ...told }, content);
});

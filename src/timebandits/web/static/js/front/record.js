// Your record: how you have done against the bots, and what to try next.

import { api } from "../common/api.js";
import { $, button, h } from "../common/dom.js";
import { tableLink } from "../common/host.js";
import { rulesTitle } from "../common/names.js";
import { closeSheet, openSheet } from "../common/overlays.js";
import { counted, percent } from "../common/words.js";

const FEWEST_FOR_A_TREND = 3; // games in each half
const DAY = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });

/** @param {string} caption @param {string[]} titles @param {Child[][]} rows */
const chart = (caption, titles, rows) =>
  h(
    "table.record",
    {},
    h("caption", {}, caption),
    h("thead", {}, h("tr", {}, ...titles.map((title) => h("th", { scope: "col" }, title)))),
    h("tbody", {}, ...rows.map((row) => h("tr", {}, ...row.map((cell) => h("td", {}, cell))))),
  );

/** @param {TallyInfo} tally */
function tallyRow({ level, players, games, wins }) {
  const bar = { "--won": wins / games, "--equal": 1 / players, "aria-hidden": "true" };
  return [
    `${players - 1} ${level}`,
    [`${wins} of ${games} (${percent(wins / games)})`, h("span.share-bar", bar)],
    percent(1 / players),
  ];
}

/** @param {ReviewedInfo} game */
function reviewRow({ code, updated, won, best_moves: best, decisions }) {
  const title = `${DAY.format(updated * 1000)}, ${won ? "won" : "lost"}`;
  const link = { href: `${tableLink(code)}#result`, onclick: closeSheet };
  return [
    code ? h("a", link, title) : title,
    best === null || !decisions
      ? "Open it to find out"
      : [
          `${best} of ${decisions} (${percent(best / decisions)})`,
          h("span.share-bar.unmarked", { "--won": best / decisions, "aria-hidden": "true" }),
        ],
  ];
}

/** The newer half beside the older. @param {ReviewedInfo[]} reviews the oldest first */
function trend(reviews) {
  const known = reviews.filter((game) => game.decisions);
  const half = Math.floor(known.length / 2);
  if (half < FEWEST_FOR_A_TREND) return null;
  /** @param {ReviewedInfo[]} games @param {"best_moves" | "decisions"} figure */
  const sum = (games, figure) => games.reduce((total, game) => total + (game[figure] ?? 0), 0);
  const [before, lately] = [known.slice(-2 * half, -half), known.slice(-half)].map((games) =>
    percent(sum(games, "best_moves") / sum(games, "decisions")),
  );
  const words = `You found the best move ${lately} of the time in your last ${half} games`;
  return h("p", {}, `${words}, and ${before} in the ${half} before.`);
}

/** @param {string} rules @param {YourRecordReply} record */
function under(rules, record) {
  const tallies = record.tallies.filter((tally) => tally.rules === rules);
  const reviews = record.reviews.filter(
    (game) => game.rules === rules && (game.decisions ?? game.code),
  );
  return h(
    "section.under-rules",
    {},
    h("h3", {}, rulesTitle(rules)),
    chart("Alone against bots", ["Bots", "You won", "Equal share"], tallies.map(tallyRow)),
    reviews.length > 0 && [
      trend(reviews),
      chart("Your play", ["Game", "Best move found"], reviews.map(reviewRow).reverse()),
    ],
  );
}

/** @param {string} level */
function playAt(level) {
  closeSheet();
  $("bot-level").value = level;
  $("play-now").click();
}

/** @param {YourRecordReply} record */
function content(record) {
  const { tallies, streak, next_level: next, advice } = record;
  const ruleSets = [...new Set(tallies.map((tally) => tally.rules))];
  return [
    next &&
      h(
        "div.move-up",
        {},
        h("p", {}, advice),
        button(`Play ${next} bots`, () => playAt(next), ".brass"),
      ),
    h(
      "p",
      {},
      streak
        ? `Daily streak: ${counted(streak, "day")}.`
        : "Finish today’s heist to begin a daily streak.",
    ),
    tallies.length
      ? ruleSets.map((rules) => under(rules, record))
      : h("p", {}, "Finish a game alone against bots, and it is counted here."),
  ];
}

/** @param {HelloReply} hello */
export function showToday({ today, streak }) {
  const state = { playing: "Carry on", over: "See your result" }[today] ?? "One deal for everyone";
  $("daily-state").textContent = streak ? `${state} · ${streak}-day streak` : state;
}

$("record").addEventListener("click", async () =>
  openSheet("Your record", content(await api.yourRecord())),
);

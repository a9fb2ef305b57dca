// Your record: how you have done against the bots, and what to try next.

import { api } from "../common/api.js";
import { $, button, counted, h, signed } from "../common/dom.js";
import { tableLink } from "../common/host.js";
import { closeSheet, openSheet } from "../common/overlays.js";

const DAY = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });

/** @param {number} share */
const percent = (share) => `${Math.round(share * 100)}%`;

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

/** @param {number} chance */
const swing = (chance) => [
  signed(chance),
  h("span.swing-bar", { "--by": chance, "aria-hidden": "true" }),
];

/** @param {LuckInfo} game */
const luckRow = ({ code, updated, won, luck, play }) => [
  h("a", { href: tableLink(code) }, `${DAY.format(updated * 1000)}, ${won ? "won" : "lost"}`),
  swing(play),
  swing(luck),
];

/** @param {string} level */
function playAt(level) {
  closeSheet();
  $("bot-level").value = level;
  $("play-now").click();
}

/** @param {YourRecordReply} record */
function content({ tallies, streak, reviews, next_level: next, advice }) {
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
      ? chart("Alone against bots", ["Bots", "You won", "Equal share"], tallies.map(tallyRow))
      : h("p", {}, "Finish a game alone against bots, and it is counted here."),
    reviews.length > 0 && [
      chart("Play and luck", ["Game", "Play", "Luck"], reviews.map(luckRow).reverse()),
      h(
        "p.small",
        {},
        "In points of your chance of winning, as the review finds them. Play is what your mistakes cost, so 0 is the best. Luck is the cards, and what the others did with theirs.",
      ),
    ],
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

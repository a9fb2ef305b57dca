// What is a tap away from the table: the log, the discards, the standings, a player's cards.

import { rules, spread, token } from "../common/cards.js";
import { $, h } from "../common/dom.js";
import { openLiveSheet, refreshSheet } from "../common/overlays.js";
import { counted } from "../common/words.js";
import { presence } from "./seat.js";
import { eveningScore, scoreFacts, standings, tieRule } from "./standings.js";
import { called, game, table } from "./state.js";

const NEAR_END_PX = 40;

/** @type {Scene} */
let scene;

/** Keeps an open sheet current, and the log at its newest line. @param {Scene} latest */
export function followScene(latest) {
  scene = latest;
  if (!$("sheet").open) return;
  const { scrollTop, clientHeight, scrollHeight } = $("sheet-body");
  refreshSheet();
  if (scrollTop + clientHeight > scrollHeight - NEAR_END_PX) showNewestLine();
}

const showNewestLine = () => document.querySelector(".log > :last-child")?.scrollIntoView();

export function showLog() {
  /** @param {EventInfo} event */
  const line = ({ text, card, turn_text: turn }) => [
    text && h("li", {}, card && token(card), text),
    turn && h("li.new-turn", {}, turn),
  ];
  // A note goes after the moves that came before it.
  const entries = () => [...table().notes, ...scene.events].sort((one, other) => one.n - other.n);
  /** @param {EventInfo | NoteInfo} entry */
  const lineOrNote = (entry) => ("seat" in entry ? line(entry) : h("li.note", {}, entry.text));
  openLiveSheet("Log", entries, (all) => h("ol.log", {}, all.map(lineOrNote)));
  showNewestLine();
}

export function showDiscards() {
  openLiveSheet(
    "Discards",
    () => scene.discards,
    (cards) => [
      h(
        "p.small",
        {},
        cards.length ? `${counted(cards.length, "card")}, latest first.` : "None yet.",
      ),
      spread([...cards].reverse()),
    ],
  );
}

export function showStandings() {
  openLiveSheet(
    "Standings",
    () => ({ board: scene.board, standing: scene.standing, score: scoreFacts() }),
    (now) => [
      h("p", {}, h("b", {}, now.standing)),
      standings(now),
      h("p.small", {}, tieRule()),
      now.score && eveningScore(now.score),
    ],
  );
}

/** @param {number} seat */
const seatFacts = (seat) => ({
  player: scene.board.players[seat],
  present: presence(table().seats[seat]),
  held: scene.hands?.[seat] ?? [],
  whyNot: (seat === scene.me && game().you?.ask?.why_not) || {},
});

/** @param {ReturnType<typeof seatFacts>} facts */
function aboutSeat({ player, present, held, whyNot }) {
  const { location, crew, treasures, hand, limit, misses, known = [] } = player;
  /** @param {string} title @param {string[]} cards */
  const section = (title, cards) => cards.length > 0 && [h("h3", {}, title), spread(cards, whyNot)];
  const facts = [
    present,
    location ?? rules.nowhere,
    `${counted(hand, "card")} in hand, limit ${limit}`,
    misses && `${counted(misses, "turn")} to miss`,
  ];
  return [
    h("p", {}, facts.filter(Boolean).join(" · ")),
    held.length > 0 ? section("Hand", held) : section("Known to hold", known),
    section("Treasures", treasures),
    section("Crew", crew),
    section("Location", location ? [location] : []),
  ];
}

/** @param {number} seat */
export const showSeat = (seat) => openLiveSheet(called(seat), () => seatFacts(seat), aboutSeat);

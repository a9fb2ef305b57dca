// A table's page: takes in what the server sends, and shows the screen that goes with it.

import "./board/alerts.js";
import { settle } from "./board/answers.js";
import { prompt } from "./board/ask.js";
import { withFlights } from "./board/flights.js";
import "./board/hand.js";
import "./board/keys.js";
import "./board/menu.js";
import { say } from "./board/news.js";
import { tip } from "./board/notes.js";
import { drawScene, liveScene } from "./board/scene.js";
import { connect, on } from "./board/socket.js";
import { change, game, isMyMove, onChange, screen, state } from "./board/state.js";
import { loadRules } from "./common/cards.js";
import { $, all } from "./common/dom.js";
import { visit } from "./common/host.js";
import { toast } from "./common/overlays.js";
import "./screens/lobby.js";
import "./screens/replay.js";
import "./screens/result.js";
import "./screens/review.js";

/** @param {EventInfo[]} events */
function announce(events) {
  const told = events.flatMap((event) => [event.text, event.turn_text]);
  if (screen() !== "board") say(...told, game().standing);
  else say(...told, ...(isMyMove() ? [prompt(), tip()] : []));
}

on("table", async (table) => {
  await loadRules(table.rules.key);
  change({ table, online: true });
});

on("game", (now) => {
  const before = state.game;
  const heard = state.events.at(-1)?.n ?? Infinity;
  const fresh = now.events.filter((event) => event.n > heard);
  const events = [...state.events.filter((event) => event.n < now.since), ...now.events];
  const discards = [...state.discards.slice(0, now.discards_since), ...now.discards];
  const settled = settle(before?.you, now.you);
  withFlights(fresh, () => change({ game: now, events, discards, ...settled }));
  announce(before ? fresh : events.slice(-1));
});

on("refused", ({ reason, text }) => {
  if (reason !== "stale" && state.table) toast(text);
  change({ busy: false, hint: null });
});

on("goto", ({ code }) => visit(code));

onChange(() => {
  const now = screen();
  const shown = $(now === "replay" ? "board" : now);
  const arriving = document.body.dataset.screen !== now;
  document.body.dataset.screen = now;
  for (const section of all(document, ".screen")) section.hidden = section !== shown;
  $("offline").hidden = state.online || Boolean(state.notice);
  if (state.notice) $("notice-text").textContent = state.notice;
  if (now === "board") drawScene(liveScene());
  if (!arriving) return;
  const [heading] = all(shown, "h1");
  heading.tabIndex = -1;
  heading.focus();
  scrollTo(0, 0);
});

addEventListener("hashchange", () => change());
connect();

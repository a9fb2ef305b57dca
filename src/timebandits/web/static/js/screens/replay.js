// A finished game, move by move, with every hand face up. `#replay=31` opens it after 31 moves.

import { withFlights } from "../board/flights.js";
import { fan } from "../board/hand.js";
import { say } from "../board/news.js";
import { drawScene } from "../board/scene.js";
import { showSeat } from "../board/sheets.js";
import { names, onChange, screen } from "../board/state.js";
import { api } from "../common/api.js";
import { face } from "../common/cards.js";
import { $, fill, h, icon, list, must, unseen } from "../common/dom.js";
import { tableCode } from "../common/host.js";

const STEP_MS = 1200;
/** @type {ReplayReply} */
let replay;
let open = false;
let playing = 0;

function scene() {
  const at = $("frame").valueAsNumber;
  const { board, standing, hands, discards } = replay.frames[at];
  const events = replay.frames.slice(0, at + 1).map((frame) => frame.event);
  return { board, standing, hands, events, discards: replay.discards.slice(0, discards) };
}

/** @param {{seat: number, hand: string[]}} held */
function openHand({ seat, hand }) {
  const cards = h(
    "span.cards",
    {},
    hand.map((card) => h("span.held", {}, face(card))),
  );
  fan(cards);
  const onclick = () => showSeat(scene(), seat);
  return h(
    "button",
    { onclick },
    h("b", {}, names()[seat]),
    unseen(` holds ${hand.join(", ")}`),
    cards,
  );
}

function drawFrame() {
  const now = scene();
  const { text, turn_text: turn } = must(now.events.at(-1));
  drawScene(now);
  list(
    $("hands"),
    now.hands.map((hand, seat) => ({ seat, hand })),
    openHand,
  );
  $("hands").dataset.seats = String(now.hands.length);
  $("frame").setAttribute("aria-valuetext", text ?? turn ?? "");
}

/** @param {number} by */
function step(by) {
  const at = $("frame").valueAsNumber + by;
  if (!replay?.frames[at]) return autoplay(false);
  const { event } = replay.frames[at];
  $("frame").valueAsNumber = at;
  withFlights(by > 0 ? [event] : [], drawFrame);
  say(event.text, event.turn_text);
}

/** @param {boolean} on */
function autoplay(on) {
  clearInterval(playing);
  playing = on ? setInterval(step, STEP_MS, 1) : 0;
  $("autoplay").setAttribute("aria-pressed", String(on));
  fill($("autoplay"), on ? "pause" : "play", icon);
}

async function begin() {
  replay ??= await api.replay(tableCode);
  const moves = Number(location.hash.split("=")[1]) || 0;
  $("frame").max = String(replay.frames.length - 1);
  $("frame").valueAsNumber = replay.frames.findLastIndex((frame) => frame.moves <= moves);
  drawFrame();
}

onChange(() => {
  if (open === (screen() === "replay")) return;
  open = !open;
  autoplay(false);
  if (open) begin();
});

$("frame").addEventListener("input", () => replay && drawFrame());
$("step-back").addEventListener("click", () => step(-1));
$("step-on").addEventListener("click", () => step(1));
$("autoplay").addEventListener("click", () => autoplay(!playing));

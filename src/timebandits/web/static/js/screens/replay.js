// A finished game, move by move, with every hand face up. `#replay=31` opens it after 31 moves.

import { withFlights } from "../board/flights.js";
import { say } from "../board/news.js";
import { drawScene } from "../board/scene.js";
import { followScene, showSeat } from "../board/sheets.js";
import { address, called, change, keepInAddress, onChange, screen, state } from "../board/state.js";
import { api, causeOf } from "../common/api.js";
import { fan, heldFace } from "../common/cards.js";
import { $, all, fill, h, icon, list, must, unseen } from "../common/dom.js";
import { tableCode } from "../common/host.js";
import { trouble } from "../common/trouble.js";

const STEP_MS = 1200;
const KEEP_AFTER_MS = 300; // Safari refuses to change the address more often
let lastScreen = "";
let playing = 0;
let keeping = 0;

const replay = () => must(state.replay);

function scene() {
  const at = $("frame").valueAsNumber;
  const { frames, discards: pile } = replay();
  const { board, standing, hands, discards } = frames[at];
  const events = frames.slice(0, at + 1).map((frame) => frame.event);
  return { board, standing, hands, events, discards: pile.slice(0, discards) };
}

/** @param {{seat: number, hand: string[]}} held */
function openHand({ seat, hand }) {
  return h(
    "button",
    { onclick: () => showSeat(seat) },
    h("b", {}, called(seat)),
    unseen(` holds ${hand.join(", ")}`),
    fan(h("span.cards", {}, hand.map(heldFace))),
  );
}

function drawFrame() {
  const now = scene();
  const { text, turn_text: turn } = must(now.events.at(-1));
  list(
    $("hands"),
    now.hands.map((hand, seat) => ({ seat, hand })),
    openHand,
  );
  $("hands").dataset.seats = String(now.hands.length);
  drawScene(now); // last, since it fits the table around the hands
  followScene(now);
  $("frame").setAttribute("aria-valuetext", text ?? turn ?? "");
  const { moves, turn: number } = replay().frames[$("frame").valueAsNumber];
  $("replay-turn").textContent = `Turn ${number}`;
  clearTimeout(keeping);
  keeping = setTimeout(
    () => screen() === "replay" && keepInAddress("replay", moves),
    KEEP_AFTER_MS,
  );
}

/** @param {number} by */
function step(by) {
  const at = $("frame").valueAsNumber + by;
  if (!replay().frames[at]) return autoplay(false);
  const { event } = replay().frames[at];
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

async function fetchReplay() {
  fill($("replay-trouble"), true, () => h("p", { role: "status" }, "Fetching the replay…"));
  const code = tableCode();
  try {
    const replay = await api.replay(code);
    if (code === tableCode()) change({ replay });
  } catch (error) {
    fill($("replay-trouble"), causeOf(error), (cause) => trouble(cause, fetchReplay));
  }
}

function begin() {
  const { frames } = replay();
  const moves = Math.max(Number(address().get("replay")) || 0, 0);
  $("frame").max = String(frames.length - 1);
  $("frame").valueAsNumber = frames.findLastIndex((frame) => frame.moves <= moves);
  drawFrame();
}

onChange(() => {
  const review = address().get("review");
  for (const link of all(document, "#replay a, #fetching a"))
    link.setAttribute("href", review === null ? "#result" : `#review=${review}`);
  if (lastScreen === screen()) return;
  lastScreen = screen();
  autoplay(false);
  if (lastScreen === "fetching") fetchReplay();
  if (lastScreen === "replay") queueMicrotask(begin); // once the board is on show, to be measured
});

for (const control of [$("step-back"), $("step-on")]) control.dataset.repeats = "";
$("frame").addEventListener("input", drawFrame);
$("step-back").addEventListener("click", () => step(-1));
$("step-on").addEventListener("click", () => step(1));
$("autoplay").addEventListener("click", () => autoplay(!playing));

// What the server last said, and the little that the player has begun but not yet sent.

import { must } from "../common/dom.js";
import { called as calledBy } from "../common/names.js";

/** @returns {Omit<State, "hello">} */
const noTable = () => ({
  table: null,
  game: null,
  events: [],
  discards: [],
  online: false,
  refusal: "",
  trouble: "",
  replay: null,
  picked: null,
  doubted: null,
  hint: null,
  busy: false,
  ending: false,
});

/** @type {State} */
export const state = { hello: null, ...noTable() };

// For the screens that cannot be on show without them.
export const hello = () => must(state.hello);
export const table = () => must(state.table);
export const game = () => must(state.game);
export const you = () => must(game().you);

/** @type {(() => void)[]} */
const painters = [];

/** @param {() => void} paint */
export const onChange = (paint) => painters.push(paint);

/** @param {Partial<State>} changes */
export function change(changes = {}) {
  Object.assign(state, changes);
  for (const paint of painters) paint();
}

/** @type {(() => void)[]} */
const forgetters = [];

/** For whatever a module keeps that is true of one table only. @param {() => void} forget */
export const onNewTable = (forget) => forgetters.push(forget);

export function forgetTable() {
  for (const forget of forgetters) forget();
  change(noTable());
}

export const names = () => table().seats.map((seat) => seat.name);

/**
 * The numbers of the seats that pass a test, such as being this device's.
 * @param {(seat: SeatInfo) => boolean} test
 */
export function seatsThat(test) {
  return table().seats.flatMap((seat, number) => (test(seat) ? [number] : []));
}

export const mySeats = () => seatsThat((seat) => seat.mine);

/** Of this device's first seat, if it has one. */
export const ownName = () => table().seats.find((seat) => seat.mine)?.name;

/** Whether the page speaks of a seat as "you". @param {number} seat */
export const isReader = (seat) => mySeats().length === 1 && mySeats()[0] === seat;

/** A seat's name, for showing. @param {number} seat */
export const called = (seat) => calledBy(names()[seat], isReader(seat));

export const isMyMove = () => Boolean(state.game?.you?.ask) || state.game?.handover != null;

/** `#review=1&replay=31` is the replay after 31 moves, opened from the review of seat 1. */
export const address = () => new URLSearchParams(location.hash.slice(1));

/** So that a reload comes back here. @param {"review" | "replay"} part @param {number} value */
export function keepInAddress(part, value) {
  const now = address();
  now.set(part, String(value));
  history.replaceState(history.state, "", `#${now}`);
}

export function screen() {
  const { table, game, refusal } = state;
  if (refusal || !table) return "notice";
  if (table.phase === "lobby") return "lobby";
  if (!game) return "notice";
  if (game.board.winner === null) return "board";
  if (state.ending) return "ending";
  if (address().has("replay")) return state.replay ? "replay" : "fetching";
  return address().has("review") ? "review" : "result";
}

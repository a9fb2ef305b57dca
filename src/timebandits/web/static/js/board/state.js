// What the server last said, and the little that the player has begun but not yet sent.

export const code = location.pathname.split("/")[2];

export const state = {
  hello: null,
  table: null,
  game: null,
  events: [],
  discards: [],
  online: false,
  notice: "", // why there is no table to show
  picked: null, // the card held up to be read
  doubted: null, // the index of an offer whose warning is on show
  hint: null,
  busy: false, // an answer is on its way, or the offers have only just changed
};

const painters = [];

export const onChange = (paint) => painters.push(paint);

export function change(changes = {}) {
  Object.assign(state, changes);
  for (const paint of painters) paint();
}

export const names = () => state.table.seats.map((seat) => seat.name);

/** The numbers of the seats that pass a test, such as being this device's. */
export function seatsThat(test) {
  return state.table.seats.flatMap((seat, number) => (test(seat) ? [number] : []));
}

export const mySeats = () => seatsThat((seat) => seat.mine);

export const isMyMove = () => Boolean(state.game?.you?.ask) || state.game?.handover != null;

export function screen() {
  const { table, game, notice } = state;
  if (notice || !table) return "notice";
  if (table.phase === "lobby") return "lobby";
  if (!game) return "notice";
  if (game.board.winner === null) return "board";
  return /^#(replay|review)/.exec(location.hash)?.[1] ?? "result";
}

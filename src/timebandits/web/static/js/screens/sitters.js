// The lobby's list of seats. A row outlives all that others do, so that typing is not disturbed.

import { takeBackButton } from "../board/moving.js";
import { portrait, presence } from "../board/seat.js";
import { send } from "../board/socket.js";
import {
  change,
  hello,
  mySeats,
  names,
  onChange,
  onNewTable,
  screen,
  state,
  table,
} from "../board/state.js";
import { $, all, cross, h, keepingFocus, list, options, plain } from "../common/dom.js";
import { confirmFirst, toast } from "../common/overlays.js";
import { levelsOffered, remember } from "../common/prefs.js";

/** New names by the old, until the table has taken them. @type {Map<string, string>} */
const renamings = new Map();
let wasOnline = false;

onNewTable(() => {
  renamings.clear();
  $("sitters").replaceChildren();
});

/** Seats another player on this device, with their name ready to be typed over. */
export async function addPerson() {
  if (!(await send("sit", { name: "", another: true }))) return;
  const added = [...$("sitters").querySelectorAll("input")].at(-1);
  added?.focus();
  added?.select();
}

/** One that was lost with the connection is sent again. @param {string} name @param {string} typed */
async function sendName(name, typed) {
  await send("change", { name, new_name: typed });
  if (state.online && renamings.get(name) === typed) renamings.delete(name);
}

/** @param {string} name @param {string} typed */
function rename(name, typed) {
  if (screen() !== "lobby" || !names().includes(name)) return; // its row is being taken away
  renamings.set(name, typed);
  if (mySeats().length === 1) remember({ name: typed });
  if (state.online) sendName(name, typed);
  else change();
}

/** @param {{name: string, isBot: boolean, mine: boolean}} seat */
function remove({ name, isBot, mine }) {
  const act = () => send("remove", { name });
  if (isBot) return act();
  confirmFirst({
    title: `Remove ${name}?`,
    text: `${name} will lose this seat${mine ? "" : ", and be told that you did it"}. They can sit down again before the deal.`,
    yes: "Remove",
    act,
    open: () => screen() === "lobby" && names().includes(name),
  });
}

/** @param {{name: string, isBot: boolean, mine: boolean, face: string}} seat */
function row(seat) {
  const { name, isBot, mine, face } = seat;
  const naming = {
    value: name,
    dir: "auto",
    "data-longest": $("sit-name").dataset.longest,
    enterkeyhint: "done",
    "aria-label": `Name of ${name}`,
    onchange: (/** @type {Changed} */ { target }) => rename(name, target.value),
  };
  const levelling = {
    "aria-label": `Level of ${name}`,
    onchange: (/** @type {Changed} */ { target }) => send("change", { name, level: target.value }),
  };
  return h(
    "li",
    {},
    portrait(face, isBot),
    mine ? h("input", naming) : h("b", {}, name),
    isBot
      ? h("select", levelling, options(levelsOffered(hello().levels).map(plain)))
      : h("span.small"),
    cross(`Remove ${name}`, () => remove(seat)),
  );
}

/** @param {SeatInfo} seat */
function whereabouts(seat) {
  if (!seat.mine || seat.covered) return presence(seat) || "here";
  return renamings.has(seat.name) && !state.online ? "not saved yet" : "this device";
}

export function drawSitters() {
  const { seats } = table();
  const seated = mySeats().length > 0;
  const people = seats.filter((seat) => !seat.bot).length;
  const rows = seats.map(({ name, bot, mine, face }) => ({
    name,
    isBot: Boolean(bot),
    mine,
    face,
  }));
  keepingFocus($("sitters"), () => list($("sitters"), rows, row));
  for (const [number, seat] of seats.entries()) {
    const [, , detail, removal] = all(all($("sitters"))[number]);
    if (detail instanceof HTMLSelectElement)
      Object.assign(detail, { value: seat.bot, disabled: !seated });
    else detail.textContent = whereabouts(seat);
    removal.hidden = !seated || (!seat.bot && people === 1);
  }
  const covered = mySeats().filter((seat) => seats[seat].covered);
  list(
    $("covered"),
    covered.map((seat) => ({ seat, name: seats[seat].name })),
    ({ seat }) => takeBackButton(seat),
  );

  for (const [name, typed] of renamings) {
    if (!seats.some((seat) => seat.mine && seat.name === name)) renamings.delete(name);
    else if (state.online && !wasOnline) sendName(name, typed);
  }
  wasOnline = state.online;
}

onChange(() => {
  if (screen() !== "board") return;
  const fields = [...$("sitters").querySelectorAll("input")];
  const lost = fields.find((field) => field.value.trim() !== field.defaultValue);
  if (lost)
    toast(`The cards were dealt before your new name was saved: you are ${lost.defaultValue}.`);
  $("sitters").replaceChildren();
});

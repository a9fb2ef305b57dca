// Before the deal: who sits, under which rules, and how friends get here.

import { invitation } from "../board/invitation.js";
import { askForSeatCode } from "../board/moving.js";
import { presence } from "../board/seat.js";
import { send } from "../board/socket.js";
import { aboutTheRules } from "../board/standings.js";
import { hello, mySeats, names, onChange, screen, table } from "../board/state.js";
import { $, all, fill, h, icon, list, onSubmit, options } from "../common/dom.js";
import { prefs, remember } from "../common/prefs.js";
import { lesson, showRules } from "../common/rulebook.js";

/** @type {(value: string) => [string, string]} */
const plain = (value) => [value, value];

/** @param {SeatInfo & {seated: boolean, removable: boolean}} row */
function sitter({ name, bot, mine, here, covered, seated, removable }) {
  /** @type {(field: "level" | "new_name") => (event: Changed) => void} */
  const changing = (field) => (event) => send("change", { name, [field]: event.target.value });
  const levels = options(hello().levels.map(plain), bot ?? "");
  const renaming = {
    value: name,
    maxlength: $("sit-name").maxLength,
    onchange: changing("new_name"),
  };
  const removal = { "aria-label": `Remove ${name}`, onclick: () => send("remove", { name }) };
  return h(
    "li",
    {},
    h("span.avatar", {}, icon(bot ? "bot" : "crew")),
    mine ? h("input", { ...renaming, "aria-label": `Name of ${name}` }) : h("b", {}, name),
    bot && seated
      ? h("select", { "aria-label": `Level of ${name}`, onchange: changing("level") }, levels)
      : h("span.small", {}, mine ? "this device" : presence({ bot, here, covered }) || "here"),
    removable && h("button.round", removal, icon("close")),
  );
}

/**
 * Asks for the next shortest only once the one before is known.
 * @param {{place: number, others: string[]}} question
 */
function heightQuestion({ place, others }) {
  /** @param {Changed} event */
  const onchange = ({ target }) => {
    const shortest = [...table().shortest.slice(0, place), target.value].filter(Boolean);
    send("settings", { shortest });
  };
  const choices = options([["", "Draw lots"], ...others.map(plain)]);
  return h(
    "label.setting",
    {},
    place ? "And next? " : "Who is shortest? ",
    h("select", { onchange }, choices),
  );
}

function drawSettings() {
  const { shortest, rules, hints } = table();
  const questions = [...shortest, ""]
    .map((_, place) => ({
      place,
      others: names().filter((name) => !shortest.slice(0, place).includes(name)),
    }))
    .filter(({ place, others }) => !place || others.length > 1);
  list($("heights"), questions, heightQuestion);
  for (const [place, select] of $("heights").querySelectorAll("select").entries())
    select.value = shortest[place] ?? "";
  const ruleSets = new Map([...hello().rule_sets, rules].map(({ key, name }) => [key, name]));
  fill($("rule-set"), [...ruleSets], options);
  $("rule-set").value = rules.key;
  $("tie-rule").textContent = aboutTheRules();
  $("hints").checked = hints;
}

/**
 * A seat's row is built anew when it changes, usually under the very control that changed it.
 * @param {() => void} redraw
 */
function keepingFocus(redraw) {
  const controls = () => all($("sitters"), "input, select, button");
  const focused = controls().findIndex((control) => control.matches(":focus"));
  redraw();
  if (document.activeElement === document.body) controls()[focused]?.focus();
}

onChange(() => {
  if (screen() !== "lobby") return;
  const { seats, rules, cannot_start: cannotStart } = table();
  const seated = mySeats().length > 0;
  const full = seats.length >= Math.max(...rules.players);
  const people = seats.filter((seat) => !seat.bot).length;
  const rows = seats.map((seat) => ({
    ...seat,
    seated,
    removable: seated && (Boolean(seat.bot) || people > 1),
  }));
  keepingFocus(() => list($("sitters"), rows, sitter));
  $("sit").hidden = seated || full;
  $("additions").hidden = !seated || full;
  $("bring-seat").hidden = seated;
  $("settings").disabled = !seated;
  $("start").disabled = !seated || Boolean(cannotStart);
  const unseated = full
    ? "The table is full: you can watch."
    : "Take a seat to play, or stay to watch.";
  $("cannot-start").textContent = seated ? cannotStart : unseated;
  fill($("invitation"), true, invitation);
  fill($("lobby-lesson"), true, lesson);
  drawSettings();
});

$("sit-name").value = prefs.name;
onSubmit($("sit"), () => {
  remember({ name: $("sit-name").value });
  send("sit", { name: prefs.name });
});
$("add-bot").addEventListener("click", () => send("add_bot", { level: prefs.level }));
$("add-person").addEventListener("click", () => send("sit", { name: "", another: true }));
$("bring-seat").addEventListener("click", askForSeatCode);
$("rule-set").addEventListener("change", () => send("settings", { rules: $("rule-set").value }));
$("hints").addEventListener("change", () => send("settings", { hints: $("hints").checked }));
$("lobby-rules").addEventListener("click", showRules);
$("start").addEventListener("click", () => send("start", {}));

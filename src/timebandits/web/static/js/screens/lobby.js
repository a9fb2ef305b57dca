// Before the deal: who sits, under which rules, and how friends get here.

import { invitation } from "../board/invitation.js";
import { send } from "../board/socket.js";
import { eveningScore, scoreFacts } from "../board/standings.js";
import {
  hello,
  mySeats,
  names,
  onChange,
  onNewTable,
  screen,
  state,
  table,
} from "../board/state.js";
import { rules as inForce } from "../common/cards.js";
import { $, fill, h, list, onSubmit, options, plain } from "../common/dom.js";
import { hasNetwork } from "../common/host.js";
import { toast } from "../common/overlays.js";
import { handedOn, levelAmong, prefs, remember } from "../common/prefs.js";
import { lesson, ruleChoices, showRules } from "../common/rulebook.js";
import { addPerson, drawSitters } from "./sitters.js";

let arrived = false;

onNewTable(() => {
  arrived = false;
});

/**
 * Asks for the next shortest only once the one before is known.
 * @param {{place: number, others: string[], lots: string}} question
 */
function heightQuestion({ place, others, lots }) {
  /** @param {Changed} event */
  const onchange = ({ target }) => {
    const shortest = [...table().shortest.slice(0, place), target.value].filter(Boolean);
    send("settings", { shortest });
  };
  const choices = options([["", lots], ...others.map(plain)]);
  return h(
    "label.setting",
    {},
    place ? "And next? " : "Who is shortest? ",
    h("select", { onchange }, choices),
  );
}

function drawSettings() {
  const { shortest, rules, hints, games } = table();
  const questions = [...shortest, ""]
    .map((_, place) => ({
      place,
      lots: games ? "Take it in turns" : "Draw lots",
      others: names().filter((name) => !shortest.slice(0, place).includes(name)),
    }))
    .filter(({ place, others }) => !place || others.length > 1);
  list($("heights"), questions, heightQuestion);
  for (const [place, select] of $("heights").querySelectorAll("select").entries())
    select.value = shortest[place] ?? "";
  fill($("rule-set"), ruleChoices(hello().rule_sets, rules), options);
  $("rule-set").value = rules.key;
  $("gist").textContent = inForce.gist;
  $("hints").checked = hints;
}

const isFull = () => table().seats.length >= Math.max(...table().rules.players);

/** Someone who gave their name with the table's code has asked for a seat already. */
function seatNewcomer() {
  const { code, evening, phase } = table();
  if (![code, evening].includes(handedOn("joining")) || mySeats().length) return;
  if (phase === "playing") toast("This game has begun, so you are watching.");
  else if (phase === "lobby" && !isFull()) send("sit", { name: prefs.name });
}

/** @param {number} people */
const standingBy = (people) =>
  people ? `${people === 1 ? "1 person is" : `${people} people are`} here without a seat.` : "";

onChange(() => {
  if (state.online && !arrived) {
    arrived = true;
    seatNewcomer();
  }
  if (screen() !== "lobby") return;
  const { spectators, cannot_start: cannotStart } = table();
  const seated = mySeats().length > 0;
  const full = isFull();
  drawSitters();
  fill($("evening-before"), scoreFacts(), eveningScore);
  $("full").hidden = seated || !full;
  $("sit").hidden = seated || full;
  $("additions").hidden = !seated || full;
  $("settings").disabled = !seated;
  $("start").disabled = !seated || Boolean(cannotStart);
  const unseated = full ? "" : "Take a seat to play, or stay to watch.";
  $("cannot-start").textContent = seated
    ? `${cannotStart} ${standingBy(spectators)}`.trim()
    : unseated;
  fill($("invitation"), true, invitation);
  fill($("lobby-lesson"), true, lesson);
  drawSettings();
});

$("inviting").hidden = !hasNetwork;
$("sit-name").value = prefs.name;
onSubmit($("sit"), () => {
  remember({ name: $("sit-name").value });
  send("sit", { name: prefs.name });
});
$("add-bot").addEventListener("click", () =>
  send("add_bot", { level: levelAmong(hello().levels) }),
);
$("add-person").addEventListener("click", addPerson);
$("rule-set").addEventListener("change", () => send("settings", { rules: $("rule-set").value }));
$("hints").addEventListener("change", () => send("settings", { hints: $("hints").checked }));
$("lobby-rules").addEventListener("click", showRules);
$("start").addEventListener("click", () => send("start", {}));

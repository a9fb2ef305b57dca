// The table's menu: settings, things to read, and what can be done with one's own seats.

import { api } from "../common/api.js";
import { $, button, h, saveAs } from "../common/dom.js";
import { frontLink, hasNetwork } from "../common/host.js";
import { closeSheet, openLiveSheet, openSheet } from "../common/overlays.js";
import { prefs, remember } from "../common/prefs.js";
import { showGallery, showRules, showStrategy } from "../common/rulebook.js";
import { invitation } from "./invitation.js";
import { showKeys } from "./keys.js";
import { askForSeatCode, askToMove } from "./moving.js";
import { setReactions } from "./reactions.js";
import { seatsMatter } from "./seat_codes.js";
import { veilHand } from "./sharing.js";
import { send, wantsTips } from "./socket.js";
import { chime } from "./sounds.js";
import { mySeats, screen, state, table } from "./state.js";
import { setTips } from "./tips.js";

/** @param {string} label @param {boolean} checked @param {(on: boolean) => void} set */
function toggle(label, checked, set) {
  /** @param {Changed} event */
  const onchange = (event) => set(event.target.checked);
  return h(
    "label.setting",
    {},
    label,
    h("input", { type: "checkbox", role: "switch", checked, onchange }),
  );
}

/** @param {boolean} sound */
function setSound(sound) {
  remember({ sound });
  chime();
}

/**
 * @template {PageCommand["type"]} Type
 * @param {string} label
 * @param {Type} type
 * @param {Fields<Type>} fields
 */
function command(label, type, fields) {
  return button(label, () => {
    closeSheet();
    send(type, fields);
  });
}

function inviteWatchers() {
  veilHand();
  openSheet("Invite someone to watch", invitation());
}

/** @param {{seat: number, name: string, covered: boolean, looking: boolean}} facts */
function seatCommands({ seat, name, covered, looking }) {
  const whose = table().shared ? `${name}’s` : "my";
  const move = hasNetwork && button(`Move ${whose} seat, or see its code`, () => askToMove(name));
  if (screen() !== "board") return move;
  return [
    table().shared && !looking && command(`Show ${whose} hand`, "look", { seat }),
    covered
      ? command(`Take back ${whose} seat`, "take_back", { seat })
      : command(`Let a bot play ${whose} seat`, "cover", { seat }),
    move,
  ];
}

async function download() {
  const { code } = table();
  closeSheet();
  saveAs(`time-bandits-${code}.json`, await api.record(code));
}

function menuFacts() {
  const { seats, shared, spectators, phase } = table();
  const movable = seatsMatter(table());
  const own = (movable ? mySeats() : []).map((seat) => {
    const { name, covered } = seats[seat];
    return { seat, name, covered, looking: state.game?.you?.seat === seat };
  });
  return { movable, own, shared, spectators, phase };
}

/** @param {ReturnType<typeof menuFacts>} facts */
const menu = ({ movable, own, shared, spectators, phase }) => [
  toggle("Sound and buzz", prefs.sound, setSound),
  toggle("Coaching tips", wantsTips(), setTips),
  toggle("Others’ reactions", prefs.reactions, setReactions),
  h(
    "div.menu",
    {},
    button("How to play", showRules),
    button("How to play well", showStrategy),
    button("See every card", showGallery),
    button("Keyboard", showKeys),
    hasNetwork && phase !== "lobby" && button("Invite someone to watch", inviteWatchers),
    own.map(seatCommands),
    shared && own.length === 1 && command("Only I use this device now", "stop_sharing", {}),
    hasNetwork &&
      movable &&
      button(`Bring ${own.length ? "a" : "my"} seat to this device`, askForSeatCode),
    phase === "over" && button("Download this game", download),
    h("a.button", { href: frontLink }, "Front page"),
  ),
  h(
    "p.small",
    {},
    hasNetwork
      ? `Table ${table().evening} · ${spectators} watching · saved after every move`
      : "Saved after every move",
  ),
];

for (const opener of [$("open-menu-before"), $("open-menu"), $("open-menu-after")])
  opener.addEventListener("click", () => openLiveSheet("Menu", menuFacts, menu));
$("open-rules").addEventListener("click", showRules);

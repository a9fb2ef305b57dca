import { $, button, h } from "../common/dom.js";
import { frontLink } from "../common/host.js";
import { closeSheet, openSheet } from "../common/overlays.js";
import { prefs, remember } from "../common/prefs.js";
import { showRules } from "../common/rulebook.js";
import { chime } from "./alerts.js";
import { invitation } from "./invitation.js";
import { showKeys } from "./keys.js";
import { askForSeatCode } from "./moving.js";
import { setTips } from "./notes.js";
import { send, wantsTips } from "./socket.js";
import { game, mySeats, screen, table } from "./state.js";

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

/** @param {number} seat */
function seatCommands(seat) {
  const { name, covered } = table().seats[seat];
  const shared = mySeats().length > 1;
  const whose = shared ? `${name}’s` : "my";
  const looking = game().you?.seat === seat;
  return [
    shared &&
      command(`${looking ? "Hide" : "Show"} ${whose} hand`, "look", {
        seat: looking ? null : seat,
      }),
    covered
      ? command(`Take back ${whose} seat`, "take_back", { seat })
      : command(`Let a bot play ${whose} seat`, "cover", { seat }),
    command(`Move ${whose} seat to another device`, "move_seat", { seat }),
  ];
}

function showMenu() {
  openSheet(
    "Menu",
    toggle("Sound and buzz on your move", prefs.sound, setSound),
    toggle("Coaching tips", wantsTips(), setTips),
    h(
      "div.menu",
      {},
      button("How to play", showRules),
      button("Keyboard", showKeys),
      button("Invite someone to watch", () => openSheet("Invite someone to watch", invitation())),
      screen() === "board" && [
        ...mySeats().map(seatCommands),
        button("Bring a seat to this device", askForSeatCode),
      ],
      h("a.button", { href: frontLink }, "Front page"),
    ),
    h(
      "p.small",
      {},
      `Table ${table().code} · ${table().spectators} watching · saved after every move`,
    ),
  );
}

$("open-menu").addEventListener("click", showMenu);
$("open-rules").addEventListener("click", showRules);

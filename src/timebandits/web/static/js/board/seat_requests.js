// A device with no code asks for a seat: the host gives it, another player agrees, all are told.

import { setCalls } from "../common/calls.js";
import { toast } from "../common/overlays.js";
import { decide, isHost } from "./hosting.js";
import { codeOf } from "./seat_codes.js";
import { on, send } from "./socket.js";
import { onChange, onNewTable, state, table } from "./state.js";

/** @typedef {import("../common/calls.js").Call} Call */

/** @type {Record<string, string>} */
const AWAITED = {
  time: "It must have been empty for a minute first.",
  host: "The host can give it on the device that runs this table.",
  agreement: "The host says yes. Now another player must agree.",
};

/** @param {SeatRequestInfo} request @returns {Call | Nothing} */
function call({ number, name, awaits, mine, can_agree: canAgree }) {
  /** @param {string} label @param {(yes: boolean) => unknown} answer @returns {Call["answers"]} */
  const yesOrNo = (label, answer) => [
    [label, () => answer(true)],
    ["Refuse", () => answer(false)],
  ];
  if (awaits === "host" && isHost()) {
    return {
      text: `A new device asks for ${name}’s seat and hand. Check that ${name} sees the number ${number}.`,
      answers: yesOrNo("Give the seat", (yes) => decide({ table: table().code, number, yes })),
    };
  }
  if (canAgree) {
    return {
      text: `The host would give ${name}’s seat and hand to a new device. Check that ${name} sees the number ${number}.`,
      answers: yesOrNo("Agree", (yes) => send("agree", { number, yes })),
    };
  }
  const text = `You have asked for ${name}’s seat, and your number is ${number}. ${AWAITED[awaits]}`;
  return mine && { text, answers: [] };
}

/** @param {SeatInfo} seat @returns {Call | Nothing} */
function takeBack({ name, was_mine: wasMine }) {
  const code = wasMine && codeOf(name);
  if (!code) return null;
  return {
    text: `The host gave ${name}’s seat to another device.`,
    answers: [["Take the seat back", () => send("claim", { code })]],
  };
}

onChange(() => {
  const now = state.online ? table() : null;
  setCalls("seats", now ? [...(now.requests ?? []).map(call), ...now.seats.map(takeBack)] : []);
});

/** @type {string | undefined} */
let notesHeard;

onNewTable(() => {
  notesHeard = undefined;
});

on("table", ({ notes }) => {
  const [heard, latest] = [notesHeard, notes.at(-1)];
  notesHeard = JSON.stringify(notes);
  if (latest && heard && heard !== notesHeard) toast(latest.text);
});

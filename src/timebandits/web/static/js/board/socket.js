// The line to the table. It comes back by itself, and never holds a message over for later.

import { api, Refused } from "../common/api.js";
import { openSocket, tableCode, visit } from "../common/host.js";
import { toast } from "../common/overlays.js";
import { prefs } from "../common/prefs.js";
import { holdShield, releaseShield } from "../common/taps.js";
import { change, hello, state } from "./state.js";

const REFUSED = 4000;
const PING_EVERY_MS = 15000;
const PATIENCE_MS = 6000;
const LONGEST_RETRY_MS = 3000;
const NEVER_OPENED =
  "The server answers, but the table’s connection does not open. A proxy or firewall may be blocking WebSockets.";
export const DROPPED = "The connection dropped.";

/** @type {Map<string, ((message: never) => unknown)[]>} */
const handlers = new Map();
/** @type {Socket | null} */
let socket = null;
let attempt = 0;
let retry = 0;
let retryMs = 0;
let silence = 0;
let pinged = false;
let unanswered = "";
let inbox = Promise.resolve();

/**
 * @template {Message["type"]} Type
 * @param {Type} type
 * @param {(message: MessageOf<Type>) => unknown} handle
 */
export function on(type, handle) {
  handlers.set(type, [...(handlers.get(type) ?? []), handle]);
}

/**
 * @template {PageCommand["type"]} Type
 * @param {Type} type
 * @param {Fields<Type>} fields
 */
export function send(type, fields) {
  if (socket?.readyState !== WebSocket.OPEN) return toast("Not connected. Try again in a moment.");
  const command = JSON.stringify({ type, ...fields });
  if (command === unanswered) return; // pressed again during lag
  unanswered = command;
  socket.send(command);
  holdShield();
  silence ||= setTimeout(ping, PATIENCE_MS / 3);
}

/**
 * For what the page asks of its own accord: it holds up no tap, and is dropped if there is no line.
 * @type {typeof send}
 */
export function whisper(type, fields) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type, ...fields }));
}

/** A socket can die without closing, as when a phone sleeps. Only an unanswered ping shows it. */
function ping() {
  if (socket?.readyState !== WebSocket.OPEN || pinged) return;
  clearTimeout(silence);
  pinged = true;
  silence = setTimeout(reconnect, PATIENCE_MS, DROPPED);
  socket.send(JSON.stringify({ type: "ping" }));
}

function stopWaiting() {
  clearTimeout(silence);
  silence = 0;
  pinged = false;
  unanswered = "";
  releaseShield();
}

function hangUp() {
  stopWaiting();
  clearTimeout(retry);
  attempt++;
  if (socket) socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = null;
}

export const wantsTips = () => prefs.tips ?? hello().newcomer;

/** @param {unknown} error */
function failed(error) {
  if (!(error instanceof Refused)) console.error(error);
  reconnect(error instanceof Refused ? error.message : "The page could not show the table.");
}

/** @param {Message} message */
async function take(message) {
  for (const handle of handlers.get(message.type) ?? [])
    await handle(/** @type {never} */ (message));
  if (message.type === "game" || state.table?.phase === "lobby") retryMs = 0;
}

function listen() {
  let cause = NEVER_OPENED;
  let refusal = "";
  socket = openSocket(tableCode, wantsTips());
  silence = setTimeout(reconnect, PATIENCE_MS, cause);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    stopWaiting();
    cause = DROPPED;
    if (message.type === "refused") refusal = message.text;
    // In order, though a handler may wait for the rules. Connecting again mends any failure.
    const mine = attempt;
    inbox = inbox.then(() => (mine === attempt ? take(message) : undefined)).catch(failed);
  };
  socket.onclose = (event) => {
    if (event.code !== REFUSED) return reconnect(cause);
    hangUp();
    change({ online: false, refusal });
  };
}

export async function connect() {
  hangUp();
  const mine = attempt;
  try {
    // Every time, since Firefox holds a socket back for up to a minute after some have failed.
    state.hello = await api.hello();
    if (mine === attempt) listen();
  } catch (error) {
    if (mine === attempt) failed(error);
  }
}

/** @param {string} trouble */
function reconnect(trouble) {
  hangUp();
  retryMs = Math.min(retryMs * 2 + 100, LONGEST_RETRY_MS);
  retry = setTimeout(connect, retryMs);
  change({ online: false, trouble });
}

on("goto", ({ code }) => {
  hangUp(); // while the next page loads, another press must not make another table
  retry = setTimeout(connect, PATIENCE_MS);
  visit(code);
});

setInterval(ping, PING_EVERY_MS);
addEventListener("online", ping);
addEventListener("pageshow", (event) => event.persisted && connect());
document.addEventListener("visibilitychange", ping);

// The line to the table. It comes back by itself, and never holds a message over for later.

import { api } from "../common/api.js";
import { openSocket, tableCode } from "../common/host.js";
import { toast } from "../common/overlays.js";
import { prefs } from "../common/prefs.js";
import { change, hello, state } from "./state.js";

const REFUSED = 4000;
const PING_EVERY_MS = 15000;
const PATIENCE_MS = 6000;
const LONGEST_RETRY_MS = 3000;

const handlers = new Map();
/** @type {Socket | null} */
let socket = null;
let retry = 0;
let retryMs = 0;
let silence = 0;
let pinged = false;
let inbox = Promise.resolve();

/**
 * @template {Message["type"]} Type
 * @param {Type} type
 * @param {(message: MessageOf<Type>) => unknown} handle
 */
export function on(type, handle) {
  handlers.set(type, handle);
}

/** @template {PageCommand["type"]} Type @param {Type} type @param {Fields<Type>} fields */
export function send(type, fields) {
  if (socket?.readyState !== WebSocket.OPEN) return toast("Not connected. Try again in a moment.");
  socket.send(JSON.stringify({ type, ...fields }));
  silence ||= setTimeout(ping, PATIENCE_MS / 3);
}

/** A socket can die without closing, as when a phone sleeps. Only an unanswered ping shows it. */
function ping() {
  if (socket?.readyState !== WebSocket.OPEN || pinged) return;
  heard();
  pinged = true;
  silence = setTimeout(reconnect, PATIENCE_MS);
  send("ping", {});
}

function heard() {
  clearTimeout(silence);
  silence = 0;
  pinged = false;
}

export const wantsTips = () => prefs.tips ?? hello().newcomer;

export async function connect() {
  try {
    state.hello ??= await api.hello();
  } catch {
    return reconnect();
  }
  let refusal = "";
  socket = openSocket(tableCode, wantsTips());
  silence = setTimeout(reconnect, PATIENCE_MS);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    heard();
    if (message.type === "refused") refusal = message.text;
    // In order, though a handler may wait for the rules. Connecting again mends any failure.
    inbox = inbox
      .then(() => handlers.get(message.type)?.(message))
      .then(() => {
        retryMs = 0;
      })
      .catch((error) => {
        console.error(error);
        reconnect();
      });
  };
  socket.onclose = (event) => {
    if (event.code !== REFUSED) return reconnect();
    heard();
    inbox.then(() => change({ notice: refusal }));
  };
}

function reconnect() {
  heard();
  if (socket) socket.onmessage = socket.onclose = null;
  socket?.close();
  clearTimeout(retry);
  retryMs = Math.min(retryMs * 2 + 100, LONGEST_RETRY_MS);
  retry = setTimeout(connect, retryMs);
  change({ online: false });
}

setInterval(ping, PING_EVERY_MS);
addEventListener("online", ping);
document.addEventListener("visibilitychange", ping);

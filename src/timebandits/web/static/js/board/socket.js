// The line to the table. It comes back by itself, and never holds a message over for later.

import { api, causeOf, Refused } from "../common/api.js";
import { openSocket, tableCode } from "../common/host.js";
import { toast } from "../common/overlays.js";
import { prefs } from "../common/prefs.js";
import { holdShield, releaseShield } from "../common/taps.js";
import { change, hello, state } from "./state.js";

const REFUSED = 4000;
const PING_EVERY_MS = 15000;
const PATIENCE_MS = 6000;
const REPLY_MS = 30000;
const LONGEST_RETRY_MS = 3000;
const NEVER_OPENED =
  "The server answers, but the table’s connection does not open. A proxy or firewall may be blocking WebSockets.";
export const DROPPED = "The connection dropped.";

/** @type {Map<string, ((message: never) => unknown)[]>} */
const handlers = new Map();
/** By request. @type {Map<unknown, {resolve(reply: Message): void, reject(why: Refused): void}>} */
const awaited = new Map();
/** Those that have had no reply yet. @type {Set<string>} */
const taps = new Set();
/** @type {Socket | null} */
let socket = null;
let attempt = 0;
let retry = 0;
let retryMs = 0;
let silence = 0;
let pinged = false;
let lastId = 0;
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
 * Gives the reply, after all that came before it has been taken in, or else throws a `Refused`.
 * @template {PageCommand["type"]} Type
 * @param {Type} type
 * @param {Fields<Type>} fields
 * @returns {Promise<ReplyTo<Type>>}
 */
export function request(type, fields, patienceMs = REPLY_MS) {
  const id = ++lastId;
  let timer = 0;
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN)
      throw new Refused("Not connected. Try again in a moment.");
    awaited.set(id, { resolve, reject });
    timer = setTimeout(reject, patienceMs, new Refused("The answer is taking too long."));
    socket.send(JSON.stringify({ type, id, ...fields }));
    expectSomething();
  }).finally(() => {
    clearTimeout(timer);
    awaited.delete(id);
  });
}

/**
 * A request that a tap makes. Pressing again during lag does nothing, and a refusal is shown.
 * @template {PageCommand["type"]} Type
 * @param {Type} type
 * @param {Fields<Type>} fields
 * @returns {Promise<boolean>} whether it was done
 */
export async function send(type, fields) {
  const tap = JSON.stringify([type, fields]);
  if (taps.has(tap)) return false;
  taps.add(tap);
  holdShield();
  try {
    await request(type, fields);
    return true;
  } catch (error) {
    if (!isOvertaken(error)) toast(causeOf(error));
    return false;
  } finally {
    taps.delete(tap);
    if (!taps.size) releaseShield();
  }
}

/** Whether what the screen now shows is explanation enough. @param {unknown} error */
const isOvertaken = (error) =>
  error instanceof Refused && (error.reason === "stale" || error.reason === "dropped");

function expectSomething() {
  silence ||= setTimeout(ping, PATIENCE_MS / 3);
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
}

function hangUp() {
  stopWaiting();
  for (const { reject } of awaited.values()) reject(new Refused(DROPPED, "dropped"));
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
  const asker = awaited.get("id" in message && message.id);
  if (message.type === "refused") {
    asker?.reject(new Refused(message.text, message.reason));
    if (!("id" in message) && message.reason !== "stale" && state.table) toast(message.text);
  } else asker?.resolve(message);
  for (const handle of handlers.get(message.type) ?? [])
    await handle(/** @type {never} */ (message));
  if (message.type === "game" || state.table?.phase === "lobby") retryMs = 0;
}

function listen() {
  let cause = NEVER_OPENED;
  let refusal = "";
  socket = openSocket(tableCode(), wantsTips());
  silence = setTimeout(reconnect, PATIENCE_MS, cause);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    stopWaiting();
    if (awaited.size > Number(awaited.has(message.id))) expectSomething();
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

/** @param {string} cause */
function reconnect(cause) {
  const trouble = socket?.whyLost?.() ?? cause;
  hangUp();
  retryMs = Math.min(retryMs * 2 + 100, LONGEST_RETRY_MS);
  retry = setTimeout(connect, retryMs);
  change({ online: false, trouble });
}

setInterval(ping, PING_EVERY_MS);
addEventListener("online", ping);
addEventListener("pageshow", (event) => event.persisted && connect());
document.addEventListener("visibilitychange", ping);

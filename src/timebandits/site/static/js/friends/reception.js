// Hosting an evening: one tab keeps its name at the broker, and takes in whoever calls.

import { tables } from "../site/python.js";
import { release } from "../site/release.js";
import { newPeer, RAW } from "./channel.js";
import { admit } from "./door.js";
import { brokerId } from "./proofs.js";

const RETRY_MS = 2000;
const OPENING_MS = 10000;
const FAREWELL_MS = 1000; // closing a channel drops what it has yet to send

/**
 * @param {OwnInvitation} invitation
 * @param {() => void} changed
 * @returns {Reception}
 */
export function openReception(invitation, changed) {
  const { limits } = /** @type {FriendsSettings} */ (release.friends);
  /** @type {Set<Channel>} */
  const guests = new Set();
  /** Those who have yet to show the invitation, the earliest first. @type {Set<Channel>} */
  const callers = new Set();
  const lifetime = new AbortController();
  /** The turn of this tab, or its wait for one. */
  let turn = new AbortController();
  /** @type {Peer | undefined} */
  let peer;
  /** @type {WakeLockSentinel | undefined} */
  let wakeLock;
  let retry = 0;
  let hosting = false;
  let hostsName = invitation.from;

  /** @param {Reception["state"]} state */
  function report(state) {
    reception.state = state;
    changed();
  }

  /** @param {DataConnection} connection */
  function answer(connection) {
    if (connection.serialization !== RAW.serialization) return connection.close();
    if (callers.size >= limits.guests) [...callers][0].close();
    const channel = admit(connection, invitation, {
      hostsName: () => hostsName,
      entered() {
        callers.delete(channel);
        guests.add(channel);
        if (guests.size > limits.guests) channel.close();
      },
      outdated() {
        reception.outdated = true;
        changed();
      },
      left: () => callers.delete(channel) || guests.delete(channel),
    });
    callers.add(channel);
  }

  /** @param {number} ms */
  function callAgainIn(ms) {
    clearTimeout(retry);
    retry = setTimeout(callBroker, ms);
  }

  /** The same peer calls again, since its guests' channels would end with it. */
  async function callBroker() {
    const mine = turn.signal;
    if (peer && !peer.destroyed) {
      peer.disconnect();
      peer.reconnect();
    } else {
      const made = await newPeer(await brokerId(invitation), invitation.brokerToken).catch(
        () => undefined,
      );
      if (mine.aborted) return made?.destroy();
      peer?.destroy();
      peer = made;
      if (!peer) report("no broker");
      peer?.on("connection", answer).on("call", (call) => call.close());
      peer?.on("open", () => {
        clearTimeout(retry);
        report("open");
      });
      peer?.on("error", ({ type }) => {
        if (type === "peer-unavailable" || type === "webrtc") return; // one caller's trouble
        report(type === "unavailable-id" ? "taken" : "no broker");
        callAgainIn(RETRY_MS);
      });
    }
    callAgainIn(OPENING_MS);
  }

  async function stayAwake() {
    if (!hosting || (wakeLock && !wakeLock.released)) return;
    const granted = await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (hosting && (!wakeLock || wakeLock.released)) wakeLock = granted;
    else granted?.release(); // the turn has ended meanwhile, or another request was quicker
  }

  /** @param {AbortSignal} ending */
  async function host(ending) {
    hosting = true;
    report("opening");
    callBroker();
    stayAwake();
    const clock = setInterval(() => tables("keep_time", !!peer?.open || guests.size > 0), 1000);
    await new Promise((resolve) => ending.addEventListener("abort", resolve));
    hosting = false;
    clearInterval(clock);
    clearTimeout(retry);
    for (const channel of [...guests, ...callers]) channel.close();
    peer?.destroy();
    wakeLock?.release();
  }

  /** The tab that is being looked at hosts, since a phone puts the others to sleep. @param {boolean} steal */
  function takeTurn(steal) {
    turn.abort();
    turn = new AbortController();
    const { signal } = turn;
    navigator.locks
      .request(`timebandits ${invitation.key}`, steal ? { steal } : { signal }, async () => {
        if (!signal.aborted) await host(signal);
      })
      .catch(({ name }) => {
        if (signal.aborted) return;
        if (name !== "AbortError") return host(signal); // locks are forbidden with storage
        takeTurn(false);
        report("elsewhere");
      });
  }

  /** The line to the broker may have died in the phone's sleep, without a word. */
  function wake() {
    if (document.hidden) return;
    if (!hosting) return takeTurn(true);
    stayAwake();
    callAgainIn(0);
  }

  /** @type {Reception} */
  const reception = {
    invitation,
    state: "opening",
    outdated: false,
    wake,
    rename(name) {
      if (name !== hostsName) for (const guest of guests) guest.say("host", name);
      hostsName = name;
    },
    close() {
      lifetime.abort();
      for (const guest of guests) guest.say("ended");
      setTimeout(() => turn.abort(), FAREWELL_MS);
    },
  };
  const { signal } = lifetime;
  for (const event of ["visibilitychange", "resume", "online", "pageshow"])
    addEventListener(event, wake, { signal, capture: true });
  for (const event of ["pointerdown", "keydown"])
    addEventListener(event, () => reception.state === "elsewhere" && wake(), { signal });
  addEventListener("click", stayAwake, { signal }); // Safari grants the first lock only after a tap
  takeTurn(!document.hidden);
  return reception;
}

// The host's side of one guest's channel: who may come in, and all that they may then ask.

import { startPython } from "../site/python.js";
import { release } from "../site/release.js";
import { lines, newLine } from "../site/socket.js";
import { channelOver } from "./channel.js";
import { bothEnds, hostsProof, isInvited } from "./proofs.js";

const ENTRY_MS = 30000;

/**
 * Frames are taken one at a time, so that a guest who floods is never more than one ahead.
 * @param {DataConnection} connection
 * @param {OwnInvitation} invitation
 * @param {{hostsName(): string, entered(): void, outdated(): void, left(): void}} house
 */
export function admit(connection, invitation, house) {
  const { version, limits } = /** @type {FriendsSettings} */ (release.friends);
  const link = connection.peerConnection;
  let guest = "";
  /** The guest's number for its one socket, and ours. */
  let [theirs, line] = [0, 0];
  let queued = 0;
  let queue = Promise.resolve();
  let gone = false;

  /** Unlike the owner's calls, a fault in these ends only this guest's visit. @type {Call} */
  const python = async (name, ...values) => (await startPython())("host", name, ...values);

  /** @param {Frame} frame */
  function say(...frame) {
    if (channel.backlog() > limits.backlog) channel.close(); // it does better to connect again
    channel.say(...frame);
  }

  async function hangUp() {
    if (lines.delete(line)) await python("close", line);
  }

  /** @type {Record<string, (...values: Python[]) => Promise<unknown>>} */
  const inside = {
    async open(number, code, coach) {
      await hangUp();
      theirs = Number(number);
      line = newLine({
        deliver: (text) => say("deliver", theirs, text),
        refuse: () => say("refuse", theirs),
      });
      await python("open", line, String(code), coach === true, guest);
    },
    receive: async (number, text) =>
      number === theirs && python("receive", line, String(text), guest),
    close: async (number) => number === theirs && hangUp(),
    get: async (id, path) => say("result", id, await python("guests_request", guest, String(path))),
    async picture(id, ...wanted) {
      say("result", id, await python("guests_picture", guest, ...wanted.map(String)));
    },
    async echo(id) {
      await python("guests_echo", guest);
      say("result", id, true);
    },
  };

  /** What the next frame may be. @type {typeof inside} */
  let expected = {
    async knock(proof, theirVersion) {
      const ends = await bothEnds(link, "host");
      if (!(await isInvited(invitation, ends, proof))) return channel.close();
      const { rule_sets } = release.hello;
      const welcome = { version, host: house.hostsName(), rule_sets };
      say("welcome", await hostsProof(invitation, ends), welcome);
      if (theirVersion > version) house.outdated();
      expected = theirVersion === version ? { enter } : {};
    },
  };

  /** @param {unknown} token */
  async function enter(token) {
    guest = JSON.stringify({ evening: invitation.evening, token });
    expected = inside;
    clearTimeout(waiting);
    house.entered();
  }

  /** @param {Frame} frame */
  function hear([name, ...values]) {
    if (++queued > limits.messages) return channel.close();
    queue = queue
      .then(async () => {
        if (gone) return;
        if (!Object.hasOwn(expected, name)) throw new TypeError("not a frame for now");
        await expected[name](...values);
        queued--;
      })
      .catch(channel.close);
  }

  // A command is text within a frame, where each of its characters may take two.
  const channel = channelOver(connection, 2 * limits.message + 100, hear, () => {
    gone = true;
    clearTimeout(waiting);
    queue = queue.then(hangUp);
    house.left();
  });
  const waiting = setTimeout(channel.close, ENTRY_MS);
  return channel;
}

// A guest's way to the host: through the broker, then directly. Each failure says what to do.

import { release } from "../site/release.js";
import { channelOver, newPeer, RAW } from "./channel.js";
import { newSecret } from "./invitations.js";
import { bothEnds, brokerId, guestsProof, isTheHost } from "./proofs.js";

const ANSWER_MS = 7000; // for the broker, and then for the host
const PATH_MS = 11000;
const LONGEST_FRAME = 32 << 20; // the replay of a very long game

/** Why the host could not be reached. */
export class NoHost extends Error {
  /** @param {"broker" | "away" | "path" | "false" | "older" | "newer"} why */
  constructor(why) {
    super(why);
    this.why = why;
  }
}

/**
 * Resolves once the host has proved who it is. Until then, nothing secret is said.
 * @param {Invitation} invitation
 * @param {(frame: Frame) => void} hear
 * @param {(channel: Channel) => void} ended
 * @returns {Promise<{channel: Channel, welcome: Welcome}>}
 */
export async function dial(invitation, hear, ended) {
  const host = await brokerId(invitation);
  const peer = await newPeer(`guest-${crypto.randomUUID()}`, newSecret());
  let timer = 0;
  try {
    return await new Promise((resolve, reject) => {
      /** @type {NoHost["why"]} */
      let stuck;
      const fail = () => reject(new NoHost(stuck));
      /** @param {NoHost["why"]} why @param {number} ms */
      const allow = (why, ms) => {
        stuck = why;
        clearTimeout(timer);
        timer = setTimeout(fail, ms);
      };
      allow("broker", ANSWER_MS);
      peer.on("error", ({ type }) => (stuck === "broker" || type === "peer-unavailable") && fail());
      peer.once("open", () => {
        allow("away", ANSWER_MS);
        const connection = peer.connect(host, RAW);
        const link = connection.peerConnection;
        link.addEventListener("signalingstatechange", () => {
          if (link.signalingState === "stable") allow("path", PATH_MS);
        });
        /** @type {(frame: Frame) => void} */
        let listen = ([, proof, welcome]) => {
          listen = () => {};
          checked(invitation, link, proof, welcome).then(() => {
            listen = hear;
            resolve({ channel, welcome });
          }, reject);
        };
        const channel = channelOver(
          connection,
          LONGEST_FRAME,
          (frame) => listen(frame),
          () => {
            fail();
            peer.destroy();
            ended(channel);
          },
        );
        connection.on("open", async () => {
          allow("away", ANSWER_MS);
          const proof = await guestsProof(invitation, await bothEnds(link, "guest"));
          channel.say("knock", proof, release.friends?.version);
        });
      });
    });
  } catch (error) {
    peer.destroy();
    throw error;
  } finally {
    clearTimeout(timer);
    peer.disconnect(); // from the broker, which has done its part
  }
}

/**
 * @param {Invitation} invitation
 * @param {RTCPeerConnection} link
 * @param {string} proof
 * @param {Welcome} welcome
 */
async function checked(invitation, link, proof, welcome) {
  const isTrue = await isTheHost(invitation, await bothEnds(link, "guest"), proof).catch(
    () => false,
  );
  if (!isTrue) throw new NoHost("false");
  const own = release.friends?.version ?? 0;
  if (welcome.version !== own) throw new NoHost(welcome.version < own ? "older" : "newer");
}

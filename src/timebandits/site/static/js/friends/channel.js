// A data channel between two browsers. It carries frames: lists in JSON, one to a line.
// docs/protocol.md describes them.

import { release } from "../site/release.js";

const SLICE = 16000; // bytes: every browser takes a message of this size

/** PeerJS's own packing would let a sender claim any length, and be believed. */
export const RAW = { serialization: "raw", reliable: true };

/**
 * Goes to the broker. With the same token, an id can be had again at once.
 * @param {string} id
 * @param {string} token
 */
export async function newPeer(id, token) {
  if (!release.friends) throw new Error("This site was built without play between devices.");
  const { Peer } = await import("./peerjs.js");
  const { broker, ice_servers: iceServers } = release.friends;
  return new Peer(id, { ...broker, token, config: { iceServers } });
}

/**
 * A frame that is too long or is no list ends the channel, as does a fault in `hear`.
 * @param {DataConnection} connection
 * @param {number} longest characters in a frame
 * @param {(frame: Frame) => void} hear
 * @param {() => void} ended it is called once
 * @returns {Channel}
 */
export function channelOver(connection, longest, hear, ended) {
  const link = connection.peerConnection;
  const decoder = new TextDecoder();
  let partial = "";
  let alive = true;

  function close() {
    if (!alive) return;
    alive = false;
    removeEventListener("pagehide", close);
    connection.close();
    ended();
  }

  connection.on("data", (bytes) => {
    try {
      const lines = decoder
        .decode(/** @type {ArrayBuffer} */ (bytes), { stream: true })
        .split("\n");
      lines[0] = partial + lines[0];
      if (lines.some((line) => line.length > longest)) throw new RangeError("too long");
      partial = lines.pop() ?? "";
      for (const line of lines) if (alive) hear([...JSON.parse(line)]);
    } catch {
      close();
    }
  });
  connection.on("close", close).on("error", close);
  link.addEventListener(
    "connectionstatechange",
    () => link.connectionState === "failed" && close(),
  );
  addEventListener("pagehide", close);

  return {
    close,
    backlog: () => connection.dataChannel?.bufferedAmount ?? 0,
    say(...frame) {
      const bytes = new TextEncoder().encode(`${JSON.stringify(frame)}\n`);
      for (let at = 0; at < bytes.length && connection.open; at += SLICE)
        connection.send(bytes.slice(at, at + SLICE));
    },
  };
}

// What the page takes for a WebSocket: a line to a table in the worker.

import { afterFirstMove } from "./offline.js";
import { listeners, tables } from "./python.js";
import { summonCoach } from "./thinkers.js";

const REFUSED = 4000;

/** @type {Map<number, Socket>} */
const open = new Map();
let last = 0;

/** @param {string} code @param {boolean} coach */
export function openSocket(code, coach) {
  const line = ++last;
  /** @type {Socket} */
  const socket = {
    readyState: WebSocket.OPEN,
    onmessage: null,
    onclose: null,
    send: (text) => void tables("receive", line, text),
    close() {
      if (open.delete(line)) tables("close", line);
    },
  };
  open.set(line, socket);
  tables("open", line, code, coach);
  return socket;
}

/** @param {number} line @param {string} data */
listeners.deliver = (line, data) => {
  const socket = /** @type {WebSocket | undefined} */ (open.get(line));
  socket?.onmessage?.(new MessageEvent("message", { data }));
  const { type, you, board, handover } = JSON.parse(data);
  if (type !== "game") return;
  summonCoach();
  if (you?.ask || handover !== null || board.winner !== null) afterFirstMove();
};

/** @param {number} line */
listeners.refuse = (line) => {
  const socket = /** @type {WebSocket | undefined} */ (open.get(line));
  open.delete(line);
  socket?.onclose?.(new CloseEvent("close", { code: REFUSED }));
};

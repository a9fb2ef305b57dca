// Whose worker has this page's tables: this browser's own or, for a guest, the host's.

import {
  fromHost,
  getFromHost,
  greetHost,
  pictureFromHost,
  refusal,
  tellHost,
  whyNoHost,
} from "../friends/guest.js";
import { invitation, keepMade, madeInvitations } from "../friends/invitations.js";
import { greetAgain, tableCode } from "./navigation.js";
import { afterFirstMove } from "./offline.js";
import { isRunning, listeners, onceRunning, tables } from "./python.js";
import { release } from "./release.js";
import { askToKeepStorage } from "./saving.js";
import { coachHasLoaded, summonCoach } from "./thinkers.js";

const CUT_SHORT = "This link has been cut short. Ask for the whole of it, or scan the QR code.";

let leaving = false; // for a new table

/** @param {string} answer as browser/requests.py writes it */
function asResponse(answer) {
  const [ok, body] = JSON.parse(answer);
  const headers = { "content-type": "application/json" };
  return new Response(body, { status: ok ? 200 : 400, headers });
}

/** @param {string} method @param {string} path @param {unknown} body */
const request = async (method, path, body = "") =>
  asResponse(await tables("request", method, path, body));

/** Of these, the ones with a game in this browser. @param {string[]} evenings */
async function stillHere(evenings) {
  const found = await Promise.all(evenings.map((code) => request("GET", `tables/${code}`)));
  const replies = await Promise.all(found.map((response) => response.json()));
  return evenings.filter((_, at) => replies[at].reason !== "no_table");
}

/** An invitation goes with its evening's last game. @param {string} path */
async function removeGame(path) {
  const invited = await stillHere(Object.keys(madeInvitations()));
  const response = await request("DELETE", path);
  const left = await stillHere(invited);
  for (const evening of invited) if (!left.includes(evening)) keepMade(evening, undefined);
  return response;
}

/** @type {Serving} */
const own = {
  call: tables,
  listeners,
  coachHasLoaded,
  picture: (...wanted) => tables("picture", ...wanted),
  async ask(path, { method = "GET", body }) {
    const atFront = document.getElementById("front");
    if (!atFront && !tableCode()) return refusal(CUT_SHORT);
    // The front page does not wait for Python: this answer was built with the site.
    if (!isRunning() && path.startsWith("hello") && atFront) {
      onceRunning(() => leaving || greetAgain());
      return Response.json(release.hello);
    }
    if (method === "POST" && !path.startsWith("hello")) {
      leaving = true;
      askToKeepStorage();
    }
    const response = await (method === "DELETE" ? removeGame(path) : request(method, path, body));
    if (leaving && !response.ok) {
      leaving = false;
      greetAgain();
    }
    return response;
  },
  prepareFor(message) {
    const { type, you, board, handover } = JSON.parse(message);
    if (type !== "game") return;
    summonCoach();
    if (you?.ask || handover !== null || board.winner !== null) afterFirstMove();
  },
};

/** @type {Serving} */
const asGuest = {
  call: tellHost,
  listeners: fromHost,
  coachHasLoaded: () => true,
  picture: pictureFromHost,
  async ask(path) {
    if (path.startsWith("hello")) return greetHost();
    const answer = await getFromHost(path);
    return answer ? asResponse(answer) : refusal(whyNoHost());
  },
  whyLost: whyNoHost,
};

export const serving = invitation ? asGuest : own;

// All that depends on who hosts the page. The site puts this in place of the server's file.

import { getFromHost, greetHost, pictureFromHost, refusal } from "../friends/guest.js";
import { invitation } from "../friends/invitations.js";
import "../site/files.js";
import { greetAgain, tableCode } from "../site/navigation.js";
import { isRunning, onceRunning, tables } from "../site/python.js";
import { ASSETS, release } from "../site/release.js";
import { askToKeepStorage } from "../site/saving.js";
import { coachHasLoaded as hasOwnCoach } from "../site/thinkers.js";

export { friendsTables, invitedBy, JOIN_BY } from "../friends/listing.js";
export { frontLink, tableCode, tableLink, visit } from "../site/navigation.js";
export { openSocket } from "../site/socket.js";

export const hasNetwork = Boolean(release.friends);

export const coachHasLoaded = () => Boolean(invitation) || hasOwnCoach();

const CUT_SHORT = "This link has been cut short. Ask for the whole of it, or scan the QR code.";

/** @type {Map<string, Promise<string>>} */
const pictures = new Map();
let leaving = false; // for a new table

/**
 * The front page and the rules do not wait for Python: their answers were built with the site.
 * @param {string} path
 * @param {RequestInit} options
 */
export async function askHost(path, options) {
  const method = options.method ?? "GET";
  if (!isRunning() && path === `rules/${release.hello.rule_sets[0].key}`)
    return fetch(new URL("rules.json", ASSETS));
  if (invitation) return path.startsWith("hello") ? greetHost() : getFromHost(path);
  const atFront = document.getElementById("front");
  if (!atFront && !tableCode()) return refusal(CUT_SHORT);
  if (!isRunning() && path.startsWith("hello") && atFront) {
    onceRunning(() => leaving || greetAgain());
    return Response.json(release.hello);
  }
  if (method === "POST" && !path.startsWith("hello")) {
    leaving = true;
    askToKeepStorage();
  }
  const [ok, body] = JSON.parse(await tables("request", method, path, options.body ?? ""));
  const headers = { "content-type": "application/json" };
  return new Response(body, { status: ok ? 200 : 400, headers });
}

/** @param {string[]} wanted */
const ownPicture = (...wanted) => tables("picture", ...wanted);

/** @param {string} rules a key @param {"face" | "emblem"} picture @param {string} card */
export function cardPicture(rules, picture, card) {
  const key = [rules, picture, card].join("/");
  const address =
    pictures.get(key) ??
    (invitation ? pictureFromHost : ownPicture)(rules, picture, card).then((drawing) =>
      URL.createObjectURL(new Blob([drawing], { type: "image/svg+xml" })),
    );
  pictures.set(key, address);
  return address;
}

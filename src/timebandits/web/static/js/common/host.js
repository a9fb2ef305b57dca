// All that depends on who hosts the page. This is the server's; another host replaces this file.

const ASSETS = new URL("../..", import.meta.url).pathname;

export const frontLink = "/";

/** The page keeps the part after # for itself. @param {string} code */
export const tableLink = (code) => `/t/${code}`;

/** From the front page. @param {string} code */
export function visit(code, hash = "") {
  location.assign(tableLink(code) + hash);
}

/** Whether friends can come to a table from devices of their own. */
export const hasNetwork = true;

/** Until it has, no tap waits for a warning. If it comes late, the window gets "coachloaded". */
export const coachHasLoaded = () => true;

/** Of the table that the address names. */
export const tableCode = () => location.pathname.split("/")[2];

/**
 * One of the routes in docs/protocol.md.
 * @param {string} path what follows "/api/"
 * @param {RequestInit} options
 */
export const askHost = (path, options) => fetch(`/api/${path}`, options);

/** @param {string} code @param {boolean} coach @returns {Socket} */
export function openSocket(code, coach) {
  const scheme = location.protocol.replace("http", "ws");
  return new WebSocket(`${scheme}//${location.host}/ws/${code}${coach ? "?coach=1" : ""}`);
}

/** @param {string} rules a key @param {"face" | "emblem"} picture @param {string} card */
export const cardPicture = async (rules, picture, card) =>
  `${ASSETS}${rules}/${picture}.svg?card=${encodeURIComponent(card)}`;

/** The words of the field for joining. Where a code will not do, `otherwise` says so. */
export const JOIN_BY = { field: "Code or link", otherwise: "" };

/** A table that another host runs. @type {(typed: string) => {code: string, link: string} | null} */
export const invitedBy = () => null;

/** Other hosts' tables that this browser has been to. @returns {ListedGame[]} */
export const friendsTables = () => [];

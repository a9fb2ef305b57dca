// Inviting friends to a table in this browser. The site puts this in place of the server's file.

import { Refused } from "../common/api.js";
import { setCalls } from "../common/calls.js";
import { worksOnlyHere } from "../common/clipboard.js";
import { button, h } from "../common/dom.js";
import { confirmFirst } from "../common/overlays.js";
import { listed } from "../common/words.js";
import { invitation, keepMade, linkTo, madeFor } from "../friends/invitations.js";
import { newInvitation } from "../friends/proofs.js";
import { loadLatestRelease } from "../site/navigation.js";
import { tables } from "../site/python.js";
import { release } from "../site/release.js";
import { change, mySeats, ownName, screen, state, table } from "./state.js";

export { playOn } from "../friends/visiting.js";

const KEEP_OPEN = "Keep this page open: the table runs here.";
const TROUBLE = {
  open: "",
  opening: "",
  "no broker":
    "The service that brings friends here cannot be reached. Those who are here can play on. Trying again…",
  taken: "This invitation’s address is still in use from before. Trying again…",
  elsewhere: "Another tab of this browser is hosting this table.",
};

/** By evening. Each lasts as long as the page. @type {Map<string, Reception | null>} */
const receptions = new Map();

const reception = () => receptions.get(table().evening);

/** @param {OwnInvitation} made */
async function receive(made) {
  receptions.set(made.evening, null);
  const { openReception } = await import("../friends/reception.js").catch(() => {
    throw new Refused("Hosting could not be loaded. Check your connection, and reload the page.");
  });
  const opened = openReception(made, () => queueMicrotask(change));
  receptions.set(made.evening, opened);
  change();
}

async function invite() {
  const { evening } = table();
  const made = await newInvitation(evening, ownName() ?? "");
  if (!madeFor(evening)) keepMade(evening, made); // another tab or tap may have been quicker
  change();
}

function stopInviting() {
  confirmFirst({
    title: "End this invitation?",
    text: "The link will never work again, and friends who are here will be cut off. With a new one, they will need their seat codes.",
    yes: "End the link",
    act() {
      keepMade(table().evening, undefined);
      change();
    },
  });
}

export const isHost = () => !invitation;

/** @param {SeatDecision} decision @returns {Promise<unknown>} */
export async function decide({ table, number, yes = true }) {
  const cause = await tables("decide", table, number, yes);
  return cause && Promise.reject(new Refused(cause));
}

export function invitationLink() {
  const known = invitation ?? madeFor(table().evening);
  return known ? linkTo(known) : null;
}

/** @param {string} link @param {string} _code @param {HTMLImageElement} qr @returns {Child} */
export function directions(link, _code, qr) {
  import("../friends/uqr.js").then(({ renderSVG }) => {
    qr.src = `data:image/svg+xml,${encodeURIComponent(renderSVG(link, { border: 3 }))}`;
  });
  return [qr, h("p", {}, "Scan it, or send the link. It lasts for every rematch.")];
}

/** Null unless this page is the host's. */
export function hostFacts() {
  if (invitation) return null;
  return { invited: Boolean(madeFor(table().evening)), state: reception()?.state ?? "opening" };
}

/** @param {NonNullable<ReturnType<typeof hostFacts>>} facts */
export function hostControls({ invited, state }) {
  const services = listed(release.friends?.services ?? []);
  const privacy = h(
    "p.small",
    {},
    `Friends connect to this browser. They and ${services} learn your IP address; only people with the link see the game.`,
  );
  if (!isSecureContext || !globalThis.RTCPeerConnection) {
    return h(
      "p",
      {},
      isSecureContext
        ? "Inviting friends needs WebRTC, which is turned off in this browser."
        : "Inviting friends needs HTTPS: open this site at an address that starts with https://, or at localhost.",
    );
  }
  if (!invited)
    return h("div.host-controls", {}, button("Invite friends", invite, ".brass"), privacy);
  return h(
    "div.host-controls",
    { "data-state": state },
    TROUBLE[state]
      ? h("p.cause", { role: "alert" }, TROUBLE[state])
      : h("p", { role: "status" }, KEEP_OPEN),
    worksOnlyHere(location.href) &&
      h("p.small", {}, "Until the site is published, this link works only on this computer."),
    privacy,
    button("End this invitation", stopInviting, ".link"),
  );
}

/** Keeps a reception open for as long as its invitation stands. @param {() => unknown} _show */
export function callTheHost(_show) {
  for (const [evening, open] of receptions) {
    if (!open || madeFor(evening)?.key === open.invitation.key) continue;
    open.close();
    receptions.delete(evening);
  }
  const made = state.table && release.friends && !invitation && madeFor(table().evening);
  if (made && !receptions.has(made.evening)) receive(made);
  const now = made ? reception() : null;
  now?.rename(ownName() ?? now.invitation.from);
  const awaited = screen() === "board" && table().seats.some((seat) => !seat.here);
  setCalls("friends", [
    now?.outdated && {
      text: "A friend has a newer release of the game. This page must be reloaded to let them in.",
      answers: [["Reload", loadLatestRelease]],
    },
    now?.state === "elsewhere" && {
      text: TROUBLE.elsewhere,
      answers: [["Host it here", now.wake]],
    },
    now?.state === "no broker" && awaited && { text: TROUBLE[now.state], answers: [] },
    // Whoever has moved their seat to another device would put this one away.
    now && screen() === "board" && !mySeats().length && { text: KEEP_OPEN, answers: [] },
  ]);
}

addEventListener("storage", () => change());

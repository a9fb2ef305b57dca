// The host's ways to let friends in, each a request to the server's own port.
// The site puts its own file in place of this one.

import { api, causeOf } from "../common/api.js";
import { setCalls } from "../common/calls.js";
import { button, h, must } from "../common/dom.js";
import { confirmFirst } from "../common/overlays.js";
import { offerToReopen } from "../common/reopening.js";
import { send } from "./socket.js";
import { change, hello, screen, state, table } from "./state.js";

let refusal = "";

/** @param {string} action @param {SeatDecision} [body] */
const asHost = (action, body) => api.asHost(must(hello().host_port), action, body);

/** @param {SeatDecision} decision @returns {Promise<unknown>} */
export const decide = (decision) => asHost("give", decision);

/** @param {Fields<"play_on">} from */
export const playOn = (from) => send("play_on", from);

export const isHost = () => Boolean(table().host);

export const invitationLink = () => table().invitation;

/** @param {string} link @param {string} code @param {HTMLImageElement} qr @returns {Child} */
export function directions(link, code, qr) {
  const { host } = new URL(link);
  qr.src = `/api/tables/${code}/qr.svg?${host}`; // a page keeps a picture by its address
  const typed = h("b.code", {}, code);
  return [qr, h("p", {}, "Scan it, or go to ", h("b", {}, host), " and type", typed)];
}

/** A refusal stays on show, since it may say what to install. @param {string} action */
async function press(action) {
  refusal = await asHost(action).then(() => "", causeOf);
  change();
}

function stopSharing() {
  confirmFirst({
    title: "Stop sharing?",
    text: "This link will never work again. Anyone who is using it will be cut off.",
    yes: "End the link",
    act: () => asHost("share/stop"),
  });
}

/** Null unless this page is the host's. */
export function hostFacts() {
  const { host, wifi_switch: wifiSwitch } = table();
  return host && { ...host, wifi: Boolean(wifiSwitch), closed: !invitationLink(), refusal };
}

/** @param {NonNullable<ReturnType<typeof hostFacts>>} facts */
export function hostControls({ wifi, closed, tunnel, tunnel_trouble: trouble, refusal }) {
  const cause = refusal || (tunnel === "lost" && `The link was lost: ${trouble}.`);
  const share = tunnel === "lost" ? "Get a new link" : "Get a link for friends anywhere";
  const running = tunnel === "starting" || tunnel === "open";
  return h(
    "div.host-controls",
    {},
    closed && h("p", {}, "So far only this computer can reach the table."),
    wifi && button("Open to phones on this Wi-Fi", () => press("wifi"), ".brass"),
    tunnel === "starting" && h("p", { role: "status" }, "Asking Cloudflare for a link…"),
    running
      ? button("Stop sharing", stopSharing, ".link")
      : button(share, () => press("share"), wifi ? "" : ".link"),
    wifi && !running && h("p.small", {}, "A link goes through Cloudflare, until the server stops."),
    cause && h("p.cause", { role: "alert" }, cause.replaceAll("`", "")),
  );
}

/** @param {() => unknown} showInvitation */
export function callTheHost(showInvitation) {
  const host = (state.online && table().host) || null;
  offerToReopen(host, state.hello?.host_port ?? null);
  const renew = () => {
    showInvitation();
    return press("share");
  };
  // An invitation that is in sight says this itself.
  const inSight = screen() === "lobby" || document.querySelector("[open] .host-controls");
  setCalls("tunnel", [
    host?.tunnel === "lost" &&
      !inSight && {
        text: `The link for friends was lost: ${host.tunnel_trouble}. At a new one, they will need their seat codes.`,
        answers: [["Get a new link", renew]],
      },
  ]);
}

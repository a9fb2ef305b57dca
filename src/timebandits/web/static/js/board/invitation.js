// How friends find this table. It shows no address until there is one that they can reach.

import { copy } from "../common/clipboard.js";
import { button, fill, h } from "../common/dom.js";
import { openSheet } from "../common/overlays.js";
import { callTheHost, directions, hostControls, hostFacts, invitationLink } from "./hosting.js";
import { onChange, state, table } from "./state.js";

/** It fails if the player thinks better of it. @param {string} url */
const share = (url) => navigator.share({ title: "Time Bandits", url }).catch(() => {});

/** @param {{code: string, link: string | null, host: ReturnType<typeof hostFacts>}} facts */
function content({ code, link, host }) {
  if (!link)
    return host ? hostControls(host) : h("p", {}, "Only this computer can reach the table.");
  const field = h("input", { value: link, readonly: true, "aria-label": "Link to this table" });
  return [
    directions(link, code, h("img.qr", { alt: "QR code of the link to this table" })),
    h(
      "div.row",
      {},
      field,
      button("Copy link", () => copy(field, "Link")),
    ),
    "share" in navigator && button("Send the link", () => share(link), ".brass.share"),
    host && hostControls(host),
  ];
}

/** @param {Element} holder */
function drawInvitation(holder) {
  if (!state.table) return holder;
  const link = invitationLink();
  const host = link && holder.matches(".brief") ? null : hostFacts();
  fill(holder, { code: table().evening, link, host }, content);
  if (link) holder.setAttribute("data-invitation", link);
  else holder.removeAttribute("data-invitation");
  return holder;
}

export const invitation = () => drawInvitation(h("div.invitation"));

/** Once there is a link, this shows nothing else. */
export const briefInvitation = () => drawInvitation(h("div.invitation.brief"));

onChange(() => {
  document.querySelectorAll(".invitation").forEach(drawInvitation);
  callTheHost(() => openSheet("Invite friends", invitation()));
});

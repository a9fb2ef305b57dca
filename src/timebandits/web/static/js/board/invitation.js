// How friends find this table. It shows no address until there is one that they can reach.

import { copy } from "../common/clipboard.js";
import { button, fill, h } from "../common/dom.js";
import { qrPicture } from "../common/host.js";
import { openSheet } from "../common/overlays.js";
import { callTheHost, hostControls, hostFacts } from "./hosting.js";
import { onChange, table } from "./state.js";

/** @param {{code: string, link: string | null, host: ReturnType<typeof hostFacts>}} facts */
function content({ code, link, host }) {
  if (!link && !host) return h("p", {}, "Only this computer can reach the table.");
  if (!link) {
    return [
      h("p", {}, "So far only this computer can reach the table."),
      host && hostControls(host),
    ];
  }
  const field = h("input", { value: link, readonly: true, "aria-label": "Link to this table" });
  return [
    // A page keeps a picture by its address, and the link may change.
    h("img.qr", {
      src: `${qrPicture(code)}?${new URL(link).host}`,
      alt: "QR code of the link to this table",
    }),
    h(
      "p",
      {},
      "Scan it, or go to ",
      h("b", {}, new URL(link).host),
      " and type",
      h("b.code", {}, code),
    ),
    h(
      "div.row",
      {},
      field,
      button("Copy link", () => copy(field, "Link")),
    ),
    host && hostControls(host),
  ];
}

/** @param {Element} holder */
function drawInvitation(holder) {
  const { code, invitation: link } = table();
  const host = link && holder.matches(".brief") ? null : hostFacts();
  fill(holder, { code, link, host }, content);
  return holder;
}

export const invitation = () => drawInvitation(h("div.invitation"));

/** Once there is a link, this shows nothing else. */
export const briefInvitation = () => drawInvitation(h("div.invitation.brief"));

onChange(() => {
  document.querySelectorAll(".invitation").forEach(drawInvitation);
  callTheHost(() => openSheet("Invite friends", invitation()));
});

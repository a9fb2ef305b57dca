// How friends find this table. It shows no address until there is one that they can reach.

import { api } from "../common/api.js";
import { copy } from "../common/clipboard.js";
import { button, fill, h, must } from "../common/dom.js";
import { qrPicture } from "../common/host.js";
import { onChange, table } from "./state.js";

/** @param {{code: string, link: string | null, wifiSwitch: string | null}} facts */
function content({ code, link, wifiSwitch }) {
  if (!link && !wifiSwitch) return h("p", {}, "Only this computer can reach the table.");
  if (!link) {
    return [
      h("p", {}, "So far only this computer can reach the table."),
      button("Open to phones on this Wi-Fi", () => api.openToWifi(must(wifiSwitch)), ".brass"),
    ];
  }
  const field = h("input", { value: link, readonly: true, "aria-label": "Link to this table" });
  return [
    h("img.qr", { src: qrPicture(code), alt: "QR code of the link to this table" }),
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
  ];
}

/** @param {Element} holder */
function drawInvitation(holder) {
  const { code, invitation: link, wifi_switch: wifiSwitch } = table();
  fill(holder, { code, link, wifiSwitch }, content);
  return holder;
}

export const invitation = () => drawInvitation(h("div.invitation"));

onChange(() => document.querySelectorAll(".invitation").forEach(drawInvitation));

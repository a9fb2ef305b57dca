// What a draft is for: playing, sending and printing it.

import { causeOf, Refused } from "../common/api.js";
import { copy, passOn } from "../common/clipboard.js";
import { $, button, h, must, options, plain, saveAs } from "../common/dom.js";
import { hasNetwork, visit } from "../common/host.js";
import { closeSheet, openSheet } from "../common/overlays.js";
import { levelAmong, levelsOffered, prefs, remember } from "../common/prefs.js";
import { counted } from "../common/words.js";
import { toBytes } from "../friends/invitations.js";
import { workshopLink } from "../site/navigation.js";
import { tables } from "../site/python.js";
import { release } from "../site/release.js";
import { ask, close, onceKept, onScreen, screen } from "./editor.js";
import { parsed } from "./faces.js";
import { stopTester } from "./testing.js";

/** @param {NewTable} wishes */
async function sitDown(wishes) {
  const table = JSON.stringify({ name: prefs.name, ...wishes });
  const [fine, body] = JSON.parse(await tables("create_with", await ask("for_a_table"), table));
  if (!fine) throw new Refused(JSON.parse(body).text);
  await onceKept();
  close();
  stopTester(); // the table's coach takes its place
  closeSheet();
  await visit(JSON.parse(body).code);
}

function offerPlay() {
  const { players, unplayed } = must(screen);
  const { levels } = release.hello;
  const counts = players.map((count) => plain(count - 1));
  const count = h("select", { "aria-label": "Number of bots" }, options(counts, prefs.bots));
  const levelChoices = options(levelsOffered(levels).map(plain), levelAmong(levels));
  const level = h("select", { "aria-label": "Level of the bots" }, levelChoices);
  const againstBots = () => {
    remember({ bots: Number(count.value), level: level.value });
    return sitDown({ bots: Array(prefs.bots).fill(prefs.level), start: true });
  };
  openSheet(
    "Play",
    button("Play now", againstBots, ".brass.grand"),
    h("p.opponents", {}, "against ", count, " ", level, " bots"),
    h("hr"),
    button("Play with friends", () => sitDown({})),
    hasNetwork && h("p.small.centred", {}, "They join from a link, and see your pictures."),
    unplayed && h("p.small.centred", {}, unplayed),
  );
}

/** @param {string} fragment */
function linkControls(fragment) {
  const url = `${workshopLink}#${fragment}`;
  const link = h("input", { readonly: true, value: url, "aria-label": "The link" });
  const share = () => passOn({ text: `${must(screen).name}: new cards for Time Bandits.`, url });
  const canShare = "share" in navigator;
  return [
    h("p.small", {}, "It opens these cards in a friend’s browser, without your pictures."),
    link,
    h(
      "div.row",
      {},
      button("Copy the link", () => copy(link, "Link"), canShare ? "" : ".brass"),
      canShare && button("Share", share, ".brass"),
    ),
  ];
}

async function offerSending() {
  const { file_name: name } = must(screen);
  const save = async () => saveAs(name, new Blob([toBytes(await ask("file"))]));
  openSheet(
    "Send",
    h("h3", {}, "A link"),
    await ask("link").then(linkControls, (error) => h("p.small", {}, causeOf(error))),
    h("h3", {}, "A file"),
    h("p.small", {}, "It has the pictures too. Your friend chooses “Open a file”."),
    button("Save the file", save),
  );
}

async function offerPrinting() {
  const saving = h("input", { type: "checkbox", role: "switch" });
  const preview = h("div.sheets", { "aria-hidden": "true" });
  async function lay() {
    /** @type {Paper} */
    const { sheets, cards } = await ask("paper", saving.checked);
    for (const holder of [preview, $("paper")]) holder.replaceChildren(...sheets.map(parsed));
    return `${counted(cards, "card")} on ${counted(sheets.length, "sheet")}`;
  }
  saving.onchange = lay;
  const amount = await lay();
  openSheet(
    "Print",
    preview,
    h("p.small", {}, `${amount} of A4 or Letter. Print at 100%, and cut along the marks.`),
    h("label.setting", {}, "Save ink", saving),
    button("Print", () => print(), ".brass"),
  );
}

onScreen(() => $("paper").replaceChildren());
$("play-draft").onclick = offerPlay;
$("send-draft").onclick = offerSending;
$("print-draft").onclick = offerPrinting;

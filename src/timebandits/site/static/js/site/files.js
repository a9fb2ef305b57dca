// Games as files: all of them out, and a record or all of them in.

import { today } from "../common/day.js";
import { $, onFile, saveAs } from "../common/dom.js";
import { closeSheet, toast } from "../common/overlays.js";
import { counted } from "../common/words.js";
import { addDrafts, allDrafts } from "./drafts.js";
import { greetAgain, visit, workshopLink } from "./navigation.js";
import { listeners, tables } from "./python.js";
import { askToKeepStorage, loadCarrying } from "./saving.js";
import { warnOnce } from "./storage_news.js";

const LARGEST_FILE = 64 << 20;
const EXPANSION = /\.(bandits|zip|toml|csv|tsv)(\.txt)?$/i;

/** Enough of it for the workshop to tell that it is too large. @param {File} file */
export const arrivalOf = async (file) => ({
  name: file.name,
  bytes: new Uint8Array(await file.slice(0, LARGEST_FILE).arrayBuffer()),
});

/** @param {boolean} rescue whether these may be the only copies */
async function exportGames(rescue) {
  const drafts = JSON.stringify(await allDrafts());
  const exported = JSON.parse(await tables("export_games", rescue, drafts));
  const file = new Blob([exported.file], { type: "application/json" });
  saveAs(`time-bandits-games-${today()}.json`, file);
  if (document.getElementById("front")) tell(exported.text);
  else toast(exported.text);
}

/** @param {string} text */
function tell(text) {
  $("file-progress").hidden = true;
  $("file-news").textContent = text;
  $("file-news").scrollIntoView({ block: "nearest" });
}

/** @param {number} done @param {number} games */
listeners.showImporting = (done, games) => {
  if (!document.getElementById("front")) return;
  Object.assign($("file-progress"), { hidden: false, max: games, value: done });
  if (!done) $("file-progress").scrollIntoView({ block: "nearest" });
};

/** @param {Draft[]} drafts */
const keepDrafts = (drafts) =>
  addDrafts(drafts).then(
    (added) => ` Added ${counted(added, "draft")} to the workshop.`,
    () => " This browser would not store the workshop’s drafts.",
  );

/** @param {File} file */
async function openFile(file) {
  tell(`Opening ${file.name}…`);
  askToKeepStorage();
  const isExpansion = EXPANSION.test(file.name) || (await file.slice(0, 2).text()) === "PK";
  if (isExpansion && file.size <= LARGEST_FILE)
    return loadCarrying(workshopLink, await arrivalOf(file));
  const { code, over, text, drafts } =
    file.size > LARGEST_FILE
      ? { code: "", text: `Cannot open ${file.name}: it is too large (the limit is 64 MiB).` }
      : JSON.parse(await tables("open_file", file.name, new Uint8Array(await file.arrayBuffer())));
  const ofDrafts = drafts?.length ? await keepDrafts(drafts) : "";
  if (!document.getElementById("front")) return; // the player has gone to a table meanwhile
  if (code) return visit(code, over ? "#result" : "");
  await greetAgain();
  tell(text + ofDrafts);
}

warnOnce(() => exportGames(false));
$("download-unsaved").onclick = () => exportGames(true);
if (document.getElementById("front")) {
  $("export-games").onclick = () => {
    closeSheet();
    return exportGames(false);
  };
  $("open-file").onclick = () => {
    closeSheet();
    $("file").click();
  };
  onFile($("file"), openFile);
}

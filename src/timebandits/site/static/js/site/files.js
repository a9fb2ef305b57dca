// Games as files: all of them out, and a record or all of them in.

import { $ } from "../common/dom.js";
import { greetAgain, visit } from "./navigation.js";
import { tables } from "./python.js";
import { askToKeepStorage } from "./saving.js";

const LARGEST_FILE = 64 << 20;

async function exportGames() {
  const file = new Blob([await tables("export_games")], { type: "application/json" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `time-bandits-games-${new Date().toISOString().slice(0, 10)}.json`;
  link.click();
}

/** @param {File} file */
async function openFile(file) {
  $("file-news").textContent = `Opening ${file.name}…`;
  askToKeepStorage();
  const { code, text } =
    file.size > LARGEST_FILE
      ? { code: "", text: `Cannot open ${file.name}: it is too large (the limit is 64 MiB).` }
      : JSON.parse(await tables("open_file", file.name, new Uint8Array(await file.arrayBuffer())));
  if (code) return visit(code);
  $("file-news").textContent = text;
  await greetAgain();
  $("file-news").scrollIntoView({ block: "center" });
}

$("download-unsaved").onclick = exportGames;
if (document.getElementById("front")) {
  $("export-games").onclick = exportGames;
  $("open-file").onclick = () => $("file").click();
  $("file").onchange = () => {
    const [file] = $("file").files ?? [];
    $("file").value = "";
    if (file) openFile(file);
  };
}

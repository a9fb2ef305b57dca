// The worker that stands in for the server. The first call starts it, and calls wait until it runs.

import { download, shareReceived } from "./downloads.js";
import { carried, showSaving } from "./saving.js";
import { showFailure, showProgress, showUnsupported, startAfresh } from "./status.js";
import { fetchThinking, think } from "./thinkers.js";
import { GAME, PYTHON, startWorker } from "./workers.js";

/** What the worker may call. @type {Record<string, (...values: never[]) => unknown>} */
export const listeners = { think, showSaving };
let running = false;
/** @type {(() => unknown)[]} */
const waiting = [];

const OWN = ["settings.json"];

let failed = false;

function progress() {
  if (failed) return; // downloads go on after a failure, and must not hide it
  const share = shareReceived([...PYTHON, ...GAME, ...OWN]);
  showProgress(share < 1 ? "Fetching the game…" : "Winding the clocks…", share < 1 ? share : null);
}

/** @param {string[]} names */
async function fetchFiles(names) {
  const files = await download(names, progress);
  if (names !== PYTHON) fetchThinking().catch(() => {}); // the line is idle while Python starts
  return files;
}

async function start() {
  if (document.documentElement.dataset.unsupported) await showUnsupported();
  for (;;) {
    failed = false;
    progress();
    try {
      const { call } = await startWorker("tables", fetchFiles, OWN, listeners, carried);
      showProgress("", null);
      running = true;
      for (const then of waiting) setTimeout(then);
      return call;
    } catch (error) {
      failed = true;
      const { name, message } = /** @type {Error} */ (error);
      if (name === "CompileError") await showUnsupported();
      const cause = ["TypeError", "AbortError"].includes(name) ? "no connection" : message;
      await showFailure(`The game could not be loaded (${cause.trim().split("\n").at(-1)}).`);
    }
  }
}

/** @type {Promise<Call> | undefined} */
let started;

/** Nothing large is fetched until this or `tables` is called. */
export function startPython() {
  started ??= start();
  return started;
}

export const isRunning = () => running;

/** This does not start it. @param {() => unknown} then */
export function onceRunning(then) {
  if (running) then();
  else waiting.push(then);
}

/** A method of host.py's Host. @type {Call} */
export async function tables(name, ...values) {
  const call = await startPython();
  return call("host", name, ...values).catch((error) =>
    startAfresh("The game has stopped. Its moves so far are kept.", error),
  );
}

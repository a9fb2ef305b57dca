// What comes after the first move is in reach: the coach, and a copy of the site to use offline.

import { onceRunning, startPython } from "./python.js";
import { ROOT } from "./release.js";
import { fetchNetworks, fetchThinking, wakeCoach } from "./thinkers.js";

const BREATHER_MS = 500; // for the cards to be drawn

/** This fails on plain http and where storage is blocked, which have no service workers. */
async function install() {
  await fetchThinking();
  await fetchNetworks();
  await navigator.serviceWorker.register(new URL("service-worker.js", ROOT));
}

const tryToInstall = () => install().catch(() => {});
let begun = false;

export function afterFirstMove() {
  if (begun) return;
  begun = true;
  onceRunning(() =>
    setTimeout(() => {
      wakeCoach();
      tryToInstall();
    }, BREATHER_MS),
  );
}

// Whoever opens the front page is about to play. A table's page may be a guest's, which has no Python.
if (document.getElementById("front")) {
  startPython().then(() =>
    setTimeout(() => document.getElementById("front") && tryToInstall(), BREATHER_MS),
  );
}
addEventListener("online", () => onceRunning(tryToInstall));

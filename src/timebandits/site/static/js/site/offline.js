// What comes after the first move is in reach: the coach, and a copy of the site to use offline.

import { onceRunning } from "./python.js";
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
  setTimeout(() => {
    wakeCoach();
    tryToInstall();
  }, BREATHER_MS);
}

onceRunning(() =>
  setTimeout(() => document.getElementById("front") && tryToInstall(), BREATHER_MS),
);
addEventListener("online", () => onceRunning(tryToInstall));

// What comes after the first move is in reach: the coach, and a copy of the site to use offline.

import { onceRunning } from "./python.js";
import { ROOT } from "./release.js";
import { fetchThinking, wakeCoach } from "./thinkers.js";

const BREATHER_MS = 500; // for the cards to be drawn

/** There is no service worker on plain http, or where storage is blocked. */
async function serviceWorkers() {
  const workers = navigator.serviceWorker;
  return { workers, registration: await workers.getRegistration(ROOT) };
}

async function install() {
  await fetchThinking();
  await (await serviceWorkers()).workers.register(new URL("service-worker.js", ROOT));
}

/** The new release's worker agrees only if this is the site's one open page. */
async function takeNewRelease() {
  const { workers, registration } = await serviceWorkers();
  if (!registration?.waiting) return;
  workers.addEventListener("controllerchange", () => location.reload());
  registration.waiting.postMessage("start");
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

if (document.getElementById("front")) takeNewRelease().catch(() => {});
onceRunning(() =>
  setTimeout(() => document.getElementById("front") && tryToInstall(), BREATHER_MS),
);
addEventListener("online", () => onceRunning(tryToInstall));

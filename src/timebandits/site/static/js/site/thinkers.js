// `hard` and the coach think in a worker of their own, so that a tap never waits for them.
// They share it, since a third Python would take more memory than an old phone has to spare.

import { download, shareReceived } from "./downloads.js";
import { showThinkingProgress } from "./status.js";
import { startWorker } from "./workers.js";

/** @type {ReturnType<typeof startWorker> | undefined} */
let starting;
let running = false;

// The networks are fetched once the first move is on offer, or a job needs them.
let wake = () => {};
const awake = new Promise((resolve) => {
  wake = () => resolve(null);
});

export const wakeCoach = () => wake();
export const coachHasLoaded = () => running;

/** @param {string[]} names */
const fetchShowing = (names) =>
  download(names, () => showThinkingProgress(shareReceived(names))).finally(() =>
    showThinkingProgress(1),
  );

export const fetchThinking = () => fetchShowing(["thinking.xz"]);
export const fetchNetworks = () => fetchShowing(["networks.zip"]);

async function start() {
  const networks = awake.then(fetchThinking).then(fetchNetworks);
  networks.catch(() => {}); // it is awaited once there is a worker to stop
  const worker = await startWorker("thinker", fetchShowing, ["thinking.xz"], {});
  try {
    await worker.call("learn", (await networks)["networks.zip"]);
  } catch (error) {
    worker.stop();
    throw error;
  }
  running = true;
  dispatchEvent(new Event("coachloaded"));
  return worker;
}

/** Starts it unless it runs. After a failure there is none, and the next job tries again. */
function thinker() {
  starting ??= start();
  return starting.catch(() => {
    starting = undefined;
  });
}

let summoned = false;

export function summonCoach() {
  if (!summoned) thinker();
  summoned = true;
}

/** The pickled outcome, or nothing if there is none. @param {Uint8Array} job */
export async function think(job) {
  wake();
  const worker = await thinker();
  return worker?.call("work", job).catch((error) => {
    console.error(error);
    worker.stop();
    running = false;
    starting = undefined;
  });
}

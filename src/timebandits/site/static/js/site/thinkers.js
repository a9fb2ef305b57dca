// Slow thinking has workers of its own, one for `hard` and one for the coach, so a tap never waits.
// The first also helps with a long review.

import { download } from "./downloads.js";
import { showThinkingProgress } from "./status.js";
import { RUNTIME, startWorker } from "./workers.js";

/** @type {Map<string, ReturnType<typeof startWorker>>} */
const thinkers = new Map();
// The coach starts at the deal, but its networks and its work wait until the first move is on offer.
const coach = { wake() {} };
const coachAwake = new Promise((resolve) => {
  coach.wake = () => resolve(null);
});

/** @type {Set<string>} */
const running = new Set();

export const coachHasLoaded = () => running.has("coaches");

/** @param {string} name */
const fetchShowing = (name) =>
  download([name], showThinkingProgress).finally(() => showThinkingProgress(1));

export const fetchThinking = () => fetchShowing("thinking.xz");
export const fetchNetworks = () => fetchShowing("networks.zip");

/** @param {string} name */
async function start(name) {
  const files = fetchThinking().then(() => download([...RUNTIME, "thinking.xz"], () => {}));
  const networks = Promise.all([files, name === "coaches" && coachAwake]).then(fetchNetworks);
  networks.catch(() => {}); // it is awaited once there is a worker to stop
  const worker = await startWorker("thinker", files, {});
  try {
    await worker.call("learn", (await networks)["networks.zip"]);
  } catch (error) {
    worker.stop();
    throw error;
  }
  return worker;
}

/** Starts it unless it runs. After a failure, the next job tries again. @param {string} name */
function thinker(name) {
  let starting = thinkers.get(name);
  if (!starting) {
    starting = start(name);
    starting.then(
      () => {
        running.add(name);
        if (name === "coaches") dispatchEvent(new Event("coachloaded"));
      },
      () => thinkers.delete(name),
    );
    thinkers.set(name, starting);
  }
  return starting;
}

let summoned = false;

export function summonCoach() {
  if (!summoned) thinker("coaches").catch(() => {}); // a hint will try again, and say why it cannot
  summoned = true;
}

export const wakeCoach = () => coach.wake();

/**
 * The pickled outcome, or nothing if there is none.
 * @param {string} name
 * @param {Uint8Array} job
 */
export async function think(name, job) {
  const worker = await thinker(name).catch(() => null);
  return worker?.call("work", job).catch((error) => {
    console.error(error);
    worker.stop();
    running.delete(name);
    thinkers.delete(name);
  });
}

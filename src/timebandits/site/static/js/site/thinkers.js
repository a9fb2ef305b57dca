// Slow thinking has workers of its own, one for `hard` and one for the coach, so a tap never waits.

import { download } from "./downloads.js";
import { showThinkingProgress } from "./status.js";
import { RUNTIME, startWorker } from "./workers.js";

/** @type {Map<string, ReturnType<typeof startWorker>>} */
const thinkers = new Map();
// The coach may have work from the deal on, but must not slow the way to the first move.
const coach = { wake() {} };
const coachAwake = new Promise((resolve) => {
  coach.wake = () => resolve(null);
});

/** @type {Set<string>} */
const running = new Set();

export const coachHasLoaded = () => running.has("coaches");

export const fetchThinking = () =>
  download(["thinking.zip"], showThinkingProgress).finally(() => showThinkingProgress(1));

/** Starts it unless it runs. After a failure, the next job tries again. @param {string} name */
function thinker(name) {
  let starting = thinkers.get(name);
  if (!starting) {
    const files = fetchThinking().then(() => download([...RUNTIME, "thinking.zip"], () => {}));
    starting = startWorker("thinker", files, {});
    starting.then(
      () => running.add(name),
      () => thinkers.delete(name),
    );
    thinkers.set(name, starting);
  }
  return starting;
}

export function wakeCoach() {
  coach.wake();
  thinker("coaches").catch(() => {}); // a hint will try again, and say why it cannot
}

/**
 * The pickled outcome, or nothing if there is none.
 * @param {string} name
 * @param {Uint8Array} job
 */
export async function think(name, job) {
  if (name === "coaches") await coachAwake;
  const worker = await thinker(name).catch(() => null);
  return worker?.call("work", job).catch((error) => {
    console.error(error);
    worker.stop();
    running.delete(name);
    thinkers.delete(name);
  });
}

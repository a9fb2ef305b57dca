// Starting a worker that runs Python.

import { connect } from "./calls.js";

export const RUNTIME = ["pyodide.asm.wasm", "stdlib.zlib", "libraries.xz", "game.xz"];
// Pyodide reports nothing if it cannot be given its memory.
const LONGEST_START_MS = 120000;

/**
 * The worker fetches its scripts while `files` are still on their way.
 * @param {"tables" | "thinker"} script
 * @param {Promise<Record<string, Blob>>} files
 * @param {Parameters<typeof connect>[1]} functions what the worker may call
 * @param {unknown} [given] what else its start needs
 */
export async function startWorker(script, files, functions, given) {
  const worker = new Worker(new URL(`../workers/${script}.js`, import.meta.url), {
    type: "module",
  });
  const call = connect(worker, functions);
  let patience = 0;
  try {
    await new Promise((resolve, reject) => {
      worker.onerror = (event) => reject(new Error(event.message || "a script did not arrive"));
      files
        .then((arrived) => {
          patience = setTimeout(reject, LONGEST_START_MS, new Error("it took too long to start"));
          return call("start", arrived, given);
        })
        .then(resolve, reject);
    });
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    clearTimeout(patience);
  }
  return { call, stop: () => worker.terminate() };
}

// A worker for slow thinking. browser/jobs.py is its Python.

import { connect } from "../site/calls.js";
import { startPython } from "./python.js";

/** @type {Python} */
let python;
/** @type {Python} */
let jobs;

connect(self, {
  /** @param {Record<string, Blob>} files */
  async start(files) {
    python = await startPython(files);
    jobs = python.pyimport("timebandits.site.browser.jobs");
    jobs.warm_up();
  },
  /** @param {Blob} networks */
  async learn(networks) {
    python.unpackArchive(await networks.arrayBuffer(), "zip");
  },
  /** @param {Uint8Array} job */
  work(job) {
    const outcome = jobs.work(job);
    const bytes = outcome.toJs();
    outcome.destroy();
    return bytes;
  },
});

// A worker for slow thinking. browser/jobs.py is its Python.

import { connect } from "../site/calls.js";
import { startPython } from "./python.js";

/** @type {Python} */
let jobs;

connect(self, {
  /** @param {Record<string, Blob>} files */
  async start(files) {
    jobs = (await startPython(files)).pyimport("timebandits.site.browser.jobs");
    jobs.warm_up();
  },
  /** @param {Uint8Array} job */
  work(job) {
    const outcome = jobs.work(job);
    const bytes = outcome.toJs();
    outcome.destroy();
    return bytes;
  },
});

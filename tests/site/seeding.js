// Added to workers/python.js after CHANCE and PATIENCE. The deals repeat, and replies can be late.

if (location.pathname.endsWith("/tables.js")) {
  const startAsShipped = startPython;
  startPython = async (...given) => {
    const python = await startAsShipped(...given);
    python.runPython(`
from functools import partial
from random import Random
from time import time
from timebandits.site.browser import host
host.Options = partial(host.Options, dealer=Random(${CHANCE.seed}), patience=${PATIENCE})
host.Services = partial(host.Services, clock=lambda: time() + ${CHANCE.clock_ahead})`);
    return python;
  };

  if (CHANCE.delays.length) {
    const post = self.postMessage.bind(self);
    let count = 0;
    let inOrder = Promise.resolve();
    self.postMessage = (message) => {
      const ms = 1000 * CHANCE.delays[count++ % CHANCE.delays.length];
      const due = new Promise((resolve) => setTimeout(resolve, ms));
      const copy = structuredClone(message);
      inOrder = inOrder.then(() => due).then(() => post(copy));
    };
  }
}

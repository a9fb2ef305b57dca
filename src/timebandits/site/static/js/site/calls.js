// Calling functions across the line between a page and a worker, in both directions.

/**
 * Answers the other side's calls with `functions`, and gives the way to call its own.
 * @param {{postMessage(message: unknown): void, onmessage: ((event: MessageEvent) => unknown) | null}} port
 * @param {Record<string, (...values: never[]) => unknown>} functions
 * @returns {Call}
 */
export function connect(port, functions) {
  const waiting = new Map();
  let last = 0;
  port.onmessage = async ({ data: { id, name, values, result, failure } }) => {
    if (!name) {
      const { resolve, reject } = waiting.get(id);
      waiting.delete(id);
      return failure ? reject(Object.assign(new Error(), failure)) : resolve(result);
    }
    try {
      port.postMessage({ id, result: await functions[name](.../** @type {never[]} */ (values)) });
    } catch (error) {
      const { name, message } = error instanceof Error ? error : new Error(String(error));
      port.postMessage({ id, failure: { name, message } });
    }
  };
  return (name, ...values) =>
    new Promise((resolve, reject) => {
      waiting.set(++last, { resolve, reject });
      port.postMessage({ id: last, name, values });
    });
}

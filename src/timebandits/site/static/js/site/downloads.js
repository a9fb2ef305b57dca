// The large files. They go into the cache that the service worker fills, so none comes twice.

import { ROOT, release } from "./release.js";

const STALLED_MS = 30000;

/** @type {Map<string, Promise<Blob>>} */
const fetched = new Map();
/** @type {Record<string, number>} */
const received = {};

/** @param {string[]} names */
export function shareReceived(names) {
  /** @param {(name: string) => number} bytes */
  const sum = (bytes) => names.reduce((total, name) => total + bytes(name), 0);
  return sum((name) => received[name] ?? 0) / sum((name) => release.large[name].size);
}

/**
 * What has arrived is kept, so calling again after a failure fetches only the rest.
 * @param {string[]} names
 * @param {() => void} report called as more arrives
 * @returns {Promise<Record<string, Blob>>}
 */
export async function download(names, report = () => {}) {
  const coming = names.map((name) => {
    const file = fetched.get(name) ?? obtain(name, report);
    fetched.set(name, file);
    file.catch(() => fetched.delete(name));
    return file;
  });
  await Promise.allSettled(coming);
  const files = await Promise.all(coming);
  return Object.fromEntries(names.map((name, index) => [name, files[index]]));
}

/** @param {string} name @param {() => void} report */
async function obtain(name, report) {
  const { path, size } = release.large[name];
  const address = new URL(path, ROOT);
  // There is no cache on plain http, or where storage is blocked.
  const cache = await globalThis.caches?.open(`timebandits ${ROOT}`).catch(() => null);
  const kept = await (await cache?.match(address))?.blob();
  if (kept?.size === size) {
    received[name] = size;
    report();
    return kept;
  }
  const file = await fetchCounting(address, (bytes) => {
    received[name] = bytes;
    report();
  });
  if (file.size !== size) throw new Error(`${name} did not arrive whole`);
  cache?.put(address, new Response(file)).catch(() => {}); // full: play goes on without it
  return file;
}

/** @param {URL} address @param {(bytes: number) => void} count */
async function fetchCounting(address, count) {
  const abandon = new AbortController();
  const watch = () => setTimeout(() => abandon.abort(), STALLED_MS);
  let stall = watch();
  try {
    const response = await fetch(address, { signal: abandon.signal });
    if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    let bytes = 0;
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(stall);
      stall = watch();
      chunks.push(read.value);
      bytes += read.value.length;
      count(bytes);
    }
    return new Blob(chunks);
  } finally {
    clearTimeout(stall);
  }
}

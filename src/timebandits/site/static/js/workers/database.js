// The games, in IndexedDB. browser/store.py says what each function is for.
//
// What the browser will not store stays in memory, so that play can go on and nothing is lost
// before the player has downloaded it. Storing it is tried again at every write, and in between.

import { albums, dropUnusedAlbums } from "./albums.js";
import { answered, storeIn } from "./indexed.js";

// One name for the whole origin, since some hosts give each upload a path of its own.
const NAME = "timebandits";
const transact = storeIn(NAME, "games", "code");
const RETRY_MS = 2000;
const PARTED = "parted "; // before the code of a game's other way, in news for the other tabs

/**
 * A game that is not there overtakes nothing: the site's data may have been cleared under it.
 * @param {Row} row @param {Row | undefined} last
 */
const isOvertaken = (row, last) => last !== undefined && last.revision !== row.follows;

/** A day's heist has its person in the first seat. @param {Row} one @param {Row} other */
const isSameTry = ({ summary: one }, { summary: other }) =>
  one.day === other?.day && one.seats[0].device === other.seats[0]?.device;

/**
 * @param {Row[]} carried what an earlier page could not store
 * @param {object} to
 * @param {(code: string) => void} to.onChange the game is no longer as this tab has it
 * @param {(trouble: Trouble, unsaved: Row[]) => void} to.onSaving
 * @param {(code: string) => void} to.onParting a game has gone two ways, and this is the other
 * @param {(unsaved: string, stored: string) => string} to.settle as in browser/files.py
 */
export function openDatabase(carried, { onChange, onSaving, onParting, settle }) {
  const unsaved = new Map(carried.map((row) => [row.code, row]));
  const tabs = new BroadcastChannel(NAME);
  tabs.onmessage = ({ data }) =>
    data.startsWith(PARTED) ? onParting(data.slice(PARTED.length)) : onChange(data);
  /** @type {Promise<unknown>} */
  let lastWrite = Promise.resolve();
  let retry = 0;

  /** One change at a time. @template T @param {() => Promise<T>} change */
  function inTurn(change) {
    const done = lastWrite.then(change);
    lastWrite = done.catch(() => {});
    return done;
  }

  /** @param {unknown} error */
  const complain = (error) =>
    onSaving(
      error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked",
      [...unsaved.values()],
    );

  /** @param {(games: IDBObjectStore) => Promise<Row[]>} find */
  async function found(find) {
    // Taken first, since a retry may empty it while the read is under way.
    const held = new Map(unsaved);
    const rows = (await transact("readonly", find).catch(complain)) ?? [];
    for (const [code, row] of unsaved) held.set(code, row);
    return [...rows.filter((row) => row && !held.has(row.code)), ...held.values()];
  }

  /**
   * Stores these with all that is unsaved, or else nothing.
   * @param {IDBObjectStore} games @param {Row[]} rows
   * @returns {Promise<{late: Row[], written: Row[]}>}
   */
  async function store(games, rows) {
    const all = new Map(unsaved);
    for (const row of rows) all.set(row.code, row);
    const wanted = [...all.values()];
    const stored = await Promise.all(wanted.map((row) => answered(games.get(row.code))));
    const tries = rows.some((row) => row.first_try) ? await answered(games.getAll()) : [];
    const late = wanted.filter(
      (row, at) =>
        !unsaved.has(row.code) &&
        (isOvertaken(row, stored[at]) || (row.first_try && tries.some((it) => isSameTry(row, it)))),
    );
    if (late.length) return { late, written: [] };
    // The player has seen what is unsaved, so that never comes too late.
    const written = wanted.flatMap((row, at) =>
      isOvertaken(row, stored[at])
        ? JSON.parse(settle(JSON.stringify(row), JSON.stringify(stored[at])))
        : [row],
    );
    for (const row of written) games.put(row);
    return { late, written };
  }

  /** @param {Row[]} rows @returns {Promise<boolean>} */
  async function write(rows) {
    let late = rows.filter((row) => isOvertaken(row, unsaved.get(row.code)));
    let written = rows;
    if (!late.length) {
      for (const row of rows) row.follows = unsaved.get(row.code)?.follows ?? row.follows;
      try {
        ({ late, written } = await transact("readwrite", (games) => store(games, rows)));
      } catch (error) {
        for (const row of rows) unsaved.set(row.code, row);
        complain(error);
        retryAfter(RETRY_MS);
        return true;
      }
    }
    for (const row of late) onChange(row.code);
    if (late.length) return false;
    const given = new Map([...unsaved.values(), ...rows].map((row) => [row.code, row.revision]));
    unsaved.clear();
    onSaving("", []);
    for (const { code, revision } of written) {
      tabs.postMessage(given.has(code) ? code : PARTED + code);
      if (!given.has(code)) onParting(code);
      else if (given.get(code) !== revision) onChange(code);
    }
    return true;
  }

  /** @param {number} pause */
  function retryAfter(pause) {
    clearTimeout(retry);
    retry = setTimeout(() => unsaved.size && inTurn(() => write([])), pause);
  }

  retryAfter(0);
  return {
    ...albums,
    /** @param {string} text */
    async read(text) {
      /** @type {Set<string>} */
      const codes = new Set(JSON.parse(text));
      const rows = await found((games) =>
        Promise.all([...codes].map((code) => answered(games.get(code)))),
      );
      return JSON.stringify(rows.filter((row) => codes.has(row.code)));
    },
    async summaries() {
      const rows = await found((games) => answered(games.getAll()));
      return JSON.stringify(rows.map((row) => ({ ...row, setup: undefined, moves: undefined })));
    },
    /** @param {string} text */
    write: (text) => inTurn(() => write(JSON.parse(text))),
    /** @param {string} text */
    remove: (text) =>
      inTurn(async () => {
        for (const code of JSON.parse(text)) {
          const wasUnsaved = unsaved.delete(code);
          await transact("readwrite", (games) => answered(games.delete(code))).catch(complain);
          tabs.postMessage(code);
          if (wasUnsaved) await write([]); // which tells the page what is still unsaved
        }
        const stored = () => transact("readonly", (games) => answered(games.getAll()));
        const everyGame = async () => [...(await stored()), ...unsaved.values()];
        await dropUnusedAlbums(everyGame).catch(() => {}); // the next removal tries again
      }),
  };
}

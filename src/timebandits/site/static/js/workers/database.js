// The games, in IndexedDB. browser/store.py says what each function is for.
//
// What the browser will not store stays in memory, so that play can go on and nothing is lost
// before the player has downloaded it. Every later write tries to store it again.

// One name for the whole origin, since some hosts give each upload a path of its own.
const NAME = "timebandits";
const GAMES = "games";

/** @type {IDBDatabase | undefined} */
let latest;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answered = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Resolves once it is on disk. A connection for each, since Safari drops those that lie idle.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(games: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(GAMES, { keyPath: "code" });
  const connection = await answered(opening);
  try {
    const transaction = connection.transaction(GAMES, mode, { durability: "strict" });
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([work(transaction.objectStore(GAMES)), done]))[0];
  } finally {
    // With none open, a browser may close its file, and the next move would wait for that to open.
    latest?.close();
    latest = connection;
    connection.onversionchange = () => connection.close();
  }
}

/** Stores them all, or else gives the codes of those that come too late. @param {Row[]} rows */
const store = (rows) =>
  transact("readwrite", async (games) => {
    const stored = await Promise.all(rows.map((row) => answered(games.get(row.code))));
    const late = rows.filter((row, index) => row.follows !== (stored[index]?.revision ?? ""));
    if (!late.length) for (const row of rows) games.put(row);
    return late.map((row) => row.code);
  });

/**
 * @param {Row[]} carried what an earlier page could not store
 * @param {(code: string) => void} onChange another tab has changed this game
 * @param {(trouble: Trouble, unsaved: Row[]) => void} onSaving
 */
export function openDatabase(carried, onChange, onSaving) {
  const unsaved = new Map(carried.map((row) => [row.code, row]));
  const tabs = new BroadcastChannel(NAME);
  tabs.onmessage = ({ data }) => onChange(data);

  /** @param {unknown} error */
  const complain = (error) =>
    onSaving(
      error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked",
      [...unsaved.values()],
    );

  /** @param {(games: IDBObjectStore) => Promise<Row[]>} find */
  async function found(find) {
    const rows = (await transact("readonly", find).catch(complain)) ?? [];
    return [...rows.filter((row) => row && !unsaved.has(row.code)), ...unsaved.values()];
  }

  /** @param {Row[]} rows @returns {Promise<boolean>} */
  async function write(rows) {
    for (const row of rows) row.follows = unsaved.get(row.code)?.follows ?? row.follows;
    const all = new Map([...unsaved, ...rows.map((row) => /** @type {const} */ ([row.code, row]))]);
    let late;
    try {
      late = await store([...all.values()]);
    } catch (error) {
      for (const row of rows) unsaved.set(row.code, row);
      complain(error);
      return true;
    }
    for (const code of late) {
      unsaved.delete(code);
      onChange(code);
    }
    if (late.length) return !rows.some((row) => late.includes(row.code)) && write(rows);
    for (const code of all.keys()) tabs.postMessage(code);
    unsaved.clear();
    onSaving("", []);
    return true;
  }

  if (carried.length) write([]);
  return {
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
      return JSON.stringify(rows.map(({ code, summary }) => ({ code, summary })));
    },
    /** @param {string} text */
    write: (text) => write(JSON.parse(text)),
    /** @param {string} text */
    async remove(text) {
      for (const code of JSON.parse(text)) {
        unsaved.delete(code);
        await transact("readwrite", (games) => answered(games.delete(code))).catch(complain);
        tabs.postMessage(code);
      }
    },
  };
}

// The games' pictures, which are too large to go to and fro with every move. They have a database
// of their own, so that a tab of an earlier release can still open the games.

import { answered, storeIn } from "./indexed.js";

const transact = storeIn("timebandits-albums", "albums", "key");

/** A game needs no pictures to go on, so a failure here stops nothing. */
const ignored = () => {};

export const albums = {
  /** @param {string} key @returns {Promise<string>} */
  async album(key) {
    const found = await transact("readonly", (all) => answered(all.get(key))).catch(ignored);
    return found?.text ?? "";
  },
  /** @param {string} key @param {string} text */
  keep_album: (key, text) =>
    transact("readwrite", async (all) => {
      if (!(await answered(all.count(key)))) all.put({ key, text });
    }).catch(ignored),
};

/**
 * An album is stored after its game, so one that is listed before the games are is never lost.
 * @param {() => Promise<Row[]>} everyGame
 */
export async function dropUnusedAlbums(everyGame) {
  const keys = await transact("readonly", (all) => answered(all.getAllKeys()));
  if (!keys.length) return;
  const used = new Set((await everyGame()).map((row) => row.summary?.album));
  await transact("readwrite", async (all) => {
    for (const key of keys) if (!used.has(String(key))) all.delete(key);
  });
}

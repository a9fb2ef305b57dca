// The workshop's drafts, in IndexedDB. An export holds them, so the front page reads them too.

import { answered, storeIn } from "../workers/indexed.js";

const transact = storeIn("timebandits drafts", "drafts", "id");

/** The latest first. Blocked storage has none. @returns {Promise<DraftRow[]>} */
export async function allDrafts() {
  const rows = await transact("readonly", (drafts) => answered(drafts.getAll())).catch(() => []);
  return rows.sort((one, other) => other.updated - one.updated);
}

/** @param {string} id @returns {Promise<DraftRow | undefined>} */
export const draftCalled = (id) => transact("readonly", (drafts) => answered(drafts.get(id)));

/** @param {string} id */
export const dropDraft = (id) => transact("readwrite", (drafts) => answered(drafts.delete(id)));

export const newDraftId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/**
 * Gives its id, which is a new one if another tab has changed the draft that it follows.
 * @param {DraftRow} row
 * @param {string} [follows] the text that this tab last read or wrote
 */
export const keepDraft = (row, follows) =>
  transact("readwrite", async (drafts) => {
    const last = await answered(drafts.get(row.id));
    const id = last && last.text !== follows ? newDraftId() : row.id;
    drafts.put({ ...row, id });
    return id;
  });

/** Those that are not here yet. Gives how many that was. @param {Draft[]} arrivals */
export const addDrafts = (arrivals) =>
  transact("readwrite", async (drafts) => {
    const here = new Set((await answered(drafts.getAll())).map((row) => row.text));
    const fresh = arrivals.filter(({ text }) => !here.has(text) && here.add(text));
    for (const draft of fresh) drafts.put({ ...draft, id: newDraftId() });
    return fresh.length;
  });

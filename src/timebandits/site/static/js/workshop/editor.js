// The open draft. Python changes it, in the tables' worker, and this keeps each change.

import { Refused } from "../common/api.js";
import { $ } from "../common/dom.js";
import { learnNames } from "../common/names.js";
import { download } from "../site/downloads.js";
import { allDrafts, keepDraft, newDraftId } from "../site/drafts.js";
import { startPython } from "../site/python.js";
import { showFailure, showProgress, startAfresh } from "../site/status.js";

export const ARCHIVE = "workshop.xz";
const PAUSE_MS = 400;

async function fetchArchive() {
  for (;;) {
    const files = await download([ARCHIVE]).catch(() => null);
    if (files) return files[ARCHIVE];
    await startPython(); // which has the strip until then
    await showFailure("The workshop could not be loaded (no connection).");
    showProgress("", null);
  }
}

export const ready = Promise.all([startPython(), fetchArchive()]).then(async ([call, archive]) => {
  await call("openWorkshop", archive);
  return call;
});

/** A method of editor.py's Editor. @type {Call} */
export async function ask(method, ...values) {
  if (method !== "sketch") setTyped();
  const answer = await (await ready)("workshop", method, ...values).catch((error) =>
    startAfresh("The workshop has stopped. Your draft is kept.", error),
  );
  const [fine, reply] = JSON.parse(answer);
  if (!fine) throw new Refused(reply);
  return reply;
}

/** Nothing while the list of drafts is on show. @type {DraftScreen | undefined} */
export let screen;
/** `stored` is its text as this tab last read or wrote it. */
let open = { id: "", stored: "", pictures: /** @type {Draft["pictures"]} */ ({}) };
/** @type {((screen: DraftScreen, isLatest: boolean) => unknown)[]} */
const painters = [];
let unanswered = 0;

export const draftId = () => (screen ? open.id : "");

/** In base 64. @param {string} digest */
export const pictureOf = (digest) => open.pictures[digest];

/** `isLatest` is false while later changes are on their way. @param {(typeof painters)[0]} draw */
export const onScreen = (draw) => painters.push(draw);

/** @param {DraftScreen} next */
function show(next) {
  screen = next;
  open.pictures = next.pictures ?? open.pictures;
  learnNames([next.name, ...next.tiles.map((tile) => tile.name)]);
  for (const draw of painters) draw(next, !unanswered && !typed);
  keep(open, next);
}

/** @param {string} method @param {unknown[]} values */
export async function edit(method, ...values) {
  const draft = open;
  unanswered++;
  const next = await ask(method, ...values).finally(() => unanswered--);
  if (draft === open) show(next);
}

/** @type {{key: string, text: string, pause: number} | undefined} */
let typed;

/**
 * Gives the face at once. The draft, whose checks take longer, follows at a pause.
 * @param {string} key @param {string} text @returns {Promise<string>}
 */
export function type(key, text) {
  if (typed?.key === key) clearTimeout(typed.pause);
  else setTyped();
  typed = { key, text, pause: setTimeout(setTyped, PAUSE_MS) };
  return ask("sketch", key, text);
}

export function setTyped() {
  if (!typed) return;
  const { key, text, pause } = typed;
  clearTimeout(pause);
  typed = undefined;
  edit("set", key, JSON.stringify([text]));
}

document.addEventListener("visibilitychange", setTyped);

/** A draft that is here already is not made again. @param {DraftScreen} first */
async function start(first) {
  const same = (await allDrafts()).find((row) => row.text === first.text);
  open = { id: same?.id ?? newDraftId(), stored: same?.text ?? "", pictures: {} };
  show(first);
}

/** @param {"open_file" | "open_link"} method @param {unknown[]} values */
export const begin = async (method, ...values) => start(await ask(method, ...values));

/** It takes the first number that leaves no two drafts with one name. @param {string} preset */
export async function invent(preset) {
  const drafts = await allDrafts();
  for (let number = 1; ; number++) {
    /** @type {DraftScreen} */
    const first = await ask("invent", preset, number);
    if (!drafts.some(({ name, text }) => name === first.name && text !== first.text))
      return start(first);
  }
}

/** @param {DraftRow} row @param {string} place */
export async function resume({ id, text, pictures }, place) {
  const first = await ask("resume", text, JSON.stringify(pictures), place);
  open = { id, stored: text, pictures };
  show(first);
}

export function close() {
  screen = undefined;
  open = { ...open };
}

/** @type {Promise<unknown>} */
let keeping = Promise.resolve();

export const onceKept = () => keeping;

/** One write at a time, and only of the latest. @param {typeof open} draft @param {DraftScreen} shown */
function keep(draft, shown) {
  const { name, summary, text } = shown;
  const { pictures } = draft;
  keeping = keeping.then(async () => {
    if (text === draft.stored || (draft === open && shown !== screen)) return;
    const row = { id: draft.id, name, summary, text, pictures, updated: Date.now() };
    const id = await keepDraft(row, draft.stored).catch(() => null);
    if (!document.getElementById("workshop")) return;
    $("draft-unsaved").hidden = Boolean(id);
    if (!id) return;
    Object.assign(draft, { id, stored: text });
    if (id !== row.id) dispatchEvent(new Event("draftparted"));
  });
}

addEventListener("beforeunload", (event) => {
  if (screen && document.getElementById("draft-unsaved")?.hidden === false) event.preventDefault();
});

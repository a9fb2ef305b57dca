// The coach weighs doubtful offers only after the question is put, so no move waits for it.
// A tap on one of them does wait, until it is known whether there is a warning.

import { $ } from "../common/dom.js";
import { coachHasLoaded } from "../common/host.js";
import { say } from "./news.js";
import { on, whisper } from "./socket.js";
import { change, onChange, state } from "./state.js";

const PATIENCE_MS = 10000;
const UNCHECKED = "The coach could not check this move.";

/** @type {{question: string, words: string[] | null}} */
let weighing = { question: "", words: null };
/** @type {{offer: number, goAhead: () => void} | null} */
let held = null;
let patience = 0;

/** @param {YouInfo | null | undefined} you */
const questionOf = (you) => JSON.stringify([you?.seat, you?.version, you?.ask?.prompt, you?.hand]);

/** @param {YouInfo | null | undefined} you */
function attach(you) {
  const { question, words } = weighing;
  if (!words || question !== questionOf(you)) return;
  for (const [index, offer] of (you?.ask?.offers ?? []).entries())
    if (offer.doubt && words[index]) offer.warning = words[index];
}

/** @param {string[]} words one for each offer, and empty where all is well */
function weighed(words) {
  const tapped = held;
  clearTimeout(patience);
  held = null;
  weighing.words = words;
  attach(state.game?.you);
  if (!tapped) return change();
  if (!words[tapped.offer]) {
    change({ busy: false });
    return tapped.goAhead();
  }
  $("prompt").focus({ preventScroll: true });
  change({ busy: false, doubted: tapped.offer, picked: null });
  say(words[tapped.offer]);
}

function giveUp() {
  const offers = state.game?.you?.ask?.offers ?? [];
  if (!weighing.words) weighed(offers.map(({ doubt }) => (doubt ? UNCHECKED : "")));
}

/** @param {number} offer @param {() => void} goAhead */
export function unlessWarned(offer, goAhead) {
  const isWeighing = weighing.question && !weighing.words;
  if (!isWeighing || !state.game?.you?.ask?.offers[offer].doubt) return goAhead();
  held = { offer, goAhead };
  patience = setTimeout(giveUp, PATIENCE_MS);
  change({ busy: true });
}

onChange(() => {
  const you = state.game?.you;
  const inDoubt = you?.ask?.offers.some(({ doubt }) => doubt);
  const question = state.online && coachHasLoaded() && inDoubt && questionOf(you);
  if ((question || "") === weighing.question) return;
  clearTimeout(patience);
  held = null;
  weighing = { question: question || "", words: null };
  if (you && question) whisper("warnings", { version: you.version });
});

addEventListener("coachloaded", () => change());

on("game", ({ you }) => attach(you));

on("warnings", ({ seat, version, warnings }) => {
  const you = state.game?.you;
  if (weighing.question && seat === you?.seat && version === you.version) weighed(warnings);
});

on("refused", ({ reason }) => {
  if (reason === "limit" || reason === "failed") giveUp();
});

// The coach weighs every offer once the question is put, while the player thinks.
// A tap that comes sooner waits a moment, until it is known whether there is a warning.

import { coachHasLoaded } from "../common/host.js";
import { say } from "./news.js";
import { on, request } from "./socket.js";
import { change, onChange, state } from "./state.js";

const PATIENCE_MS = 10000;
const TAP_PATIENCE_MS = 2000; // for an offer with nothing plainly wrong
const UNCHECKED = "The coach could not check this move.";

/** @type {{question: string, words?: string[], weighed?: Promise<void>}} */
let weighing = { question: "" };

/** @param {YouInfo | null | undefined} you */
const questionOf = (you) => JSON.stringify([you?.seat, you?.version, you?.ask?.prompt, you?.hand]);

/** @param {YouInfo | null | undefined} you */
function attach(you) {
  const { question, words } = weighing;
  if (!words || question !== questionOf(you)) return;
  for (const [index, offer] of (you?.ask?.offers ?? []).entries())
    if (words[index]) offer.warning = words[index];
}

/** @param {YouInfo} you @param {typeof weighing} asked */
async function weigh({ version, ask }, asked) {
  asked.words = await request("warnings", { version }, PATIENCE_MS).then(
    ({ warnings }) => warnings,
    () => ask?.offers.map(({ doubt }) => (doubt ? UNCHECKED : "")),
  );
  attach(state.game?.you);
  change();
}

/** A warning that had not come at the tap is shown instead. @param {number} offer */
export async function goesUnwarned(offer) {
  const asked = weighing;
  if (!asked.weighed || asked.words) return true;
  const wait = state.game?.you?.ask?.offers[offer].doubt ? PATIENCE_MS : TAP_PATIENCE_MS;
  await Promise.race([asked.weighed, new Promise((goOn) => setTimeout(goOn, wait))]);
  if (asked !== weighing) return false;
  const warning = weighing.words?.[offer];
  if (warning) change({ doubted: offer, picked: null });
  say(warning);
  return !warning;
}

onChange(() => {
  const you = state.game?.you;
  const hasChoice = (you?.ask?.offers.length ?? 0) > 1;
  const question = (state.online && coachHasLoaded() && hasChoice && questionOf(you)) || "";
  if (question === weighing.question) return;
  weighing = { question };
  if (you && question) weighing.weighed = weigh(you, weighing);
});

addEventListener("coachloaded", () => change());

on("game", ({ you }) => attach(you));

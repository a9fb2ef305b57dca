// The journey's two sheets: its map, and the choice of a companion.

import { api } from "./api.js";
import { describe, emblem, faceUnder, ruleSet } from "./cards.js";
import { button, h, icon, unseen } from "./dom.js";
import { closeSheet, openSheet } from "./overlays.js";
import { listed } from "./words.js";

/**
 * How a page goes to a chapter's table, and what it does once a companion has been chosen.
 * @typedef {{play: (chapter: string) => unknown, chosen?: () => unknown}} Page
 */

/** @param {string} album a key @param {string} card */
const medallion = (album, card) => h("span.medallion", {}, emblem(card, album));

/** @param {JourneyReply} journey @param {StageInfo} stage @param {Page} page */
async function showChoice(journey, stage, page) {
  const album = await ruleSet(journey.album);
  /** @param {string} companion */
  async function take(companion) {
    showMap(await api.companion({ chapter: stage.id, companion }), page);
    page.chosen?.();
  }
  /** @param {string} name */
  const card = (name) =>
    h(
      "button",
      { "aria-label": `Choose ${describe(name, album)}`, onclick: () => take(name) },
      faceUnder(name, album),
      h("span", {}, album.cards[name].effect),
    );
  openSheet(
    "Who joins you?",
    h("p", {}, "Choose one. They start in your crew in every later chapter."),
    h("div.rewards", {}, stage.rewards.map(card)),
  );
}

/** @param {JourneyReply} journey @param {Page} page */
function showMap(journey, page) {
  const { album, chapters } = journey;
  const next = chapters.find((stage) => !stage.won);
  /** @param {StageInfo} stage */
  const go = (stage) => () => {
    closeSheet();
    return page.play(stage.id);
  };
  /** @param {StageInfo} stage */
  const choose = (stage) => () => showChoice(journey, stage, page);
  /** @param {StageInfo} stage */
  const stop = (stage) =>
    h(
      "li",
      { "aria-current": stage === next && "step", "data-won": stage.won },
      h(
        "button.stage",
        { disabled: !stage.open, onclick: go(stage) },
        medallion(album, stage.picture),
        h(
          "span",
          {},
          h("b", {}, stage.title),
          h("span.small", {}, stage.won ? [icon("crown"), " Won"] : about(stage)),
          !stage.open && unseen(" Not reached yet."),
        ),
      ),
      stage.companion &&
        h(
          "button.companion",
          { "aria-label": `${stage.companion} joined you. Change`, onclick: choose(stage) },
          medallion(album, stage.companion),
          stage.companion,
        ),
    );
  const foot = next
    ? [
        button(`Play chapter ${chapters.indexOf(next) + 1}`, go(next), ".brass"),
        next.tutorial && button("I know the rules: skip it", choose(next), ".link"),
      ]
    : h("p", {}, "You have beaten Evil. Play any chapter again, with another crew.");
  openSheet("The journey", h("ol.journey", {}, chapters.map(stop)), h("div.sheet-foot", {}, foot));
  document.querySelector(".journey [aria-current]")?.scrollIntoView({ block: "center" });
}

/** @param {StageInfo} stage */
const about = ({ tutorial, rivals }) =>
  tutorial ? "Learn to play, in two minutes" : `Against ${listed(rivals)}`;

/** A choice that is owed comes first. @param {Page} page */
export async function showJourney(page) {
  const journey = await api.journey();
  const owed = journey.chapters.find((it) => it.won && it.rewards.length && !it.companion);
  if (owed) await showChoice(journey, owed, page);
  else showMap(journey, page);
}

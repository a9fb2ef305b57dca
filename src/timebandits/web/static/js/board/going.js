// Going from one table to another. The page stays, since on the site it may be hosting friends.

import { api } from "../common/api.js";
import { forgetAllBuilt } from "../common/dom.js";
import { tableCode, tableLink } from "../common/host.js";
import { showJourney } from "../common/journey.js";
import { closeSheet } from "../common/overlays.js";
import { connect, on } from "./socket.js";
import { address, forgetTable, onChange, ownName, screen, state } from "./state.js";

let shown = tableCode();

function followAddress() {
  if (!tableCode() || tableCode() === shown) return;
  shown = tableCode();
  closeSheet();
  connect();
  forgetAllBuilt();
  forgetTable();
}

/** @param {string} code */
export function goTo(code) {
  history.pushState(null, "", tableLink(code));
  followAddress();
}

/** @param {string} chapter */
export async function playChapter(chapter) {
  goTo((await api.chapter({ name: ownName(), chapter })).code);
}

export const showMap = () => showJourney({ play: playChapter });

const asksForThisGame = () => ["result", "review", "replay"].some((part) => address().has(part));

/**
 * A table's plain link leads to its evening's current game.
 * @param {TableMessage} first the table as the page finds it
 */
export async function leadOn({ code, rematch }) {
  if (!rematch || asksForThisGame()) return;
  const from = shown;
  const current = (await api.table(code)).code;
  if (current === code || shown !== from) return;
  history.replaceState(null, "", tableLink(current));
  followAddress();
}

// So that a reload, or Back from the next game, finds this result and is not led on.
onChange(() => {
  if (state.table?.rematch && screen() === "result" && !asksForThisGame())
    history.replaceState(history.state, "", "#result");
});

on("goto", ({ code }) => goTo(code));
addEventListener("popstate", followAddress);

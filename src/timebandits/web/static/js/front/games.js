// Your games: those that wait for you, then the rest by their last move.

import { api } from "../common/api.js";
import { $, counted, h, icon, keepingFocus, list } from "../common/dom.js";
import { tableLink } from "../common/host.js";
import { learnNames } from "../common/names.js";
import { confirmFirst } from "../common/overlays.js";

/** @type {Record<string, string>} */
const PHASES = { lobby: "Waiting to start", playing: "In play", damaged: "This game is damaged" };
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {GamesReply} */
let shown = { games: [], more: false };

/** @param {ListingInfo} game */
const titleOf = ({ names, code, day }) =>
  day ? `The heist of ${DAY.format(new Date(day))}` : names.join(", ") || code;

/** @param {ListingInfo} game */
function remove(game) {
  const unfinished = game.phase === "playing" || game.phase === "lobby";
  confirmFirst({
    title: "Remove this game?",
    text: `${titleOf(game)}${unfinished ? " (not finished)" : ""} will leave your list and your record. It is deleted for good once everyone who played has removed it.`,
    yes: "Remove",
    async act() {
      await api.removeGame(game.code);
      showGames({ ...shown, games: shown.games.filter(({ code }) => code !== game.code) });
    },
  });
}

/** @param {ListingInfo} game */
function row(game) {
  const { code, phase, names, scores, cards_left: left, rules, updated } = game;
  const details = [
    phase === "playing" && left !== null && `${counted(left, "card")} left`,
    rules && `Rules: ${rules}`,
  ];
  const score = names.map((name, seat) => `${name}\u00a0(${scores[seat]})`).join(" · ");
  const removal = {
    "aria-label": `Remove the game of ${titleOf(game)}`,
    onclick: () => remove(game),
  };
  return h(
    "li",
    {},
    h(
      "a",
      { href: tableLink(code) },
      h("b", {}, titleOf(game)),
      game.your_move ? h("em.chip", {}, "Your move") : h("span", {}, game.result || PHASES[phase]),
      scores.length > 0 && h("span.small", {}, `Scores: ${score}`),
      h("span.small", {}, details.filter(Boolean).join(" · ")),
      updated > 0 && h("span.small", {}, WHEN.format(updated * 1000)),
    ),
    h("button.round", removal, icon("close")),
  );
}

/** @param {GamesReply} reply */
export function showGames({ games, more }) {
  shown = { games, more };
  learnNames(games.flatMap((game) => [...game.names, game.rules ?? ""]));
  keepingFocus($("games"), () => list($("games"), games, row));
  $("more-games").hidden = !more;
  $("your-games").hidden = !games.length && !more;
}

$("more-games").addEventListener("click", async () => {
  const next = await api.games(shown.games.length);
  const firstNew = shown.games.length;
  // A move made meanwhile shifts the order, so a game may come twice.
  const games = new Map([...shown.games, ...next.games].map((game) => [game.code, game]));
  showGames({ games: [...games.values()], more: next.more });
  $("games").querySelectorAll("a")[firstNew]?.focus();
});

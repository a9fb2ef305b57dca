// Your games: those that wait for you, then the rest by their last move.

import { api } from "../common/api.js";
import { $, cross, h, keepingFocus, list } from "../common/dom.js";
import { friendsTables, tableLink } from "../common/host.js";
import { called, learnNames, rulesTitle } from "../common/names.js";
import { confirmFirst } from "../common/overlays.js";
import { counted } from "../common/words.js";

/** @type {Record<string, string>} */
const PHASES = { lobby: "Waiting to start", playing: "In play", damaged: "This game is damaged" };
/** @type {Record<string, string>} */
const MARKS = {
  practice: "Practice",
  "played on": "Played on",
  "from a record": "From a record",
  challenge: "Challenge",
  journey: "Journey",
};
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {GamesReply} */
let shown = { games: [], more: false };

/** @param {ListedGame} game */
const namesIn = ({ names, mine }) =>
  names.map((name, seat) => called(name, mine.length === 1 && mine[0] === seat));

/** @param {ListedGame} game */
function titleOf(game) {
  if (game.elsewhere) return game.elsewhere.title;
  if (game.day) return `The heist of ${DAY.format(new Date(game.day))}`;
  return namesIn(game).join(", ") || game.code;
}

/** @param {ListedGame} game */
function remove(game) {
  const unfinished = game.phase === "playing" || game.phase === "lobby";
  const fate = game.elsewhere
    ? ". To get your seat back, you would need the link and your seat code."
    : " and your record. It is deleted for good, for everyone who plays in it, unless a server keeps it for them.";
  confirmFirst({
    title: "Remove this game?",
    text: `${titleOf(game)}${unfinished ? " (not finished)" : ""} will leave your list${fate}`,
    yes: "Remove",
    async act() {
      if (game.elsewhere) game.elsewhere.forget();
      else await api.removeGame(game.code);
      draw({ ...shown, games: shown.games.filter(({ code }) => code !== game.code) });
    },
  });
}

/** Kept with this step of the history, for Back. */
function notePlace() {
  const place = { count: shown.games.length, page: scrollY, list: $("games").scrollTop };
  history.replaceState({ ...history.state, place }, "");
}

/** @param {ListedGame} game */
function row(game) {
  const { code, phase, scores, cards_left: left, rules, updated } = game;
  const details = [
    phase === "playing" && left !== null && `${counted(left, "card")} left`,
    rules && rulesTitle(rules),
  ];
  const score = namesIn(game)
    .map((name, seat) => `${name}\u00a0(${scores[seat]})`)
    .join(" · ");
  return h(
    "li",
    {},
    h(
      "a",
      {
        href: game.elsewhere?.link ?? tableLink(code) + (phase === "over" ? "#result" : ""),
        onclick: notePlace,
      },
      h("b", {}, titleOf(game), game.mark && [" ", h("span.off-record", {}, MARKS[game.mark])]),
      game.your_move ? h("em.chip", {}, "Your move") : h("span", {}, game.result || PHASES[phase]),
      scores.length > 0 && h("span.small", {}, `Scores: ${score}`),
      h("span.small", {}, details.filter(Boolean).join(" · ")),
      updated > 0 && h("span.small", {}, WHEN.format(updated * 1000)),
    ),
    cross(`Remove the game of ${titleOf(game)}`, () => remove(game)),
  );
}

/** Each friend's table goes before the first game that is older and does not wait. @param {ListedGame[]} own */
function withFriends(own) {
  const all = [...own];
  for (const table of friendsTables()) {
    const at = all.findIndex((game) => !game.your_move && game.updated < table.updated);
    all.splice(at < 0 ? all.length : at, 0, table);
  }
  return all;
}

/** @param {GamesReply} reply */
function draw({ games, more }) {
  shown = { games, more };
  const all = withFriends(games);
  learnNames(all.flatMap((game) => [...game.names, game.rules ?? ""]));
  keepingFocus($("games"), () => list($("games"), all, row));
  $("more-games").hidden = !more;
  $("your-games").hidden = !all.length && !more;
}

/** @param {GamesReply} sofar @returns {Promise<GamesReply>} */
async function withMore(sofar) {
  const next = await api.games(sofar.games.length);
  // A move made meanwhile shifts the order, so a game may come twice.
  const games = new Map([...sofar.games, ...next.games].map((game) => [game.code, game]));
  return { games: [...games.values()], more: next.more };
}

/** As many as were shown before, at the same place. @param {GamesReply} first */
export async function showGames(first) {
  const { place, ...rest } = history.state ?? {};
  let reply = first;
  const pages = (place?.count ?? shown.games.length) / first.games.length;
  for (let page = 1; reply.more && page < pages; page++) reply = await withMore(reply);
  draw(reply);
  if (!place || !reply.games.length) return; // the site's list is empty until its Python runs
  history.replaceState(rest, "");
  $("games").scrollTop = place.list;
  scrollTo(0, place.page);
}

$("more-games").addEventListener("click", async () => {
  const firstNew = shown.games.length;
  draw(await withMore(shown));
  $("games").querySelectorAll("a")[firstNew]?.focus();
});

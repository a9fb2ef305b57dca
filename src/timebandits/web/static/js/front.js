// The front page: start a game, join one, or go back to one of yours.

import { api } from "./common/api.js";
import { loadRules } from "./common/cards.js";
import { $, h, onSubmit, options } from "./common/dom.js";
import { tableLink, visit } from "./common/host.js";
import "./common/overlays.js";
import { prefs, remember } from "./common/prefs.js";
import { showRules } from "./common/rulebook.js";

/** @type {Record<string, string>} */
const PHASES = { lobby: "Waiting to start", playing: "In play", damaged: "This game is damaged" };
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {ListingInfo} game */
function gameLink(game) {
  return h(
    "li",
    {},
    h(
      "a",
      { href: tableLink(game.code) },
      h("b", {}, game.names.join(", ") || game.code),
      game.your_move
        ? h("em.chip", {}, "Your move")
        : h("span", {}, game.result || PHASES[game.phase]),
      h("span.small", {}, WHEN.format(game.updated * 1000)),
    ),
  );
}

/** @param {boolean} enabled */
function enable(enabled) {
  for (const control of $("front").querySelectorAll("button")) control.disabled = !enabled;
}

/** @param {NewTable} wishes */
async function newTable(wishes) {
  remember({ name: $("name").value });
  enable(false);
  try {
    visit((await api.newTable({ name: prefs.name, ...wishes })).code);
  } catch (refusal) {
    enable(true);
    throw refusal;
  }
}

$("name").value = prefs.name;
$("play-now").addEventListener("click", () => {
  remember({ bots: Number($("bot-count").value), level: $("bot-level").value });
  newTable({ bots: Array(prefs.bots).fill(prefs.level), start: true });
});
onSubmit($("host"), () => newTable({}));
onSubmit($("join"), async () => {
  remember({ name: $("name").value });
  visit((await api.table($("code").value)).code);
});

export async function greet() {
  const hello = await api.hello();
  const [usual] = hello.rule_sets;
  /** @type {[number, number][]} */
  const counts = usual.players.map((players) => [players - 1, players - 1]);
  $("bot-count").replaceChildren(...options(counts, prefs.bots));
  $("bot-level").replaceChildren(
    ...options(
      hello.levels.map((level) => [level, level]),
      prefs.level,
    ),
  );
  $("games").replaceChildren(...hello.games.map(gameLink));
  $("your-games").hidden = !hello.games.length;
  $("how").onclick = () => loadRules(usual.key).then(showRules);
  enable(true);
}

greet();
addEventListener("pageshow", (event) => event.persisted && greet());

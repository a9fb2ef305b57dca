// The bots' verdict. They play in a worker of their own, so that typing never waits for them.

import { $, all, button, fill, h, must, options } from "../common/dom.js";
import { closeSheet, openSheet } from "../common/overlays.js";
import { download } from "../site/downloads.js";
import { startWorker } from "../site/workers.js";
import { ARCHIVE, edit, onScreen, screen } from "./editor.js";

const USUAL_PLAYERS = 4;

/** @type {Awaited<ReturnType<typeof startWorker>> | undefined} */
let worker;
let trouble = "";
let chosenPlayers = USUAL_PLAYERS;
/** The latest, which may be about an earlier draft. @type {{of: string, found: Findings} | undefined} */
let latest;
/** While its sheet is open. @type {{place: string, part: string, holder: HTMLElement} | undefined} */
let search;
let working = false;

function players() {
  const possible = must(screen).players;
  return possible.includes(chosenPlayers) ? chosenPlayers : must(possible.at(-1));
}

const wanted = () => (screen ? `${screen.trial.key} ${players()}` : "");

export async function startTester() {
  trouble = "";
  draw();
  try {
    worker = await startWorker("workshop_tester", download, ["thinking.xz", ARCHIVE], {});
  } catch {
    trouble = "The bots could not be loaded.";
  }
  if (!document.getElementById("workshop")) return stopTester();
  draw();
  work();
}

export function stopTester() {
  worker?.stop();
  worker = undefined;
  working = false;
}

/** One step at a time, each for whatever is wanted by then. */
async function work() {
  if (working) return;
  working = true;
  try {
    while (worker && screen && (await step(worker.call, screen.trial))) draw();
  } catch (error) {
    console.error(error);
    stopTester();
    trouble = "The bots have stopped.";
    draw();
  }
  working = false;
}

/** Whether there was anything to do. @param {Call} call @param {Trial} trial */
async function step(call, { key, decks }) {
  if (search?.holder.isConnected && $("sheet").open) {
    const { place, part, holder } = search;
    const found = JSON.parse(await call("tester", "price_step", decks, players(), place, part));
    if (search?.holder !== holder) return true;
    drawPrices(holder, part, found);
    if (found.is_done) search = undefined;
    return true;
  }
  const of = wanted();
  if (latest?.of === of && latest.found.is_done) return false;
  latest = { of, found: JSON.parse(await call("tester", "step", key, decks, players())) };
  return true;
}

/** @param {HTMLElement} bar @param {Judgement} judgement */
function setGauge(bar, { mark, gauge }) {
  bar.dataset.mark = mark;
  for (const [name, share] of Object.entries(gauge))
    bar.style.setProperty(`--${name.replace("_", "-")}`, `${100 * share}%`);
}

/** @param {Findings} found */
function figures({ figures, faults }) {
  const head = ["Now", must(screen).trial.against].map((name) => h("th", { scope: "col" }, name));
  const rows = figures.map(({ label, now, before }) =>
    h("tr", {}, h("th", { scope: "row" }, label), h("td", {}, now), h("td", {}, before)),
  );
  return [
    h("table.figures", {}, h("thead", {}, h("tr", {}, h("td"), head)), h("tbody", {}, rows)),
    faults.map((fault) => h("p.finding", {}, fault)),
  ];
}

/** @param {Findings | undefined} found */
function progress(found) {
  if (trouble) return [trouble, " ", button("Try again", startTester, ".link")];
  if (!found) return worker ? "Bots are playing it…" : "Waking the bots…";
  return `${found.games} games between bots${found.is_done ? "" : " so far…"}`;
}

/** @param {HTMLElement} element @param {string} mark */
function showMark(element, mark) {
  if (element.dataset.mark === mark) return;
  element.dataset.mark = mark;
  element.textContent = mark.charAt(0).toUpperCase() + mark.slice(1);
}

function draw() {
  if (!screen || !document.getElementById("workshop")) return;
  const { form, players: possible } = screen;
  const found = latest?.of === wanted() ? latest.found : undefined;
  const state = [found?.games, found?.is_done, trouble, Boolean(worker)];

  for (const tile of all($("tiles"), "[data-place]"))
    showMark(all(tile, ".word")[0], found?.cards[tile.dataset.place ?? ""]?.mark ?? "");
  const counts = possible.map(
    (count) => /** @type {[number, string]} */ ([count, `${count} players`]),
  );
  fill($("test-players"), counts, options);
  $("test-players").value = String(players());
  fill($("deck-figures"), latest?.found, figures);
  $("deck-figures").classList.toggle("stale", !found);
  fill($("deck-games"), state, () => progress(found));
  if (!form) return;

  const card = found?.cards[form.place];
  const isTested = Boolean(form.face) && !form.unplayed;
  const waiting = isTested ? (trouble ? "not tested" : "testing…") : form.face && "not dealt";
  showMark($("verdict-mark"), card?.mark ?? waiting);
  $("verdict-gauge").hidden = !isTested;
  $("verdict-gauge").classList.toggle("stale", !card);
  if (card) setGauge($("verdict-gauge"), card);
  $("verdict-text").textContent = card?.text ?? form.unplayed;
  fill($("verdict-figures"), !form.face && latest?.found, figures);
  $("verdict-figures").classList.toggle("stale", !found);
  fill($("verdict-games"), !form.unplayed && state, () => progress(found));
  $("find-price").hidden = !form.prices.length;
}

/** The rows stay as the figures sharpen, so that a tap is never lost.
 * @param {HTMLElement} holder @param {string} part @param {PricesTried} found
 */
function drawPrices(holder, part, { text, best, tried, is_done: isDone }) {
  const [words, rows] = all(holder);
  words.textContent = text;
  holder.ariaBusy = String(!isDone);
  /** @param {number} value */
  const row = (value) => {
    const take = () => {
      closeSheet();
      return edit("set", part, JSON.stringify([String(value)]));
    };
    return h("li", {}, button([h("b", {}, value), h("span.gauge"), h("span.word")], take));
  };
  fill(
    rows,
    tried.map(({ value }) => value),
    (values) => values.map(row),
  );
  all(rows).forEach((each, at) => {
    each.classList.toggle("best", tried[at].value === best);
    setGauge(all(each, ".gauge")[0], tried[at]);
    showMark(all(each, ".word")[0], tried[at].mark);
  });
}

function findPrice() {
  const { place, prices } = must(screen?.form);
  const results = h("div");
  /** @param {string} part */
  const begin = (part) => {
    const words = h("p", { role: "status" }, trouble || "Bots are playing each number…");
    const holder = h("div.prices", { "aria-busy": "true" }, words, h("ul"));
    results.replaceChildren(holder);
    search = { place, part, holder };
    work();
  };
  const onchange = (/** @type {Changed} */ { target }) => begin(target.value);
  const numbers = options(prices.map(({ value, label }) => [value, label]));
  const which = h("select", { "aria-label": "The number to vary", onchange }, numbers);
  openSheet("Find a fair price", which, results, h("p.small", {}, "Choose a number to use it."));
  begin(prices[0].value);
}

onScreen(() => {
  draw();
  work();
});
$("find-price").onclick = findPrice;
$("test-players").onchange = () => {
  chosenPlayers = Number($("test-players").value);
  draw();
  work();
};

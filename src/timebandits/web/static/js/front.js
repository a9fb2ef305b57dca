// The front page: start a game, join one, or go back to one of yours.

import { api, causeOf, Refused } from "./common/api.js";
import { loadRules } from "./common/cards.js";
import { onNewDay } from "./common/day.js";
import { $, fill, onSubmit } from "./common/dom.js";
import { hasNetwork, invitedBy, JOIN_BY, tableLink, visit } from "./common/host.js";
import { showJourney } from "./common/journey.js";
import { openSheet } from "./common/overlays.js";
import { handOn, prefs, remember } from "./common/prefs.js";
import { offerToReopen } from "./common/reopening.js";
import { showGallery, showRules } from "./common/rulebook.js";
import { trouble } from "./common/trouble.js";
import { chosenBots, chosenRules, showChoices } from "./front/choices.js";
import { showGames } from "./front/games.js";
import { followLink } from "./front/links.js";
import { showToday } from "./front/record.js";

/** @type {HelloReply | undefined} */
let hello;

/** @param {boolean} enabled */
function enable(enabled) {
  for (const control of $("ways-in").querySelectorAll("button")) control.disabled = !enabled;
}

/** @param {() => Promise<CodeReply>} find */
async function goTo(find) {
  remember({ name: $("name").value });
  enable(false);
  try {
    visit((await find()).code);
  } catch (refusal) {
    enable(true);
    throw refusal;
  }
}

/** A whole link will do, even in the middle of a message. @param {string} typed */
function codeIn(typed) {
  const linked = typed.split(tableLink(""))[1]?.match(/^\w*/)?.[0];
  const code = (linked ?? typed).replace(/[^\p{L}\p{N}]/gu, "");
  if (!code) throw new Refused("Type the table’s code, or paste its link.");
  // A seat's code is a secret, and a proxy would log the address that asked for it.
  if (/\p{N}{10}/u.test(code)) {
    throw new Refused(
      "That is a seat’s code. Join with the table’s six letters, then press “Bring my seat”.",
    );
  }
  return code;
}

/** Whoever has given their name is seated as they arrive. @param {string} code */
function askForSeatAt(code) {
  remember({ name: $("name").value });
  if (prefs.name.trim()) handOn("joining", code);
}

function join() {
  if (followLink($("code").value)) return;
  const invited = invitedBy($("code").value);
  if (!invited) return goTo(findTable);
  askForSeatAt(invited.code);
  location.assign(invited.link);
}

async function findTable() {
  if (JOIN_BY.otherwise) throw new Refused(JOIN_BY.otherwise);
  const found = await api.table(codeIn($("code").value));
  askForSeatAt(found.code);
  return found;
}

/** With a code typed, the name is for joining: its own button goes, and Enter joins. */
function followCode() {
  const joining = Boolean($("code").value.trim());
  $("new-table").hidden = joining;
  $("name").setAttribute("form", joining ? "join" : "host");
}

/** A newcomer is led to the tutorial, which is their one way into the journey. */
function leadNewcomer() {
  $("learn").hidden = prefs.hasPlayed;
  $("journey").hidden = !prefs.hasPlayed;
  for (const style of ["brass", "grand"]) $("play-now").classList.toggle(style, prefs.hasPlayed);
}

/** @param {HelloReply} hello */
function showProgress({ newcomer, chapters, chapters_won: won }) {
  if (!newcomer || won) remember({ hasPlayed: true });
  leadNewcomer();
  const next = won < chapters ? `Chapter ${won + 1} of ${chapters}` : "Evil is beaten";
  if (won) $("journey-state").textContent = next;
}

/** @param {string} [chapter] */
const playChapter = (chapter) => goTo(() => api.chapter({ name: prefs.name, chapter }));

export async function greet() {
  try {
    hello = await api.hello();
    showChoices(hello);
    showToday(hello);
    showProgress(hello);
    offerToReopen(hello.host, hello.host_port);
    await showGames(hello);
    fill($("front-trouble"), null, () => null);
  } catch (error) {
    fill($("front-trouble"), causeOf(error), (cause) => trouble(cause, greet));
  }
  $("against").hidden = !hello;
  followCode();
  enable(true);
}

/** @param {() => void} show */
async function withChosenRules(show) {
  if (!hello) await greet();
  const key = chosenRules();
  if (!key) return;
  await loadRules(key);
  show();
}

/** @param {NewTable} wishes */
const openTable = (wishes) =>
  goTo(() => api.newTable({ name: prefs.name, rules: chosenRules(), ...wishes }));

function unfoldFriends() {
  const unfolding = Boolean($("friends-ways").hidden);
  $("friends-ways").hidden = !unfolding;
  $("with-friends").setAttribute("aria-expanded", String(unfolding));
  $("friends-ways").scrollIntoView({ block: "nearest" });
}

const menu = $("front-menu"); // it leaves the page when another sheet takes its place

leadNewcomer();
$("name").value = prefs.name;
$("join").hidden = !hasNetwork;
$("code").placeholder = JOIN_BY.field;
$("play-now").addEventListener("click", () => openTable({ bots: chosenBots(), start: true }));
$("learn").addEventListener("click", () => playChapter());
$("journey").addEventListener("click", () => showJourney({ play: playChapter, chosen: greet }));
$("with-friends").addEventListener("click", unfoldFriends);
$("open-more").addEventListener("click", () => openSheet("More", menu));
$("daily").addEventListener("click", () => goTo(() => api.daily({ name: prefs.name })));
onSubmit($("host"), () => openTable({}));
onSubmit($("join"), join);
$("code").addEventListener("input", followCode);
$("how").addEventListener("click", () => withChosenRules(showRules));
$("gallery").addEventListener("click", () => withChosenRules(showGallery));

greet().then(() => followLink(location.hash)); // which has given this device its cookie
addEventListener("pageshow", (event) => event.persisted && greet());
onNewDay(() => document.getElementById("front") && greet()); // a table may have taken its place

// The sheet before a game: a chapter's opening or, once, what differs under other rules than Classic.

import { emblem, rules } from "../common/cards.js";
import {
  differenceLines,
  differs,
  novelties,
  showDifferences,
  wayOut,
} from "../common/differences.js";
import { $, button, fill, h } from "../common/dom.js";
import { rulesTitle } from "../common/names.js";
import { openSheet } from "../common/overlays.js";
import { prefs, remember } from "../common/prefs.js";
import { lesson } from "../common/rulebook.js";
import { showMap } from "./going.js";
import { game, mySeats, onChange, onNewTable, screen, state, table } from "./state.js";

const REMEMBERED = 50; // rule sets
const LONGEST_TAG = 10; // characters that fit on the deck
const IN_OWN_TURN = ["travel", "recruit", "discard"];

let isDue = true;

/** @param {ChapterInfo} chapter */
function showOpening({ number, picture, story, twist, tutorial, companions }) {
  const unmet = Object.entries(rules.novelties).filter(([name]) => !companions.includes(name));
  const crews = game().board.players.flatMap((player) => player.crew);
  /** @param {string} title @param {boolean} inACrew */
  function section(title, inACrew) {
    const cards = unmet.filter(([name]) => crews.includes(name) === inACrew);
    return cards.length > 0 && [h("h3", {}, title), novelties(cards)];
  }
  openSheet(
    `${number}. ${rules.name}`,
    h("p.opening", {}, h("span.medallion", {}, emblem(picture)), story),
    h("p.twist", {}, twist),
    tutorial
      ? lesson()
      : [
          section("In the deck", false),
          section("In a rival’s crew", true),
          h(
            "details.small",
            {},
            h("summary", {}, "What else differs from Classic"),
            differenceLines(),
          ),
        ],
    wayOut("Begin", tutorial && button("I know the rules", showMap, ".link")),
  );
}

function brief() {
  const { chapter } = table();
  if (chapter) showOpening(chapter);
  else if (differs() && !prefs.briefed.includes(rules.key)) {
    remember({ briefed: [...prefs.briefed, rules.key].slice(-REMEMBERED) });
    showDifferences();
  }
}

function tag() {
  const { chapter } = table();
  if (chapter) return `Chapter ${chapter.number}`;
  const title = rulesTitle(rules.name);
  return differs() && (title.length > LONGEST_TAG ? "Own rules" : title);
}

const hasHadATurn = () =>
  state.events.some(
    ({ seat, question = "" }) => IN_OWN_TURN.includes(question) && mySeats().includes(seat),
  );

onNewTable(() => {
  isDue = true;
});

onChange(() => {
  if (!state.table) return;
  fill($("rules-name"), tag(), (text) => text);
  if (!isDue || screen() !== "board" || !mySeats().length) return;
  isDue = false;
  if (!hasHadATurn()) queueMicrotask(brief); // once the table has the focus, to go back there
});

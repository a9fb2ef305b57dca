// A finished game's links, and how a challenge came out.

import { say } from "../board/news.js";
import { on } from "../board/socket.js";
import { change, onNewTable, table } from "../board/state.js";
import { api, causeOf } from "../common/api.js";
import { passOn, worksOnlyHere } from "../common/clipboard.js";
import { today } from "../common/day.js";
import { button, h } from "../common/dom.js";
import { frontLink } from "../common/host.js";
import { openSheet } from "../common/overlays.js";
import { trouble } from "../common/trouble.js";
import { addToResult } from "./result.js";

/** At the address by which friends reach this host, if it has one. @param {string} fragment */
export const linkWith = (fragment) =>
  new URL(`${frontLink}#${fragment}`, table().invitation ?? location.href).href;

/** @param {LinkInfo | null} link @param {string} label @param {string} about */
function offer(link, label, about, style = "") {
  if (!link) return null;
  const send = () => passOn({ text: link.text, url: linkWith(link.fragment) });
  return h("div.link-offer", {}, button(label, send, style), h("p.small", {}, about));
}

/** @param {LinksReply} links */
function offers({ challenge, replay, why_not: whyNot }) {
  if (whyNot) return h("p", {}, whyNot);
  return [
    offer(
      challenge,
      "Challenge a friend",
      "The same deal and bots, with your score to beat.",
      ".brass",
    ),
    offer(replay, "Share the replay", "The whole game, with every name and every hand."),
    worksOnlyHere(linkWith("")) &&
      h(
        "p.small",
        {},
        "This address works only on this computer. A friend can paste the link into any other Time Bandits, under “Play with friends”.",
      ),
  ];
}

/** The links come first, since a device opens its share sheet only straight from a tap. */
async function showLinks() {
  const holder = h("div.link-offers", {}, h("p", { role: "status" }, "Making the links…"));
  openSheet("Pass it on", holder);
  const content = await api
    .links(table().code)
    .then(offers, (error) => trouble(causeOf(error), showLinks));
  holder.replaceWith(h("div.link-offers", {}, content));
}

/** @type {ChallengeMessage | null} */
let outcome = null;

onNewTable(() => {
  outcome = null;
});

on("challenge", (message) => {
  if (!outcome)
    say(message.verdict, ...message.scores.map(({ name, score }) => `${name}: ${score}.`));
  outcome = message;
  change();
});

/** @param {ChallengeMessage} told */
const bothScores = ({ verdict, scores, replay }) =>
  h(
    "div.both-scores",
    {},
    h("h2", {}, verdict),
    h(
      "div.row",
      {},
      scores.map(({ name, score, place }, at) =>
        h(
          "p",
          {},
          h("span", {}, name),
          h("b", {}, score),
          h(
            "span.small",
            {},
            place,
            at > 0 && [" · ", h("a", { href: `${frontLink}#${replay}` }, "Watch")],
          ),
        ),
      ),
    ),
  );

addToResult("lead", () => outcome, bothScores);
addToResult(
  "row",
  () => table().day !== today(), // which has its own line to share, and no links yet
  () => button("Share", showLinks),
);

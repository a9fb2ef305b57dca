// What just happened: on the table for the eye, and announced for the ear.

import { $, h, list } from "../common/dom.js";

const LINES = 3;
const KEPT_ANNOUNCEMENTS = 20;

/** @param {EventInfo[]} events */
export function drawNews(events) {
  const latest = events.filter((event) => event.text).slice(-LINES);
  list(
    $("news"),
    latest.map(({ n, text }) => ({ n, text })),
    ({ text }) => h("p", {}, text),
  );
}

/** @param {(string | Nothing)[]} sentences */
export function say(...sentences) {
  const words = sentences.filter(Boolean).join(" ");
  if (words) $("announcer").append(h("p", {}, words));
  if ($("announcer").children.length > KEPT_ANNOUNCEMENTS) $("announcer").firstChild?.remove();
}

// What a player is told of their stored games: that they may not last, or that one went two ways.

import { setCalls } from "../common/calls.js";
import { $, button, h } from "../common/dom.js";
import { prefs, remember } from "../common/prefs.js";
import { visit } from "./navigation.js";
import { isRunning, listeners } from "./python.js";
import { storageWillLast } from "./saving.js";

function warning() {
  const isWebKit = navigator.vendor.startsWith("Apple"); // nothing else tells of its seven days
  const isFramed = window.top !== window;
  const risk = isWebKit
    ? "This browser deletes your games after seven days of browsing without a visit here."
    : `This browser may delete your games${isFramed ? "" : " when its disk runs low"}.`;
  if (isFramed)
    return `${risk} While this page is inside another site, export them to keep a copy.`;
  return isWebKit
    ? `${risk} To keep them, export them, add this site to your Home Screen, and open the file there.`
    : `${risk} Export them to keep a copy, or install this site from the browser’s menu.`;
}

/**
 * A <storage-note> stands where a player has something to lose: in Your games, and at a result.
 * @param {() => unknown} exportGames
 */
export function warnOnce(exportGames) {
  const seen = new IntersectionObserver(
    (notes) => notes.some((note) => note.isIntersecting) && remember({ warnedOfStorage: true }),
    { threshold: 0.5 },
  );
  const shown = new ResizeObserver(async (notes) => {
    for (const { target: note, contentRect } of notes) {
      // A guest runs no Python, and stores nothing.
      if (!contentRect.width || !isRunning() || (await storageWillLast())) continue;
      if (prefs.warnedOfStorage || note.firstChild || !$("unsaved").hidden) continue;
      shown.unobserve(note); // its own growing would be reported as a loop
      note.append(h("p", { role: "status" }, warning()), button("Export them", exportGames));
      seen.observe(note);
    }
  });
  customElements.define(
    "storage-note",
    class extends HTMLElement {
      connectedCallback() {
        shown.observe(this);
      }
    },
  );
}

/** @param {string} code */
listeners.showParting = (code) =>
  setCalls("parting", [
    {
      text: "A game went two ways in two tabs while it could not be saved. Both ways are kept.",
      answers: [
        [
          "Open the other way",
          () => {
            setCalls("parting", []);
            visit(code);
          },
        ],
      ],
    },
  ]);

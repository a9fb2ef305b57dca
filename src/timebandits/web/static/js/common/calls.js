// Questions that come unasked. They wait at the top of the screen, and the game goes on under them.

import { button, cross, fill, h } from "./dom.js";

/** @typedef {{text: string, answers: [string, () => unknown][], dismiss?: () => unknown}} Call */

const holder = h("div.call", { role: "alert", hidden: true });
document.body.append(holder);

/** @type {Map<string, Call[]>} */
const bySource = new Map();
/** @type {Set<string>} */
const dismissed = new Set();

/** @param {Call} call */
function content({ text, answers, dismiss }) {
  const putAway = () => {
    dismissed.add(text);
    draw();
    return dismiss?.();
  };
  return [
    h("p", {}, text),
    cross("Not now", putAway),
    answers.length > 0 &&
      h(
        "div.row",
        {},
        answers.map(([label, act], place) => button(label, act, place ? "" : ".brass")),
      ),
  ];
}

/** One at a time. One that was put away comes back only if it is asked anew. */
function draw() {
  const calls = [...bySource.values()].flat();
  for (const text of dismissed)
    if (!calls.some((call) => call.text === text)) dismissed.delete(text);
  const first = calls.find((call) => !dismissed.has(call.text));
  holder.hidden = !first;
  fill(holder, first, content);
}

/** @param {string} source @param {(Call | Nothing)[]} calls all that it has to ask now */
export function setCalls(source, calls) {
  bySource.set(
    source,
    calls.filter((call) => !!call),
  );
  draw();
}

// Loaded into every page under test, before its own scripts.

window.sent = [];
window.sockets = [];
window.buzzes = 0;
window.losing = null; // the next message of this type does not arrive
window.lagging = false; // while true, nothing that the page sends arrives

navigator.vibrate = () => ++window.buzzes;

window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    window.sockets.push(this);
    this.latest = {}; // the last message of each type
    this.addEventListener("message", ({ data }) => {
      const message = JSON.parse(data);
      this.latest[message.type] = message;
    });
  }

  send(text) {
    window.sent.push(JSON.parse(text));
    if (window.losing === JSON.parse(text).type) window.losing = null;
    else if (!(window.lagging && this === window.sockets[0])) super.send(text);
  }
};

/** As if the server had sent it. */
window.receive = (message) =>
  window.sockets
    .at(-1)
    .dispatchEvent(new MessageEvent("message", { data: JSON.stringify(message) }));

// Painting is much of a test's cost, and moves nothing.
window.unpainted = new CSSStyleSheet();
window.unpainted.replaceSync("html { opacity: 0 }");
document.adoptedStyleSheets = [window.unpainted];

const later = window.setTimeout;
window.setTimeout = (run, ms, ...given) =>
  later(run, window.hurried && ms < 500 ? 0 : ms, ...given);

/** Whether all of an element is on the screen, with nothing over its middle. */
window.inSight = (element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const front = document
    .elementsFromPoint((left + right) / 2, (top + bottom) / 2)
    .find((each) => !each.matches(".shield"));
  const inside = left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
  return inside && bottom > top && (element.closest(".seat") ?? element).contains(front);
};

/** Waits for the question, its buttons or the screen to change, or else for a second. */
const nextChange = () =>
  new Promise((resolve) => {
    const done = () => resolve(watch.disconnect());
    const watch = new MutationObserver(done);
    const anything = { attributes: true, childList: true, subtree: true };
    for (const id of ["ask", "look", "result"])
      watch.observe(document.getElementById(id), anything);
    later(done, 1000);
  });

/** Takes the first move in sight until the game ends, checking what must always hold. */
window.tapToTheEnd = async () => {
  const taps = [];
  let lastTap = Date.now();
  window.unpainted.insertRule(".face svg { display: none }"); // a card is the same size without
  while (!document.querySelector("[data-winner]")) {
    const moves = [...document.querySelectorAll("[data-move]")].filter((move) => move.offsetWidth);
    const prompt = document.getElementById("prompt").textContent;
    if (document.title.startsWith("Your move") !== moves.some(inSight))
      throw new Error(`No move in sight: ${prompt}`);
    if (!moves.every(inSight)) throw new Error(`A move is covered: ${prompt}`);
    if (prompt.startsWith("Pass the device") && document.querySelector("[data-hand]"))
      throw new Error("A hand shows");
    if (Date.now() - lastTap > 120000) throw new Error(`Stuck at: ${prompt}`);
    const move = moves.find((each) => !each.disabled && inSight(each));
    if (move) {
      taps.push(move.textContent);
      lastTap = Date.now();
      move.click();
    }
    await nextChange();
  }
  window.unpainted.deleteRule(0);
  return taps;
};

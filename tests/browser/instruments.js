// Loaded into every page under test. It looks and taps, and leaves the page's workings alone.

window.buzzes = 0;
navigator.vibrate = () => ++window.buzzes; // a desktop has nothing to buzz

// Nobody listens, and mixing silence is a twentieth of a page's work.
AudioContext.prototype.resume = AudioContext.prototype.suspend;

/** The words in an element that someone with eyes can read, if need be by scrolling. */
window.shownText = (root) => {
  const hides = (element) => {
    const { display, opacity, clipPath } = getComputedStyle(element);
    if (display !== "contents" && !element.checkVisibility()) return true;
    return opacity === "0" || clipPath === "inset(50%)"; // the second is for screen readers
  };
  const words = (element) => {
    if (hides(element)) return "";
    const { display, visibility } = getComputedStyle(element);
    const own = (text) => (visibility === "visible" ? text : "");
    if (element.matches("select")) return ` ${own(element.selectedOptions[0]?.label ?? "")} `;
    if (element.matches("input:not([type]), textarea")) return ` ${own(element.value)} `;
    const isClosed = element.matches("details:not([open])");
    const inside = [
      ...(isClosed ? element.querySelectorAll(":scope > summary") : element.childNodes),
    ]
      .map((node) =>
        node instanceof Element ? words(node) : node instanceof Text ? own(node.data) : "",
      )
      .join("");
    return display === "inline" && !element.matches("br") ? inside : ` ${inside} `;
  };
  for (let above = root; above; above = above.parentElement) if (hides(above)) return "";
  return words(root).replaceAll("\u00ad", "").replace(/\s+/g, " ").trim();
};

/** Whether all of an element is on the screen, with nothing over its middle. */
window.inSight = (element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const front = document
    .elementsFromPoint((left + right) / 2, (top + bottom) / 2)
    .find((each) => !each.matches(".shield"));
  const inside = left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
  return inside && bottom > top && (element.closest(".seat") ?? element).contains(front);
};

/** Styling and painting the cards' faces is much of a page's work. They keep their size without. */
window.showFaces = (shown) => {
  const faceless = new CSSStyleSheet();
  faceless.replaceSync(".face svg { display: none }");
  document.adoptedStyleSheets = shown ? [] : [faceless];
};

/** For a long game that is played past the buttons: a page that is not shown is not laid out. */
window.showPage = (shown) => {
  document.documentElement.style.display = shown ? "" : "none";
};

/** Waits for the question, its buttons or the screen to change, or else for a second. */
const nextChange = () =>
  new Promise((resolve) => {
    const done = () => resolve(watch.disconnect());
    const watch = new MutationObserver(done);
    const anything = { attributes: true, childList: true, subtree: true };
    for (const id of ["ask", "look", "result"])
      watch.observe(document.getElementById(id), anything);
    setTimeout(done, 1000);
  });

/** Takes the first move in sight until the game ends, checking what must always hold. */
window.tapToTheEnd = async () => {
  const taps = [];
  let lastTap = Date.now();
  showFaces(false);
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
    const changing = nextChange();
    if (moves.length && !move) await window.skipPause?.(); // if the visitor has a clock
    await changing;
  }
  showFaces(true);
  return taps;
};

// Finds what is covered or cut. It knows where things are drawn, and nothing of how.

{
  const SLACK = 1; // pixels lost to rounding
  const SMALLEST_TYPE = 11;
  const NARROWEST_TARGET = 24;
  const FINGER = 44; // for the tools that are pressed in a hurry
  const BLOCKS = `button:not(.held), a, input, select, td, th, .stack, .place, .pile, .qr,
    .showcase, #danger .face, #note, #heist, #prompt, #hand, #close-up .face`;
  const FANNED = ":is(.showcase, .loot, .cards) .face"; // these overlap on purpose

  const name = (element) =>
    `<${element.id || element.className || element.localName}> ${element.textContent.slice(0, 30)}`;
  const box = (element) => element.getBoundingClientRect();
  const shows = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !clippedAway(element);
  const clippedAway = (element) =>
    element &&
    (getComputedStyle(element).clipPath === "inset(50%)" || clippedAway(element.parentElement));

  const within = (inner, outer) =>
    inner.left >= outer.left - SLACK &&
    inner.right <= outer.right + SLACK &&
    inner.top >= outer.top - SLACK &&
    inner.bottom <= outer.bottom + SLACK;
  const meet = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > SLACK;

  /** Each line of text, without the blank that a font keeps above and below its letters. */
  function lines(root) {
    const found = [];
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const element = texts.currentNode.parentElement;
      if (!texts.currentNode.data.trim() || element.closest(".face, select") || !shows(element))
        continue;
      const range = new Range();
      range.selectNode(texts.currentNode);
      for (const { x, y, width, height } of range.getClientRects()) {
        const rect = new DOMRect(x, y + height * 0.2, width, height * 0.6);
        found.push({ element, rect, isText: true });
      }
    }
    return found;
  }

  /** A long name may have to break, but a short word that does is no longer a word. */
  function* broken(texts) {
    for (const element of new Set(texts.map((text) => text.element))) {
      for (const node of [...element.childNodes].filter((child) => child instanceof Text)) {
        for (const { 0: word, index } of node.data.matchAll(/\b[A-Za-z]{2,6}\b/g)) {
          const range = new Range();
          range.setStart(node, index);
          range.setEnd(node, index + word.length);
          const parts = [...range.getClientRects()].filter(({ width }) => width > SLACK);
          if (parts.at(-1)?.top > parts[0]?.top + SLACK) yield `"${word}" is broken`;
        }
      }
    }
  }

  const fiddly = (tools) =>
    tools
      .filter(({ rect }) => Math.min(rect.width, rect.height) < FINGER)
      .map(({ element }) => `too small to press: ${name(element)}`);

  /** What frames an element: whatever clips it, and the control or note that it is written on. */
  function* frames(element) {
    for (let each = element; each !== document.body; each = each.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(each);
      if (overflowX !== "visible" || overflowY !== "visible" || each.matches(FRAMES)) yield each;
    }
  }
  const FRAMES = "button:not(.stack), .button, td, th, .panel, #note, #close-up";

  /** A list on a page that scrolls may scroll too. */
  function extent(frame) {
    const { x, y, width } = box(frame);
    return new DOMRect(x, y, width, frame.scrollHeight);
  }

  function* cut({ element, rect, isText }, screen, scrolls) {
    if (!within(rect, screen)) yield `off the screen: ${name(element)}`;
    for (const frame of frames(element)) {
      const isList = scrolls && getComputedStyle(frame).overflowY === "auto";
      if (!within(rect, isList ? extent(frame) : box(frame)))
        yield `cut by ${name(frame)}: ${name(element)}`;
      if (isList) break;
    }
    if (isText && Number.parseFloat(getComputedStyle(element).fontSize) < SMALLEST_TYPE)
      yield `too small to read: ${name(element)}`;
  }

  function* overlaps(things) {
    for (const [index, one] of things.entries()) {
      for (const other of things.slice(0, index)) {
        const nested = one.element.contains(other.element) || other.element.contains(one.element);
        if (!nested && meet(one.rect, other.rect))
          yield `${name(one.element)} overlaps ${name(other.element)}`;
      }
    }
  }

  /** A card in hand is overlapped on purpose, but must leave a finger something to press. */
  function* unreachable(root) {
    for (const card of root.querySelectorAll("[data-hand]")) {
      const hand = card.parentElement;
      hand.scrollLeft += box(card).left - box(hand).left - hand.clientWidth / 2;
      const { left, top, width, bottom } = box(card);
      const height = Math.min(bottom, innerHeight) - top;
      const front = document.elementFromPoint(left + width / 2, top + height / 2);
      if (Math.min(width, height) < NARROWEST_TARGET - SLACK || !front?.closest("[data-hand]"))
        yield `too little shows of ${card.dataset.hand}`;
      hand.scrollLeft = 0;
    }
  }

  /** `scrolls` if the screen is a page to scroll down, rather than one to see at a glance. */
  window.layoutFaults = async (selector, scrolls) => {
    await document.fonts.ready;
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    const root = document.querySelector(selector);
    const page = document.documentElement;
    const screen = scrolls
      ? new DOMRect(0, -scrollY, page.clientWidth, page.scrollHeight)
      : new DOMRect(0, 0, innerWidth, innerHeight);
    const boxes = (kinds) =>
      [...root.querySelectorAll(kinds)]
        .filter(shows)
        .map((element) => ({ element, rect: box(element) }));
    const things = [...boxes(BLOCKS), ...lines(root)];
    if (!things.length) return [`nothing shows in ${selector}`];
    const faults = [...things, ...boxes(FANNED)].flatMap((thing) => [
      ...cut(thing, screen, scrolls),
    ]);
    faults.push(...broken(things.filter((thing) => thing.isText)), ...fiddly(boxes("#ask .round")));
    return [...new Set([...faults, ...overlaps(things), ...unreachable(root)])];
  };
}

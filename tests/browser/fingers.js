// What a test of double taps needs to know of the page.

{
  /** How many requests are under way. What a tap opens may wait for one. */
  window.awaited = 0;
  for (const [owner, name] of [
    [window, "fetch"],
    [Response.prototype, "json"],
  ]) {
    const begin = owner[name];
    owner[name] = function (...given) {
      window.awaited++;
      return begin.apply(this, given).finally(() => window.awaited--);
    };
  }

  /** Each control that a finger has come down on. */
  window.pressed = [];
  const press = ({ target }) => {
    const control = target.closest("a, button, input, select, label, summary, #close-up");
    const backdrop = target.matches("dialog") && target;
    if (control || backdrop) window.pressed.push((control || backdrop).outerHTML.slice(0, 90));
  };
  addEventListener("pointerdown", press, { capture: true });
}

// Lets a second tap come 150 ms after the first, however slow the machine: until `thaw`, the
// page's timers of more than that, and under half a second, do not run. It outlasts a page load.

{
  const later = window.setTimeout;
  window.freeze = () => sessionStorage.setItem("frozen", "yes");
  window.thaw = () => sessionStorage.removeItem("frozen");
  window.setTimeout = (run, ms, ...given) => {
    if (ms <= 150 || ms >= 500) return later(run, ms, ...given);
    const waiting = setInterval(() => {
      if (sessionStorage.getItem("frozen")) return;
      clearInterval(waiting);
      run(...given);
    }, 5);
    return waiting;
  };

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

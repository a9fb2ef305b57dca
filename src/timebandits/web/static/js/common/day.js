// The player's own date, which decides whose heist is today's.

const CHECK_MS = 5000; // a timer set for midnight would miss a sleep, or a change of time zone

/** As in 2027-01-31. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

/** @param {() => unknown} catchUp */
export function onNewDay(catchUp) {
  let known = today();
  const check = () => {
    if (known === today()) return;
    known = today();
    catchUp();
  };
  setInterval(check, CHECK_MS);
  document.addEventListener("visibilitychange", check);
}

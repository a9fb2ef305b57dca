// What this browser remembers between games.

const DEFAULTS = { name: "", sound: true, tips: null, bots: 3, level: "normal" };
const KEY = "timebandits";

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null; // a browser may forbid storage
  }
}

export const prefs = { ...DEFAULTS, ...stored() };

export function remember(changes) {
  Object.assign(prefs, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(prefs));
  } catch {
    // then it lasts as long as the page
  }
}

// What this browser remembers between games.

const DEFAULTS = { name: "", sound: true, tips: null, bots: 3, level: "normal" };
const KEY = "timebandits";

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return null; // a browser may forbid storage
  }
}

/** @type {{name: string, sound: boolean, tips: boolean | null, bots: number, level: string}} */
export const prefs = { ...DEFAULTS, ...stored() };

/** @param {Partial<typeof prefs>} changes */
export function remember(changes) {
  Object.assign(prefs, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(prefs));
  } catch {
    // then it lasts as long as the page
  }
}

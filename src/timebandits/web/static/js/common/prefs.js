// What this browser remembers. It may forbid storage, and then that lasts as long as the page.

const DEFAULTS = {
  name: "",
  sound: true,
  reactions: true,
  tips: /** @type {boolean | null} */ (null), // until chosen, a newcomer has them
  bots: 3,
  level: "normal",
  warnedOfStorage: false,
  hasPlayed: false, // which the site knows from this long before its Python can say so
  /** The name last chosen at Play now, by the name of the host's usual rules. */
  rules: /** @type {Record<string, string>} */ ({}),
  /** The keys of the rules whose differences have been shown. */
  briefed: /** @type {string[]} */ ([]),
};
const KEY = "timebandits";

/** @param {"localStorage" | "sessionStorage"} storage @param {string} key */
export function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} storage @param {string} key @param {unknown} value */
export function write(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false; // forbidden, or full
  }
}

/** @type {typeof DEFAULTS} */
export const prefs = { ...DEFAULTS, ...read("localStorage", KEY) };

/** Another tab may have changed them, even while this page was put away. */
const catchUp = () => Object.assign(prefs, read("localStorage", KEY));

addEventListener("storage", catchUp);
addEventListener("pageshow", catchUp);

/** @param {Partial<typeof prefs>} changes */
export function remember(changes) {
  write("localStorage", KEY, Object.assign(catchUp(), changes));
}

/** Leaves something for the next page in this tab. @param {string} key @param {unknown} value */
export const handOn = (key, value) => write("sessionStorage", `${KEY} ${key}`, value);

/** It is given once. @param {string} key */
export function handedOn(key) {
  const value = read("sessionStorage", `${KEY} ${key}`);
  handOn(key, null);
  return value;
}

/** `random` is for measuring other bots, and no fun to play. @param {readonly string[]} levels */
export const levelsOffered = (levels) => levels.filter((level) => level !== "random");

/**
 * The level last chosen, unless it is no longer on offer.
 * @param {readonly string[]} levels
 */
export const levelAmong = (levels) =>
  levelsOffered(levels).includes(prefs.level) ? prefs.level : DEFAULTS.level;

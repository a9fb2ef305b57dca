// Numbers and lists, as they stand in a sentence.

const LIST = new Intl.ListFormat("en-GB");

/** @param {string[]} names */
export const listed = (names) => LIST.format(names);

/** With a real minus sign. @param {number} number */
export const figure = (number) => String(number).replace("-", "−");

/** @param {number} number @param {string} noun */
export const counted = (number, noun) =>
  `${figure(number)} ${noun}${Math.abs(number) === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

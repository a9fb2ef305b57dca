// What stands in for something that could not be had: the cause, and a way to try again.

import { $, button, h } from "./dom.js";

/** @param {string} cause @param {() => unknown} retry */
export const trouble = (cause, retry) =>
  h("div.trouble", {}, h("p", { role: "alert" }, cause), button("Try again", retry, ".brass"));

$("stalled").remove(); // the scripts have come

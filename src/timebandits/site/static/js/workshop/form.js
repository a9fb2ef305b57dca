// The form of a card, or of the rules. It knows the sorts of control, and nothing of the game.

import { $, all, button, cross, h, list, options } from "../common/dom.js";
import { closeSheet, openSheet } from "../common/overlays.js";
import { edit, onScreen, setTyped, type } from "./editor.js";
import { showFace } from "./faces.js";
import { pictureField } from "./pictures.js";

const face = $("bench-face");

/** A field without its values, which can change while its controls stay.
 * @typedef {Omit<Field, "values"> & {count: number, place: string}} Shape
 */

/** @param {HTMLElement} field */
const controlsOf = (field) => /** @type {HTMLInputElement[]} */ (all(field, "input, select"));

/** @param {Choice[]} choices @param {Attributes} attributes */
const select = (choices, attributes) =>
  h("select", attributes, options(choices.map(({ value, label }) => [value, label])));

/** @param {HTMLSelectElement} number @param {string} label */
function stepper(number, label) {
  /** @param {string} sign @param {string} word @param {number} by */
  const step = (sign, word, by) => {
    const onclick = () => {
      if (!number.options[number.selectedIndex + by]) return;
      number.selectedIndex += by;
      number.dispatchEvent(new Event("input", { bubbles: true }));
    };
    // The keyboard has the arrow keys for this.
    const marks = { type: "button", tabindex: -1, "data-repeats": true, onclick };
    return h("button", { ...marks, "aria-label": `${word}: ${label}` }, sign);
  };
  return h("span.stepper", {}, step("−", "Less", -1), number, step("+", "More", 1));
}

/** @param {Shape} shape @param {string} id */
function controls({ control, label, choices, longest, hint, count }, id) {
  if (control === "text") {
    const typing = { dir: "auto", autocomplete: "off", enterkeyhint: "done" };
    return h("input", { id, placeholder: hint, "data-longest": longest, ...typing });
  }
  if (control === "choice") return select(choices, { id });
  if (control === "number") return stepper(select(choices, { id }), label);
  const each = Array.from({ length: count }, (_, at) =>
    select(choices, { id: at ? `${id} ${at}` : id, "aria-label": `${label}: ${at + 1}` }),
  );
  return h("span.several", {}, each);
}

/** @param {Shape} shape @param {string} id @param {(values: string[]) => unknown} set */
function menu({ label, choices }, id, set) {
  /** @param {Choice} choice */
  const row = ({ value, label }) => {
    const choose = () => {
      closeSheet();
      return set([value]);
    };
    return h("li", {}, button(label, choose));
  };
  const onclick = () => openSheet(label, h("ul.listing", {}, choices.map(row)));
  return h("div.field", {}, h("button.adding", { id, type: "button", onclick }, `+ ${label}`));
}

/** @param {Shape} shape */
function built(shape) {
  const { key, label, control, note, removable } = shape;
  if (control === "heading") return h("h2", {}, label);
  if (control === "picture" || control === "photograph")
    return pictureField(label, removable, control === "photograph");
  const id = `field-${key}`;
  /** @param {string[]} values */
  const set = (values) => edit("set", key, JSON.stringify(values));
  if (control === "menu") return menu(shape, id, set);
  const choose = () => set(controlsOf(field).map(({ value }) => value));
  const sketch = async (/** @type {Changed} */ { target }) =>
    showFace(face, await type(key, target.value));
  /** @type {HTMLElement} */
  const field = h(
    `div.field.${control}`,
    control === "text" ? { oninput: sketch, onchange: setTyped } : { oninput: choose },
    h("label", { for: id }, label),
    controls(shape, id),
    removable && cross(`Remove: ${label}`, () => set([])),
    note && h("p.small", {}, note),
  );
  return field;
}

/** @param {Form} form */
function drawFields({ fields, place, focus }) {
  const holder = $("fields");
  const before = document.activeElement;
  const at = all(holder).findIndex((field) => field.contains(before));
  const shapes = fields.map(({ values, ...rest }) => ({ ...rest, count: values.length, place }));
  list(holder, shapes, built);
  all(holder).forEach((field, row) => {
    controlsOf(field).forEach((control, column) => {
      const value = fields[row].values[column];
      if (control.value !== value) control.value = value;
    });
  });
  const wanted = /** @type {HTMLInputElement | null} */ (document.getElementById(`field-${focus}`));
  if (wanted?.matches("input")) {
    wanted.focus();
    wanted.select();
  } else if (before && at >= 0 && !before.isConnected) {
    const near = all(holder).slice(Math.min(at, fields.length - 1));
    const next = near.flatMap((field) => all(field, "input, select, button:not([tabindex])"));
    (document.getElementById(before.id) ?? next[0] ?? $("form-done")).focus();
  }
}

onScreen(({ form }, isLatest) => {
  if (!form || !isLatest) return;
  face.hidden = $("remove-card").hidden = !form.face;
  face.ariaLabel = `Enlarge. ${form.words}`;
  showFace(face, form.face);
  if ($("form-fault").textContent !== form.fault) $("form-fault").textContent = form.fault;
  queueMicrotask(() => drawFields(form)); // once the form is on show
});

$("fields").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  if (matchMedia("(pointer: coarse)").matches) event.target.blur(); // which puts the keys away
});
$("remove-card").onclick = () => edit("remove_card");

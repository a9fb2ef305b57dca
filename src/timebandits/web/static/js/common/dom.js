// Building elements. Strings only ever become text nodes, so a name can never be markup.

import { isolated } from "./names.js";

/** For what cannot be missing by now. @template T @param {T | null | undefined} value */
export function must(value) {
  if (value == null) throw new TypeError("A value is missing.");
  return value;
}

/** @template {keyof ElementsById} Id @param {Id} id */
export const $ = (id) => /** @type {ElementsById[Id]} */ (must(document.getElementById(id)));

/** @param {ParentNode} parent @param {string} [selector] its children, unless given */
export const all = (parent, selector = ":scope > *") =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Attributes} attributes
 * @param {Child} children
 */
function made(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on"))
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (typeof child === "number") return [String(child)];
  if (!child) return [];
  return [typeof child === "string" ? isolated(child) : child];
}

/**
 * `h("p.small", {title: "Hello"}, "text")`
 * @template {string} Selector
 * @param {Selector} selector
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  return /** @type {ElementFor<Selector>} */ (made(element, attributes, children));
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return made(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", "aria-hidden": "true" },
    svg("use", { href: `#icon-${name}` }),
  );
}

/**
 * Words for a screen reader alone.
 * @param {string} text
 */
export const unseen = (text) => h("span.unseen", {}, text);

/** @param {Child} label @param {() => unknown} onclick */
export function button(label, onclick, style = "") {
  return h(`button${style}`, { type: "button", onclick }, label);
}

/** A round button that closes or removes something. @param {string} label @param {() => unknown} [onclick] */
export const cross = (label, onclick) =>
  h("button.round", { type: "button", "aria-label": label, onclick }, icon("close"));

/** A choice that is its own label. @type {<T>(value: T) => [T, T]} */
export const plain = (value) => [value, value];

/**
 * `choices` are pairs of a value and its label.
 * @param {[string | number, string | number][]} choices
 * @param {string | number} [chosen]
 */
export function options(choices, chosen) {
  return choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
}

let builtFrom = new WeakMap();

/** For when the same facts no longer mean the same thing, as at another table. */
export function forgetAllBuilt() {
  builtFrom = new WeakMap();
}

/**
 * One child for each item. A child whose item has not changed stays, and so keeps the focus.
 * @template T
 * @param {Element} parent
 * @param {T[]} items
 * @param {(item: T) => Element} build
 */
export function list(parent, items, build) {
  const old = [...parent.children]; // each serves once, since a hand can hold two of a card
  const wanted = items.map((item) => {
    const key = JSON.stringify(item);
    const at = old.findIndex((child) => builtFrom.get(child) === key);
    const child = at < 0 ? build(item) : old.splice(at, 1)[0];
    builtFrom.set(child, key);
    return child;
  });
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index]);
  });
}

/**
 * Builds a parent's children anew, but only if the facts that they show have changed.
 * @template T
 * @param {Element} parent
 * @param {T | Nothing} facts
 * @param {(facts: T) => Child} build
 */
export function fill(parent, facts, build) {
  const key = JSON.stringify(facts ?? null);
  if (builtFrom.get(parent) === key) return;
  builtFrom.set(parent, key);
  parent.replaceChildren(...nodes(facts ? build(facts) : []));
}

/** @param {HTMLFormElement} form @param {() => unknown} handle */
export function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
  return form;
}

/** The same file can be chosen again. @param {HTMLInputElement} input @param {(file: File) => unknown} take */
export function onFile(input, take) {
  input.addEventListener("change", () => {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) take(file);
  });
}

/** @param {string} name @param {Blob} file */
export function saveAs(name, file) {
  h("a", { href: URL.createObjectURL(file), download: name }).click();
}

/**
 * Controls are often built anew under the very one that changed them.
 * @param {Element} parent
 * @param {() => void} redraw
 */
export function keepingFocus(parent, redraw) {
  const controls = () => all(parent, "a, button, input, select");
  const focused = controls().findIndex((control) => control.matches(":focus"));
  redraw();
  if (!parent.contains(document.activeElement)) controls()[focused]?.focus();
}

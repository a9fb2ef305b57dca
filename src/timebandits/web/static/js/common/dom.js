// Building elements. Strings only ever become text nodes, so a name can never be markup.

export const $ = (id) => document.getElementById(id);

/** A child may be a list, or false or null for nothing. */
function made(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

const nodes = (children) => [children].flat(Infinity).filter((child) => child || child === 0);

/** `h("p.small", {title: "Hello"}, "text")` */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  return made(element, attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return made(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function icon(name) {
  return svg(
    "svg",
    { class: "icon", "aria-hidden": "true" },
    svg("use", { href: `#icon-${name}` }),
  );
}

/** Words for a screen reader alone. */
export const unseen = (text) => h("span.unseen", {}, text);

export function button(label, onclick, style = "") {
  return h(`button${style}`, { type: "button", onclick }, label);
}

/** `choices` are pairs of a value and its label. */
export function options(choices, chosen) {
  return choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
}

const builtFrom = new WeakMap();

/** One child for each item. A child whose item has not changed stays, and so keeps the focus. */
export function list(parent, items, build) {
  const old = new Map([...parent.children].map((child) => [builtFrom.get(child), child]));
  const wanted = items.map((item) => {
    const key = JSON.stringify(item);
    const child = old.get(key) ?? build(item);
    builtFrom.set(child, key);
    return child;
  });
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index]);
  });
}

/** Builds a parent's children anew, but only if the facts that they show have changed. */
export function fill(parent, facts, build) {
  const key = JSON.stringify(facts ?? null);
  if (builtFrom.get(parent) === key) return;
  builtFrom.set(parent, key);
  parent.replaceChildren(...nodes(facts ? build(facts) : []));
}

export function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
  return form;
}

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

// Builds elements. A string is always text, never markup, so no name can inject anything.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: never) => unknown)>} Attributes */

/**
 * An element. `onclick` and its like are listeners, and `--name` is a CSS variable.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return dressed(document.createElement(tag), attributes, children);
}

/**
 * The same for an element of a drawing.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dressed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function dressed(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    if (typeof value === "function")
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children, leaving out those that are `false` or missing.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const present = children
    .flat(2)
    .filter((child) => child !== false && child !== null && child !== undefined);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * Fills an element anew, and keeps the keyboard's focus on the control with the same `data-key`. If that is gone,
 * the focus goes to the key that it named as its `data-heir`, and never to a neighbour that may remove something.
 * @param {HTMLElement} element
 * @param {() => Child | Child[]} children Called after the focus is noted, since it may move the focused element.
 */
export function refill(element, children) {
  const active = document.activeElement;
  const hadFocus = active instanceof HTMLElement && element.contains(active);
  fill(element, ...[children()].flat());
  if (!hadFocus) return;
  if (element.contains(active)) active.focus({ preventScroll: true });
  else focusOn(element, active.dataset.key, active.dataset.heir);
}

/**
 * Moves the focus to the first of these keys that is within `element`, or else to the view as a whole.
 * @param {HTMLElement} element
 * @param {(string | undefined)[]} keys
 */
export function focusOn(element, ...keys) {
  const controls = keys.map((key) => key && element.querySelector(`[data-key="${CSS.escape(key)}"]`));
  (controls.find((control) => control instanceof HTMLElement) ?? find("main")).focus({ preventScroll: true });
}

export function keyOfFocus() {
  return document.activeElement?.getAttribute("data-key") ?? "";
}

/** @type {WeakMap<object, string>} */
const keys = new WeakMap();

/**
 * A `data-key` that stays with a thing wherever it moves in a list.
 * @param {object} thing
 * @param {string} control
 */
export function keyOf(thing, control) {
  if (!keys.has(thing)) keys.set(thing, freshId());
  return `${keys.get(thing)} ${control}`;
}

/**
 * An element that index.html is known to have.
 * @param {string} selector
 */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

let lastId = 0;

export function freshId() {
  return `id-${++lastId}`;
}

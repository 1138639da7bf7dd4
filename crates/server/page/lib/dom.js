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
  const element = document.createElement(tag);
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
 * Fills an element anew, and keeps the keyboard's focus on the control with the same `data-key`.
 * @param {HTMLElement} element
 * @param {() => Child[]} children Called after the focus is noted, since it may move the focused element.
 */
export function refill(element, children) {
  const active = document.activeElement;
  const hadFocus = active instanceof HTMLElement && element.contains(active);
  fill(element, ...children());
  if (!hadFocus) return;
  const same = element.querySelector(`[data-key="${CSS.escape(active.dataset.key ?? "")}"]`);
  const next = element.contains(active) ? active : (same ?? element.querySelector("button"));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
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

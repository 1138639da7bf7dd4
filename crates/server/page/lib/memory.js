// What a view keeps beside its address, such as a draft. It lasts as long as the tab, through reloads too.

import { h } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */

/**
 * @template Value
 * @typedef {{ get: () => Value, set: (value: Value) => void }} Kept
 */

/** @type {Map<string, unknown>} */
const values = new Map();

/**
 * A value that JSON can hold. If the browser forbids storage or has no room, it lasts until the next reload.
 * @template Value
 * @param {string} name
 * @param {Value} usual
 * @returns {Kept<Value>}
 */
export function kept(name, usual) {
  return {
    get() {
      if (values.has(name)) return values.get(name);
      try {
        return JSON.parse(sessionStorage.getItem(name) ?? "null") ?? usual;
      } catch {
        return usual;
      }
    },
    set(value) {
      values.set(name, value);
      try {
        sessionStorage.setItem(name, JSON.stringify(value));
      } catch {
        // `values` has it.
      }
    },
  };
}

/**
 * A `details` element that is open if it was left open, or if its attributes say so.
 * @param {string} name
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function fold(name, attributes, ...children) {
  const wasOpen = kept(`fold ${name}`, false);
  const element = h("details", attributes, ...children);
  element.open ||= wasOpen.get();
  element.addEventListener("toggle", () => wasOpen.set(element.open));
  return element;
}

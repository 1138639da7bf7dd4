// What a view keeps beside its address, such as a draft. It lasts as long as the tab, through reloads too.

import { h } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */

/**
 * @template Value
 * @typedef {{ get: () => Value, set: (value: Value) => boolean }} Kept `set` says whether the browser took it.
 */

/** @type {Map<string, unknown>} What the browser would not store. */
const refused = new Map();

/**
 * A value that JSON can hold. If the browser forbids storage or has no room, it lasts until the next reload.
 * @template Value
 * @param {string} name
 * @param {Value} usual
 * @param {() => Storage} [storage] The tab's own, unless it is to last longer.
 * @returns {Kept<Value>}
 */
export function kept(name, usual, storage = () => sessionStorage) {
  return {
    get() {
      if (refused.has(name)) return refused.get(name);
      try {
        return JSON.parse(storage().getItem(name) ?? "null") ?? usual;
      } catch {
        return usual;
      }
    },
    set(value) {
      try {
        storage().setItem(name, JSON.stringify(value));
        refused.delete(name);
      } catch {
        refused.set(name, value);
      }
      return !refused.has(name);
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

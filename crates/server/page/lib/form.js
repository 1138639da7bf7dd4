// Labelled controls.

/** @import { Attributes } from "./dom.js" */

import { freshId, h } from "./dom.js";
import { prose } from "./format.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/**
 * @param {string} label
 * @param {Control} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  control.id = freshId();
  const help = hint ? h("small", { id: freshId() }, prose(hint)) : undefined;
  if (help) control.setAttribute("aria-describedby", help.id);
  const name = h("label", { for: control.id }, label);
  const isTick = control.type === "checkbox";
  return h(
    "div",
    { class: isTick ? "field tick" : "field" },
    isTick ? [control, name] : [name, control],
    help,
  );
}

/**
 * @param {string} value
 * @param {(value: string) => void} changed
 * @param {Attributes} [attributes]
 */
export function input(value, changed, attributes = {}) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const control = h("input", { value, ...plain, ...attributes });
  control.addEventListener("input", () => changed(control.value));
  return control;
}

/**
 * @param {string} value
 * @param {(value: string) => void} changed
 * @param {Attributes} [attributes]
 */
export function textarea(value, changed, attributes = {}) {
  const control = h("textarea", { spellcheck: "false", ...attributes }, value);
  control.addEventListener("input", () => changed(control.value));
  return control;
}

/**
 * A value that is not among the choices, as an address can give, is added to them and not dropped.
 * @param {(string | [value: string, label: string])[]} choices
 * @param {string} value
 * @param {(value: string) => void} changed
 * @param {Attributes} [attributes]
 */
export function select(choices, value, changed, attributes = {}) {
  const pairs = choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
  if (!pairs.some(([known]) => known === value)) pairs.push([value, value]);
  const options = pairs.map(([own, label]) => h("option", { value: own, selected: own === value }, label));
  const control = h("select", attributes, options);
  control.addEventListener("change", () => changed(control.value));
  return control;
}

/**
 * @param {boolean} checked
 * @param {(checked: boolean) => void} changed
 * @param {Attributes} [attributes]
 */
export function checkbox(checked, changed, attributes = {}) {
  const control = h("input", { type: "checkbox", checked, ...attributes });
  control.addEventListener("change", () => changed(control.checked));
  return control;
}

/**
 * Gives a text field a list of suggestions.
 * @param {HTMLElement} holder
 * @param {string[]} names
 */
export function suggesting(holder, names) {
  const list = h(
    "datalist",
    { id: freshId() },
    names.map((name) => h("option", { value: name })),
  );
  holder.querySelector("input")?.setAttribute("list", list.id);
  holder.append(list);
  return holder;
}

// Labelled controls, and errors shown beside their cause.

/** @import { Attributes } from "./dom.js" */

import { fill, freshId, h } from "./dom.js";
import { messageOf, prose } from "./format.js";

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

/**
 * A whole number if the text is one. Any other text goes to the server as it is, which says what is wrong.
 * @param {string} text
 */
export function numberOr(text) {
  return /^\s*[+-]?\d{1,15}\s*$/.test(text) ? Number(text) : text;
}

/**
 * The control that a message is about. The server puts names and values in backticks.
 * @param {HTMLElement} form
 * @param {string} message
 */
function culprit(form, message) {
  const quoted = message
    .toLowerCase()
    .split("`")
    .filter((_, place) => place % 2);
  /** @type {Control[]} */
  const controls = [...form.querySelectorAll(/** @type {"input"} */ (".field [name]"))];
  const names = quoted.map((text) => text.split(".").at(-1));
  const clues = (/** @type {Control} */ { name, value }) =>
    2 * Number(names.includes(name)) +
    Number(
      value
        .toLowerCase()
        .split("\n")
        .some((line) => quoted.includes(line.trim())),
    );
  const most = Math.max(1, ...controls.map(clues));
  const suspects = controls.filter((control) => clues(control) === most);
  return suspects.find((control) => control === document.activeElement) ?? suspects[0];
}

/**
 * Shows an error under the control that caused it: the one it names, or else the one being edited, or else at
 * the top of the form. With no error, it clears the last one.
 * @param {HTMLElement} form
 * @param {unknown} [error]
 */
export function blame(form, error) {
  for (const old of form.querySelectorAll(".blame")) old.remove();
  for (const old of form.querySelectorAll("[aria-errormessage]")) {
    old.removeAttribute("aria-errormessage");
    old.removeAttribute("aria-invalid");
  }
  if (error === undefined) return;

  const message = messageOf(error);
  const note = h("p", { class: "error blame", role: "alert", id: freshId() });
  fill(note, prose(message));
  const control = culprit(form, message) ?? form.querySelector(".field :focus");
  if (!control) return form.prepend(note);
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-errormessage", note.id);
  control.closest(".field")?.after(note);
  for (const fold of form.querySelectorAll("details")) fold.open ||= fold.contains(control);
}

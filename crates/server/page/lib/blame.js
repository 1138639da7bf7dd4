// Shows the server's error beside its cause.
//
// A control's `name` is that of its field in the request. A part of a form that has fields of the same names as
// another says which it is: `data-path="builds[8]"` as the request has it, and `data-called="build 9"` as the
// server's messages do.

/** @import { Control } from "./form.js" */

import { freshId, h } from "./dom.js";
import { messageOf, prose } from "./format.js";

/**
 * The part of the form that a message is about, and the message without its mention.
 * @param {HTMLElement} form
 * @param {string} message
 * @returns {[HTMLElement, string]}
 */
function narrowed(form, message) {
  for (const part of form.querySelectorAll(/** @type {"div"} */ ("[data-path]"))) {
    const { path, called } = part.dataset;
    if (message.startsWith(`field \`${path}.`)) return [part, message];
    const [mention] = /^(, `.*?`)?: /s.exec(message.slice(called?.length)) ?? [];
    if (called && mention && message.startsWith(called))
      return [part, message.slice(called.length + mention.length)];
  }
  return [form, message];
}

/**
 * The control that a message is about. The server puts names and values in backticks.
 * @param {HTMLElement} part
 * @param {string} message
 */
function culprit(part, message) {
  const quoted = message
    .toLowerCase()
    .split("`")
    .filter((_, place) => place % 2);
  /** @type {Control[]} */
  const controls = [...part.querySelectorAll(/** @type {"input"} */ (".field [name]"))];
  const names = quoted.map((text) => text.replace(/^.*\.|\[\d+\]$/g, ""));
  const clues = (/** @type {Control} */ { name, value }) =>
    2 * Number(names.includes(name)) +
    Number(name === names[0]) +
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
 * the top of the form or of its part. With no error, it clears the last one.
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

  const [part, message] = narrowed(form, error instanceof Error ? error.message : String(error));
  const named = culprit(part, message);
  // Beside its field, a message need not name it.
  const cause = named ? message.replace(/^(field |parameter )?`[\w.[\]]+`: /, "") : message;
  const note = h("p", { class: "error blame", role: "alert", id: freshId() }, prose(messageOf(cause)));
  const control = named ?? part.querySelector(".field [name]:focus");
  control?.setAttribute("aria-invalid", "true");
  control?.setAttribute("aria-errormessage", note.id);
  const above = control?.closest(".field") ?? part.querySelector(":scope > :is(summary, h2)");
  if (above) above.after(note);
  else part.prepend(note);
  for (const fold of form.querySelectorAll("details")) fold.open ||= fold.contains(note);
}

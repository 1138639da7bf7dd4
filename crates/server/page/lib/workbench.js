// A form beside its answer. Each edit goes into the address at once, the answer follows, and an error stands
// beside its cause.

/** @import { Params } from "./address.js" */
/** @import { Child } from "./dom.js" */

import { keepAddress } from "./address.js";
import { blame } from "./blame.js";
import { fill, h } from "./dom.js";
import { following } from "./following.js";

/**
 * @param {string} path The view's.
 * @param {AbortSignal} left
 * @param {() => Params} state What the address is to hold.
 * @param {(signal: AbortSignal, show: (answer: Child) => void) => Promise<void>} work It may `show` more than once.
 * @param {{ element: HTMLElement, refresh: () => void }} [companion] Stands above the answer, and follows edits too.
 */
export function workbench(path, left, state, work, companion) {
  const [form, output] = [h("div", { class: "stack" }), h("div", { class: "stack output" })];

  /** @param {Child} answer */
  function show(answer) {
    fill(output, answer);
    output.classList.remove("stale");
    blame(form);
  }
  const follow = following(
    output,
    left,
    (signal) => work(signal, show),
    (error) => blame(form, error),
  );

  /** For every control to call. */
  function changed() {
    if (left.aborted) return;
    keepAddress(path, state());
    companion?.refresh();
    follow();
  }

  /**
   * Fills the form, and asks for the first answer.
   * @param {Child[]} controls
   */
  function open(...controls) {
    fill(form, ...controls);
    changed();
    return h(
      "div",
      { class: "workbench" },
      form,
      companion ? h("div", { class: "stack" }, companion.element, output) : output,
    );
  }
  return { changed, open };
}

/**
 * Stands in for an answer while the question is not whole.
 * @param {string} text
 */
export function nothingYet(text) {
  return h("p", { class: "card empty" }, text);
}

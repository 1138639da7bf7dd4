// A modal dialog with a title and a way out.

import { button, find, freshId, h } from "./dom.js";

/**
 * @param {string} text Its title.
 * @param {HTMLElement} content
 * @param {() => void} closed
 */
export function openDialog(text, content, closed) {
  const [left, title] = [new AbortController(), h("h2", { id: freshId() }, text)];
  const onclose = () => {
    left.abort();
    dialog.remove();
    closed();
  };
  const close = button("Close", () => dialog.close(), { class: "push" });
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-labelledby": title.id, onclose },
    h("div", { class: "row" }, title, close),
    content,
  );
  find("main").append(dialog);
  dialog.showModal();
  return { dialog, left: left.signal };
}

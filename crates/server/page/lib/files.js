// Files that come from the user's disk, and go to it.

import { h } from "./dom.js";

/**
 * Lets files be dropped anywhere on `target`.
 * @param {HTMLElement} target
 * @param {(files: File[]) => unknown} take
 */
export function acceptDrops(target, take) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    target.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      target.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take([...event.dataTransfer.files]);
    });
  }
  return target;
}

/**
 * A hidden input, for a button to click.
 * @param {string} label
 * @param {(files: File[]) => Promise<unknown>} take
 * @param {boolean} [multiple]
 */
export function fileChooser(label, take, multiple = false) {
  const chooser = h("input", { type: "file", hidden: true, multiple, "aria-label": label });
  chooser.addEventListener("change", async () => {
    await take([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  return chooser;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

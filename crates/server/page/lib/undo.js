// Takes back a removal, by the button at the foot of the screen or by Ctrl+Z. Edits made since then stay.

import { button, fill, find, focusOn, h, keyOfFocus, refill } from "./dom.js";

/** @type {{ deed: string, restore: () => void, key: string }[]} */
const offers = [];
const bar = find("#undo");

/**
 * Call it before the view is drawn anew, so that the focus can return to where it is now.
 * @param {string} deed Such as "Removed Troll".
 * @param {() => void} restore
 */
export function offerUndo(deed, restore) {
  offers.push({ deed, restore, key: keyOfFocus() });
  draw();
}

/**
 * Takes an item out of a list, and offers to put it back in its place.
 * @template Item
 * @param {Item[]} list
 * @param {Item} item
 * @param {string} name
 * @param {() => void} changed Called after either.
 */
export function remove(list, item, name, changed) {
  const place = list.indexOf(item);
  list.splice(place, 1);
  offerUndo(`Removed ${name}`, () => {
    list.splice(place, 0, item);
    changed();
  });
  changed();
}

/** An offer is of use only to the view that made it. */
export function withdrawOffers() {
  offers.length = 0;
  fill(bar);
}

function undo() {
  const offer = offers.pop();
  offer?.restore();
  draw();
  // While there is more to undo, the focus stays on the button.
  if (offer && !bar.contains(document.activeElement)) focusOn(find("main"), offer.key);
}

function dismiss() {
  withdrawOffers();
  focusOn(find("main"));
}

function draw() {
  const latest = offers.at(-1);
  refill(
    bar,
    () =>
      latest && [
        h("span", {}, latest.deed),
        button("Undo", undo, {
          class: "primary",
          "data-key": "undo",
          "aria-keyshortcuts": "Control+Z Meta+Z",
        }),
        button("×", dismiss, { class: "quiet", "aria-label": "Dismiss" }),
      ],
  );
}

addEventListener("keydown", (event) => {
  const isUndo = event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
  // A text field has an undo of its own.
  const isTaken = document.querySelector("dialog[open], :focus:read-write");
  if (!isUndo || isTaken || offers.length === 0) return;
  event.preventDefault();
  undo();
});

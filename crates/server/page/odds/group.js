// One row of a side: some creatures of one kind.

/** @import { Monster } from "../party/library.js" */
/** @import { Group, Side } from "./scenario.js" */
/** @import { Shelf } from "./shelf.js" */

import { button, h, keyOf } from "../lib/dom.js";
import { checkbox, field, select } from "../lib/form.js";
import { remove } from "../lib/undo.js";
import { characterOf, LEVELS } from "../party/characters.js";
import { vitals } from "./shelf.js";

/**
 * @param {Group} group Changed in place.
 * @param {{ side: Side, shelf: Shelf, changed: () => void, edit: (monster: Monster) => void }} place
 */
export function groupRow(group, { side, shelf, changed, edit }) {
  const monster = shelf.get(group.slug);
  const character = monster ? undefined : characterOf(group.slug);
  const isStranger = !monster && !character;
  const name = (monster ?? character ?? shelf.listed(group.slug))?.name ?? group.slug;

  /** @param {Partial<Group>} change */
  function set(change) {
    Object.assign(group, change);
    changed();
  }
  /** @type {(control: string, label: string) => Record<string, string>} */
  const marked = (control, label) => ({
    "aria-label": label,
    "data-key": keyOf(group, control),
    "data-heir": keyOf(side, "add"),
  });

  const isLast = group.count <= 1 || isStranger;
  const fewer = () => (isLast ? remove(side.groups, group, name, changed) : set({ count: group.count - 1 }));
  const stepper = h(
    "div",
    { class: "stepper" },
    button("−", fewer, marked("fewer", `${isLast ? "Remove" : "One fewer"} ${name}`)),
    h("span", {}, group.count),
    button("+", () => set({ count: group.count + 1 }), marked("more", `One more ${name}`)),
  );
  const level =
    character &&
    select(
      LEVELS,
      character.level,
      (to) => set({ slug: `${character.kind}-${to}` }),
      marked("level", `Level of ${name}`),
    );
  const rank = checkbox(group.back, (back) => set({ back }), marked("rank", `Back rank: ${name}`));
  const details = isStranger
    ? [
        h("small", { class: "error", role: "alert" }, `Not in the ${shelf.edition} bestiary`),
        shelf.nearest(group.slug).map((other) =>
          button(`Use ${other.name}`, () => set({ slug: other.slug }), {
            class: "slight",
            title: vitals(other),
            "data-heir": keyOf(group, "more"),
          }),
        ),
      ]
    : [
        monster && h("small", {}, vitals(monster)),
        character?.kind === "party" && h("small", {}, "Fighter, rogue, cleric; wizard in the back rank"),
        monster?.file &&
          button("Edit", () => edit(monster), { class: "slight", ...marked("edit", `Edit ${name}`) }),
        side.groups.length > 1 && (character?.kind !== "party" || group.back) && field("Back rank", rank),
      ];
  return h(
    "li",
    {},
    h("div", { class: "who" }, h("b", {}, name), level, stepper),
    h("div", { class: "row details" }, ...details),
  );
}

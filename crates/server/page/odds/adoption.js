// Brings a pasted monster into a scenario. It never takes the place of the bestiary's namesake, and a second
// paste of it is a correction.

/** @import { Review } from "../lib/replies.js" */
/** @import { Monster } from "../party/library.js" */
/** @import { Scenario, Side } from "./scenario.js" */
/** @import { Shelf } from "./shelf.js" */

import { offerUndo } from "../lib/undo.js";
import { characterOf } from "../party/characters.js";
import { keep, library, owned } from "../party/library.js";
import { enlist, groupsOf } from "./scenario.js";

/**
 * @typedef {object} Offer What can be done with a pasted monster.
 * @property {string} [note]
 * @property {{ label: string, choose: () => Monster }[]} choices The likeliest first.
 */

/**
 * The monster under the first of "Goblin", "Goblin (pasted)", "Goblin (pasted 2)" and so on that is free.
 * @param {Review} monster
 * @param {(slug: string) => unknown} isTaken
 */
export function named(monster, isTaken) {
  if (!isTaken(monster.slug)) return owned(monster, monster.toml);
  for (let number = 1; ; number += 1) {
    const mark = number === 1 ? "pasted" : `pasted ${number}`;
    const [name, slug] = [`${monster.name} (${mark})`, `${monster.slug}-${mark.replace(" ", "-")}`];
    if (isTaken(slug)) continue;
    const file = monster.toml.replace(/^name = [^\n]*/m, () => `name = ${JSON.stringify(name)}`);
    return owned({ ...monster, name, slug }, file);
  }
}

/**
 * @param {{ scenario: Scenario, shelf: Shelf, side: Side, changed: (isKept: boolean) => void }} place
 *   `changed` is told whether the browser has stored the monster.
 * @param {Review} pasted
 * @param {Monster} [edited] The monster that it is known to correct.
 * @returns {Offer}
 */
export function offerFor({ scenario, shelf, side, changed }, pasted, edited) {
  const fighting = (/** @type {string} */ slug) =>
    groupsOf(scenario).some((group) => group.slug === slug) ? shelf.pasted.get(slug) : undefined;
  const isBuiltIn = (/** @type {string} */ slug) => shelf.listed(slug) ?? characterOf(slug);
  const earlier = edited ?? fighting(pasted.slug) ?? fighting(`${pasted.slug}-pasted`);
  const newcomer = named(pasted, (slug) => isBuiltIn(slug) ?? fighting(slug));

  function add() {
    shelf.pasted.set(newcomer.slug, newcomer);
    const kept = library().find(({ slug, file }) => slug === newcomer.slug && file !== newcomer.file);
    if (kept) offerUndo(`Replaced the ${kept.name} that was kept`, () => keep(kept));
    enlist(side, newcomer.slug);
    changed(keep(newcomer));
    return newcomer;
  }
  if (!earlier) {
    const note = `The bestiary has its own ${pasted.name}, which stays as it is.`;
    return {
      note: isBuiltIn(pasted.slug) ? note : undefined,
      choices: [{ label: `Add ${newcomer.name}`, choose: add }],
    };
  }

  /** @type {(old: Monster, successor: Monster) => void} */
  const swap = (old, successor) => {
    shelf.pasted.delete(old.slug);
    shelf.pasted.set(successor.slug, successor);
    for (const group of groupsOf(scenario)) if (group.slug === old.slug) group.slug = successor.slug;
    changed(keep({ ...successor, file: successor.file ?? "" }, old.slug));
  };
  const isHere = side.groups.some(({ slug }) => slug === earlier.slug);
  const update = () => {
    const corrected = named(pasted, (slug) => isBuiltIn(slug) ?? (slug !== earlier.slug && fighting(slug)));
    offerUndo(`Updated ${earlier.name}`, () => swap(corrected, earlier));
    if (!isHere) enlist(side, earlier.slug);
    swap(earlier, corrected);
    return corrected;
  };
  return {
    note: `${earlier.name} is in this fight. An update changes it wherever it stands.`,
    choices: [
      { label: `Update ${earlier.name}${isHere ? "" : " and add it here"}`, choose: update },
      { label: "Add as another monster", choose: add },
    ],
  };
}

// Edits the terms of the fight.

/** @import { Terms } from "./scenario.js" */

import { h } from "../lib/dom.js";
import { checkbox, field, input, select, textarea } from "../lib/form.js";
import { whole } from "../lib/format.js";
import { fold } from "../lib/memory.js";
import { linesOf } from "./scenario.js";
import { standingEditor } from "./standing.js";

/** @type {[string, string][]} */
const SELECTORS = [
  ["", "As usual"],
  ["Random", "At random"],
  ["LowestHealth", "Most hurt"],
  ["HighestHealth", "Least hurt"],
  ["BiggestFirst", "Biggest"],
  ["SmallestFirst", "Smallest"],
  ["HighestCR", "Highest CR"],
  ["LowestCR", "Lowest CR"],
];
/** @type {[string, string][]} */
const ROLLING = [
  ["rolled", "Rolled"],
  ["average", "Average"],
];
/** @type {[string, string][]} */
const RUNS = [1e3, 1e4, 1e5, 1e6].map((runs) => [String(runs), whole(runs)]);

/**
 * @param {Terms} terms Changed in place.
 * @param {() => void} changed
 * @param {boolean} [hasOwnRuns] The question has no use for a number of fights.
 */
export function termsEditor(terms, changed, hasOwnRuns = false) {
  /** @param {keyof Terms} name */
  const set = (name) => (/** @type {string} */ value) => {
    terms[name] = value;
    changed();
  };
  /**
   * @param {keyof Terms} name
   * @param {[string, string][]} choices
   */
  const choice = (name, choices) => select(choices, terms[name], set(name), { name });
  /** @param {keyof Terms} name */
  const tick = (name) => checkbox(Boolean(terms[name]), (on) => set(name)(on ? "true" : ""), { name });
  const isUnusual = [terms.selector, terms.sunlight, terms.finish_downed, terms.overrides].some(Boolean);

  const changes = textarea(terms.overrides, set("overrides"), { name: "overrides", rows: 2 });
  const standing = standingEditor((change) =>
    set("overrides")((changes.value = [...new Set([...linesOf(terms.overrides), change])].join("\n"))),
  );

  const element = fold(
    "terms",
    { class: "card", open: isUnusual || [terms.hit_points, terms.damage].includes("average") },
    h("summary", {}, "Terms of the fight"),
    h(
      "div",
      { class: "fields" },
      field("Targets", choice("selector", SELECTORS)),
      !hasOwnRuns && field("Fights to run", choice("runs", RUNS)),
      field("Hit points", choice("hit_points", ROLLING)),
      field("Damage", choice("damage", ROLLING)),
      field("In sunlight", tick("sunlight")),
      field("Finish the fallen", tick("finish_downed")),
      standing.element,
      field("Changes", changes, "One to a line, such as `fighter: ac +2` or `goblin: flees at 50%`."),
      field("Seed", input(terms.seed, set("seed"), { name: "seed", inputmode: "numeric" })),
    ),
  );
  return { element, offer: standing.offer };
}

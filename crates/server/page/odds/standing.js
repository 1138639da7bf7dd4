// Writes the changes that say how a creature stands: hurt, spent or down.

import { button, h, refill } from "../lib/dom.js";
import { field, select } from "../lib/form.js";

/** @type {[change: string, label: string][]} */
const STATES = [
  ["hp 50%", "half hurt"],
  ["hp 25%", "badly hurt"],
  ["hp 1", "at 1 hit point"],
  ["slots none", "out of spell slots"],
  ["spent reaction", "with no reaction"],
  ["down", "down and dying"],
  ["stable", "down and stable"],
  ["poisoned", "poisoned"],
  ["prone", "prone"],
  ["its turn", "next to act"],
  ["arrives in round 3", "late, in round 3"],
];

/** @param {(change: string) => void} add */
export function standingEditor(add) {
  const element = h("div", { class: "standing" });
  const chosen = { who: "", state: "hp 50%" };

  /**
   * The names are the last answer's, since the server numbers namesakes.
   * @param {string[]} names
   */
  function offer(names) {
    if (!names.includes(chosen.who)) chosen.who = names[0] ?? "";
    const who = select(names, chosen.who, (name) => (chosen.who = name), { "data-key": "who" });
    const state = select(STATES, chosen.state, (change) => (chosen.state = change), { "data-key": "state" });
    const set = button("Set", () => add(`${chosen.who}: ${chosen.state}`), { "data-key": "set" });
    refill(element, () => [field("Who", who), field("Starts", state), set]);
  }
  return { element, offer };
}

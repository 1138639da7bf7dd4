// The creatures that a side can name: the bestiary, the pasted monsters and the characters.

/** @import { Checkup, Listing } from "../lib/replies.js" */
/** @import { Scenario } from "./scenario.js" */

import { challenge } from "../lib/format.js";
import { ask, askOnce } from "../lib/http.js";

/** @typedef {Map<string, Listing & { file?: string }>} Shelf By slug. A pasted monster has its `file`. */

export const CHARACTERS = new Map([
  ["party", "Standard party"],
  ["fighter", "Fighter"],
  ["rogue", "Rogue"],
  ["cleric", "Cleric"],
  ["wizard", "Wizard"],
]);

/**
 * The class and level of a slug such as `wizard-5`.
 * @param {string} slug
 */
export function characterOf(slug) {
  const [, kind = "", level = ""] = /^([a-z]+)-(\d+)$/.exec(slug) ?? [];
  const name = CHARACTERS.get(kind);
  return name === undefined ? undefined : { kind, name, level };
}

/**
 * @param {string} text
 * @param {string} edition
 * @param {AbortSignal} [signal]
 * @returns {Promise<Checkup>}
 */
export function check(text, edition, signal) {
  return ask(`monsters/check?${new URLSearchParams({ edition })}`, { body: text, signal });
}

/** The edition that the server uses when none is named. */
export async function usualEdition() {
  /** @type {Listing[]} */
  const monsters = await askOnce("monsters");
  return monsters.find(({ source }) => source?.startsWith("SRD"))?.edition ?? "2014";
}

/**
 * @param {Scenario} scenario
 * @returns {Promise<Shelf>}
 */
export async function loadShelf({ monsters, terms: { edition } }) {
  /** @type {Listing[]} */
  const listed = await askOnce(
    edition === (await usualEdition()) ? "monsters" : `monsters?${new URLSearchParams({ edition })}`,
  );
  /** @type {Shelf} */
  const shelf = new Map(listed.map((monster) => [monster.slug, monster]));
  for (const file of monsters) {
    for (const monster of (await check(file, edition)).monsters)
      shelf.set(monster.slug, { ...monster, file });
  }
  return shelf;
}

/** @param {Listing} monster */
export function vitals({ challenge_rating, armor_class, hit_points }) {
  return `CR ${challenge(challenge_rating)} · AC ${armor_class} · ${hit_points} HP`;
}

// The creatures that a side can name: the bestiary, the pasted monsters and the characters.

/** @import { Checkup, Listing } from "../lib/replies.js" */
/** @import { Monster } from "../party/library.js" */
/** @import { Scenario, Terms } from "./scenario.js" */

import { challenge } from "../lib/format.js";
import { ask, askOnce } from "../lib/http.js";
import { likeness } from "../lib/names.js";
import { library, owned } from "../party/library.js";

export const EDITIONS = ["2014", "2024"];

/**
 * @param {string | File} text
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
 * From 0 to 0.7: how alike two monsters are in their numbers. The other edition often has a monster under a new name.
 * @param {Listing} one
 * @param {Listing} other
 */
function kinship(one, other) {
  const same = (/** @type {keyof Listing} */ key) => Number(one[key] === other[key]);
  const stamina = Math.min(one.hit_points, other.hit_points) / Math.max(one.hit_points, other.hit_points);
  return (
    0.3 * same("challenge_rating") +
    0.15 * (same("type") + stamina) +
    0.05 * (same("size") + same("armor_class"))
  );
}

export class Shelf {
  /** @type {Map<string, Monster>} By slug. */
  pasted = new Map();
  #bestiaries;
  #terms;

  /**
   * @param {Map<string, Listing[]>} bestiaries By edition.
   * @param {Terms} terms The shelf follows their edition.
   */
  constructor(bestiaries, terms) {
    this.#bestiaries = bestiaries;
    this.#terms = terms;
  }

  /** @param {Scenario} scenario If it names no edition, it is given the server's. */
  static async load({ monsters, terms }) {
    const usual = await usualEdition();
    terms.edition ||= usual;
    if (!EDITIONS.includes(terms.edition))
      throw new Error(
        `This link asks for edition \`${terms.edition}\`; there are ${EDITIONS.join(" and ")}.`,
      );
    const bestiaries = new Map();
    for (const edition of EDITIONS)
      bestiaries.set(edition, await askOnce(edition === usual ? "monsters" : `monsters?edition=${edition}`));
    const shelf = new Shelf(bestiaries, terms);
    for (const own of library()) shelf.pasted.set(own.slug, own);
    for (const file of monsters) {
      for (const monster of (await check(file, terms.edition)).monsters)
        shelf.pasted.set(
          monster.slug,
          owned({ ...monster, back: shelf.pasted.get(monster.slug)?.back }, file),
        );
    }
    return shelf;
  }

  get edition() {
    return this.#terms.edition;
  }

  /** @returns {Monster[]} */
  monsters() {
    const listed = this.#bestiaries.get(this.edition) ?? [];
    return [...this.pasted.values(), ...listed.filter(({ slug }) => !this.pasted.has(slug))];
  }

  /** @param {string} slug */
  get(slug) {
    return this.monsters().find((monster) => monster.slug === slug);
  }

  /**
   * The bestiary's monster of this slug, in whichever edition has one.
   * @param {string} slug
   */
  listed(slug) {
    return [...this.#bestiaries.values()].flat().find((monster) => monster.slug === slug);
  }

  /**
   * The monsters that could take the place of a name that this edition lacks, the likeliest first.
   * @param {string} name
   */
  nearest(name) {
    const former = this.listed(name);
    // A monster that both editions have is no new name for another.
    const peers = new Set(this.#bestiaries.get(former?.edition ?? "")?.map(({ slug }) => slug));
    const ranked = this.monsters()
      .map((monster) => {
        const spelling = likeness(name, monster.slug);
        if (!former) return { monster, score: spelling };
        // Any two names share a few letters by chance, as Quipper and Spider do.
        const beyondChance = Math.max(0, spelling - 0.2) / 0.8;
        const score = beyondChance + kinship(former, monster) - (peers.has(monster.slug) ? 0.15 : 0);
        return { monster, score };
      })
      .sort((one, other) => other.score - one.score);
    const least = Math.max(0.4, (ranked[0]?.score ?? 0) - 0.35);
    return ranked.slice(0, 3).flatMap(({ monster, score }) => (score >= least ? monster : []));
  }
}

/** @param {Monster} monster */
export function vitals({ level, challenge_rating, armor_class, hit_points }) {
  return `${level ? `Level ${level}` : `CR ${challenge(challenge_rating)}`} · AC ${armor_class} · ${hit_points} HP`;
}

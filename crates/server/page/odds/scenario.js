// A scenario in its three forms: what the editor changes, what the address holds, what the routes take.

import { numberOr } from "../lib/form.js";

/** @typedef {{ count: number, slug: string }} Group */
/** @typedef {{ groups: Group[], surprised: boolean, lair: boolean }} Side */
/** @typedef {Record<keyof typeof USUAL_TERMS, string>} Terms */

/**
 * @typedef {object} Scenario
 * @property {Side[]} sides
 * @property {string[]} monsters The files of pasted monsters.
 * @property {Terms} terms
 */

/** The seed is fixed, so that an address always shows the same numbers. */
const USUAL_TERMS = {
  edition: "",
  selector: "",
  hit_points: "rolled",
  damage: "rolled",
  sunlight: "",
  finish_downed: "",
  overrides: "",
  runs: "10000",
  seed: "1",
};
const FIRST_SIDES = ["party-5", "young-green-dragon, ogre"];

/** @returns {Side} */
export function emptySide() {
  return { groups: [], surprised: false, lair: false };
}

/** @param {string} text */
function readGroups(text) {
  const parts = text
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean);
  return parts.map((part) => {
    const [, count = "1", name = part] = /^(\d+)\s+(.+)$/.exec(part) ?? [];
    return { count: Number(count), slug: name.toLowerCase().replace(/\s+/g, "-") };
  });
}

/** @param {Side} side */
function writeGroups({ groups }) {
  return groups.map(({ count, slug }) => (count === 1 ? slug : `${count} ${slug}`)).join(",");
}

/**
 * @param {URLSearchParams} params
 * @returns {Scenario}
 */
export function fromParams(params) {
  const sides = (params.has("side") ? params.getAll("side") : FIRST_SIDES).map((text, place) => ({
    groups: readGroups(text),
    surprised: params.getAll("surprised").includes(String(place + 1)),
    lair: params.getAll("lair").includes(String(place + 1)),
  }));
  while (sides.length < 2) sides.push(emptySide());
  const terms = Object.entries(USUAL_TERMS).map(([name, usual]) => [name, params.get(name) ?? usual]);
  return { sides, monsters: params.getAll("monster"), terms: Object.fromEntries(terms) };
}

/** @param {Scenario} scenario */
export function toParams({ sides, monsters, terms }) {
  const params = new URLSearchParams(sides.map((side) => ["side", writeGroups(side)]));
  sides.forEach(({ surprised, lair }, place) => {
    if (surprised) params.append("surprised", String(place + 1));
    if (lair) params.append("lair", String(place + 1));
  });
  for (const [name, usual] of Object.entries(USUAL_TERMS)) {
    const value = terms[/** @type {keyof Terms} */ (name)];
    if (value !== usual) params.set(name, value);
  }
  for (const file of monsters) params.append("monster", file);
  return params;
}

/**
 * The body of `POST /simulate` and `POST /fight`, without `runs` or `index`.
 * @param {Scenario} scenario
 */
export function toBody({ sides, monsters, terms }) {
  return {
    sides: sides.map((side) => ({
      creatures: writeGroups(side),
      surprised: side.surprised,
      lair: side.lair,
    })),
    monsters,
    edition: terms.edition || undefined,
    selector: terms.selector || undefined,
    hit_points: terms.hit_points,
    damage: terms.damage,
    sunlight: Boolean(terms.sunlight),
    finish_downed: Boolean(terms.finish_downed),
    overrides: terms.overrides
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean),
    seed: numberOr(terms.seed || USUAL_TERMS.seed),
  };
}

/**
 * @param {Side} side
 * @param {string} slug
 */
export function enlist(side, slug) {
  const group = side.groups.find((group) => group.slug === slug);
  if (group) group.count += 1;
  else side.groups.push({ count: 1, slug });
}

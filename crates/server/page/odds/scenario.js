// A scenario in its three forms: what the editor changes, what the address holds, what the routes take.

import { numberOr } from "../lib/json.js";
import { FIRST_GROUND, PIT } from "../map/grounds.js";
import { BACK_RANK, characterOf } from "../party/characters.js";

/** @typedef {{ count: number, slug: string, back: boolean }} Group `back` puts it in the back rank. */
/** @typedef {{ groups: Group[], surprised: boolean, lair: boolean, start: string, rest: string }} Side
 * `start` has its squares, like `1,4 1,5`. In a day, a `short` or `long` rest can follow it. */
/** @typedef {Record<keyof typeof USUAL_TERMS, string>} Terms */

/**
 * @typedef {object} Scenario
 * @property {Side[]} sides
 * @property {string[]} monsters The files of pasted monsters.
 * @property {Terms} terms
 */

/**
 * The seed is fixed, so that an address always shows the same numbers. `ground` is a name or the text of a map, and
 * `map` the name of that text's file.
 */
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
  distance: "",
  map: "",
  ground: PIT,
};
const FIRST_SIDES = ["party-5", "young-green-dragon, ogre"];

/** @returns {Side} */
export function emptySide() {
  return { groups: [], surprised: false, lair: false, start: "", rest: "" };
}

/**
 * @param {string} text
 * @param {(row: number) => boolean} isBack
 */
export function readGroups(text, isBack) {
  const parts = text
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean);
  return parts.map((part, row) => {
    const [, count = "1", name = part] = /^(\d+)\s+(.+)$/.exec(part) ?? [];
    return { count: Number(count), slug: name.toLowerCase().replace(/\s+/g, "-"), back: isBack(row) };
  });
}

/**
 * @param {Group[]} groups
 * @param {string} [varied] The slug whose count a sweep fills.
 */
function writeGroups(groups, varied) {
  const counted = (/** @type {Group} */ { count, slug }) => (count === 1 ? slug : `${count} ${slug}`);
  return groups.map((group) => (group.slug === varied ? `{n} ${varied}` : counted(group))).join(",");
}

/**
 * @param {URLSearchParams} params
 * @returns {Scenario}
 */
export function fromParams(params) {
  const sides = (params.has("side") ? params.getAll("side") : FIRST_SIDES).map((text, place) => ({
    groups: readGroups(text, (row) => params.getAll("back").includes(`${place + 1}.${row + 1}`)),
    surprised: params.getAll("surprised").includes(String(place + 1)),
    lair: params.getAll("lair").includes(String(place + 1)),
    start: params.getAll("start")[place] ?? "",
    rest: ["short", "long"].find((length) => params.getAll("rest").includes(`${place + 1}.${length}`)) ?? "",
  }));
  while (sides.length < 2) sides.push(emptySide());
  const usuals = params.has("side") ? USUAL_TERMS : { ...USUAL_TERMS, ground: FIRST_GROUND };
  const terms = Object.entries(usuals).map(([name, usual]) => [name, params.get(name) ?? usual]);
  return { sides, monsters: params.getAll("monster"), terms: Object.fromEntries(terms) };
}

/**
 * The map finds places for the sides that come after those that were placed.
 * @param {Side[]} sides
 */
function startsOf(sides) {
  const unplaced = sides.findIndex(({ start }) => !start);
  return sides.slice(0, unplaced < 0 ? undefined : unplaced).map(({ start }) => start);
}

/**
 * @param {Scenario} scenario
 * @param {string[]} starts
 */
export function placeSides({ sides }, starts) {
  sides.forEach((side, place) => (side.start = starts[place] ?? ""));
}

/** @param {Scenario} scenario */
export function toParams({ sides, monsters, terms }) {
  const params = new URLSearchParams(sides.map((side) => ["side", writeGroups(side.groups)]));
  sides.forEach(({ groups, surprised, lair, rest }, place) => {
    if (rest) params.append("rest", `${place + 1}.${rest}`);
    if (surprised) params.append("surprised", String(place + 1));
    if (lair) params.append("lair", String(place + 1));
    groups.forEach(({ back }, row) => back && params.append("back", `${place + 1}.${row + 1}`));
  });
  for (const start of startsOf(sides)) params.append("start", start);
  for (const [name, usual] of Object.entries(USUAL_TERMS)) {
    const value = terms[/** @type {keyof Terms} */ (name)];
    if (value !== usual) params.set(name, value);
  }
  for (const file of monsters) params.append("monster", file);
  return params;
}

/**
 * With nobody in front, there is no back rank.
 * @param {Side} side
 * @param {string} [varied]
 */
function ranks({ groups }, varied) {
  const [front, back] = [groups.filter(({ back }) => !back), groups.filter(({ back }) => back)];
  if (front.length === 0 || back.length === 0) return { creatures: writeGroups(groups, varied) };
  return { creatures: writeGroups(front, varied), back_rank: writeGroups(back, varied) };
}

/**
 * The body of `POST /simulate` and `POST /fight`, without `runs` or `index`.
 * @param {Scenario} scenario
 * @param {string} [varied] The slug whose count a sweep fills.
 */
export function toBody({ sides, monsters, terms }, varied) {
  return {
    sides: sides.map((side) => ({
      ...ranks(side, varied),
      surprised: side.surprised,
      lair: side.lair,
    })),
    monsters,
    edition: terms.edition || undefined,
    selector: terms.selector || undefined,
    ground: terms.ground,
    distance: terms.distance ? numberOr(terms.distance) : undefined,
    starts: startsOf(sides),
    hit_points: terms.hit_points,
    damage: terms.damage,
    sunlight: Boolean(terms.sunlight),
    finish_downed: Boolean(terms.finish_downed),
    overrides: linesOf(terms.overrides),
    seed: numberOr(terms.seed || USUAL_TERMS.seed),
  };
}

/** @param {string} text */
export function linesOf(text) {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** @param {Scenario} scenario */
export function groupsOf({ sides }) {
  return sides.flatMap(({ groups }) => groups);
}

/**
 * A monster joins its like. A character gets a row of its own, so that it can have its own level.
 * @param {Side} side
 * @param {string} slug
 * @param {number} [count]
 * @param {boolean} [back]
 */
export function enlist(side, slug, count = 1, back = false) {
  const character = characterOf(slug);
  const group = !character && side.groups.find((group) => group.slug === slug);
  if (group) group.count += count;
  else side.groups.push({ count, slug, back: back || BACK_RANK.includes(character?.kind ?? "") });
}

/**
 * Puts one's own characters into a side, each once and in its rank.
 * @param {Scenario} scenario
 * @param {number} place
 * @param {import("../party/library.js").Own[]} party
 */
export function enlistAll({ sides, monsters }, place, party) {
  const groups = sides[place]?.groups ?? [];
  for (const { slug, back = false, file } of party.filter(
    ({ slug }) => !groups.some((it) => it.slug === slug),
  )) {
    groups.push({ count: 1, slug, back });
    monsters.push(file);
  }
}

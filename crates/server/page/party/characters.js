// The classes and levels of the characters that need no file.

/** The classes that stand behind, as they do in a party file. */
export const BACK_RANK = ["bard", "sorcerer", "warlock", "wizard"];

export const LEVELS = Array.from(
  { length: 20 },
  (_, below) => /** @type {[string, string]} */ ([`${below + 1}`, `Level ${below + 1}`]),
);

export const CHARACTERS = new Map([
  ["party", "Standard party"],
  ["barbarian", "Barbarian"],
  ["bard", "Bard"],
  ["cleric", "Cleric"],
  ["druid", "Druid"],
  ["fighter", "Fighter"],
  ["monk", "Monk"],
  ["paladin", "Paladin"],
  ["ranger", "Ranger"],
  ["rogue", "Rogue"],
  ["sorcerer", "Sorcerer"],
  ["warlock", "Warlock"],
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

// Matches what people type with the names of creatures.

/** How a plural ends, and how its singular does. */
const PLURALS = Object.entries({
  s: "",
  es: "",
  ies: "y",
  ves: "f",
  men: "man",
  i: "us",
  ae: "a",
  ice: "ouse",
});

/**
 * The words of a name, whatever its letter case and punctuation.
 * @param {string} name
 * @returns {string[]}
 */
function wordsOf(name) {
  return (
    name
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/**
 * A word, and what it could be the plural of.
 * @param {string} word
 */
function forms(word) {
  const endings = PLURALS.filter(([plural]) => word.length > 3 && word.endsWith(plural));
  return [word, ...endings.map(([plural, singular]) => word.slice(0, -plural.length) + singular)];
}

/**
 * 0 if `name` lacks one of the typed words, 2 if it starts with them, 3 if it is just those, and else 1.
 * @param {string} typed
 * @param {string} name
 */
export function fit(typed, name) {
  const [wanted, own] = [wordsOf(typed).map(forms), wordsOf(name)];
  if (!wanted.every((word) => word.some((form) => own.join("").includes(form)))) return 0;
  const starts = wanted.every((word, place) => word.some((form) => own[place]?.startsWith(form)));
  const isAll = own.every((word, place) => wanted[place]?.includes(word));
  return 1 + Number(starts) + Number(starts && isAll);
}

/**
 * From 0 to 1: the share of their pairs of letters that two names have in common.
 * @param {string} one
 * @param {string} other
 */
export function likeness(one, other) {
  const pairs = (/** @type {string} */ name) => {
    const letters = [..." ".concat(wordsOf(name).join(" "), " ")];
    return new Set(letters.slice(1).map((letter, before) => letters[before] + letter));
  };
  const [ours, theirs] = [pairs(one), pairs(other)];
  return (2 * [...ours].filter((pair) => theirs.has(pair)).length) / (ours.size + theirs.size);
}

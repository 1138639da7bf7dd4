// The grounds that need no file.

/** The side of a square. Every length on a map is in feet. */
export const SQUARE = 5;

/** @type {[name: string, label: string][]} */
export const GROUNDS = [
  ["open", "Open ground"],
  ["room", "Room"],
  ["corridor", "Corridor"],
  ["rampart", "Rampart"],
  ["forest", "Forest"],
  ["lake", "Lake"],
  ["pit", "The pit (no map)"],
];

/** Where a new fight is. A link that names its fighters and no ground is in the pit, as a request is. */
export const FIRST_GROUND = "open";
export const PIT = "pit";

/** What the server calls a map that has no name of its own. */
export const NAMELESS = "inline map";

/**
 * Whether a ground is given as the text of a file, and not by name.
 * @param {string} ground
 */
export function isFile(ground) {
  return /^\s*\{|\S\s*\n\s*\S/.test(ground);
}

/**
 * "in the pit", "on open ground" or "on the map “forest”".
 * @param {string} name As a result has it.
 * @param {string} [fileName]
 */
export function whereabouts(name, fileName) {
  if (name === PIT) return "in the pit";
  return name === "open" ? "on open ground" : `on the map “${(name === NAMELESS && fileName) || name}”`;
}

// Finds the fight in whatever was pasted for it.

import { linkTo, readAddress } from "../lib/address.js";

/**
 * The id in a bare id or in a link to `/replay/{id}`, with any query or trailing slash.
 * @param {string} text
 */
export function replayIdIn(text) {
  const [path = ""] = text.trim().split(/[?#]/);
  return path.replace(/\/+$/, "").split("/").at(-1) || text;
}

/**
 * The address of the fight that an id or any link to a fight means.
 * @param {string} text
 */
export function linkToFight(text) {
  const { path, params } = readAddress(text.trim().replace(/^[^#]*/, ""));
  return linkTo("fight", path === "fight" ? params : { replay: replayIdIn(text) });
}

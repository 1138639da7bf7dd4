// Reads a map file or a Universal VTT file, and parts the picture from what the server needs.

import { isFile } from "./grounds.js";

/** A map goes into the address and into each request, and both have their limits. */
const LONGEST = 192 * 1024;
const NOT_A_MAP = "it is neither a map file nor a Universal VTT file";

/** @param {string} base64 */
function decoded(base64) {
  try {
    const text = atob(base64.replace(/^data:[^,]*,/, ""));
    const bytes = new Uint8Array(text.length);
    for (let place = 0; place < text.length; place += 1) bytes[place] = text.charCodeAt(place);
    return new Blob([bytes]);
  } catch {
    // It is then found not to be a picture, like any other that is damaged.
    return new Blob();
  }
}

/**
 * Only the keys that the server reads are kept, so no picture goes along under any name.
 * @param {string} text
 */
function fromVtt(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch (cause) {
    throw new Error("its JSON is damaged or cut short", { cause });
  }
  if (!file.resolution?.map_size) throw new Error(NOT_A_MAP);
  const keys = [
    ...["resolution", "map_origin", "map_size", "x", "y", "line_of_sight", "objects_line_of_sight"],
    ...["portals", "bounds", "lights", "environment", "ambient_light"],
  ];
  const hasPicture = typeof file.image === "string" && file.image !== "";
  return { text: JSON.stringify(file, keys), image: hasPicture ? decoded(file.image) : undefined };
}

/**
 * @param {File} file
 * @returns {Promise<{ name: string, text: string, image?: Blob }>}
 */
export async function readMap(file) {
  const whole = await file.text();
  const map = whole.trimStart().startsWith("{") ? fromVtt(whole) : { text: whole };
  if (!isFile(map.text) || map.text.includes("\0")) throw new Error(NOT_A_MAP);
  if (map.text.length > LONGEST)
    throw new Error(
      `the page takes ${LONGEST / 1024} KiB of a map, beside its picture; use \`highlander simulate\``,
    );
  return { name: file.name.replace(/(\.map)?\.\w+$/, "") || file.name, ...map };
}

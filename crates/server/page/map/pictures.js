// The pictures of maps, by the maps' text. They never leave the browser, where the latest outlasts a reload.

/** @import { Ground } from "../lib/replies.js" */

import { isFile, NAMELESS } from "./grounds.js";

/** An export can be 16,000 pixels wide, which is more than a phone's canvas can hold. */
const WIDEST = 4096;
const STORE = "pictures";

/** @type {Map<string, ImageBitmap>} */
const pictures = new Map();

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Gives nothing if the browser forbids storage or has no room.
 * @template Result
 * @param {(store: IDBObjectStore) => IDBRequest<Result>} use
 */
async function inStore(use) {
  try {
    const opening = indexedDB.open("highlander");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await done(opening);
    const request = use(database.transaction(STORE, "readwrite").objectStore(STORE));
    return await done(request).finally(() => database.close());
  } catch {
    return undefined;
  }
}

/**
 * @param {string} map
 * @param {Blob} image
 */
async function develop(map, image) {
  let picture = await createImageBitmap(image).catch(() => undefined);
  if (!picture) return undefined;
  const scale = WIDEST / Math.max(picture.width, picture.height);
  if (scale < 1) {
    const full = picture;
    picture = await createImageBitmap(full, {
      resizeWidth: Math.ceil(full.width * scale),
      resizeQuality: "high",
    });
    full.close();
  }
  pictures.set(map, picture);
  return picture;
}

/**
 * Whether it could be read as a picture.
 * @param {string} map
 * @param {Blob} image
 */
export async function keepPicture(map, image) {
  if (!(await develop(map, image))) return false;
  await inStore((store) => store.put({ map, image }, "latest"));
  return true;
}

/**
 * @param {Ground} ground As it was fought on. An override can have put another in place of the one that was given.
 * @param {string} given
 */
export async function pictureOf(ground, given) {
  if (ground.name !== NAMELESS || !isFile(given)) return undefined;
  if (pictures.has(given)) return pictures.get(given);
  const latest = await inStore((store) => store.get("latest"));
  return latest?.map === given ? develop(given, latest.image) : undefined;
}

// The user's characters and pasted monsters, which the browser keeps from one visit to the next.

/** @import { Listing, Review } from "../lib/replies.js" */

import { kept } from "../lib/memory.js";

/** @typedef {Listing & { file?: string, level?: number, back?: boolean }} Monster One's own has its `file`; a character, its `level`. */
/** @typedef {Record<string, string>} Build What the character editor was given. */
/** @typedef {Monster & { file: string, build?: Build }} Own A character that was not built here has no `build`. */

export const NOT_KEPT = "This browser has no room for it, or forbids storage.";

const store = kept("library", /** @type {Own[]} */ ([]), () => localStorage);

export function library() {
  const all = store.get();
  return Array.isArray(all) ? all.filter((own) => own?.slug && own.file) : [];
}

export function myParty() {
  return library().filter(({ level }) => level);
}

/**
 * The little of a review that a list shows.
 * @param {Monster & Partial<Pick<Review, "stat_block">>} review
 * @param {string} file
 * @returns {Own}
 */
export function owned(review, file) {
  const { slug, name, size, type, armor_class, hit_points, challenge_rating, edition, source, unmodelled } =
    review;
  const numbers = {
    armor_class,
    hit_points,
    challenge_rating,
    level: review.level ?? review.stat_block?.level,
  };
  return { slug, name, size, type, ...numbers, edition, source, unmodelled, file, back: review.back };
}

/**
 * Keeps `own` in the place of its namesake, or of the one that it corrects. Says whether it will outlast the tab.
 * @param {Own} own
 * @param {string} [corrected] A slug.
 */
export function keep(own, corrected = own.slug) {
  const all = library().filter(({ slug }) => slug === corrected || slug !== own.slug);
  const place = all.findIndex(({ slug }) => slug === corrected);
  return store.set(place < 0 ? [...all, own] : all.map((other, at) => (at === place ? own : other)));
}

/** @param {Own[]} all */
export function replaceAll(all) {
  return store.set(all);
}

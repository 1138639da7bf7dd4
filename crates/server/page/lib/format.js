// Numbers and names as people read them.

import { h } from "./dom.js";

/** @type {Intl.NumberFormat[]} By their digits after the point. */
const formats = [];

/**
 * Rounds as the command line does: by the exact binary value, and a true half to the even digit.
 * @param {number} value
 * @param {number} [digits]
 */
export function decimal(value, digits = 1) {
  formats[digits] ??= new Intl.NumberFormat("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    roundingMode: "halfEven",
    signDisplay: "negative",
  });
  return formats[digits].format(/** @type {`${number}`} */ (value.toFixed(100)));
}

/** @param {number} value */
export function whole(value) {
  return decimal(value, 0);
}

/** @param {number} value */
export function compact(value) {
  return value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}

/**
 * A chance, which is never rounded to impossible or to certain.
 * @param {number} share
 */
export function percent(share) {
  const value = 100 * share;
  const isCertain = value >= 100 - 1e-10;
  if (value > 0 && value < 0.05) return "<0.1%";
  if (!isCertain && value > 99.95) return ">99.9%";
  return `${decimal(value, value === 0 || isCertain ? 0 : 1)}%`;
}

/**
 * A share on a chart's axis.
 * @param {number} share
 */
export function roundPercent(share) {
  return `${Number((100 * share).toPrecision(3))}%`;
}

/** @param {[number, number]} shares */
export function interval([low, high]) {
  return `${percent(low)} to ${percent(high)}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} rating */
export function challenge(rating) {
  return rating > 0 && rating < 1 ? `1/${Math.round(1 / rating)}` : String(rating);
}

/**
 * `off_hand` as `Off hand`.
 * @param {string} name
 */
export function words(name) {
  const spaced = name.replace(/_|-(?=\D)/g, " ").replace(/\b(ac|dc)\b/g, (word) => word.toUpperCase());
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/**
 * The server's prose, with what it puts in backticks as code.
 * @param {string} text
 */
export function prose(text) {
  return text.split("`").map((part, place) => (place % 2 ? h("code", {}, part) : part));
}

/** @param {unknown} error */
export function messageOf(error) {
  const message = error instanceof Error ? error.message : String(error);
  return message.charAt(0).toUpperCase() + message.slice(1);
}

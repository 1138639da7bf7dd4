// Judges what was rolled against what the rules expect.

/** @import { Scrape } from "./scrape.js" */

import { h } from "../lib/dom.js";

/** Standard deviations. Chance alone hardly ever goes this far, however many panels are watched. */
const SUSPICIOUS = 5;
/** With less variance than this, the normal curve is too rough a guide. */
const LEAST_VARIANCE = 10;

/**
 * @param {Scrape} scrape
 * @param {string} roll
 * @param {string} result
 */
export function tested(scrape, roll, result) {
  const sum = (/** @type {string} */ family) =>
    scrape.sum(`highlander_odds_${family}_total`, { roll, result });
  const [trials, observed, expected, variance] = [
    sum("trials"),
    sum("observed"),
    sum("expected"),
    sum("variance"),
  ];
  const isKnown = variance >= LEAST_VARIANCE;
  const isOff = isKnown && Math.abs(observed - expected) > SUSPICIOUS * Math.sqrt(variance);
  return { trials, observed: observed / (trials || 1), expected: expected / (trials || 1), isKnown, isOff };
}

/** @param {{ isKnown: boolean, isOff: boolean }[]} tests */
export function verdict(tests) {
  if (tests.some(({ isOff }) => isOff)) return h("span", { class: "chip bad" }, "not fair");
  if (tests.every(({ isKnown }) => isKnown)) return h("span", { class: "chip good" }, "fair");
  return h("span", { class: "chip" }, "too few");
}

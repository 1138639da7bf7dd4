// Judges a scrape: what was rolled against what the rules expect, and which laws were broken.

/** @import { Scrape } from "./scrape.js" */

import { h } from "../lib/dom.js";
import { decimal, percent, whole, words } from "../lib/format.js";

export const AUDITED = "highlander_audit_checks_total";
export const DICE = [4, 6, 8, 10, 12, 20];

/** @type {[label: string, roll: string, result: string, written: (value: number) => string][]} */
export const CHECKS = [
  ["Attacks that hit", "attack", "hit", percent],
  ["Critical hits", "attack", "critical hit", percent],
  ["Saves made", "save", "success", percent],
  ["Damage dice", "damage", "total", (mean) => decimal(mean, 2)],
  ["Critical dice", "critical-damage", "total", (mean) => decimal(mean, 2)],
];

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

/**
 * @param {Scrape} scrape
 * @param {number} sides
 */
export function testedFaces(scrape, sides) {
  return Array.from({ length: sides }, (_, below) =>
    tested(scrape, `d${sides}`, String(below + 1).padStart(2, "0")),
  );
}

/**
 * The events that the rules do not allow, each with its count.
 * @param {Scrape} scrape
 */
export function anomalies(scrape) {
  const seen = scrape.sumsBy("highlander_anomalies_total", "anomaly").filter(([, count]) => count > 0);
  return seen.map(([anomaly, count]) => `${words(anomaly)}: ${whole(count)}`);
}

/**
 * Each law, with its checks over both editions.
 * @param {Scrape} scrape
 */
export function laws(scrape) {
  /** @type {Map<string, { held: number, broken: number, edition?: string }>} */
  const counts = new Map();
  for (const { labels, value } of scrape.select(AUDITED)) {
    const { law = "", result, edition } = labels;
    const count = counts.get(law) ?? { held: 0, broken: 0 };
    if (result === "held") count.held += value;
    if (result === "broken" && value > 0) Object.assign(count, { broken: count.broken + value, edition });
    counts.set(law, count);
  }
  return [...counts].map(([law, count]) => ({ law, ...count }));
}

/**
 * All that is off, in a few words each.
 * @param {Scrape} scrape
 */
export function symptoms(scrape) {
  const dice = DICE.filter((sides) => testedFaces(scrape, sides).some(({ isOff }) => isOff));
  const results = CHECKS.filter(([, roll, result]) => tested(scrape, roll, result).isOff);
  const unfair = [...dice.map((sides) => `d${sides}`), ...results.map(([label]) => label)];
  const broken = laws(scrape).flatMap(({ law, broken }) => (broken > 0 ? [`${law}: broken`] : []));
  return [...unfair.map((name) => `${name}: not fair`), ...anomalies(scrape), ...broken];
}

/** @param {{ isKnown: boolean, isOff: boolean }[]} tests */
export function verdict(tests) {
  if (tests.some(({ isOff }) => isOff)) return h("span", { class: "chip bad" }, "not fair");
  if (tests.every(({ isKnown }) => isKnown)) return h("span", { class: "chip good" }, "fair");
  return h("span", { class: "chip" }, "too few");
}

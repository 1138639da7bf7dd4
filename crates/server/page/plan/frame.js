// What the views of the plan share: their tabs, and the settings that each has beside its scenario.

/** @import { Controls, Result } from "../odds/bench.js" */
/** @import { Scenario } from "../odds/scenario.js" */
/** @import { Layout } from "../odds/sides.js" */

import { tabs } from "../lib/figures.js";
import { scenarioBench } from "../odds/bench.js";
import { fromParams, toParams } from "../odds/scenario.js";
import { Shelf } from "../odds/shelf.js";

/** @typedef {Record<string, string>} Settings What a view asks beside its scenario. */

/**
 * @typedef {object} Plan
 * @property {Scenario} scenario
 * @property {Settings} settings
 * @property {Shelf} shelf
 * @property {() => void} changed
 * @property {() => URLSearchParams} params What its address holds.
 */

/**
 * @typedef {object} Tab
 * @property {string} path
 * @property {string} aside
 * @property {string} first The query that it opens with.
 * @property {Settings} usual
 * @property {Layout} layout
 * @property {boolean} [hasOwnRuns] It has no use for a number of fights.
 * @property {(plan: Plan) => Controls} controls
 * @property {(plan: Plan, signal: AbortSignal) => Promise<Result>} work
 */

/** @type {[string, string][]} */
const TABS = [
  ["plan", "A day"],
  ["plan/encounter", "Find an encounter"],
  ["plan/what-if", "What if"],
];

/**
 * @param {Tab} tab
 * @returns {import("../lib/address.js").View}
 */
export function planView({ path, aside, first, usual, layout, hasOwnRuns, controls, work }) {
  return async (given, left) => {
    const scenario = fromParams(given.has("side") ? given : new URLSearchParams(`${given}&${first}`));
    if (!layout.more) scenario.sides.length = 1;
    const shelf = await Shelf.load(scenario);
    const settings = Object.fromEntries(
      Object.entries(usual).map(([name, value]) => [name, given.get(name) ?? value]),
    );
    const params = () =>
      new URLSearchParams([
        ...toParams(scenario),
        ...Object.entries(settings).filter(([name, value]) => value !== usual[name]),
      ]);
    /** @type {Plan} */
    const plan = { scenario, settings, shelf, params, changed: () => bench.changed() };
    const bench = scenarioBench(scenario, shelf, left, {
      path,
      title: "Plan",
      aside,
      params,
      layout,
      hasOwnRuns,
      tabs: tabs("Plans", TABS, path),
      controls: controls(plan),
      waiting: "Working…",
      work: async (signal, report) => report(await work(plan, signal)),
    });
    bench.element.classList.add("plan");
    return bench.element;
  };
}

/**
 * Makes the `changed` of a setting's control.
 * @param {Plan} plan
 * @param {string} name
 */
export function setting({ settings, changed }, name) {
  return (/** @type {string} */ value) => {
    settings[name] = value;
    changed();
  };
}

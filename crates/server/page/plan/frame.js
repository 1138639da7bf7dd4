// What the views of the plan share: their tabs, their sides and terms, and an answer that follows each edit.

/** @import { Child } from "../lib/dom.js" */
/** @import { Scenario } from "../odds/scenario.js" */
/** @import { Layout } from "../odds/sides.js" */

import { h } from "../lib/dom.js";
import { copyLinkButton, heading, tabs } from "../lib/figures.js";
import { field, select } from "../lib/form.js";
import { Refusal } from "../lib/http.js";
import { nothingYet, workbench } from "../lib/workbench.js";
import { aboutTheGround, groundEditor } from "../odds/ground.js";
import { fromParams, toParams } from "../odds/scenario.js";
import { EDITIONS, Shelf, usualEdition } from "../odds/shelf.js";
import { SidesEditor } from "../odds/sides.js";
import { termsEditor } from "../odds/terms.js";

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
 * @property {(plan: Plan) => { element: HTMLElement, refresh?: () => void }} controls
 * @property {(plan: Plan, signal: AbortSignal) => Promise<{ answer: Child, headline: string, names: string[] }>} work
 */

/** @type {[string, string][]} */
const TABS = [
  ["plan", "A day"],
  ["plan/encounter", "Find an encounter"],
  ["plan/what-if", "What if"],
];

/**
 * @param {Tab} tab
 * @returns {import("../main.js").View}
 */
export function planView({ path, aside, first, usual, layout, hasOwnRuns, controls, work }) {
  return async (given, left) => {
    const scenario = fromParams(given.has("side") ? given : new URLSearchParams(`${given}&${first}`));
    const { terms, sides } = scenario;
    if (!layout.more) sides.length = 1;
    terms.edition ||= await usualEdition();
    const shelf = await Shelf.load(scenario);
    const settings = Object.fromEntries(
      Object.entries(usual).map(([name, value]) => [name, given.get(name) ?? value]),
    );
    const params = () =>
      new URLSearchParams([
        ...toParams(scenario),
        ...Object.entries(settings).filter(([name, value]) => value !== usual[name]),
      ]);
    const status = h("p", { class: "status", role: "status" });

    const { changed, open } = workbench(path, left, params, async (signal, show) => {
      const todo = editor.lack();
      if (todo) return show(nothingYet((status.textContent = todo)));
      status.textContent = "Working…";
      try {
        const { answer, headline, names } = await work(plan, signal);
        show(answer);
        status.textContent = headline;
        if (names.length > 0) termsCard.offer(names);
      } catch (error) {
        if (error instanceof Refusal) error.message = aboutTheGround(error.message);
        if (!signal.aborted) status.textContent = "There is no answer; see the error.";
        throw error;
      }
    });
    /** @type {Plan} */
    const plan = { scenario, settings, shelf, changed, params };
    const own = controls(plan);
    const editor = new SidesEditor(scenario, shelf, () => (own.refresh?.(), changed()), layout);
    const [ground, termsCard] = [groundEditor(scenario, changed), termsEditor(terms, changed, hasOwnRuns)];
    const edition = select(EDITIONS, terms.edition, (chosen) => {
      terms.edition = chosen;
      editor.restock();
    });
    const titlebar = h(
      "div",
      { class: "row titlebar" },
      heading("Plan", aside),
      h(
        "div",
        { class: "row inline" },
        tabs("Plans", TABS, path),
        field("Edition", edition),
        copyLinkButton(),
      ),
    );
    const bench = open(editor.element, own.element, ground.element, termsCard.element);
    return ground.acceptDrops(h("div", { class: "odds plan" }, titlebar, bench, status));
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

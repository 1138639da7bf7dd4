// What Odds and the plans share: a scenario's sides, ground and terms, beside an answer that follows each edit.

/** @import { Child } from "../lib/dom.js" */
/** @import { Scenario } from "./scenario.js" */
/** @import { Shelf } from "./shelf.js" */
/** @import { Layout } from "./sides.js" */

import { fill, h } from "../lib/dom.js";
import { copyLinkButton, titlebar } from "../lib/figures.js";
import { field, select } from "../lib/form.js";
import { messageOf, prose } from "../lib/format.js";
import { Refusal } from "../lib/http.js";
import { nothingYet, workbench } from "../lib/workbench.js";
import { aboutTheGround, groundEditor } from "./ground.js";
import { EDITIONS } from "./shelf.js";
import { SidesEditor } from "./sides.js";
import { survey } from "./survey.js";
import { termsEditor } from "./terms.js";

/**
 * @typedef {object} Result
 * @property {Child} answer
 * @property {string} headline The answer in a line.
 * @property {string[]} names Those of its creatures, for the terms to offer.
 */

/** @typedef {{ element: HTMLElement, refresh?: () => void }} Controls They are refreshed when the sides change. */

/**
 * @typedef {object} Question What a view asks of its scenario.
 * @property {string} path
 * @property {string} title
 * @property {string} aside
 * @property {() => URLSearchParams} params What its address holds.
 * @property {(signal: AbortSignal, report: (result: Result) => void) => Promise<void>} work It may `report` more than once.
 * @property {string} [waiting] The headline meanwhile, if the last one is not to stay.
 * @property {Child} [tabs]
 * @property {Controls} [controls] Its own, which stand under the sides.
 * @property {Layout} [layout]
 * @property {boolean} [hasOwnRuns] It has no use for a number of fights.
 * @property {boolean} [showsMap]
 */

/**
 * @param {Scenario} scenario Changed in place.
 * @param {Shelf} shelf
 * @param {AbortSignal} left
 * @param {Question} question
 */
export function scenarioBench(scenario, shelf, left, question) {
  const { path, title, aside, params, work, waiting, tabs, controls, layout, hasOwnRuns, showsMap } =
    question;
  const { terms } = scenario;
  const status = h("p", { class: "status", role: "status" });

  /**
   * @param {AbortSignal} signal
   * @param {(answer: Child) => void} show
   */
  async function respond(signal, show) {
    const todo = sides.lack();
    if (todo) return show(nothingYet((status.textContent = todo)));
    if (waiting) status.textContent = waiting;
    try {
      await work(signal, ({ answer, headline, names }) => {
        show(answer);
        status.textContent = headline;
        if (names.length > 0) termsCard.offer(names);
      });
    } catch (error) {
      if (error instanceof Refusal) error.message = aboutTheGround(error.message);
      if (!signal.aborted) fill(status, prose(messageOf(error)));
      throw error;
    }
  }

  function placed() {
    ground.draw();
    changed();
  }

  const map = showsMap
    ? survey(scenario, { left, isWhole: () => !sides.lack(), changed: placed })
    : undefined;
  const { changed, open } = workbench(path, left, params, respond, map);
  const ground = groundEditor(scenario, changed);
  const sides = new SidesEditor(scenario, shelf, () => (controls?.refresh?.(), changed()), layout);
  const termsCard = termsEditor(terms, changed, hasOwnRuns);
  const edition = select(EDITIONS, terms.edition, (chosen) => {
    terms.edition = chosen;
    sides.restock();
  });
  const element = h(
    "div",
    { class: "odds" },
    titlebar(title, aside, tabs, field("Edition", edition), copyLinkButton()),
    open(sides.element, controls?.element, ground.element, termsCard.element),
    status,
  );
  return { element: ground.acceptDrops(element), changed };
}

// Odds: the sides on the left, and what comes of them on the right.

/** @import { Child } from "../lib/dom.js" */
/** @import { Simulation } from "../lib/replies.js" */

import { linkTo } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { copyLinkButton, heading } from "../lib/figures.js";
import { field, select } from "../lib/form.js";
import { messageOf, prose } from "../lib/format.js";
import { ask, Refusal } from "../lib/http.js";
import { numberOr } from "../lib/json.js";
import { nothingYet, workbench } from "../lib/workbench.js";
import { answer, headline, namesIn } from "./answer.js";
import { aboutTheGround, groundEditor } from "./ground.js";
import { fromParams, toBody, toParams } from "./scenario.js";
import { EDITIONS, Shelf, usualEdition } from "./shelf.js";
import { SidesEditor } from "./sides.js";
import { survey } from "./survey.js";
import { termsEditor } from "./terms.js";

/** A first answer from this many fights stands in while the rest are run. */
const FIRST_RUNS = 300;

/** @type {import("../main.js").View} */
export async function oddsView(params, left) {
  const scenario = fromParams(params);
  const { terms } = scenario;
  terms.edition ||= await usualEdition();
  const shelf = await Shelf.load(scenario);
  const status = h("p", { class: "status", role: "status" });

  /** @param {number} index */
  function linkToRun(index) {
    return linkTo("fight", new URLSearchParams([["index", String(index)], ...toParams(scenario)]));
  }

  /**
   * @param {AbortSignal} signal
   * @param {(answer: Child) => void} show
   */
  async function simulate(signal, show) {
    const todo = sides.lack();
    if (todo) return show(nothingYet((status.textContent = todo)));
    const wanted = numberOr(terms.runs);
    try {
      for (const runs of Number(wanted) > FIRST_RUNS ? [FIRST_RUNS, wanted] : [wanted]) {
        /** @type {Simulation} */
        const simulation = await ask("simulate", { body: { ...toBody(scenario), runs }, signal });
        show(answer(simulation, linkToRun, Number(wanted)));
        status.textContent = headline(simulation, Number(wanted));
        termsCard.offer(namesIn(simulation));
      }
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

  const map = survey(scenario, { left, isWhole: () => !sides.lack(), changed: placed });
  const { changed, open } = workbench("odds", left, () => toParams(scenario), simulate, map);
  const ground = groundEditor(scenario, changed);
  const sides = new SidesEditor(scenario, shelf, changed);
  const termsCard = termsEditor(terms, changed);
  const edition = select(EDITIONS, terms.edition, (chosen) => {
    terms.edition = chosen;
    sides.restock();
  });
  const view = h(
    "div",
    { class: "odds" },
    h(
      "div",
      { class: "row titlebar" },
      heading("The odds", "Each edit is fought out thousands of times."),
      h("div", { class: "row inline" }, field("Edition", edition), copyLinkButton()),
    ),
    open(sides.element, ground.element, termsCard.element),
    status,
  );
  return ground.acceptDrops(view);
}

// Odds: the sides on the left, and what comes of them on the right.

/** @import { Simulation } from "../lib/replies.js" */

import { linkTo } from "../lib/address.js";
import { ask } from "../lib/http.js";
import { numberOr } from "../lib/json.js";
import { answer, headline, namesIn } from "./answer.js";
import { scenarioBench } from "./bench.js";
import { fromParams, toBody, toParams } from "./scenario.js";
import { Shelf } from "./shelf.js";

/** A first answer from this many fights stands in while the rest are run. */
const FIRST_RUNS = 300;

/** @type {import("../lib/address.js").View} */
export async function oddsView(params, left) {
  const scenario = fromParams(params);

  /** @param {number} index */
  function linkToRun(index) {
    return linkTo("fight", new URLSearchParams([["index", String(index)], ...toParams(scenario)]));
  }

  return scenarioBench(scenario, await Shelf.load(scenario), left, {
    path: "odds",
    title: "The odds",
    aside: "Each edit is fought out thousands of times.",
    params: () => toParams(scenario),
    showsMap: true,
    async work(signal, report) {
      const wanted = numberOr(scenario.terms.runs);
      for (const runs of Number(wanted) > FIRST_RUNS ? [FIRST_RUNS, wanted] : [wanted]) {
        /** @type {Simulation} */
        const simulation = await ask("simulate", { body: { ...toBody(scenario), runs }, signal });
        report({
          answer: answer(simulation, linkToRun, Number(wanted)),
          headline: headline(simulation, Number(wanted)),
          names: namesIn(simulation),
        });
      }
    },
  }).element;
}

// One fight, with and without a change or for each value of a number.

/** @import { Compared, Simulation, Swept } from "../lib/replies.js" */

import { h } from "../lib/dom.js";
import { notes, shortfallNotes } from "../lib/figures.js";
import { ask } from "../lib/http.js";
import { numberOr } from "../lib/json.js";
import { nothingYet } from "../lib/workbench.js";
import { namesIn } from "../odds/answer.js";
import { linesOf } from "../odds/scenario.js";
import { SIDES } from "../odds/sides.js";
import { planView } from "./frame.js";
import { A_CHANGE, comparison, sweep, UNVARIED, variationControls, variedBody } from "./variations.js";

export const whatIfView = planView({
  path: "plan/what-if",
  aside: "What one change would do to a fight.",
  first: "side=party-5&side=3+troll",
  usual: { ...UNVARIED, vary: A_CHANGE, what_if: "party: surprised" },
  layout: SIDES,
  controls(plan) {
    const { element, refresh } = variationControls(plan, "fighter: magic weapon +1");
    return { element: h("section", { class: "card", "aria-label": "The comparison" }, element), refresh };
  },
  async work(plan, signal) {
    /** @type {Simulation | Compared<Simulation> | Swept<Simulation>} */
    const reply = await ask("simulate", {
      body: { ...variedBody(plan), runs: numberOr(plan.scenario.terms.runs) },
      signal,
    });
    if ("sides" in reply)
      return { answer: nothingYet("Write a change to compare with."), headline: "", names: namesIn(reply) };
    const all = "points" in reply ? reply.points : [reply.base, reply.other];
    const point = (/** @type {Simulation & { value: string }} */ { value, sides, notable }) => {
      const { win_rate = 0, win_rate_ci95 = [0, 1], party = null } = sides[notable.side] ?? {};
      return { value, won: { rate: win_rate, ci95: win_rate_ci95 }, party };
    };
    const last = /** @type {Simulation} */ (all.at(-1));
    const side = `Side ${last.notable.side + 1}`;
    const figures =
      "points" in reply
        ? sweep(`${side} wins`, reply.points.map(point))
        : comparison(reply.differences, linesOf(plan.settings.what_if ?? ""));
    return {
      answer: [shortfallNotes(last), figures, notes("What these fights assume", last.assumptions)].flat(),
      headline: `The figures are for ${side.toLowerCase()}.`,
      names: all[0] ? namesIn(all[0]) : [],
    };
  },
});

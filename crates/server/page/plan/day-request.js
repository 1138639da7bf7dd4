// A scenario read as a day: its first side is the party, and each of the others a fight.

/** @import { Scenario } from "../odds/scenario.js" */

import { numberOr } from "../lib/json.js";

/**
 * The body of `POST /day`, from that of `POST /simulate`.
 * @param {{ sides: object[] }} body
 * @param {Scenario} scenario
 * @param {string | null} [holdBack]
 */
export function asADay({ sides: [party, ...fights], ...terms }, { sides }, holdBack) {
  const steps = fights.flatMap((fight, place) => {
    const rest = sides[place + 1]?.rest;
    return rest ? [fight, `${rest}-rest`] : [fight];
  });
  return { ...terms, party, steps, hold_back: holdBack ? numberOr(holdBack) : undefined };
}

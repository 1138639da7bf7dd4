// A scenario read as a day: its first side is the party, and each of the others a fight.

/** @import { DayLog } from "../lib/replies.js" */
/** @import { Scenario } from "../odds/scenario.js" */

import { ask } from "../lib/http.js";
import { numberOr } from "../lib/json.js";
import { toBody } from "../odds/scenario.js";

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

/**
 * The fights of one run of the day, blow by blow.
 * @param {Scenario} scenario
 * @param {string | null | undefined} holdBack
 * @param {ReturnType<typeof numberOr>} index
 * @param {AbortSignal} [signal]
 */
export async function fightsOfDay(scenario, holdBack, index, signal) {
  /** @type {DayLog} */
  const log = await ask("day", { body: { ...asADay(toBody(scenario), scenario, holdBack), index }, signal });
  return log.fights;
}

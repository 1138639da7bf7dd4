// A day: the party, its fights in a row, and the rests between them.

/** @import { Compared, Day, Swept } from "../lib/replies.js" */
/** @import { Side } from "../odds/scenario.js" */
/** @import { Plan } from "./frame.js" */

import { linkTo } from "../lib/address.js";
import { h, keyOf } from "../lib/dom.js";
import { notes, rulingNotes, shortfallNotes } from "../lib/figures.js";
import { field, select } from "../lib/form.js";
import { percent } from "../lib/format.js";
import { ask } from "../lib/http.js";
import { numberOr } from "../lib/json.js";
import { linesOf } from "../odds/scenario.js";
import { dayAnswer } from "./day-answer.js";
import { asADay, fightsOfDay } from "./day-request.js";
import { planView, setting } from "./frame.js";
import { comparison, sweep, UNVARIED, variationControls, variedBody } from "./variations.js";

/** @type {[string, string][]} */
const RESTS = [
  ["", "No rest"],
  ["short", "A short rest"],
  ["long", "A long rest"],
];
/** @type {[string, string][]} */
const PACES = [
  ["0", "Spends freely"],
  ["25", "Holds back a little"],
  ["50", "Paces itself"],
  ["100", "Hoards"],
];

/**
 * @param {Side} side
 * @param {number} place
 * @param {() => void} changed
 */
function restAfter(side, place, changed) {
  const set = (/** @type {string} */ rest) => ((side.rest = rest), changed());
  return (
    place > 0 &&
    h(
      "div",
      { class: "row inline rest" },
      field(`After fight ${place}`, select(RESTS, side.rest, set, { "data-key": keyOf(side, "rest") })),
    )
  );
}

/**
 * The fights of one day, each with the address that plays it.
 * @param {Plan} plan
 * @param {number} index
 */
async function fightsOf({ scenario, settings, params }, index) {
  const address = [...params(), ["index", String(index)]];
  const fights = await fightsOfDay(scenario, settings.hold_back, index);
  return fights.map((fight, leg) => ({
    fight,
    link: linkTo("fight", new URLSearchParams([...address, ["leg", String(leg + 1)]])),
  }));
}

export const dayView = planView({
  path: "plan",
  aside: "Can they clear the dungeon?",
  first: "side=party-5&side=6+goblin,2+bugbear&side=2+troll&side=3+ogre&rest=3.short",
  usual: { ...UNVARIED, hold_back: "50" },
  layout: {
    title: (place) => (place === 0 ? "The party" : `Fight ${place}`),
    more: "fight",
    fixed: 1,
    after: restAfter,
  },
  controls(plan) {
    const { element, refresh } = variationControls(plan, "short rest after fight 1", [["", "Nothing"]]);
    const pace = field(
      "Its pace",
      select(PACES, plan.settings.hold_back ?? "", setting(plan, "hold_back"), { name: "hold_back" }),
    );
    return { element: h("section", { class: "card", "aria-label": "The day" }, pace, element), refresh };
  },
  async work(plan, signal) {
    const { scenario, settings } = plan;
    const body = {
      ...asADay(variedBody(plan), scenario, settings.hold_back),
      runs: numberOr(scenario.terms.runs),
    };
    /** @type {Day | Compared<Day> | Swept<Day>} */
    const reply = await ask("day", { body, signal });
    const day = /** @type {Day} */ (
      "points" in reply ? reply.points.at(-1) : "base" in reply ? reply.base : reply
    );
    const figures =
      "points" in reply
        ? [
            sweep(
              "Clears the day",
              reply.points.map(({ value, cleared, party }) => ({ value, won: cleared, party })),
            ),
          ]
        : [
            "base" in reply && comparison(reply.differences, linesOf(settings.what_if ?? "")),
            ...dayAnswer(day, (index) => fightsOf(plan, index)),
          ];
    return {
      answer: [
        ...shortfallNotes(day),
        ...figures,
        notes("What this day assumes", day.assumptions),
        rulingNotes(day.rulings),
      ],
      headline: "points" in reply ? "" : `The party clears the day in ${percent(day.cleared.rate)}`,
      names: day.members.map(({ name }) => name),
    };
  },
});

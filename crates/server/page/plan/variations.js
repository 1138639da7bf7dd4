// What-ifs and sweeps, of a fight or of a day: their controls, their request, and their answers.

/** @import { Chance, Difference, PartyRisk } from "../lib/replies.js" */
/** @import { Plan } from "./frame.js" */

import { Chart } from "../lib/chart.js";
import { h, refill } from "../lib/dom.js";
import { card, table } from "../lib/figures.js";
import { field, input, select, textarea } from "../lib/form.js";
import { decimal, interval, percent, roundPercent, words } from "../lib/format.js";
import { groupsOf, linesOf, toBody } from "../odds/scenario.js";
import { setting } from "./frame.js";

/** The other values of `vary` are the slugs of monsters. A slug has no space. */
export const [A_CHANGE, A_NUMBER] = ["a change", "a number"];
export const UNVARIED = { vary: "", what_if: "", values: "1..4" };

/**
 * @param {Plan} plan
 * @param {string} example Of a change.
 * @param {[string, string][]} [first] Choices that come before the others.
 */
export function variationControls(plan, example, first = []) {
  const { settings, scenario, shelf } = plan;
  const element = h("div", { class: "stack" });
  const text = (/** @type {string} */ name) => settings[name] ?? "";

  function refresh() {
    const monsters = [...new Set(groupsOf(scenario).map(({ slug }) => shelf.get(slug)))].filter(
      (it) => it !== undefined,
    );
    /** @type {[string, string][]} */
    const counts = monsters
      .filter(({ level }) => !level)
      .map(({ slug, name }) => [slug, `How many: ${name}`]);
    /** @type {[string, string][]} */
    const choices = [
      ...first,
      [A_CHANGE, "With and without a change"],
      [A_NUMBER, "Each value of a number"],
      ...counts,
    ];
    if (!choices.some(([value]) => value === settings.vary)) settings.vary = choices[0]?.[0] ?? "";
    const vary = text("vary");
    const choose = (/** @type {string} */ value) => (setting(plan, "vary")(value), refresh());
    const hint =
      vary === A_NUMBER
        ? "Put `{n}` for the number, as in `fighter: ac +{n}`."
        : `One to a line, such as \`${example}\`.`;
    refill(element, () => [
      field("Compare", select(choices, vary, choose, { "data-key": "vary" })),
      [A_CHANGE, A_NUMBER].includes(vary) &&
        field(
          "The change",
          textarea(text("what_if"), setting(plan, "what_if"), { name: "what_if", rows: 2 }),
          hint,
        ),
      !["", A_CHANGE].includes(vary) &&
        field(
          "Values",
          input(text("values"), setting(plan, "values"), { name: "sweep" }),
          "Such as `1..8`, `10..50 by 10` or `2,4,8`.",
        ),
    ]);
  }
  refresh();
  return { element, refresh };
}

/**
 * The scenario's body, with what it is to be compared with.
 * @param {Plan} plan
 */
export function variedBody({ scenario, settings: { vary = "", what_if = "", values = "" } }) {
  const [body, changes] = [toBody(scenario, vary), linesOf(what_if)];
  if (vary === A_CHANGE) return { ...body, what_if: changes };
  if (vary === A_NUMBER) body.overrides.push(...changes);
  return vary === "" || (vary === A_NUMBER && changes.length === 0)
    ? body
    : { ...body, sweep: `n=${values}` };
}

/**
 * @param {Difference[]} differences
 * @param {string[]} changes
 */
export function comparison(differences, changes) {
  const rows = differences.map(({ figure, base, other, difference, ci95 }) => {
    const isChance = figure !== "rounds";
    const signed = (/** @type {number} */ value) =>
      `${value > 0 ? "+" : ""}${decimal(isChance ? 100 * value : value)}`;
    const gap = [
      h("b", {}, `${signed(difference)}${isChance ? " points" : ""}`),
      h("small", {}, ci95[0] <= 0 && ci95[1] >= 0 ? "within noise" : ci95.map(signed).join(" to ")),
    ];
    return [
      figure === "win_rate" ? "Wins" : words(figure),
      ...[base, other].map((value) => (isChance ? percent(value) : decimal(value))),
      gap,
    ];
  });
  const aside = h("p", { class: "aside" }, `With ${changes.join("; ")}. Both are fought on the same dice.`);
  return card(
    "What it changes",
    aside,
    table("The differences", ["Figure", "Without", "With", "Difference"], rows),
  );
}

/**
 * @param {string} success What its `won` is called.
 * @param {{ value: string, won: Chance, party: PartyRisk | null }[]} points
 */
export function sweep(success, points) {
  const hasParty = points.every(({ party }) => party);
  const names = [success, ...(hasParty ? ["Someone drops", "Someone dies"] : [])];
  const chances = points.map(({ won, party }) => [
    won,
    ...(party ? [party.someone_drops, party.someone_dies] : []),
  ]);
  const valueAt = (/** @type {number} */ place) => points[place]?.value ?? "";
  const chart = new Chart({
    title: "Each chance, for each value",
    series: names.map((name) => ({ name, kind: "line" })),
    point: valueAt,
    xTick: valueAt,
    value: percent,
    yTick: roundPercent,
    height: 240,
  }).show([...points.keys()], ...names.map((_, which) => chances.map((all) => all[which]?.rate ?? 0)));
  const rows = points.map(({ value, party }, place) => [
    value,
    ...(chances[place] ?? []).map(({ rate, ci95 }) => [percent(rate), h("small", {}, interval(ci95))]),
    ...(party ? [words(party.difficulty)] : []),
  ]);
  return card(
    "For each value",
    chart,
    table("The sweep", ["Value", ...names, ...(hasParty ? ["Verdict"] : [])], rows),
  );
}

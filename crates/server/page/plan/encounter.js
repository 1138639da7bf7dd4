// Finds encounters that are as hard for the party as is asked.

/** @import { Balance } from "../lib/replies.js" */
/** @import { Plan } from "./frame.js" */

import { lastParams, linkTo } from "../lib/address.js";
import { h, refill } from "../lib/dom.js";
import { chanceStat, notes, shortfallNotes, stats } from "../lib/figures.js";
import { field, input, select } from "../lib/form.js";
import { counted, decimal, percent, whole, words } from "../lib/format.js";
import { ask } from "../lib/http.js";
import { numberOr } from "../lib/json.js";
import { emptySide, fromParams, groupsOf, readGroups, toBody, toParams } from "../odds/scenario.js";
import { planView, setting } from "./frame.js";

/** @type {[string, string][]} */
const AIMS = [
  ["low", "Low"],
  ["moderate", "Moderate"],
  ["high", "High"],
  ["deadly", "Deadly"],
  ...["5%", "10%", "25%", "50%"].map(
    (chance) => /** @type {[string, string]} */ ([chance, `A death in ${chance}`]),
  ),
];
/** @type {[string, string]} */
const ANY = ["", "Any"];

/** @param {Plan} plan */
function controls(plan) {
  const element = h("div", { class: "fields" });
  const text = (/** @type {string} */ name) => plan.settings[name] ?? "";
  /** @type {(label: string, name: string, choices: (string | [string, string])[]) => HTMLElement} */
  const chosen = (label, name, choices) =>
    field(label, select(choices, text(name), setting(plan, name), { name, "data-key": name }));
  /** @type {(label: string, name: string, placeholder: string) => HTMLElement} */
  const typed = (label, name, placeholder) =>
    field(label, input(text(name), setting(plan, name), { name, placeholder }));

  // Another edition has other monsters.
  function refresh() {
    const monsters = plan.shelf.monsters().filter(({ level }) => !level);
    const types = [...new Set(monsters.map(({ type }) => type))].sort();
    refill(element, () => [
      chosen("How hard", "aim", AIMS),
      chosen("Type", "types", [
        ANY,
        ...types.map((type) => /** @type {[string, string]} */ ([type, words(type)])),
      ]),
      typed("Challenge ratings", "cr", "such as 1..5"),
      typed("How many enemies", "number", "such as 3..6"),
      chosen("Must have", "including", [
        ["", "Nobody"],
        ...monsters.map(({ slug, name }) => /** @type {[string, string]} */ ([slug, name])),
      ]),
      chosen("Encounters", "count", ["1", "3", "5", "10"]),
    ]);
  }
  refresh();
  return { element: h("section", { class: "card", "aria-label": "The search" }, element), refresh };
}

/**
 * The address of a view, with these enemies after the sides that it has.
 * @param {Plan} plan
 * @param {string} path
 * @param {URLSearchParams} params
 * @param {string} enemies
 */
function linkWith({ shelf }, path, params, enemies) {
  const scenario = fromParams(params);
  const kept = scenario.sides.filter(({ groups }) => groups.length > 0);
  scenario.sides = [...kept, { ...emptySide(), groups: readGroups(enemies, () => false) }];
  const own = groupsOf(scenario).flatMap(({ slug }) => shelf.get(slug)?.file ?? []);
  scenario.monsters = [...new Set([...scenario.monsters, ...own])];
  return linkTo(path, toParams(scenario));
}

/**
 * @param {Plan} plan
 * @param {Balance["encounters"][number]} encounter
 */
function encounterCard(plan, encounter) {
  const { side, shape, party, win_rate, win_rate_ci95, rounds } = encounter;
  const names = readGroups(side, () => false).map(
    ({ count, slug }) => `${count > 1 ? `${count} ` : ""}${plan.shelf.get(slug)?.name ?? slug}`,
  );
  const [own, day] = [toParams(plan.scenario), lastParams("plan")];
  // Only a day of this party goes on; for another, a new one starts.
  const isTheirs = ["side", "edition"].every((key) => day.get(key) === own.get(key));
  const risks = Object.entries({
    party_wins: { rate: win_rate, ci95: win_rate_ci95 },
    someone_drops: party.someone_drops,
    someone_dies: party.someone_dies,
  });
  return h(
    "section",
    { class: "card encounter" },
    h(
      "div",
      { class: "row" },
      h("h2", {}, names.join(", ")),
      h("p", { class: `verdict push ${party.difficulty}` }, words(party.difficulty)),
    ),
    h(
      "small",
      {},
      `${shape === "leader" ? "A leader with followers" : `A ${shape}`} · ${whole(party.xp_budget?.xp ?? 0)} XP · ${decimal(rounds)} rounds`,
    ),
    stats(risks.map(([name, chance]) => chanceStat(words(name), chance))),
    party.any_loss.rate > party.someone_dies.rate &&
      h("small", {}, `Someone dies or is lost, or all fall, in ${percent(party.any_loss.rate)}.`),
    shortfallNotes(encounter),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button", href: linkWith(plan, "odds", own, side) }, "Its odds"),
      h(
        "a",
        { class: "button", href: linkWith(plan, "plan", isTheirs ? day : own, side) },
        isTheirs ? "Add to the day" : "Start a day with it",
      ),
    ),
  );
}

export const encounterView = planView({
  path: "plan/encounter",
  aside: "A hard but fair fight. Another seed, in the terms, finds others.",
  first: "side=party-5",
  usual: { aim: "high", types: "", cr: "", number: "", including: "", count: "5" },
  layout: { title: () => "The party", fixed: 1 },
  hasOwnRuns: true,
  controls,
  async work(plan, signal) {
    const { aim = "", types, cr, number, including, count = "" } = plan.settings;
    const { sides, monsters, ...terms } = toBody(plan.scenario);
    const own = plan.shelf.monsters().flatMap(({ file, level }) => (file && !level ? file : []));
    const wish = Object.entries({
      [aim.endsWith("%") ? "death" : "difficulty"]: aim,
      types: types && [types],
      cr,
      number,
      including,
    });
    const body = {
      ...terms,
      ...Object.fromEntries(wish.filter(([, value]) => value)),
      party: sides[0],
      monsters: [...new Set([...monsters, ...own])],
      count: numberOr(count),
    };
    /** @type {Balance} */
    const { encounters, wanted, tried, runs } = await ask("balance", { body, signal });
    const found = encounters.filter(({ fits }) => fits).length;
    const shortfall =
      found === 0
        ? "Nothing fits. Any that are shown come nearest."
        : `Of the ${wanted} that were asked for, it found ${found}.`;
    return {
      answer: [
        notes("Wider filters give more to choose from", found < wanted ? [shortfall] : [], "warning"),
        ...encounters.map((encounter) => encounterCard(plan, encounter)),
        h(
          "p",
          { class: "aside" },
          `${counted(tried, "encounter")} tried. These were fought again ${whole(runs)} times each, on fresh dice.`,
        ),
      ],
      headline: `Found ${counted(found, "encounter")}`,
      names: ["party"],
    };
  },
});

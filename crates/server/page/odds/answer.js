// Shows a simulation.

/** @import { PartyRisk, Simulation } from "../lib/replies.js" */

import { histogram } from "../lib/chart.js";
import { h } from "../lib/dom.js";
import {
  card,
  chanceStat,
  groundNotes,
  meter,
  notes,
  rulingNotes,
  shortfallNotes,
  stats,
  table,
} from "../lib/figures.js";
import { counted, decimal, interval, percent, roundPercent, whole, words } from "../lib/format.js";
import { hue } from "../lib/theme.js";
import { PIT } from "../map/grounds.js";

/**
 * The answer in a line, for a screen reader and for the foot of a phone's screen.
 * @param {Simulation} simulation
 * @param {number} wanted The fights that were asked for.
 */
export function headline({ sides, runs }, wanted) {
  const chances = sides.map((side, place) => `Side ${place + 1} wins ${percent(side.win_rate)}`);
  return `${runs < wanted ? "So far: " : ""}${chances.join(" · ")}`;
}

/** @param {Simulation} simulation */
export function namesIn({ sides }) {
  return sides.flatMap(({ creatures }) => creatures.map(({ name }) => name));
}

/** @param {Pick<Simulation, "sides">} simulation */
function hasEscapes({ sides }) {
  return sides.some(({ creatures }) => creatures.some(({ escapes }) => escapes.rate > 0));
}

/** @param {Simulation} simulation */
function whyDrawn({ draws, draw_reasons, runs }) {
  const reasons = draw_reasons.map(({ text, count }) =>
    count === draws ? text : `in ${percent(count / draws)} of them ${text}`,
  );
  return `${percent(draws / runs)} are draws: ${reasons.join("; ")}.`;
}

/**
 * @param {Simulation} simulation
 * @param {(index: number) => string} linkToRun
 * @param {number} wanted
 */
function wins(simulation, linkToRun, wanted) {
  const { sides, draws, runs, notable, distance } = simulation;
  const figures = sides.map((side, place) =>
    h(
      "div",
      { "--hue": hue(place) },
      h("dt", {}, side.name),
      h("dd", {}, h("b", {}, percent(side.win_rate)), h("small", {}, interval(side.win_rate_ci95))),
    ),
  );
  const shares = sides.map(
    (side, place) => side.win_rate > 0 && h("span", { "--share": side.win_rate, "--hue": hue(place) }),
  );
  if (draws > 0)
    shares.splice(
      sides.length === 2 ? 1 : sides.length,
      0,
      h("span", { "--share": draws / runs, "--hue": "var(--edge)" }),
    );
  const links = /** @type {const} */ (["typical", "best", "worst"]).map((kind) => {
    const { index, winner, rounds } = notable[kind];
    const result = winner === null ? "drawn" : winner === notable.side ? "won" : "lost";
    return h(
      "a",
      { class: "button", href: linkToRun(index) },
      `${words(kind)} fight `,
      h("small", {}, `${result} in ${counted(rounds, "round")}`),
    );
  });
  return card(
    "Who wins",
    h("dl", { class: sides.length === 2 ? "wins duel" : "wins" }, figures),
    h("div", { class: "split" }, shares),
    h(
      "p",
      { class: "aside" },
      runs < wanted
        ? h(
            "span",
            { class: "chip warning" },
            `Not final: the first ${whole(runs)} of ${counted(wanted, "fight")}`,
          )
        : `From ${counted(runs, "fight")}, with 95% intervals.`,
      distance !== null && ` The sides start ${distance} feet apart.`,
      hasEscapes(simulation) && " A side also wins when the last of its foes get away.",
      draws > 0 && ` ${whyDrawn(simulation)}`,
    ),
    h("div", { class: "watch" }, h("small", {}, `Watch one, as side ${notable.side + 1} sees it`), links),
  );
}

/**
 * @param {string} title
 * @param {PartyRisk} party
 * @param {boolean} isInDoubt
 */
function risk(
  title,
  {
    someone_drops,
    someone_dies,
    someone_lost,
    someone_escapes,
    driven_off,
    all_fall,
    any_loss,
    difficulty,
    xp_budget,
  },
  isInDoubt,
) {
  return card(
    title,
    h("p", { class: `verdict ${difficulty}` }, words(difficulty), isInDoubt && ", but in doubt"),
    stats([
      chanceStat("Someone drops", someone_drops),
      chanceStat("Someone dies", someone_dies),
      ...(someone_lost.rate > 0 ? [chanceStat("Someone is lost", someone_lost)] : []),
      chanceStat("All fall", all_fall),
      ...(someone_escapes.rate > 0
        ? [chanceStat("Someone escapes", someone_escapes), chanceStat("Driven off", driven_off)]
        : []),
    ]),
    someone_escapes.rate > 0 &&
      h(
        "small",
        {},
        "Driven off, the party loses the ground and someone gets away. An escape is no loss of life.",
      ),
    // The verdict would seem too harsh beside the deaths alone.
    any_loss.rate > someone_dies.rate &&
      h(
        "p",
        { class: "losses" },
        "The verdict weighs every loss: in ",
        h("b", {}, percent(any_loss.rate)),
        " of fights someone dies or is lost, or all fall.",
      ),
    xp_budget &&
      h(
        "p",
        { class: "aside" },
        // The rules have no word for what exceeds their highest budget.
        xp_budget.xp > xp_budget.high
          ? `At ${whole(xp_budget.xp)} XP it is over the highest 2024 XP budget, of ${whole(xp_budget.high)}.`
          : `The 2024 XP budget rates it ${xp_budget.difficulty}, at ${whole(xp_budget.xp)} XP.`,
      ),
  );
}

/** @param {Simulation} simulation */
function length({ rounds }) {
  /** @type {[number, number][]} */
  const chances = rounds.distribution.map(({ rounds, share }) => [rounds, share]);
  const summary = `${decimal(rounds.mean)} rounds on average; half are over by round ${rounds.median}.`;
  const chart = histogram(`The length of a fight: ${summary}`, "Rounds", chances, {
    value: percent,
    yTick: roundPercent,
    height: 160,
  });
  return card("How long it takes", h("p", { class: "aside" }, summary), chart);
}

/** @param {Simulation} simulation */
function damage({ sides }) {
  const most = Math.max(
    ...sides.flatMap(({ creatures }) => creatures.map((creature) => creature.damage_dealt)),
  );
  const hasLost = sides.some(({ creatures }) => creatures.some(({ lost }) => lost.rate > 0));
  const showsEscapes = hasEscapes({ sides });
  const rows = sides.flatMap(({ creatures }, place) =>
    creatures.map(({ name, actions, damage_dealt, damage_taken, drops, dies, lost, escapes }) => {
      const best = actions.filter(({ damage }) => damage >= 0.5).slice(0, 3);
      return [
        [
          h("span", { class: "keyed", "--hue": hue(place) }, name),
          h("small", {}, best.map(({ name, damage }) => `${name} ${whole(damage)}`).join(" · ")),
        ],
        h("span", { class: "metered" }, meter(damage_dealt / most, hue(place)), decimal(damage_dealt)),
        decimal(damage_taken),
        percent(drops.rate),
        percent(dies.rate),
        ...(hasLost ? [percent(lost.rate)] : []),
        ...(showsEscapes ? [percent(escapes.rate)] : []),
      ];
    }),
  );
  return card(
    "Who does the damage",
    table(
      "Each creature in an average fight",
      [
        "In an average fight",
        "Deals",
        "Takes",
        "Drops",
        "Dies",
        ...(hasLost ? ["Lost"] : []),
        ...(showsEscapes ? ["Escapes"] : []),
      ],
      rows,
    ),
    hasLost && h("small", {}, "The lost are alive, but petrified, banished or left down among the winners."),
  );
}

/**
 * @param {Simulation} simulation
 * @param {(index: number) => string} linkToRun
 * @param {number} wanted The fights that were asked for.
 */
export function answer(simulation, linkToRun, wanted) {
  const { sides, ground, idle_in_the_pit, ground_notes, assumptions, rulings, doubts = [] } = simulation;
  const hasOneParty = sides.filter(({ party }) => party).length === 1;
  const risks = sides.map(
    ({ party }, place) =>
      party &&
      risk(hasOneParty ? "Risk to the party" : `Risk to side ${place + 1}`, party, doubts.length > 0),
  );
  return h(
    "div",
    { class: simulation.runs < wanted ? "stack provisional" : "stack" },
    shortfallNotes(simulation),
    wins(simulation, linkToRun, wanted),
    h("div", { class: "halves" }, risks, length(simulation)),
    damage(simulation),
    notes(ground === PIT ? "What the pit assumes" : "What these fights assume", assumptions),
    groundNotes(idle_in_the_pit, ground_notes),
    rulingNotes(rulings),
  );
}

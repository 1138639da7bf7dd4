// The distribution of some dice.

/** @import { DiceOdds, Spread } from "../lib/replies.js" */

import { histogram } from "../lib/chart.js";
import { button, h } from "../lib/dom.js";
import { card, notes, stats } from "../lib/figures.js";
import { field, input } from "../lib/form.js";
import { decimal, percent, roundPercent, whole } from "../lib/format.js";
import { ask, query } from "../lib/http.js";
import { offerUndo } from "../lib/undo.js";
import { nothingYet, workbench } from "../lib/workbench.js";
import { frame } from "./frame.js";

const EXAMPLES = ["4d6kh3", "2d20kh1+5", "8d6", "2d6+1d4-1", "3d6!"];
/** A bar under this share of the tallest is less than a pixel high. */
const VISIBLE = 0.001;

/**
 * A distribution's bars, without the tails that could not be seen.
 * @param {string} unit
 * @param {Spread} spread
 */
export function spreadChart(unit, { distribution, min, max }) {
  const tallest = distribution.reduce((most, { probability }) => Math.max(most, probability), 0);
  const isVisible = (/** @type {{ probability: number }} */ { probability }) =>
    probability >= VISIBLE * tallest;
  const shown = distribution.slice(
    distribution.findIndex(isVisible),
    distribution.findLastIndex(isVisible) + 1,
  );
  /** @type {[number, number][]} */
  const chances = shown.map(({ value, probability }) => [value, probability]);
  return histogram(`${unit}: the chance of each, from ${min} to ${max}`, unit, chances, {
    value: percent,
    yTick: roundPercent,
    height: 260,
  });
}

/** @param {DiceOdds} odds */
function answer(odds) {
  const { expression, min, mean, max, standard_deviation, at_least, percentiles, terms } = odds;
  /** @type {[string, string][]} */
  const figures = [
    ["Mean", decimal(mean, 2)],
    ["Range", `${whole(min)} to ${whole(max)}`],
    ["Standard deviation", decimal(standard_deviation, 2)],
  ];
  if (at_least) figures.push([`${at_least.value} or more`, percent(at_least.probability)]);
  return card(
    expression,
    stats(figures),
    spreadChart("Total", odds),
    h(
      "p",
      { class: "aside" },
      `Percentiles: ${percentiles.map(({ percent, value }) => `${percent}%\u00a0≤\u00a0${value}`).join("\u00a0· ")}`,
    ),
    notes(
      "Read as",
      terms.map(({ term, meaning }) => `\`${term}\` ${meaning}`),
    ),
  );
}

/**
 * A link that was typed by hand has a bare `+` for a plus, which arrives as a space. Ours escape both.
 * @param {string} expression
 */
function asLinked(expression) {
  return /%2[0B]/i.test(location.hash) ? expression : expression.replace(/(?<=[\d!%]) (?=\d|d[\d%])/gi, "+");
}

/** @type {import("../lib/address.js").View} */
export async function diceView(params, left) {
  function question() {
    const total = atLeast.value.trim();
    return query({ expression: expression.value, ...(total && { at_least: total }) });
  }
  const { changed, open } = workbench("damage/dice", left, question, async (signal, show) =>
    show(
      expression.value.trim()
        ? answer(await ask(`dice?${question()}`, { signal }))
        : nothingYet("Type some dice to see their odds."),
    ),
  );

  /** @param {string} text */
  function replaceWith(text) {
    const own = expression.value;
    if (own.trim() && !EXAMPLES.includes(own)) offerUndo(`Replaced ${own}`, () => replaceWith(own));
    expression.value = text;
    changed();
  }

  const expression = input(asLinked(params.get("expression") ?? "4d6kh3"), changed, { name: "expression" });
  const atLeast = input(params.get("at_least") ?? "", changed, { name: "at_least", placeholder: "a total" });
  const examples = EXAMPLES.map((text) => button(text, () => replaceWith(text), { "data-key": text }));
  const form = card(
    "Dice",
    field("Expression", expression, "`kh3` keeps the highest three, and `!` explodes."),
    field("Chance of at least", atLeast),
    h("div", { class: "row", role: "group", "aria-label": "Examples" }, examples),
  );
  return frame("damage/dice", open(form));
}

// The distribution of some dice.

/** @import { DiceOdds, Spread } from "../lib/replies.js" */

import { keepAddress } from "../lib/address.js";
import { histogram } from "../lib/chart.js";
import { button, fill, h } from "../lib/dom.js";
import { card, notes, stats } from "../lib/figures.js";
import { blame, field, input } from "../lib/form.js";
import { decimal, percent, roundPercent, whole } from "../lib/format.js";
import { ask, following } from "../lib/http.js";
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
      `Percentiles: ${percentiles.map(({ percent, value }) => `${percent}%\u00a0≤\u00a0${value}`).join(" · ")}`,
    ),
    notes(
      "Read as",
      terms.map(({ term, meaning }) => `\`${term}\` ${meaning}`),
    ),
  );
}

/** @type {import("../main.js").View} */
export async function diceView(params, left) {
  const output = h("div", { class: "stack output" });

  /** @param {AbortSignal} signal */
  async function work(signal) {
    const query = new URLSearchParams({ expression: expression.value });
    if (atLeast.value.trim()) query.set("at_least", atLeast.value.trim());
    keepAddress("damage/dice", query);
    if (!expression.value.trim())
      return fill(output, h("p", { class: "card empty" }, "Type some dice to see their odds."));
    fill(output, answer(await ask(`dice?${query}`, { signal })));
  }
  const update = following(output, left, work, (error) => blame(form, error));

  const expression = input(params.get("expression") ?? "4d6kh3", update, { name: "expression" });
  const atLeast = input(params.get("at_least") ?? "", update, { name: "at_least", placeholder: "a total" });
  const example = (/** @type {string} */ text) =>
    button(text, () => {
      expression.value = text;
      update();
    });
  const form = card(
    "Dice",
    field("Expression", expression, "`kh3` keeps the highest three, and `!` explodes."),
    field("Chance of at least", atLeast),
    h("div", { class: "row", role: "group", "aria-label": "Examples" }, EXAMPLES.map(example)),
  );
  update();
  return frame("damage/dice", form, output);
}

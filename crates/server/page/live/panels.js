// The panels. Each is made once, and then shown one scrape after another.

/** @import { Scrape } from "./scrape.js" */

import { Chart } from "../lib/chart.js";
import { fill, h, refill } from "../lib/dom.js";
import { card, meter, notes, table } from "../lib/figures.js";
import { compact, percent, roundPercent, whole, words } from "../lib/format.js";
import { anomalies, CHECKS, DICE, testedFaces, tested, verdict } from "./fairness.js";

/** @typedef {{ element: HTMLElement, show: (scrape: Scrape) => void }} Panel */

/**
 * @param {number} sides
 * @returns {Panel}
 */
function die(sides) {
  const roll = `d${sides}`;
  const faces = Array.from({ length: sides }, (_, below) => below + 1);
  const chart = new Chart({
    title: `The share of each face of the ${roll}`,
    series: [
      { name: "Rolled", kind: "bars", colour: "var(--bars)" },
      { name: "Fair", kind: "guide", colour: "var(--ink)" },
    ],
    point: (face) => `Face ${face}`,
    value: percent,
    yTick: roundPercent,
    height: 120,
  });
  const caption = h("figcaption", { class: "row" });
  const element = h("figure", { "aria-label": roll }, caption, chart);
  return {
    element,
    show(scrape) {
      const tests = testedFaces(scrape, sides);
      element.classList.toggle(
        "unfair",
        tests.some(({ isOff }) => isOff),
      );
      chart.show(
        faces,
        tests.map(({ observed }) => observed),
        faces.map(() => 1 / sides),
      );
      fill(
        caption,
        h("h3", {}, roll),
        h("small", {}, `${compact(tests[0]?.trials ?? 0)} rolls`),
        verdict(tests),
      );
    },
  };
}

/** @returns {Panel} */
export function dicePanel() {
  const dice = DICE.map(die);
  const aside = h(
    "p",
    { class: "aside" },
    "How often each face comes up, in fights that were given no seed. The dashed line is a fair die.",
  );
  return {
    element: card(
      "The dice",
      aside,
      h(
        "div",
        { class: "dice" },
        dice.map(({ element }) => element),
      ),
    ),
    show: (scrape) => dice.forEach((panel) => panel.show(scrape)),
  };
}

/** @returns {Panel} */
export function outcomesPanel() {
  const body = h("div");
  const outcomes = ["critical hit", "hit", "miss", "critical miss"];
  return {
    element: card("Attack rolls", body),
    show(scrape) {
      const counts = outcomes.map((hitOrMiss) =>
        scrape.sum("attack_success_count", { attackType: "attack-ac", hitOrMiss }),
      );
      const all = counts.reduce((sum, count) => sum + count) || 1;
      const rows = counts.map((count, place) => [
        words(outcomes[place] ?? ""),
        h("span", { class: "metered" }, meter(count / Math.max(...counts)), percent(count / all)),
        compact(count),
      ]);
      refill(body, () => [table("Attack rolls by outcome", ["Outcome", "Share", "Rolls"], rows)]);
    },
  };
}

/** @returns {Panel} */
export function rulesPanel() {
  const body = h("div", { class: "stack" });
  return {
    element: card("Against the rules’ odds", body),
    show(scrape) {
      const rows = CHECKS.map(([label, roll, result, written]) => {
        const test = tested(scrape, roll, result);
        const figures = [test.observed, test.expected].map((figure) => (test.trials ? written(figure) : "–"));
        return [label, ...figures, verdict([test])];
      });
      refill(body, () => [
        table("Results against their odds", ["Result", "Seen", "Due", "Verdict"], rows),
        notes("Against the rules", anomalies(scrape), "warning"),
      ]);
    },
  };
}

/** @returns {Panel} */
export function roundsPanel() {
  /** @type {string[]} */
  let names = [];
  const chart = new Chart({
    title: "The share of fights of each length",
    series: [{ name: "Fights of each length", kind: "bars", colour: "var(--bars)" }],
    point: (place) => `Rounds: ${names[place]}`,
    xTick: (place) => names[place] ?? "",
    xLabel: "Rounds",
    value: percent,
    yTick: roundPercent,
    height: 170,
  });
  return {
    element: card("Rounds a fight", chart),
    show(scrape) {
      const buckets = scrape
        .sumsBy("highlander_fight_rounds_bucket", "le")
        .map(([most, value]) => ({ most: Number(most), value }));
      const all = scrape.sum("highlander_fight_rounds_count") || 1;
      const bars = buckets.map(({ most, value }, place) => {
        const below = buckets[place - 1] ?? { most: 0, value: 0 };
        const [least, width] = [below.most + 1, most - below.most];
        const name = Number.isNaN(most) ? `${least}+` : width === 1 ? `${most}` : `${least}–${most}`;
        // Or else a wide bucket would look like a peak.
        return { name, share: (value - below.value) / all / (width || 1) };
      });
      names = bars.map(({ name }) => name);
      chart.show(
        [...bars.keys()],
        bars.map(({ share }) => share),
      );
    },
  };
}

/** Unlike the others, this one is shown all the recent scrapes. */
export function pacePanel() {
  const chart = new Chart({
    title: "Fights a second, over the last two minutes",
    series: [{ name: "Fights a second", kind: "line", colour: "var(--bars)" }],
    point: (seconds) => `${whole(Math.abs(seconds))} seconds ago`,
    xTick: (seconds) => String(Math.abs(seconds)),
    xLabel: "Seconds ago",
    value: compact,
    height: 170,
  });
  return {
    element: card("Fights a second", chart),
    /**
     * @param {Scrape[]} scrapes
     * @returns {number | undefined} The latest rate.
     */
    show(scrapes) {
      const now = scrapes.at(-1)?.seconds ?? 0;
      const steps = scrapes.slice(1).map((scrape, before) => scrape.since(scrapes[before] ?? scrape));
      const rates = steps.map((step) => step.sum("highlander_fights_total") / step.seconds);
      chart.show(
        scrapes.slice(1).map(({ seconds }) => seconds - now),
        rates,
      );
      return rates.at(-1);
    },
  };
}

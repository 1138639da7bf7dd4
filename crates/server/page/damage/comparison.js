// Shows builds side by side.

/** @import { DprReport } from "../lib/replies.js" */

import { Chart } from "../lib/chart.js";
import { h } from "../lib/dom.js";
import { card, notes, table } from "../lib/figures.js";
import { decimal, percent } from "../lib/format.js";
import { hue } from "../lib/theme.js";

const KILLING_TURNS = [2, 4, 6];

/** @param {string} name */
export function spaced(name) {
  return name.replaceAll("_", " ").replace(/\b(asi|gwm|pam)\b/g, (feat) => feat.toUpperCase());
}

/**
 * @param {{ name: string }} build
 * @param {number} place
 */
function keyed({ name }, place) {
  return h("span", { class: "keyed", "--hue": hue(place) }, spaced(name));
}

/** @param {DprReport} report */
function curves({ builds, leaders, target }) {
  const chart = new Chart({
    title: "Mean damage per turn against armor class",
    series: builds.map(({ name }) => ({ name: spaced(name), kind: "line" })),
    point: (ac) => `AC ${ac}`,
    value: decimal,
    yTick: String,
    xLabel: "Armor class",
    height: 300,
  }).show(
    builds[0]?.by_ac.map(({ ac }) => ac) ?? [],
    ...builds.map(({ by_ac }) => by_ac.map(({ mean }) => mean)),
  );
  const leads = leaders.map(
    ({ from_ac, to_ac, builds }) =>
      `AC ${from_ac}${to_ac > from_ac ? ` to ${to_ac}` : ""}: ${spaced(builds.join(", "))}`,
  );
  const foe =
    target &&
    [`${target.name}: AC ${target.armor_class}, ${target.hit_points} hit points`, ...target.defences].join(
      "; ",
    );
  return card(
    "Damage per turn",
    foe && h("p", { class: "aside" }, foe),
    chart,
    builds.length > 1 && notes("The best build", leads),
  );
}

/** @param {DprReport} report */
function figures({ builds, leaders }) {
  const rows = (builds[0]?.by_ac ?? []).map(({ ac }, row) => {
    const best = builds.length > 1 ? leaders.find(({ to_ac }) => ac <= to_ac)?.builds : [];
    const means = builds.map(({ name, by_ac }) =>
      h(best?.includes(name) ? "b" : "span", {}, decimal(by_ac[row]?.mean ?? 0)),
    );
    return [ac, ...means];
  });
  return card(
    "The figures",
    h(
      "p",
      { class: "aside" },
      "Mean damage per turn.",
      builds.length > 1 && " The best of each row is bold.",
    ),
    h(
      "div",
      { class: "means" },
      table("Mean damage per turn of each build", ["AC", ...builds.map(keyed)], rows),
    ),
  );
}

/** @param {DprReport} report */
function summaries({ builds, target }) {
  const turns = target ? KILLING_TURNS : [];
  const rows = builds.map((build, place) => [
    [keyed(build, place), h("small", {}, build.summary)],
    ...turns.map((turn) => percent(build.kill_within_turns?.[turn - 1] ?? 0)),
  ]);
  const headings = ["Build", ...turns.map((turn) => `${turn} turns`)];
  const title = target ? `The chance of a kill: ${target.name}` : "The builds, as understood";
  return card(title, h("div", { class: !target && "summaries" }, table(title, headings, rows)));
}

/** @param {DprReport} report */
export function comparison(report) {
  return [
    notes("Not counted", report.target?.unmodelled ?? [], "warning"),
    curves(report),
    figures(report),
    summaries(report),
  ];
}

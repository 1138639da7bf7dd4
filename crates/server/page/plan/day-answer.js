// Shows the odds of a day.

/** @import { Day, Fight, Left } from "../lib/replies.js" */

import { button, fill, h } from "../lib/dom.js";
import { card, chanceStat, meter, stats, table } from "../lib/figures.js";
import { counted, interval, messageOf, percent, whole, words } from "../lib/format.js";

/** @typedef {(index: number) => Promise<{ fight: Fight, link: string }[]>} Reader */

/** @type {(keyof Left)[]} */
const SHARES = ["hit_points", "hit_dice", "slots", "uses", "potions"];

/** @param {Day} day */
function whereItGoesWrong({ encounters }) {
  const total = encounters.reduce((sum, { goes_wrong }) => sum + goes_wrong.rate, 0);
  const most = Math.max(...encounters.map(({ goes_wrong }) => goes_wrong.rate));
  const place = encounters.findIndex(({ goes_wrong }) => goes_wrong.rate === most);
  return (
    total > 0 &&
    encounters.length > 1 &&
    ` Of those that cost a character or are lost, ${whole((100 * most) / total)}% go wrong in fight ${place + 1}.`
  );
}

/**
 * @param {Day} day
 * @param {Reader} read
 */
function wholeDay(day, read) {
  const { cleared, party, runs } = day;
  const list = h("div", { class: "watch", "aria-live": "polite" });
  /** @param {"typical" | "worst"} kind */
  async function show(kind) {
    try {
      const links = (await read(day[kind])).map(({ fight: { winner, rounds }, link }, place) =>
        h(
          "a",
          { class: "button", href: link },
          `Fight ${place + 1} `,
          h(
            "small",
            {},
            `${winner === null ? "drawn" : winner === 0 ? "won" : "lost"} in ${counted(rounds.length, "round")}`,
          ),
        ),
      );
      fill(list, h("small", {}, `The fights of the ${kind} day`), links);
    } catch (error) {
      fill(list, h("p", { class: "error" }, messageOf(error)));
    }
  }
  const chances = Object.entries({
    clears_the_day: cleared,
    someone_drops: party.someone_drops,
    someone_dies: party.someone_dies,
    all_fall: party.all_fall,
  });
  return card(
    "The whole day",
    h("p", { class: `verdict ${party.difficulty}` }, words(party.difficulty)),
    stats(chances.map(([name, chance]) => chanceStat(words(name), chance))),
    h("p", { class: "aside" }, `From ${counted(runs, "day")}, with 95% intervals.`, whereItGoesWrong(day)),
    h(
      "div",
      { class: "row" },
      button("A typical day", () => show("typical")),
      button("The worst day", () => show("worst")),
    ),
    list,
  );
}

/** @param {Day} day */
function fights({ encounters }) {
  const rows = encounters.map(
    ({ name, reached, runs, win_rate, win_rate_ci95, someone_drops, someone_dies }, place) => [
      `Fight ${place + 1}: ${name}`,
      percent(reached),
      ...(runs > 0
        ? [
            [percent(win_rate), h("small", {}, interval(win_rate_ci95))],
            percent(someone_drops.rate),
            percent(someone_dies.rate),
          ]
        : ["–", "–", "–"]),
    ],
  );
  return card(
    "Each fight",
    table("The fights", ["Enemies", "Reached", "Won, if reached", "Someone drops", "Someone dies"], rows),
  );
}

/** @param {Day} day */
function remains({ encounters }) {
  const moments = encounters.flatMap(({ left, goes_on_with, short_rests, long_rests }, place) => {
    const respite = long_rests ? "a long rest" : short_rests ? "a short rest" : "healing";
    return [
      ...(left ? [{ name: `Fight ${place + 1}`, left }] : []),
      ...(goes_on_with ? [{ name: `and ${respite}`, left: goes_on_with }] : []),
    ];
  });
  const had = SHARES.filter((share) => moments.some(({ left }) => left[share] !== null));
  const cell = (/** @type {number} */ share) =>
    h("span", { class: "metered" }, meter(share), `${whole(100 * share)}%`);
  const rows = moments.map(({ name, left }) => [name, ...had.map((share) => cell(left[share] ?? 0))]);
  return (
    rows.length > 0 &&
    card("What is left", table("What the party has left", ["After", ...had.map(words)], rows))
  );
}

/**
 * @param {Day} day
 * @param {Reader} read
 */
export function dayAnswer(day, read) {
  const members = day.members.map(({ name, survives, drops, dies }) => [
    name,
    ...[survives, drops, dies].map(({ rate }) => percent(rate)),
  ]);
  return [
    wholeDay(day, read),
    fights(day),
    remains(day),
    card("Who comes home", table("The members", ["Member", "Survives", "Drops", "Dies"], members)),
  ];
}

// What the tests of the Odds view share.

/** @import { Visit } from "./visit.js" */

import assert from "node:assert/strict";

/**
 * Each side's chance as the page has it, against the route's answer to the same question.
 * @param {Visit} visit
 * @param {object} scenario
 */
export async function assertOdds(visit, scenario) {
  const { sides, runs } = await visit.ask("simulate", { runs: 1000, seed: 1, ...scenario });
  assert.deepEqual(
    (await visit.texts(".wins b")).map(parseFloat),
    sides.map((/** @type {{ wins: number }} */ side) => (100 * side.wins) / runs),
  );
}

/**
 * Each row of the sides, as "2 Wolf".
 * @param {Visit} visit
 */
export async function rows(visit) {
  const counts = await visit.texts(".stepper span");
  return (await visit.texts(".who b")).map((name, row) => `${counts[row]} ${name}`);
}

/**
 * A stat block as a book has it. Its attack is understood only in part.
 * @param {string} name
 * @param {number} armorClass
 */
export function statBlock(name, armorClass) {
  return `${name}
Small humanoid, neutral
Armor Class ${armorClass}
Hit Points 35 (10d6)
Speed 30 ft.
STR 8 DEX 14 CON 10 INT 10 WIS 8 CHA 8
Challenge 2
Actions
Ladle. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) bludgeoning damage, and the target hums a tune for a week.`;
}

/**
 * Pastes into the last side, and takes one of the dialog's choices.
 * @param {Visit} visit
 * @param {string} text
 * @param {string} choice
 */
export async function paste(visit, text, choice) {
  await visit.button("Paste a stat block").last().click();
  await visit.field("Stat block").fill(text);
  await visit.button(choice).click();
  await visit.page.locator("dialog").waitFor({ state: "detached" });
}

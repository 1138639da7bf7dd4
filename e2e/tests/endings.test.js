// A result owns up to its draws, its losses, its rulings and a log that is cut short.

/** @import { Fight, FightEvent, Simulation } from "../../crates/server/page/lib/replies.js" */

import assert from "node:assert/strict";
import { percent } from "../../crates/server/page/lib/format.js";
import { suite } from "../suite.js";

const test = await suite();

/**
 * Opens the first run of these sides that has such an event, at its end.
 * @param {import("../visit.js").Visit} visit
 * @param {string[]} sides
 * @param {(event: FightEvent) => boolean} isWanted
 */
async function openRunWith(visit, sides, isWanted) {
  for (let index = 0; index < 100; index += 1) {
    /** @type {Fight} */
    const fight = await visit.ask("fight", { sides, seed: 1, index });
    const event = fight.rounds.flatMap(({ events }) => events).find(isWanted);
    if (!event) continue;
    await visit.open(`#/fight?side=${sides.join("&side=")}&index=${index}`);
    await visit.button("To the end").click();
    return { fight, event };
  }
  assert.fail(`${sides} had no such run`);
}

test("draws have their reason, and the odds and the fight name their rulings", async (visit) => {
  const ruling = /Rulings that came into play.*Werewolf: It fights in its hybrid form/;
  await visit.open("#/odds?side=werewolf&side=wererat&runs=100");
  assert.match((await visit.texts(".split + .aside")).join(), /100% are draws: nobody can harm anybody\.$/);
  assert.match((await visit.texts(".notes")).join(), ruling);
  await visit.follow(/^Typical fight/);
  await visit.button("To the end").click();
  assert.match((await visit.texts(".ending")).join(), /^A draw.*nobody can harm anybody/);
  assert.match((await visit.texts(".notes")).join(), ruling);
  assert.deepEqual(await visit.texts(".chip.good"), []);
});

test("those who are lost alive are counted, and shown to weigh in the verdict", async (visit) => {
  const sides = ["party-5", "gorgon"];
  /** @type {Simulation} */
  const simulation = await visit.ask("simulate", { sides, runs: 300, seed: 1 });
  const { party, creatures } = simulation.sides[0] ?? {};
  assert.ok(party && creatures && party.any_loss.rate > party.someone_dies.rate);
  await visit.open(`#/odds?side=${sides.join("&side=")}&runs=300`);
  assert.ok(
    (await visit.texts(".stats > div"))[2]?.startsWith(`Someone is lost${percent(party.someone_lost.rate)}`),
  );
  assert.deepEqual(await visit.texts(".losses b"), [percent(party.any_loss.rate)]);
  assert.deepEqual(
    (await visit.texts("td:nth-child(6)")).slice(0, 4),
    creatures.map(({ lost }) => percent(lost.rate)),
  );
  await visit.audit();

  await visit.open("#/odds?side=party-5&side=rat&runs=100");
  assert.doesNotMatch((await visit.texts(".output")).join(), /\bis lost|Lost/);
});

test("the tending of the dying comes after the last round, with its checks", async (visit) => {
  const { fight, event } = await openRunWith(visit, ["party-1", "ogre"], ({ kind }) => kind === "check");
  assert.deepEqual(await visit.texts(".clock"), ["After the fight"]);
  assert.equal((await visit.texts(".log h2")).at(-1), "After the fight");
  const line = visit.page.locator(".line", { hasText: event.text }).first();
  assert.equal(await line.locator(".die").textContent(), String(event.roll?.natural));
  await visit.audit();
  await visit.button("Previous round").click();
  assert.deepEqual(await visit.texts(".clock"), [`Round ${fight.rounds.length} of ${fight.rounds.length}`]);
  assert.deepEqual(await visit.texts(".line:has-text('The fighting is over')"), []);
});

test("a card says that nothing is left of its creature", async (visit) => {
  await openRunWith(visit, ["gibbering-mouther", "commoner"], ({ kind }) => kind === "vanish");
  assert.deepEqual(await visit.texts(".fallen .chip"), ["vanished"]);
});

test("a log that is cut short says so, and still names the winner", async (visit) => {
  const monster = `format = 1
name = "Post"
size = "medium"
type = "construct"
armor_class = 11
hit_points = 2000
action = [
  { name = "Flurry", multiattack = ["100 Bite"] },
  { name = "Bite", attack = "melee weapon +50", hit = ["1 piercing"] },
]`;
  await visit.open(`#/fight?side=12+post&side=8+post&${new URLSearchParams({ monster })}`);
  await visit.page.keyboard.press("End");
  assert.match((await visit.texts(".log .warning")).join(), /^The log is full/);
  assert.match((await visit.texts(".clock")).join(), /^Round (\d+) of \1\+$/);
  assert.deepEqual(await visit.texts(".victors"), ["Side 1 is 12 Post."]);
  assert.deepEqual(await visit.texts(".chip.good"), []);
});

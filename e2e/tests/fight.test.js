/** @import { Fight } from "../../crates/server/page/lib/replies.js" */

import assert from "node:assert/strict";
import { marks, timeline } from "../../crates/server/page/fight/timeline.js";
import { suite } from "../suite.js";

const test = await suite();

test("a replay link lands in the fight, which is stepped through round by round", async (visit) => {
  /** @type {Fight} */
  const fight = await visit.ask("combat/3?monsters=troll,ghoul,owlbear&seed=1");
  await visit.open(`replay/${fight.id}`);
  assert.equal(await visit.address(), `${visit.url}#/fight?replay=${fight.id}`);
  assert.deepEqual(
    (await visit.texts(".points b")).map(Number),
    fight.combatants.map((it) => it.hit_points),
  );

  assert.deepEqual(fight.opening, []);
  for (const { number, events, survivors } of fight.rounds) {
    await visit.button("Next round").click();
    assert.deepEqual(await visit.texts(".clock"), [`Round ${number} of ${fight.rounds.length}`]);
    assert.ok(events.at(-1)?.text.startsWith((await visit.texts(".line > :nth-child(2)")).at(-1) || "?"));
    const standing = await visit.texts(".roster li:not(.fallen) .points b");
    assert.deepEqual(
      standing.map(Number),
      survivors.map((it) => it.hit_points),
    );
  }
  assert.deepEqual(await visit.texts(".ending"), [fight.summary]);

  for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowLeft"]) await visit.page.keyboard.press(key);
  assert.equal((await visit.texts(".line")).length, 2);
});

test("the bars and conditions agree with every round's survivors in many fights", async (visit) => {
  let conditionsSeen = 0;
  for (let seed = 0; seed < 200; seed += 1) {
    /** @type {Fight} */
    const fight = await visit.ask(`combat/5?seed=${seed}&edition=${seed % 2 ? 2014 : 2024}`);
    const moments = timeline(fight);
    for (const { number, survivors } of fight.rounds) {
      const standings = [...(moments.findLast(({ round }) => round <= number)?.standings.values() ?? [])];
      const shown = standings
        .filter(({ state }) => state === "up")
        .map((it) => [
          it.health.id,
          it.health.hit_points,
          [...marks(it).conditions.keys()].sort(),
          [...marks(it).effects.keys()].sort(),
        ]);
      const truth = survivors.map(({ id, hit_points, conditions, effects }) => [
        id,
        hit_points,
        conditions.sort(),
        effects.sort(),
      ]);
      assert.deepEqual(shown, truth, `seed ${seed}, round ${number}`);
      conditionsSeen += survivors.flatMap(({ conditions }) => conditions).length;
    }
  }
  assert.ok(conditionsSeen > 100);
});

test("a condition shows on its bearer's bar", async (visit) => {
  const { id } = await visit.ask("combat/2?monsters=giant-constrictor-snake,ogre&seed=1");
  await visit.open(`replay/${id}`);
  const chip = visit.page.locator(".roster li", { hasText: "Ogre" }).getByText("restrained");
  while (!(await chip.isVisible()) && (await visit.texts(".ending")).length === 0)
    await visit.button("Step forward").click();
  assert.ok(await chip.isVisible());
  await visit.audit();
});

test("a random fight keeps its id in the address, and plays until it is paused", async (visit) => {
  await visit.open("#/fight");
  await visit.field("Monsters").selectOption("12");
  await visit.button("Random fight").click();
  await visit.page.getByText("12 creatures in a free-for-all").waitFor();
  assert.match(await visit.address(), /#\/fight\?replay=[\w-]+$/);

  await visit.button("Play").click();
  await visit.page.locator(".line").nth(3).waitFor();
  await visit.button("Pause").click();
  const lines = await visit.texts(".line");
  await visit.page.waitForTimeout(1000);
  assert.deepEqual(await visit.texts(".line"), lines);
});

test("a bad replay id is explained beside its field", async (visit) => {
  visit.allowError(/status of 404/);
  await visit.open("replay/nonsense");
  assert.match((await visit.texts("[role=alert]")).join(), /replay id/);
  await visit.audit();
  const { id } = await visit.ask("combat/2?seed=1");
  await visit.field("Replay id").fill(`${visit.url}replay/${id}`);
  await visit.button("Replay").click();
  await visit.page.getByText("2 creatures on two sides").waitFor();
});

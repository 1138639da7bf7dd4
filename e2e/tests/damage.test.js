import assert from "node:assert/strict";
import { suite } from "../suite.js";

const test = await suite();

test("a build's damage follows its settings, and the address keeps it", async (visit) => {
  visit.allowError(/status of 422/);
  await visit.open("#/damage");
  assert.equal((await visit.texts(".readout .keyed")).length, 8);
  await visit.field("Start from").selectOption("Nothing");
  await visit.button("Add a build").click();
  await visit.field("Armor class").fill("18");
  await visit.field("Weapon").fill("2x");
  assert.match(await visit.errorAt("Weapon"), /2x is not like 2d6/);
  await visit.field("Weapon").fill("2d6");
  // Two attacks at +7 hit half the time for 2d6+4, and one in twenty adds 2d6: 2 × (5.5 + 0.35).
  assert.deepEqual(await visit.texts("td"), ["11.7"]);
  await visit.reopen();
  assert.deepEqual(await visit.texts("td"), ["11.7"]);

  await visit.field("Target").fill("Troll");
  assert.deepEqual(await visit.texts(".warning li"), ["Regeneration"]);
});

test("dice have their exact odds, which the arrow keys read off the chart", async (visit) => {
  visit.allowError(/status of 422/);
  await visit.open("#/damage/dice");
  await visit.field("Expression").fill("2d6+1");
  await visit.field("Chance of at least").fill("11");
  assert.deepEqual(await visit.texts(".stats b"), ["8.00", "3 to 13", "2.42", "16.7%"]);
  await visit.page.getByRole("img", { name: "Total" }).press("ArrowRight");
  await visit.page.keyboard.press("ArrowRight");
  assert.deepEqual(await visit.texts(".readout b"), ["Total: 4", "5.6%"]);

  await visit.field("Expression").fill("2d6x");
  assert.match(await visit.errorAt("Expression"), /at character 4/);
});

test("a NetHack loadout has its damage", async (visit) => {
  visit.allowError(/status of 422/);
  await visit.open(`#/damage/nethack?request={}`);
  await visit.field("Weapon").fill("long sword");
  await visit.field("Enchantment").fill("2");
  // 1d8+2 against a small monster.
  assert.equal((await visit.texts(".stats dd"))[0], "6.53 to 10");
  await visit.field("Level").fill("99");
  assert.match(await visit.errorAt("Level"), /1 to 30/);
});

// The main paths, in Firefox.

import assert from "node:assert/strict";
import { startFirefox } from "../harness.js";
import { drop, onScreen, paint, tokenPlaces, TWO_ROOMS } from "../maps.js";
import { assertOdds, paste, rows, statBlock } from "../odds.js";
import { suiteIn } from "../suite.js";

const test = await suiteIn(startFirefox, "--allow-fault-switch");

test("in Firefox, sides are built, undone and fought", async (visit) => {
  const { page } = visit;
  await visit.open("#/odds?side=party-1&side=ogre&runs=100&seed=8123456789012345");
  await visit.button("Add creatures").last().click();
  await page.keyboard.type("2 wolves");
  for (const key of ["Enter", "Escape"]) await page.keyboard.press(key);
  await visit.button("Remove Ogre").click();
  await visit.button("Undo").click();
  await assertOdds(visit, { sides: ["party-1", "ogre, 2 wolf"], runs: 100, seed: 8123456789012345 });
  await paste(visit, statBlock("Goblin", 19), "Add Goblin (pasted)");
  await visit.audit();

  await visit.follow(/^Worst fight/);
  await visit.button("Play").click();
  await page.locator(".line").nth(2).waitFor();
  await visit.button("To the end").click();
  assert.match((await visit.texts(".ending")).join(), /^(Side|There can be only one)/);
  await visit.audit();
  await visit.follow("Odds");
  assert.deepEqual(await rows(visit), ["1 Standard party", "1 Ogre", "2 Wolf", "1 Goblin (pasted)"]);
});

test(
  "in Firefox, a replay link with a seed of 20 digits plays on a phone",
  async (visit) => {
    const { id, summary } = await visit.ask("combat/2?monsters=troll,owlbear&seed=18446744073709551615");
    for (const link of [`replay/${id}/`, "#/fight?side=troll&side=owlbear&seed=18446744073709551615"]) {
      await visit.open(link);
      await visit.button("To the end").click();
      assert.deepEqual(await visit.texts(".ending"), [summary]);
    }
    const ending = await visit.page.locator(".ending").boundingBox();
    assert.ok(ending && ending.y + ending.height <= 720);
  },
  { viewport: { width: 390, height: 720 } },
);

test("in Firefox, a map is dropped in, a side is placed, and the fight plays on its picture", async (visit) => {
  await visit.open("#/odds?side=guard&side=orc&runs=100");
  await drop(visit, "cellar.dd2vtt", JSON.stringify({ ...TWO_ROOMS, image: await paint(visit) }));
  await visit.page.locator(".pictured").waitFor();
  await visit.page.mouse.click(...(await onScreen(visit, 8, 7)));
  await visit.page.getByText("Side 1 starts around column 8, row 7").waitFor();
  await visit.follow(/^Typical fight/);
  assert.deepEqual((await tokenPlaces(visit))[0], [42.5, 37.5]);
  await visit.button("To the end").click();
  assert.equal(await visit.page.locator(".pictured .token[data-state=dead]").count(), 1);
  await visit.audit();
});

test("in Firefox, the calculators answer and explain an error", async (visit) => {
  await visit.open("#/damage");
  assert.equal((await visit.texts(".means tbody th")).length, 16);
  await visit.field("Armor class").fill("high");
  assert.match(await visit.errorAt("Armor class"), /one armor class or a rising range/);
  await visit.follow("Dice");
  await visit.field("Expression").fill("2d4kh1");
  assert.equal((await visit.texts(".stats b"))[0], "3.12");
  await visit.page.getByRole("img", { name: "Total" }).press("ArrowRight");
  assert.deepEqual(await visit.texts(".readout b"), ["Total: 1", "6.2%"]);
  await visit.follow("NetHack");
  assert.match((await visit.texts(".output h2")).join(), /Excalibur/);
  await visit.follow("API");
  assert.ok((await visit.texts(".curl pre")).includes(`curl ${visit.url}healthz`));
});

test("in Firefox, Live runs a drill and outlasts an outage", async (visit) => {
  await visit.open("#/live");
  await visit.field("Fault").selectOption("short-d12");
  await visit.page.getByText("of new fights").waitFor();
  await visit.ask("combat/2");
  await visit.waitForFigure("Fights", /^1$/);
  await visit.server.stop();
  await visit.page.getByText("The server does not answer").waitFor();
  await visit.server.restart();
  await visit.waitForFigure("Fights", /^0$/);
  await visit.audit();
});

test("a character is built, and its day is planned", async (visit) => {
  await visit.open("#/party");
  await visit.button("Add a character").click();
  await visit.field("Name").fill("Korga");
  await visit.button("Save Korga").click();
  await visit.open("#/plan?side=rogue-1&side=orc&side=wolf&runs=200");
  await visit.button("Use my party").click();
  assert.deepEqual(await visit.texts(".who b"), ["Korga", "Orc", "Wolf"]);
  assert.ok((await visit.texts("th")).includes("Korga"));
});

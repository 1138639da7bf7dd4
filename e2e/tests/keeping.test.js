// No work is lost: each view keeps its state, and a removal can be undone.

import assert from "node:assert/strict";
import { rows, statBlock } from "../odds.js";
import { suite } from "../suite.js";

const test = await suite();

test("each view is found as it was left, even after a reload", async (visit) => {
  const { page } = visit;
  await visit.open("#/odds?side=troll&side=ogre&runs=100");
  await visit.button("One more Ogre").click();
  await page.getByRole("link", { name: "Odds", exact: true }).click();
  await page.getByRole("link", { name: "Highlander" }).click();
  assert.deepEqual(await rows(visit), ["1 Troll", "2 Ogre"]);

  await visit.follow("Fight");
  await visit.button("Next round").click();
  const lines = await visit.texts(".line");
  await visit.follow("Damage");
  await visit.button("Add a build").click();
  await visit.field("Name").fill("mine");
  await visit.follow("Dice");
  await visit.field("Expression").fill("3d8 + 1");
  await visit.follow("NetHack");
  await visit.field("Level").fill("7");
  await visit.follow("API");
  await page.getByText("/dpr/presets", { exact: true }).click();
  await visit.follow("Live");
  await page.reload();

  await visit.follow("Damage");
  assert.equal(await visit.field("Level").inputValue(), "7");
  await visit.follow("Dice");
  assert.equal(await visit.field("Expression").inputValue(), "3d8 + 1");
  await visit.follow("Builds");
  assert.equal((await visit.texts(".builds .keyed")).at(-1), "mine");
  await visit.follow("Fight");
  assert.deepEqual(await visit.texts(".line"), lines);
  await visit.follow("API");
  assert.deepEqual(await visit.texts("[open] .route > code"), ["/dpr/presets"]);
  await visit.follow("Odds");
  assert.deepEqual(await rows(visit), ["1 Troll", "2 Ogre"]);
});

test("a view keeps its state where the browser forbids storage", async (visit) => {
  await visit.page.addInitScript(() =>
    Object.defineProperty(window, "sessionStorage", {
      get() {
        throw new DOMException("Forbidden", "SecurityError");
      },
    }),
  );
  await visit.open("#/damage/dice?expression=5d4");
  await visit.follow("NetHack");
  await visit.follow("Dice");
  assert.equal(await visit.field("Expression").inputValue(), "5d4");
});

test("a change of preset keeps the builds that were added or edited, and can be undone", async (visit) => {
  await visit.open("#/damage");
  await visit.page.locator(".builds summary").getByText("glaive ASI").click();
  await visit.field("Name").fill("edited");
  await visit.button("Add a build").click();
  const before = await visit.texts(".builds .keyed");
  await visit.field("Start from").selectOption("Nothing");
  assert.deepEqual(await visit.texts(".builds .keyed"), ["edited", "build 9"]);
  await visit.button("Undo").click();
  assert.deepEqual(await visit.texts(".builds .keyed"), before);
  assert.equal(await visit.field("Start from").inputValue(), "level5");

  await visit.button("Remove build").first().click();
  assert.equal(await visit.focused(), "Add a build");
  await visit.page.keyboard.press("Control+z");
  assert.deepEqual(await visit.texts(".readout .keyed"), before);
});

test("removals are undone in turn, and the edits between them stay", async (visit) => {
  await visit.open("#/odds?side=troll,wolf,ape&side=ogre&side=orc&runs=100");
  await visit.button("Remove Wolf").click();
  await visit.button("One more Troll").click();
  await visit.button("Remove side").last().click();
  assert.deepEqual(await visit.texts("#undo span"), ["Removed side 3"]);
  await visit.audit();
  await visit.button("Undo").press("Enter");
  await visit.page.keyboard.press("Enter");
  assert.deepEqual(await rows(visit), ["2 Troll", "1 Wolf", "1 Ape", "1 Ogre", "1 Orc"]);
  assert.deepEqual(await visit.texts(".wins dt"), ["2 Troll, Wolf, Ape", "Ogre", "Orc"]);
  assert.equal(await visit.focused(), "Remove Wolf");
  assert.deepEqual(await visit.texts("#undo span"), []);
});

test("an example does not cost the dice that were typed", async (visit) => {
  await visit.open("#/damage/dice?expression=7d12");
  await visit.button("8d6").click();
  await visit.button("Undo").click();
  assert.deepEqual(await visit.texts(".output h2"), ["7d12"]);
});

test("Escape does not discard a paste", async (visit) => {
  const text = statBlock("Cook", 12);
  await visit.open("#/odds?side=wolf&side=ape&runs=100");
  await visit.button("Paste a stat block").last().click();
  await visit.field("Stat block").fill(text);
  await visit.page.keyboard.press("Escape");
  await visit.page.locator("dialog").waitFor({ state: "detached" });
  await visit.page.keyboard.press("Enter");
  assert.equal(await visit.field("Stat block").inputValue(), text);
  assert.ok(await visit.button("Try an example").isHidden());
  await visit.button("Add Cook").click();
  await visit.button("Paste a stat block").last().click();
  assert.equal(await visit.field("Stat block").inputValue(), "");
});

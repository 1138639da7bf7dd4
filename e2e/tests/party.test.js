/** @import { Visit } from "../visit.js" */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { paste, rows, statBlock } from "../odds.js";
import { suite } from "../suite.js";

const test = await suite();

const SHEET = fileURLToPath(new URL("../../examples/ysolde.json", import.meta.url));

/**
 * @param {Visit} visit
 * @param {string} name
 * @param {string} kind
 * @param {Record<string, string>} [details] By label.
 */
async function build(visit, name, kind, details = {}) {
  await visit.button("Add a character").click();
  await visit.field("Name").fill(name);
  await visit.field("Class").selectOption(kind);
  for (const [label, text] of Object.entries(details)) await visit.field(label).fill(text);
  await visit.texts("h1");
}

test("a party of a built character and a sheet fights as its files do", async (visit) => {
  await visit.open("#/party");
  await build(visit, 'Ilse "the Red"', "wizard", {
    INT: "20",
    "Magic items": "Ring of Protection, Hat of Doom",
  });
  assert.deepEqual(await visit.texts("dialog .notes.warning li"), ["Hat of Doom"]);
  await visit.audit();
  await visit.button('Save Ilse "the Red"').click();
  await visit.page.getByLabel("Sheets and stat blocks").setInputFiles(SHEET);
  await visit.button("Edit Ysolde").waitFor();
  await visit.audit();

  await visit.open("#/odds?side=party-1&side=2+troll&runs=200");
  await visit.button("Use my party").click();
  const ilse = {
    format: 2,
    name: "Ilse",
    class: "wizard 5",
    scores: { int: 20 },
    items: ["Ring of Protection"],
  };
  const { sides } = await visit.ask("simulate", {
    sides: [{ creatures: "ysolde", back_rank: "ilse" }, "2 troll"],
    monsters: [ilse, readFileSync(SHEET, "utf8")],
    runs: 200,
    seed: 1,
  });
  assert.equal(parseFloat((await visit.texts(".wins b"))[0] ?? ""), sides[0].wins / 2);

  // The link holds them too, for one who has no such party.
  const link = await visit.address();
  await visit.page.evaluate(() => localStorage.clear());
  await visit.open(link);
  assert.deepEqual(await rows(visit), ['1 Ilse "the Red"', "1 Ysolde", "2 Troll"]);
});

test("a character is kept beyond its tab, and can be edited, exported and removed", async (visit) => {
  await visit.open("#/party");
  await build(visit, "Korga", "barbarian");
  await visit.button("Save Korga").click();
  await visit.page.evaluate(() => sessionStorage.clear());
  await visit.open("#/party");
  await visit.button("Edit Korga").click();
  await visit.field("Level").selectOption("7");
  await visit.field("Name").fill("Korga the Old");
  await visit.button("Save Korga the Old").click();
  assert.match((await visit.texts(".who")).join(), /^Korga the OldLevel 7[^,]*$/);

  const [download] = await Promise.all([
    visit.page.waitForEvent("download"),
    visit.button("Export Korga the Old").click(),
  ]);
  assert.equal(
    readFileSync(await download.path(), "utf8"),
    'format = 2\nname = "Korga the Old"\nclass = "barbarian"\nlevel = 7\n',
  );
  await visit.button("Remove Korga the Old").click();
  assert.deepEqual(await visit.texts(".who"), []);
  await visit.button("Undo").click();
  await visit.follow("Their day");
  assert.deepEqual(await rows(visit), ["1 Korga the Old"]);
});

test("a mistake is named, and a draft outlasts Escape", async (visit) => {
  visit.allowError(/422/);
  await visit.open("#/party");
  await build(visit, "Troll", "rogue");
  assert.match(await visit.errorAt("Name"), /another creature/i);
  await visit.field("Name").fill("Wren");
  await visit.field("Weapons").fill("rapeir");
  assert.match((await visit.texts("dialog .blame")).join(), /rapier/i);
  await visit.page.keyboard.press("Escape");
  await visit.button("Add a character").click();
  assert.equal(await visit.field("Weapons").inputValue(), "rapeir");
  await visit.page.keyboard.press("Escape");

  await visit.page
    .getByLabel("Sheets and stat blocks")
    .setInputFiles({ name: "notes.json", mimeType: "text/plain", buffer: Buffer.from("{") });
  await visit.page.getByText(/^notes\.json/).waitFor();
});

test("a pasted monster is kept for later fights", async (visit) => {
  await visit.open("#/odds?side=orc&side=wolf&runs=200");
  await paste(visit, statBlock("Goblin", 19), "Add Goblin (pasted)");
  await visit.open("#/party");
  await visit.button("Edit Goblin (pasted)").click();
  await visit.field("Stat block").fill(statBlock("Goblin", 12));
  await visit.button("Update Goblin (pasted)").click();
  assert.match((await visit.texts(".who")).join(), /^Goblin \(pasted\)CR 2 · AC 12[^,]*$/);

  await visit.open("#/odds?side=orc&side=wolf&runs=200");
  await visit.button("Add creatures").last().click();
  await visit.field("Search the bestiary").fill("pasted");
  await visit.page.keyboard.press("Enter");
  assert.match((await visit.texts(".wins dt")).join(), /Goblin \(pasted\)/);
});

test("a paste that replaces a kept namesake says so, and can be undone", async (visit) => {
  await visit.open("#/party");
  await build(visit, "Korga", "barbarian");
  await visit.button("Save Korga").click();
  await visit.open("#/odds?side=orc&side=wolf&runs=200");
  await paste(visit, statBlock("Korga", 19), "Add Korga");
  assert.deepEqual(await visit.texts("#undo span"), ["Replaced the Korga that was kept"]);
  await visit.button("Undo").click();
  await visit.open("#/party");
  assert.match((await visit.texts(".who")).join(), /^KorgaLevel 5[^,]*$/);
});

test("a full storage is named wherever something is not kept, and does not stop the theme", async (visit) => {
  visit.allowError(/422/);
  const { page } = visit;
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await visit.open("#/odds?side=orc&side=wolf&runs=200");
  await paste(visit, statBlock("Cook", 12), "Add Cook");
  assert.deepEqual(await visit.texts(".side .notes.warning b"), ["Not kept"]);
  assert.deepEqual(await rows(visit), ["1 Orc", "1 Wolf", "1 Cook"]);
  await visit.audit();

  await visit.follow("Party");
  await page.getByLabel("Sheets and stat blocks").setInputFiles([
    { name: "ysolde.json", mimeType: "text/plain", buffer: readFileSync(SHEET) },
    { name: "notes.json", mimeType: "text/plain", buffer: Buffer.from("{") },
  ]);
  await page.getByText(/^notes\.json/).waitFor();
  assert.deepEqual(await visit.texts(".notes.warning b"), ["Not kept", "Could not be read"]);
  await visit.button("Export Cook").waitFor();

  await visit.button("Dark theme").click();
  assert.equal(await visit.button("Dark theme").getAttribute("aria-pressed"), "true");
});

// A side holds what was asked for: nothing is merged, replaced or moved in silence.

import assert from "node:assert/strict";
import { assertOdds, paste, rows, statBlock } from "../odds.js";
import { suite } from "../suite.js";

const test = await suite();

/**
 * @param {import("../visit.js").Visit} visit
 * @param {string[]} names
 */
async function addToFirstSide(visit, ...names) {
  await visit.button("Add creatures").first().click();
  for (const name of names) {
    await visit.field("Search the bestiary").fill(name);
    await visit.page.keyboard.press("Enter");
  }
  await visit.button("Done").click();
}

test("two fighters can differ in level", async (visit) => {
  await visit.open("#/odds?side=fighter-5&side=troll&runs=100");
  await addToFirstSide(visit, "fighter");
  await visit.field("Level of Fighter").last().selectOption("Level 2");
  await visit.reopen();
  assert.deepEqual(await visit.texts("tbody .keyed"), ["Fighter 5", "Fighter 2", "Troll"]);
});

test("a party built by hand has the standard party's back rank, and says if it has none", async (visit) => {
  const [foes, runs] = ["3 troll", 200];
  await visit.open(`#/odds?side=&side=${foes}&runs=${runs}`);
  await addToFirstSide(visit, "fighter", "rogue", "cleric", "wizard");
  await visit.reopen();
  await assertOdds(visit, { sides: ["party-5", foes], runs });
  await visit.audit();

  await visit.field("Back rank: Wizard").uncheck();
  assert.match((await visit.texts(".side > small")).join(), /Everyone is in the front rank/);
  await assertOdds(visit, { sides: ["fighter-5, rogue-5, cleric-5, wizard-5", foes], runs });
});

test("a pasted namesake leaves the bestiary's monster alone, and a second paste corrects it", async (visit) => {
  const armorClasses = async () =>
    (await visit.texts(".details small")).map((text) => /AC (\d+)/.exec(text)?.[1]);
  await visit.open("#/odds?side=2+goblin&side=goblin&runs=100");
  await paste(visit, statBlock("Goblin", 19), "Add Goblin (pasted)");
  await paste(visit, statBlock("Goblin", 18), "Update Goblin (pasted)");
  assert.deepEqual(await rows(visit), ["2 Goblin", "1 Goblin", "1 Goblin (pasted)"]);
  assert.deepEqual(await armorClasses(), ["15", "15", "18"]);
  await visit.button("Undo").click();
  assert.deepEqual(await armorClasses(), ["15", "15", "19"]);

  await paste(visit, statBlock("Goblin", 11), "Add as another monster");
  await visit.button("Edit Goblin (pasted)").click();
  assert.equal(await visit.field("Stat block").inputValue(), statBlock("Goblin", 19));
  await visit.field("Stat block").fill(statBlock('Goblin "Cook"', 17));
  await visit.audit();
  await visit.button("Update Goblin (pasted)").click();
  await visit.follow(/^Typical fight/);
  await visit.button("Play").waitFor();
  assert.deepEqual((await visit.texts(".roster .keyed")).slice(2), [
    "Goblin 3",
    'Goblin "Cook"',
    "Goblin (pasted 2)",
  ]);
  assert.deepEqual(await visit.texts(".armor"), ["AC 15", "AC 15", "AC 15", "AC 17", "AC 11"]);
});

test("a monster that the other edition lacks is offered its successor", async (visit) => {
  await visit.open("#/odds?side=3+goblin&side=thug,quipper&runs=100");
  await visit.field("Edition").selectOption("2024");
  const offers = ["Use Goblin Warrior", "Use Tough", "Use Piranha"];
  assert.deepEqual(await visit.texts(".details .error + button"), offers);
  await visit.audit();
  for (const offer of offers) await visit.button(offer).click();
  await assertOdds(visit, { sides: ["3 goblin-warrior", "tough, piranha"], edition: "2024", runs: 100 });
  await visit.field("Edition").selectOption("2014");
  assert.deepEqual(await visit.texts(".details .error + button"), ["Use Goblin", "Use Thug", "Use Quipper"]);
});

test("the matches stay under the pointer", async (visit) => {
  await visit.open("#/odds?side=ogre&side=&runs=100");
  await visit.button("Add creatures").last().click();
  await visit.field("Search the bestiary").fill("wolf");
  const box = await visit.page.locator(".matches button", { hasText: "Winter Wolf" }).boundingBox();
  assert.ok(box);
  for (let click = 0; click < 3; click += 1) await visit.page.mouse.click(box.x + 20, box.y + 10);
  assert.deepEqual(await rows(visit), ["1 Ogre", "3 Winter Wolf"]);
});

test("the search takes plurals and counts, and only guesses at a typo", async (visit) => {
  await visit.open("#/odds?side=&side=ogre&runs=100");
  await addToFirstSide(visit, "bugbears", "2 wolves", "Harpies", "swarms of rats", "will o wisp", "owlbaer");
  assert.deepEqual(await rows(visit), [
    "1 Bugbear",
    "2 Wolf",
    "1 Harpy",
    "1 Swarm of Rats",
    "1 Will-o'-Wisp",
    "1 Ogre",
  ]);
  await visit.button("Add creatures").first().click();
  await visit.field("Search the bestiary").fill("owlbaer");
  assert.equal((await visit.texts(".matches span"))[0], "Owlbear");
});

test("emptying a side by keyboard leaves the focus in that side, on nothing that removes", async (visit) => {
  await visit.open("#/odds?side=party-1&side=wolf,ape&runs=100");
  for (const name of ["Wolf", "Ape"]) {
    await visit.button(`Remove ${name}`).press("Enter");
    assert.deepEqual(await visit.texts('[aria-label="Side 2"] :focus'), ["Add creatures"]);
  }
});

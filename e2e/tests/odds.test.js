import assert from "node:assert/strict";
import { assertOdds } from "../odds.js";
import { CLIPBOARD, suite } from "../suite.js";

const test = await suite();

const HOSTILE = "<img src=x onerror=alert(1)>";
const PASTED = `format = 1
name = "${HOSTILE}"
edition = "2014"
size = "large"
type = "beast"
challenge_rating = "3"
armor_class = 12
hit_points = "7d10+21"
speed = { walk = 30 }
abilities = { str = 18, dex = 12, con = 16, int = 2, wis = 10, cha = 4 }

[[trait]]
name = "Odd Luck"
unmodelled = "Whenever a bell rings, the creature swaps its shadow with a foe."

[[action]]
name = "Nip"
attack = "melee weapon +6"
hit = ["2d6+4 piercing"]`;

test(
  "the odds follow each edit, and the address brings them back",
  async (visit) => {
    await visit.open("#/odds?side=troll&side=owlbear&runs=1000");
    await assertOdds(visit, { sides: ["troll", "owlbear"] });
    await visit.button("One more Owlbear").click();
    await visit.field("Surprised").last().check();
    await visit.field("Edition").selectOption("2024");
    await visit.page.waitForURL(/edition=2024/);
    const edited = { sides: ["troll", { creatures: "2 owlbear", surprised: true }], edition: "2024" };
    await assertOdds(visit, edited);

    await visit.button("Copy link").click();
    await visit.open(await visit.page.evaluate(() => navigator.clipboard.readText()));
    await assertOdds(visit, edited);
  },
  CLIPBOARD,
);

test("a side is built from the bestiary with the keyboard alone", async (visit) => {
  const { keyboard } = visit.page;
  await visit.open("#/odds?side=ogre&side=&runs=1000");
  assert.deepEqual(await visit.texts(".empty"), ["Add a creature to side 2 to see the odds."]);
  await visit.button("Add creatures").last().press("Enter");
  await keyboard.type("wolf");
  await keyboard.press("Enter");
  await keyboard.press("Enter");
  await keyboard.type("goblin");
  for (const key of ["ArrowDown", "Enter", "Escape"]) await keyboard.press(key);
  await assertOdds(visit, { sides: ["ogre", "2 wolf, goblin"] });
  assert.deepEqual(await visit.texts(":focus"), ["Add creatures"]);
});

test("the bestiary is filtered by type and challenge rating", async (visit) => {
  await visit.open("#/odds?side=ogre&side=");
  await visit.button("Add creatures").last().click();
  await visit.field("Type").selectOption("Giant");
  await visit.field("CR from").selectOption("8");
  await visit.field("CR to").selectOption("9");
  assert.deepEqual(await visit.texts(".matches span"), ["Cloud Giant", "Fire Giant", "Frost Giant"]);
  await visit.audit();
});

test("a party has its risk shown, and its worst fight can be watched", async (visit) => {
  await visit.open("#/odds?side=party-5&side=troll&runs=1000");
  await visit.field("Level of Standard party").selectOption("Level 3");
  const { sides, notable } = await visit.ask("simulate", {
    sides: ["party-3", "troll"],
    runs: 1000,
    seed: 1,
  });
  const risks = ["someone_drops", "someone_dies", "all_fall"].map((risk) => sides[0].party[risk].count / 10);
  assert.deepEqual((await visit.texts(".stats > :not(:has-text('is lost')) b")).map(parseFloat), risks);
  assert.deepEqual(await visit.texts("tbody .keyed"), [
    "Fighter 3",
    "Rogue 3",
    "Cleric 3",
    "Wizard 3",
    "Troll",
  ]);

  await visit.follow(/^Worst fight/);
  await visit.button("To the end").click();
  const worst = await visit.ask("fight", {
    sides: ["party-3", "troll"],
    seed: 1,
    index: notable.worst.index,
  });
  assert.deepEqual(await visit.texts(".ending"), [worst.summary]);
  await visit.follow("Back to its odds");
  assert.equal(await visit.field("Level of Standard party").inputValue(), "3");
});

test("a pasted monster is reviewed, fights, stays in the address, and its name stays text", async (visit) => {
  const assertText = async (/** @type {string} */ selector) => {
    assert.ok((await visit.texts(selector)).join().includes(HOSTILE), selector);
    assert.equal(await visit.page.locator("main img").count(), 0);
  };
  await visit.open("#/odds?side=ogre&side=&runs=1000");
  await visit.button("Paste a stat block").last().click();
  await visit.field("Stat block").fill(PASTED);
  await assertText("dialog h3");
  assert.deepEqual(await visit.texts("dialog .plain li"), ["Nip"]);
  assert.match((await visit.texts("dialog .warning li")).join(), /Odd Luck: Whenever a bell rings/);
  await visit.audit();
  await visit.button(`Add ${HOSTILE}`).click();
  await assertText(".wins dt");

  const odds = await visit.texts(".wins b");
  await visit.reopen();
  assert.deepEqual(await visit.texts(".wins b"), odds);
  assert.deepEqual(await visit.texts(".output .warning li"), [`${HOSTILE}: Odd Luck`]);
  await visit.follow(/^Typical fight/);
  await visit.button("To the end").click();
  await assertText(".roster");
  await assertText(".log");
});

test("an error stands beside its cause until it is put right", async (visit) => {
  visit.allowError(/status of 422/);
  await visit.open("#/odds?side=ogre&side=wolf,trol&runs=1000");
  assert.deepEqual(await visit.texts(".side li:has(.error) :is(b, .details > *)"), [
    "trol",
    "Not in the 2014 bestiary",
    "Use Troll",
  ]);
  await visit.button("Remove trol").click();
  await visit.page.getByText("Terms of the fight").click();
  await visit.field("Changes").fill("dragon: ac +2");
  assert.match(await visit.errorAt("Changes"), /dragon/);
  await visit.audit();
  await visit.field("Changes").fill("wolf: ac +9");
  assert.equal(await visit.errorAt("Changes"), "");
  await assertOdds(visit, { sides: ["ogre", "wolf"], overrides: ["wolf: ac +9"] });

  await visit.button("Paste a stat block").last().click();
  await visit.field("Stat block").fill("Dear diary");
  assert.notEqual(await visit.errorAt("Stat block"), "");
  await visit.field("Stat block").clear();
  await visit.button("Try an example").click();
  assert.deepEqual(await visit.texts("dialog h3"), ["Bog Warden"]);
  assert.deepEqual(await visit.texts("dialog .plain li"), ["Magic Resistance", "Multiattack", "Root"]);
  assert.match((await visit.texts("dialog .warning li")).join(), /^Peat Memory: /);
});

/** @import { Visit } from "../visit.js" */

import assert from "node:assert/strict";
import { rows } from "../odds.js";
import { suite } from "../suite.js";

const test = await suite();

const DAY = "#/plan?side=party-2&side=4+orc&side=2+ogre&runs=200";
const BODY = { party: "party-2", runs: 200, seed: 1 };

const figure = async (/** @type {Visit} */ visit) => parseFloat((await visit.texts(".stats b"))[0] ?? "");

test("a day has the route's odds, with the rests and the pace that are chosen", async (visit) => {
  await visit.open(DAY);
  const tired = await visit.ask("day", { ...BODY, steps: ["4 orc", "2 ogre"] });
  assert.equal(await figure(visit), tired.cleared.count / 2);

  await visit.field("After fight 1").selectOption("short");
  await visit.field("Its pace").selectOption("0");
  await visit.reopen();
  const rested = await visit.ask("day", { ...BODY, steps: ["4 orc", "short-rest", "2 ogre"], hold_back: 0 });
  assert.notEqual(rested.cleared.count, tired.cleared.count);
  assert.equal(await figure(visit), rested.cleared.count / 2);
  assert.ok((await visit.texts("th")).includes("and a short rest"));
});

test("a fight can be added, removed and brought back", async (visit) => {
  await visit.open(DAY);
  await visit.button("Add a fight").click();
  assert.deepEqual(await visit.texts(".empty"), ["Add a creature to fight 3 to see the odds."]);
  await visit.field("Search the bestiary").fill("2 wolves");
  await visit.page.keyboard.press("Enter");
  await visit.button("Done").click();
  await visit.button("Remove fight").first().click();
  assert.deepEqual(await rows(visit), ["1 Standard party", "2 Ogre", "2 Wolf"]);
  await visit.button("Undo").click();
  assert.ok((await visit.texts("th")).includes("Fight 3: 2 Wolf"));
});

test("the second fight of a day plays as the first left the party", async (visit) => {
  await visit.open(DAY);
  const day = { ...BODY, steps: ["4 orc", "2 ogre"] };
  const { fights } = await visit.ask("day", { ...day, index: (await visit.ask("day", day)).typical });
  await visit.button("A typical day").click();
  await visit.follow(/^Fight 2/);
  await visit.button("To the end").click();
  const blow = fights[1].rounds[0].events.find(
    (/** @type {{ kind: string }} */ { kind }) => kind === "attack",
  );
  assert.ok((await visit.texts("main")).join().includes(blow.text.split(". ")[0]));
  await visit.follow("Back to its day");
  assert.deepEqual(await rows(visit), ["1 Standard party", "4 Orc", "2 Ogre"]);
});

test("a day is compared with a change, and a bad change is blamed", async (visit) => {
  visit.allowError(/422/);
  await visit.open(DAY);
  await visit.field("Compare").selectOption("a change");
  await visit.field("The change").fill("long rest after fight 1");
  const { differences } = await visit.ask("day", {
    ...BODY,
    steps: ["4 orc", "2 ogre"],
    what_if: ["long rest after fight 1"],
  });
  assert.equal((await visit.texts("td b"))[0], `+${(100 * differences[0].difference).toFixed(1)} points`);
  await visit.field("The change").fill("long rest after fight 9");
  assert.match(await visit.errorAt("The change"), /numbered from 1 to 2/);
});

test("a fight is swept over a count and over a number", async (visit) => {
  const wins = async () => (await visit.texts("tbody td:first-of-type")).map(parseFloat);
  const swept = async (/** @type {object} */ scenario) => {
    const { points } = await visit.ask("simulate", { runs: 200, seed: 1, sweep: "n=2,4", ...scenario });
    return points.map((/** @type {{ sides: [{ wins: number }] }} */ { sides }) => sides[0].wins / 2);
  };
  await visit.open("#/plan/what-if?side=party-2&side=3+ogre&runs=200");
  await visit.field("Compare").selectOption("ogre");
  await visit.field("Values").fill("2,4");
  assert.deepEqual(await wins(), await swept({ sides: ["party-2", "{n} ogre"] }));
  await visit.audit();
  await visit.field("Compare").selectOption("a number");
  await visit.field("The change").fill("party: ac +{n}");
  assert.deepEqual(
    await wins(),
    await swept({ sides: ["party-2", "3 ogre"], overrides: ["party: ac +{n}"] }),
  );
});

test("an encounter that is found leads to its odds and into a day", async (visit) => {
  await visit.open("#/plan/encounter?side=fighter-1&count=1&aim=deadly&types=beast&runs=200");
  const { encounters } = await visit.ask("balance", {
    party: "fighter-1",
    difficulty: "deadly",
    types: ["beast"],
    count: 1,
    seed: 1,
  });
  const { name } = await visit.ask(`monsters/${encounters[0].side}`);
  assert.deepEqual(await visit.texts(".encounter h2"), [name]);
  await visit.follow("Start a day with it");
  await visit.follow("Find an encounter");
  await visit.follow("Add to the day");
  assert.deepEqual(await rows(visit), ["1 Fighter", `1 ${name}`, `1 ${name}`]);
  await visit.follow("Find an encounter");
  await visit.follow("Its odds");
  assert.deepEqual(await visit.texts(".verdict"), ["Deadly"]);
});

test("a search says when nothing fits, and blames a bad range", async (visit) => {
  visit.allowError(/422/);
  await visit.open("#/plan/encounter?side=party-9&count=1&aim=deadly&types=ooze&number=1");
  assert.match((await visit.texts(".notes.warning li")).join(), /Nothing fits/);
  await visit.field("Challenge ratings").fill("5..1");
  assert.match(await visit.errorAt("Challenge ratings"), /lower first/);
});

test("a creature can be set hurt, spent or down", async (visit) => {
  await visit.open("#/odds?side=party-2&side=2+ogre&runs=200");
  await visit.page.getByText("Terms of the fight").click();
  for (const [who = "", state = ""] of [
    ["Fighter 2", "down"],
    ["Wizard 2", "slots none"],
    ["Ogre 2", "hp 50%"],
  ]) {
    await visit.texts("h1");
    await visit.field("Who").selectOption(who);
    await visit.field("Starts").selectOption(state);
    await visit.button("Set").click();
  }
  const overrides = ["fighter: down", "wizard: slots none", "ogre 2: hp 50%"];
  const { sides } = await visit.ask("simulate", {
    sides: ["party-2", "2 ogre"],
    overrides,
    runs: 200,
    seed: 1,
  });
  assert.equal(parseFloat((await visit.texts(".wins b"))[0] ?? ""), sides[0].wins / 2);
});

// Input is read as it was meant, or refused in plain words beside its cause.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { BINARY } from "../harness.js";
import { suite } from "../suite.js";

const test = await suite();

test("every seed that the command line takes gives the same fight here", async (visit) => {
  visit.allowError(/status of 400/);
  for (const seed of ["8123456789012345", "18446744073709551615"]) {
    await visit.open(`#/fight?side=troll&side=owlbear&seed=${seed}`);
    await visit.button("To the end").click();
    const log = execFileSync(BINARY, ["fight", "troll", "owlbear", "--seed", seed], { encoding: "utf8" });
    for (const line of (await visit.texts(".line > :nth-child(2)")).slice(1))
      assert.ok(log.includes(line), line);
    assert.ok(log.includes((await visit.texts(".ending"))[0] ?? "no ending"));
  }
  await visit.open("#/odds?side=rat&side=cat&runs=100");
  await visit.page.getByText("Terms of the fight").click();
  await visit.field("Seed").fill("8123456789012345");
  assert.deepEqual(await visit.texts(".blame"), []);
  await visit.field("Seed").fill("-1");
  assert.equal(await visit.errorAt("Seed"), "-1 is too small");
});

test("an error marks the build that has it, in plain words", async (visit) => {
  visit.allowError(/status of 4(00|22)/);
  const marked = () => visit.texts(".builds > details:has([aria-invalid]) > summary");
  await visit.open("#/damage");
  await visit.button("Add a build").click();
  // It shares its name with the first.
  await visit.field("Name").fill("two_shortswords_asi");
  for (const [typed, error] of /** @type {const} */ ([
    ["two", "Expected a whole number, not two"],
    ["99", "attacks is 99, but runs from 1 to 20"],
  ])) {
    await visit.field("Attacks").fill(typed);
    await visit.field("Armor class").focus();
    assert.equal(await visit.errorAt("Attacks"), error);
    assert.equal(await visit.page.locator(".builds > details:nth-child(9) [aria-invalid]").count(), 1);
  }
  await visit.audit();

  await visit.field("Attacks").fill("2");
  await visit.field("Extra damage").fill("1d");
  assert.match(await visit.errorAt("Extra damage"), /^Cannot read the dice 1d/);
  assert.deepEqual(await marked(), []);
});

test("a bonus for every build adds to a build's own", async (visit) => {
  const request = { builds: [{ weapon: "10", to_hit: 0, extra_to_hit: "2" }], ac: "15" };
  await visit.open(`#/damage?request=${JSON.stringify(request)}`);
  assert.deepEqual(await visit.texts("td"), ["4.0"]);
  await visit.field("Extra to hit").fill("3");
  assert.deepEqual(await visit.texts("td"), ["5.5"]);
});

test("the table has each armor class that was asked for, and the feats are named", async (visit) => {
  await visit.open("#/damage");
  await visit.field("Armor class").fill("11-19");
  assert.equal((await visit.texts(".means tbody th")).join(" "), "11 12 13 14 15 16 17 18 19");
  await visit.field("Target").fill("Troll");
  assert.equal((await visit.texts(".means tbody th")).length, 9);
  await visit.button("Add a build").click();
  assert.ok(await visit.page.getByText("Great Weapon Master or Sharpshooter").last().isVisible());
  await visit.audit();
});

test("a space in dice is no plus sign, and a plus sign in a link is no space", async (visit) => {
  visit.allowError(/status of 4(00|22)/);
  await visit.open("#/damage/dice?expression=2d6+3");
  assert.deepEqual(await visit.texts(".output h2"), ["2d6+3"]);
  await visit.field("Chance of at least").fill("ten");
  assert.equal(await visit.errorAt("Chance of at least"), "Expected a whole number, in digits");
  await visit.field("Chance of at least").fill("");
  await visit.field("Expression").fill("4d6 3");
  await visit.reopen();
  assert.match(await visit.errorAt("Expression"), /4d6 3 at character 5/);
});

test("a replay link is read with a query or a trailing slash, followed or pasted", async (visit) => {
  const { id } = await visit.ask("combat/2?seed=1");
  const links = [
    `replay/${id}/`,
    `replay/${id}?utm_source=chat`,
    `replay/${id}/?a=b`,
    `#/fight?replay=${id}&a=b`,
  ];
  for (const link of links) {
    await visit.open(link);
    assert.equal(await visit.address(), `${visit.url}#/fight?replay=${id}`, link);
  }
  for (const link of [...links, `replay/${id}?format=text`]) {
    await visit.button("Random fight").click();
    await visit.page.waitForURL((url) => /replay=/.test(url.hash) && !url.hash.includes(id));
    await visit.field("Replay id").fill(visit.url + link);
    await visit.button("Replay").click();
    await visit.page.waitForURL(`${visit.url}#/fight?replay=${id}`);
    assert.deepEqual(await visit.texts(".blame"), [], link);
  }
});

test("a damaged link says why, and leads to a fresh start", async (visit) => {
  await visit.open('#/damage?request={"builds":[');
  assert.match((await visit.texts(".error")).join(), /This link is damaged/);
  await visit.audit();
  await visit.follow("Start afresh");
  assert.equal((await visit.texts(".builds .keyed")).length, 8);
});

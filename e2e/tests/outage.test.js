// The server goes away or hangs, and each view carries on when it is back.

import assert from "node:assert/strict";
import { assertOdds } from "../odds.js";
import { suite } from "../suite.js";

const SWITCHABLE = "--allow-fault-switch";
const test = await suite(SWITCHABLE);

/**
 * Takes the server away for as long as `meanwhile` lasts.
 * @param {import("../visit.js").Visit} visit
 * @param {() => Promise<unknown>} meanwhile
 */
async function duringOutage(visit, meanwhile) {
  visit.allowError(/net::ERR_/);
  const banner = visit.page.getByText("The server does not answer");
  await visit.server.stop();
  try {
    await meanwhile();
    await banner.waitFor();
  } finally {
    await visit.server.restart(SWITCHABLE);
  }
  await banner.waitFor({ state: "detached" });
}

test("an edit made during an outage is answered after it", async (visit) => {
  await visit.open("#/odds?side=troll&side=ogre&runs=100");
  await duringOutage(visit, async () => {
    await visit.button("One more Ogre").click();
    await visit.page.locator(".offline").waitFor();
    await visit.audit({ whileBusy: true });
  });
  await assertOdds(visit, { sides: ["troll", "2 ogre"], runs: 100 });
  assert.deepEqual(await visit.texts(".error"), []);
});

test("a random fight that was asked for during an outage comes after it", async (visit) => {
  await visit.open("#/fight?monsters=2");
  await visit.field("Monsters").selectOption("5");
  await duringOutage(visit, () => visit.button("Random fight").click());
  await visit.page.getByText("5 creatures in a free-for-all").waitFor();
});

test("Live opens after an outage, and its Fault menu outlasts the next", async (visit) => {
  await visit.open("#/damage/dice");
  await duringOutage(visit, () => visit.page.getByRole("link", { name: "Live" }).click());
  await visit.ask("combat/2");
  await visit.waitForFigure("Fights", /^1$/);

  await duringOutage(visit, () => visit.field("Fault").selectOption("short-d12"));
  await visit.page.getByText("of new fights").waitFor();
  assert.equal((await visit.ask("faults")).active.name, "short-d12");
  await visit.waitForFigure("Fights", /^0$/);
  assert.deepEqual(await visit.texts(".error"), []);

  await visit.server.restart();
  await visit.page.getByText("To switch faults here").waitFor();
  assert.ok(await visit.field("Fault").isDisabled());
});

test("a hung server does not look healthy", async (visit) => {
  await visit.open("#/live");
  await visit.waitForFigure("Fights a second", /^0$/);
  visit.server.hang();
  try {
    await visit.page.getByText("The server has sent none since").waitFor();
    await visit.waitForFigure("Fights a second", /^–$/);
    await visit.audit();
    await visit.page.getByText("The server does not answer").waitFor();
  } finally {
    visit.server.wake();
  }
  await visit.waitForFigure("Fights a second", /^0$/);
  assert.deepEqual(await visit.texts("#outage, .overdue"), ["", ""]);
});

test("a request that fails while the server is well says so, and can be tried again", async (visit) => {
  visit.allowError(/status of 502/);
  await visit.page.route("**/dice?*", (route) => route.fulfill({ status: 502, body: "Bad Gateway" }), {
    times: 2,
  });
  await visit.open("#/damage/dice");
  assert.match((await visit.texts(".blame")).join(), /broke off/);
  await visit.button("Try again").click();
  assert.deepEqual(await visit.texts(".output h2, .blame"), ["4d6kh3"]);
});

// What the page says is so.

/** @import { Fight } from "../../crates/server/page/lib/replies.js" */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { marks, timeline } from "../../crates/server/page/fight/timeline.js";
import { decimal, percent } from "../../crates/server/page/lib/format.js";
import { BINARY } from "../harness.js";
import { paste, statBlock } from "../odds.js";
import { suite } from "../suite.js";

const test = await suite();

test("an attack that is fought in part is not called left out", async (visit) => {
  await visit.open("#/odds?side=wolf&side=&runs=100");
  await visit.button("Paste a stat block").last().click();
  await visit.field("Stat block").fill(statBlock("Cook", 12));
  assert.match((await visit.texts("dialog .warning")).join(), /in part.*Ladle/);
  assert.doesNotMatch((await visit.texts("dialog")).join(), /left out/i);
  await visit.button("Close").click();
  await paste(visit, statBlock("Cook", 12), "Add Cook");
  assert.match((await visit.texts("tbody small")).join(), /Ladle \d/);
  assert.match((await visit.texts(".output .warning")).join(), /in part.*Ladle/);
  assert.doesNotMatch((await visit.texts(".output")).join(), /left out/i);
});

test("a verdict that a lost attack could turn is marked", async (visit) => {
  const harmless = statBlock("Cook", 12).replace(
    /Ladle.*/,
    "Stew. Whoever tastes it swaps souls with a turnip.",
  );
  await visit.open("#/odds?side=party-1&side=&runs=100");
  await paste(visit, harmless, "Add Cook");
  const [doubt = "", leftOut = ""] = await visit.texts(".output .notes.warning");
  assert.match(doubt, /in doubt.*no damage without its Stew.*too low/);
  assert.match(leftOut, /Not modelled.*Cook: Stew/);
  assert.match((await visit.texts(".verdict")).join(), /, but in doubt$/);
});

test("the XP budget calls nothing deadly", async (visit) => {
  await visit.open("#/odds?side=party-1&side=troll&runs=100");
  assert.deepEqual(await visit.texts(".verdict ~ .aside"), [
    "At 1,800 XP it is over the highest 2024 XP budget, of 400.",
  ]);
  await visit.field("Level of Standard party").selectOption("Level 5");
  assert.deepEqual(await visit.texts(".verdict ~ .aside"), ["The 2024 XP budget rates it low, at 1,800 XP."]);
});

test("a half is rounded as on the command line", async (visit) => {
  // One win in 16 is 6.25%, and five are 31.25%.
  const question = { sides: ["ogre", "ogre"], runs: 16, seed: 0 };
  while ((await visit.ask("simulate", question)).sides[0].wins % 4 !== 1) question.seed += 1;
  await visit.open(`#/odds?side=ogre&side=ogre&runs=16&seed=${question.seed}`);
  const flags = ["simulate", "ogre", "ogre", "--runs", "16", "--seed", String(question.seed)];
  const [shown = "", printed] = [
    (await visit.texts(".wins b"))[0],
    execFileSync(BINARY, flags, { encoding: "utf8" }),
  ];
  assert.match(shown, /\.2%$/);
  assert.ok(printed.includes(shown), printed);
  // Only some of these are true halves in binary.
  const halves = [0.25, 0.75, 0.15, 0.45, 1234.25, -0.01].map((half) => decimal(half));
  assert.deepEqual([...halves, percent(0.0625)], ["0.2", "0.8", "0.1", "0.5", "1,234.2", "0.0", "6.2%"]);
});

test("the first fights of a long run are marked as not final", async (visit) => {
  const { page } = visit;
  /** @type {(value?: unknown) => void} */
  let release = () => {};
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/simulate", async (route) => {
    if (route.request().postDataJSON().runs > 300) await held;
    await route.continue();
  });
  await page.goto(`${visit.url}#/odds?side=party-1&side=ogre&runs=1000`);
  await page.getByText("Not final: the first 300 of 1,000 fights").waitFor();
  assert.match((await page.locator(".status").textContent()) ?? "", /^So far: /);
  await visit.audit({ whileBusy: true });
  release();
  assert.doesNotMatch((await visit.texts("main")).join(), /Not final|So far/);
});

test("a card follows its armor class, and the side that wins is named", async (visit) => {
  await visit.open("#/fight?side=rat&side=wizard-5,2+ogre");
  assert.deepEqual(await visit.texts(".armor"), ["AC 10", "AC 12", "AC 11", "AC 11"]);
  await visit.button("Step forward").click();
  assert.deepEqual(await visit.texts("li:has(.changed) :is(.armor, .chip)"), ["AC 15", "Mage Armor"]);
  await visit.button("To the end").click();
  assert.match((await visit.texts(".ending")).join(), /^Side 2 wins/);
  assert.deepEqual(await visit.texts(".victors"), ["Side 2 is Wizard 5, 2 Ogre."]);
  const winners = await visit.texts("li:has(.chip.good) small");
  assert.deepEqual(
    winners.map((facts) => facts.slice(0, 6)),
    ["Side 2", "Side 2", "Side 2"],
  );
  await visit.audit();
});

test("a tie in initiative is listed as it was fought", async (visit) => {
  for (let index = 0; index < 500; index += 1) {
    /** @type {Fight} */
    const { combatants, rounds } = await visit.ask("fight", { sides: ["ogre", "ape"], seed: 1, index });
    const [ogre, ape] = combatants.map(({ initiative }) => initiative);
    if (ogre !== ape || rounds[0]?.events[0]?.actor !== 1) continue;
    await visit.open(`#/fight?side=ogre&side=ape&index=${index}`);
    return assert.deepEqual(await visit.texts(".line"), [`Initiative: Ape (${ape}), Ogre (${ogre}).`]);
  }
  assert.fail("the ape won no tie");
});

test("effects of one name begin, are counted and end apart", async (visit) => {
  /** @type {Fight} */
  const fight = await visit.ask("fight", { sides: ["2 ape", "ogre"], seed: 1 });
  /** @type {(kind: string, actor: number, conditions: string[]) => Fight["opening"][number]} */
  const event = (kind, actor, conditions) => ({
    kind,
    actor,
    conditions,
    target: 2,
    name: "Sting",
    text: "",
  });
  const opening = [
    event("effect", 0, ["poisoned"]),
    event("effect", 0, ["paralyzed"]),
    event("effect", 1, ["poisoned"]),
    event("effect_end", 0, ["paralyzed"]),
  ];
  const shown = timeline({ ...fight, opening, rounds: [] }).map(({ standings }) => {
    const ogre = standings.get(2);
    return ogre && Object.fromEntries(marks(ogre).conditions);
  });
  assert.deepEqual(shown.slice(2), [
    { poisoned: 1, paralyzed: 1 },
    { poisoned: 2, paralyzed: 1 },
    { poisoned: 2 },
  ]);
});

test("a beheading is named beside the turns to kill", async (visit) => {
  await visit.open('#/damage/nethack?request={"weapon":"Vorpal Blade","target":"jabberwock","level":30}');
  assert.match((await visit.texts(".stats + .notes")).join(), /^100% of hits kill outright, by beheading/);
  await visit.audit();
  await visit.field("Weapon").fill("long sword");
  assert.deepEqual(await visit.texts(".stats + .notes"), []);
});

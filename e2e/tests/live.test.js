import assert from "node:assert/strict";
import { suite } from "../suite.js";

const test = await suite("--allow-fault-switch");

test("the figures move as fights are fought", async (visit) => {
  await visit.open("#/live");
  await visit.waitForFigure("Fights", /^0$/);
  let rounds = 0;
  for (let fight = 0; fight < 5; fight += 1) rounds += (await visit.ask("combat/2")).rounds.length;
  await visit.waitForFigure("Fights", /^5$/);
  assert.equal((await visit.texts(".stats b")).at(-1), (rounds / 5).toFixed(1));

  await visit.field("Run fights from this page").check();
  await visit.waitForFigure("Fights a second", /[1-9]/);
  await visit.page.getByRole("figure", { name: "d20" }).getByText("fair", { exact: true }).waitFor();
});

test("a fault that is switched on shows in its die, and in no other", async (visit) => {
  await visit.open("#/live");
  await visit.field("Fault").selectOption("short-d12");
  await visit.page.getByText("of new fights").waitFor();
  assert.equal((await visit.ask("faults")).active.name, "short-d12");

  const alarm = visit.page.getByRole("figure", { name: "d12" }).getByText("not fair");
  // Most of these roll d12s.
  while (!(await alarm.isVisible()))
    await visit.ask("combat/4?monsters=berserker,minotaur,orc,tyrannosaurus-rex");
  assert.equal((await visit.texts("figure .chip.bad")).length, 1);
  await visit.audit();

  await visit.field("Fault").selectOption("None");
  await alarm.waitFor({ state: "detached" });
  assert.equal((await visit.ask("faults")).active, null);
});

test("a drill that someone else starts restarts the count, and says if it cannot show", async (visit) => {
  await visit.ask("combat/2");
  await visit.open("#/live");
  await visit.waitForFigure("Fights", /[1-9]/);
  await visit.ask("faults/active", { name: "frail-monsters" }, "PUT");
  await visit.waitForFigure("Fights", /^0$/);
  assert.deepEqual(await visit.texts(".titlebar :checked"), ["Since the drill began"]);
  assert.match((await visit.texts(".effect")).join(), /This fault cannot show here/);
  await visit.audit();

  await visit.ask("combat/2");
  await visit.follow("API");
  await visit.follow("Live");
  await visit.waitForFigure("Fights", /^1$/);
  await visit.ask("faults/active", undefined, "DELETE");
  await visit.waitForFigure("Fights", /^0$/);
});

test("a broken law leads to the marked line of its fight", async (visit) => {
  await visit.open("#/live");
  await visit.field("Fault").selectOption("no-resistance");
  await visit.page.getByText("of new fights").waitFor();
  const { breach } = await visit.ask("combat/2?monsters=gladiator,air-elemental&seed=1");
  await visit.button("damage-taken: broken").waitFor();
  await visit.audit();
  await visit.button("damage-taken: broken").click();
  await visit.page.locator(".log > :last-child .breach").getByText(breach.due).waitFor();
  await visit.audit();
  await visit.ask("faults/active", undefined, "DELETE");
});

test("a mystery is not named until it is guessed at", async (visit) => {
  await visit.open("#/live");
  await visit.field("Fault").selectOption("mystery");
  await visit.field("Your guess").selectOption("frail-monsters");
  assert.equal((await visit.ask("faults")).active.name, "mystery");
  await visit.audit();
  await visit.button("Guess").click();
  // It is never that one, which only a canary can show.
  await visit.page.getByText("No: ").waitFor();
  await visit.page.getByText(`it is ${(await visit.ask("faults")).active.name}.`).waitFor();
  await visit.ask("faults/active", undefined, "DELETE");
});

test("the rounds of both editions make one chart", async (visit) => {
  await visit.server.restart();
  // Each is over in the first round.
  for (const edition of [2014, 2024]) {
    const { rounds } = await visit.ask(`combat/2?monsters=rat,tarrasque&seed=1&edition=${edition}`);
    assert.equal(rounds.length, 1);
  }
  await visit.open("#/live");
  const chart = visit.page.getByRole("img", { name: "fights of each length" });
  await chart.locator("canvas").waitFor();
  const bars = new Set();
  for (let step = 0; step < 40; step += 1) {
    await chart.press("ArrowRight");
    bars.add(await chart.locator("+ .readout").textContent());
  }
  const notEmpty = [...bars].filter((bar) => !bar.endsWith("length0%"));
  assert.deepEqual(notEmpty, ["Rounds: 1Fights of each length100%"]);
});

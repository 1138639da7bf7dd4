import assert from "node:assert/strict";
import { suite } from "../suite.js";

const test = await suite("--allow-fault-switch");

/**
 * @param {import("../visit.js").Visit} visit
 * @param {string} label
 * @param {RegExp} value
 */
function waitForFigure({ page }, label, value) {
  const figure = page.locator(".stats > div", { has: page.getByText(label, { exact: true }) });
  return figure.locator("b", { hasText: value }).waitFor();
}

test("the figures move as fights are fought", async (visit) => {
  await visit.open("#/live");
  await waitForFigure(visit, "Fights", /^0$/);
  let rounds = 0;
  for (let fight = 0; fight < 5; fight += 1) rounds += (await visit.ask("combat/2")).rounds.length;
  await waitForFigure(visit, "Fights", /^5$/);
  assert.equal((await visit.texts(".stats b")).at(-1), (rounds / 5).toFixed(1));

  await visit.field("Run fights from this page").check();
  await waitForFigure(visit, "Fights a second", /[1-9]/);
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

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { suite } from "../suite.js";

const test = await suite("--allow-fault-switch");

test("every operation is listed, and its curl line works", async (visit) => {
  await visit.open("#/api");
  const { paths } = await visit.ask("openapi.json");
  const lines = await visit.texts(".curl pre");
  assert.equal(lines.length, Object.values(paths).flatMap(Object.keys).length);

  // Berserkers roll the d12 that `/sample/d12` needs.
  const { id } = await visit.ask("combat/2?monsters=berserker,berserker");
  for (const line of lines) {
    // A debug build cannot fight that many in a request's time.
    const brief = line.replace('"runs":100000', '"runs":100').replace('{"monster"', '{"cr":"4..6","monster"');
    const command = `${brief.replace("/replay/ID", `/replay/${id}`)} --silent --noproxy '*' -o /dev/null -w '%{http_code}'`;
    assert.equal(execFileSync("sh", ["-c", command], { encoding: "utf8" }), "200", line);
  }
});

test("an operation opens to show its fields, and a line to copy", async (visit) => {
  await visit.open("#/api");
  await visit.page.locator("summary").getByText("/combat/{n}").click();
  await visit.button("Copy").click();
  assert.equal(await visit.page.evaluate(() => navigator.clipboard.readText()), `curl ${visit.url}combat/2`);
  const operation = visit.page.locator(".operation[open]");
  await operation.getByText("combatants", { exact: true }).click();
  await operation.getByText("armor_class", { exact: true }).waitFor();
  await visit.audit();
});

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { promisify } from "node:util";
import { CLIPBOARD, suite } from "../suite.js";

const test = await suite();

// The lines run unchanged, so it is curl's own settings that make it give the status.
const home = mkdtempSync(join(tmpdir(), "highlander-curl-"));
writeFileSync(join(home, ".curlrc"), 'silent\nnoproxy = "*"\nwrite-out = "%{stderr}%{http_code} "\n');
after(() => rmSync(home, { recursive: true }));

/** @param {string} line */
async function statusOf(line) {
  const { stderr } = await promisify(execFile)("sh", ["-c", line], {
    env: { ...process.env, CURL_HOME: home },
  });
  return stderr.trim().split(" ").at(-1);
}

test("each curl line works as pasted on a plain server, or says what it needs", async (visit) => {
  await visit.open("#/api");
  const { paths } = await visit.ask("openapi.json");
  const [lines, boxes] = [await visit.texts(".curl pre"), await visit.texts(".curl")];
  assert.equal(lines.length, Object.values(paths).flatMap(Object.keys).length);

  const flagged = lines.filter((_, place) => /Needs.*--allow-fault-switch.*403/.test(boxes[place] ?? ""));
  assert.equal(flagged.length, 2);
  // From the last, so that no line leans on the fights of those above it.
  const guess = lines.find((_, place) => /Needs a mystery drill.*409/.test(boxes[place] ?? "")) ?? "";
  for (const line of lines.toReversed())
    assert.equal(await statusOf(line), flagged.includes(line) ? "403" : line === guess ? "409" : "200", line);

  await visit.server.restart("--allow-fault-switch", "--fault", "mystery");
  for (const line of [guess, ...flagged]) assert.equal(await statusOf(line), "200", line);
});

test(
  "an operation opens to show its fields, and a line to copy",
  async (visit) => {
    await visit.open("#/api");
    await visit.page.locator("summary").getByText("/combat/{n}").click();
    await visit.button("Copy").click();
    assert.equal(
      await visit.page.evaluate(() => navigator.clipboard.readText()),
      `curl ${visit.url}combat/2`,
    );
    const operation = visit.page.locator(".operation[open]");
    await operation.getByText("combatants", { exact: true }).click();
    await operation.getByText("armor_class", { exact: true }).waitFor();
    await visit.audit();
  },
  CLIPBOARD,
);

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { suite } from "../suite.js";

const test = await suite("--autoplay", "50");

const VIEWS = [
  "odds?runs=300",
  "plan?runs=50",
  "plan/what-if?runs=50",
  "plan/encounter?side=fighter-1&count=1",
  "party",
  "fight",
  "live",
  "damage",
  "damage/dice",
  "damage/nethack",
  "api",
];

for (const [colorScheme, width] of /** @type {const} */ ([
  ["light", 1280],
  ["dark", 360],
])) {
  test(
    `every view is accessible in ${colorScheme} at ${width} pixels`,
    async (visit) => {
      for (const view of VIEWS) {
        await visit.open(`#/${view}`);
        assert.deepEqual(await visit.texts(".error:not(:empty)"), []);
        if (view === "fight") await visit.button("To the end").click();
        await visit.audit();
      }
    },
    { colorScheme, viewport: { width, height: 800 } },
  );
}

test("the links and the back button move between views", async (visit) => {
  await visit.open("#/api");
  await visit.follow("Live");
  await visit.page.getByText("To switch faults here").waitFor();
  assert.ok(await visit.field("Fault").isDisabled());
  assert.deepEqual(await visit.texts("[aria-current]"), ["Live"]);
  await visit.page.goBack();
  await visit.page.getByRole("heading", { name: "The API" }).waitFor();
  await visit.open("#/nowhere");
  assert.deepEqual(await visit.texts("h1"), ["Not found"]);
});

test("the choice of theme is remembered", async (visit) => {
  const paper = () => visit.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await visit.open("#/damage/dice");
  const light = await paper();
  await visit.button("Dark theme").click();
  await visit.open("#/damage/dice");
  assert.notEqual(await paper(), light);
});

test("the policy forbids the page to make markup of text", async (visit) => {
  visit.allowError(/TrustedHTML/);
  await visit.open("#/damage/dice");
  const attempt = visit.page.evaluate(() => document.createRange().createContextualFragment("<b>bold</b>"));
  await assert.rejects(attempt, /TrustedHTML/);
});

test("the vendored uPlot is the release that package.json names", async (visit) => {
  for (const file of ["dist/uPlot.iife.min.js", "dist/uPlot.min.css", "LICENSE"]) {
    const served = await fetch(`${visit.url}page/vendor/uplot/${file.replace("dist/", "")}`);
    assert.equal(
      await served.text(),
      readFileSync(new URL(`../node_modules/uplot/${file}`, import.meta.url), "utf8"),
    );
  }
});

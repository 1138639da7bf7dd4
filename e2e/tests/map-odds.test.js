// The ground of a scenario: choosing it, bringing one's own, placing the sides, and seeing where they fall.

/** @import { Fight, Simulation } from "../../crates/server/page/lib/replies.js" */
/** @import { Visit } from "../visit.js" */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { percent } from "../../crates/server/page/lib/format.js";
import { drop, onScreen, paint, tokenPlaces, TWO_ROOMS } from "../maps.js";
import { assertOdds } from "../odds.js";
import { PHONE, suite } from "../suite.js";

const test = await suite();

const DUEL = "#/odds?side=scout&side=orc&runs=100";
const BRIDGE = readFileSync(new URL("../../examples/bridge.map.toml", import.meta.url), "utf8");

/** @param {Visit} visit */
async function starts(visit) {
  await visit.texts(".placed");
  return new URLSearchParams((await visit.address()).split("?")[1]).getAll("start");
}

/**
 * @param {Visit} visit
 * @param {RegExp} text
 */
function told(visit, text) {
  return visit.page.locator(".placed, .trouble").filter({ hasText: text }).waitFor();
}

/**
 * The colour in the west of the picture on show.
 * @param {Visit} visit
 */
function west(visit) {
  return visit.page
    .locator(".board canvas")
    .evaluate((/** @type {HTMLCanvasElement} */ canvas) => [
      ...(canvas.getContext("2d")?.getImageData(5, 5, 1, 1).data ?? []),
    ]);
}

test("a new scenario is on open ground, and an old link is in the pit and says what that idles", async (visit) => {
  await visit.open("#/odds?runs=20");
  assert.equal(await visit.field("Ground").inputValue(), "open");
  assert.match(await visit.address(), /ground=open/);

  const sides = ["goblin", "giant-owl"];
  /** @type {Simulation} */
  const { idle_in_the_pit = [] } = await visit.ask("simulate", { sides, runs: 1 });
  assert.ok(idle_in_the_pit.length > 0);
  await visit.open(`#/odds?side=${sides.join("&side=")}&runs=1000`);
  assert.equal(await visit.field("Ground").inputValue(), "pit");
  assert.ok(await visit.page.locator(".survey").isHidden());
  await assertOdds(visit, { sides });
  assert.deepEqual(await visit.texts(".notes:has-text('Idle in the pit') li"), idle_in_the_pit);
  await visit.follow(/^Typical fight/);
  assert.deepEqual(await visit.texts(".notes:has-text('Idle in the pit') li"), idle_in_the_pit);
  assert.deepEqual(await visit.texts(".board"), []);
});

test("the ground and the distance change the odds, and a bad distance is explained", async (visit) => {
  visit.allowError(/status of 4/);
  await visit.open("#/odds?side=scout&side=orc&runs=1000");
  await visit.field("Ground").selectOption("open");
  await visit.field("Feet apart").fill("33");
  assert.match(await visit.errorAt("Feet apart"), /multiple of 5/);
  await visit.field("Feet apart").fill("150");
  await assertOdds(visit, { sides: ["scout", "orc"], ground: "open", distance: 150 });
  await visit.reopen();
  const places = await tokenPlaces(visit);
  assert.equal(places[1][0] - places[0][0], 150);
  assert.doesNotMatch((await visit.texts(".output")).join(), /\bpit\b/);
  await visit.audit();
  await visit.field("Ground").selectOption("pit");
  await assertOdds(visit, { sides: ["scout", "orc"] });
});

test("a side is placed by a click, a drag or the keys, and never in a wall", async (visit) => {
  const { mouse, keyboard } = visit.page;
  await visit.open(`${DUEL}&ground=room&distance=20`);
  const before = await tokenPlaces(visit);
  await visit.button("Side 2").click();
  await mouse.click(...(await onScreen(visit, 18, 2)));
  await told(visit, /^Side 2 starts around column 18, row 2/);
  assert.deepEqual(await tokenPlaces(visit), { 0: before[0], 1: [92.5, 12.5] });
  assert.equal(await visit.field("Feet apart").inputValue(), "");

  await mouse.move(...(await onScreen(visit, (before[0][0] - 2.5) / 5, (before[0][1] - 2.5) / 5)));
  await mouse.down();
  await mouse.move(...(await onScreen(visit, 2, 2)));
  await mouse.up();
  await told(visit, /^Side 1 starts around column 2, row 2/);
  assert.deepEqual(await starts(visit), ["2,2", "18,2"]);

  await visit.field("Starting places").focus();
  for (const key of ["Shift+ArrowUp", "Enter"]) await keyboard.press(key);
  await told(visit, /^Side 1 cannot start at column 2, row 0.*wall/);
  for (const key of ["Shift+ArrowDown", "ArrowRight", "Enter"]) await keyboard.press(key);
  await told(visit, /^Side 1 starts around column 3, row 5/);
  assert.deepEqual(await starts(visit), ["3,5", "18,2"]);
  assert.equal(await visit.focused(), "Starting places");
  await visit.audit();

  await visit.field("Ground").selectOption("lake");
  assert.deepEqual(await starts(visit), []);
  await visit.button("Undo").click();
  await visit.follow(/^Typical fight/);
  assert.deepEqual(await tokenPlaces(visit), { 0: [17.5, 27.5], 1: [92.5, 12.5] });
  await visit.follow("Back to its odds");
  await visit.button("Reset places").click();
  assert.deepEqual(await starts(visit), []);
});

test("a Universal VTT file shows its picture, which is kept and never sent", async (visit) => {
  visit.allowError(/status of 422/);
  await visit.open(DUEL);
  const image = await paint(visit);
  /** @type {string[]} */
  const sent = [];
  visit.page.on("request", (request) => sent.push(request.url() + request.postData()));
  await drop(visit, "<b>cellar.dd2vtt", JSON.stringify({ ...TWO_ROOMS, image, thumbnail: image }));
  assert.deepEqual(await west(visit), [192, 0, 0, 255]);
  assert.deepEqual(await visit.texts("[name=ground] :checked"), ["<b>cellar"]);
  assert.match((await visit.texts(".notes")).join(), /doors and windows count as open/);
  await visit.audit();

  await visit.page.mouse.click(...(await onScreen(visit, 11, 0)));
  await told(visit, /^Side 1 cannot start at column 11, row 0/);
  assert.deepEqual(await starts(visit), []);

  await visit.reopen();
  await visit.follow(/^Typical fight/);
  assert.deepEqual(await west(visit), [192, 0, 0, 255]);
  assert.match((await visit.texts(".heading p")).join(), /on the map “<b>cellar”/);
  sent.push(await visit.address());
  assert.ok(sent.some((request) => request.includes("line_of_sight")));
  assert.ok(!sent.some((request) => request.includes(image.slice(0, 10))));
});

test("a map file is opened, and a file that is no map is explained", async (visit) => {
  visit.allowError(/status of 422/);
  await visit.open("#/odds?side=scout&side=orc&runs=1000");
  const chooser = visit.page.waitForEvent("filechooser");
  await visit.button("Open a map").click();
  await (await chooser).setFiles({ name: "bridge.map.toml", mimeType: "", buffer: Buffer.from(BRIDGE) });
  await visit.page.locator(".legend", { hasText: /water.*dim light.*height/ }).waitFor();
  await assertOdds(visit, { sides: ["scout", "orc"], ground: BRIDGE });

  for (const [name, text, cause] of /** @type {const} */ ([
    ["photo.png", "PNG\n\0\n\0", /photo.png cannot be used: it is neither/],
    ["troll.json", '{"name": "Troll"}', /troll.json cannot be used: it is neither/],
    ["half.uvtt", '{"image": "AAAA', /damaged or cut short/],
    ["vast.toml", "..\n".repeat(100_000), /takes 192 KiB/],
  ])) {
    await drop(visit, name, text);
    await told(visit, cause);
    assert.deepEqual(await visit.texts("[name=ground] :checked"), ["bridge"]);
  }
  await drop(visit, "typo.toml", BRIDGE.replace("^", "?"));
  await visit.page.locator(".blame").waitFor();
  assert.match(await visit.errorAt("Ground"), /^Line 6 of the map: /);
  assert.ok(await visit.page.locator(".survey").isHidden());

  await drop(visit, "smudge.uvtt", JSON.stringify({ ...TWO_ROOMS, image: "AAAA" }));
  await told(visit, /picture in smudge.uvtt cannot be read/);
  await visit.page.locator(".board:not(.pictured)").waitFor();
});

test("the falls are those in the logs of the stated fights", async (visit) => {
  const body = { sides: ["2 guard", "2 orc"], ground: "forest", seed: 1 };
  const deaths = [0, 0];
  for (let index = 0; index < 30; index += 1) {
    /** @type {Fight} */
    const { rounds } = await visit.ask("fight", { ...body, index });
    const standing = rounds.at(-1)?.survivors.map(({ id }) => id) ?? [];
    for (const side of [0, 1])
      deaths[side] = Number(deaths[side]) + 2 - standing.filter((id) => id >> 1 === side).length;
  }
  await visit.open("#/odds?side=2+guard&side=2+orc&ground=forest&runs=30");
  await visit.field("Show where they fall").check();
  assert.match((await visit.texts(".falls")).join(), /^In the first 30 fights/);
  assert.deepEqual(
    await visit.texts(".falls .keyed"),
    deaths.map((count, side) => `Side ${side + 1}: ${count} falls`),
  );
  const spots = (await visit.texts(".fall")).map((text) => parseInt(text.replace(/.*: /, "")));
  const sum = (/** @type {number[]} */ counts) => counts.reduce((one, other) => one + other);
  assert.equal(sum(spots), sum(deaths));
  await visit.audit();
  await visit.field("Show where they fall").uncheck();
  assert.deepEqual(await visit.texts(".fall"), []);
});

test(
  "on a phone, a tap places a side, and escapes are counted apart from deaths",
  async (visit) => {
    const [sides, overrides] = [["party-1", "2 ogre"], "party: flees at 90%"];
    await visit.open(
      `#/odds?side=${sides.join("&side=")}&ground=forest&runs=50&overrides=${encodeURIComponent(overrides)}`,
    );
    /** @type {Simulation} */
    const odds = await visit.ask("simulate", {
      sides,
      overrides: [overrides],
      ground: "forest",
      runs: 50,
      seed: 1,
    });
    const { party } = odds.sides[0] ?? {};
    assert.ok(party && party.someone_escapes.rate > 0);
    assert.ok((await visit.texts(".stats")).join().includes(`Driven off${percent(party.driven_off.rate)}`));
    assert.deepEqual(await visit.texts("thead th:last-child"), ["Escapes"]);
    assert.deepEqual(
      await visit.texts("td:last-child"),
      odds.sides.flatMap(({ creatures }) => creatures.map(({ escapes }) => percent(escapes.rate))),
    );
    await visit.page.touchscreen.tap(...(await onScreen(visit, 4, 12)));
    await told(visit, /^Side 1 starts around column 4, row 12/);
    await visit.audit();
  },
  { ...PHONE, colorScheme: "dark" },
);

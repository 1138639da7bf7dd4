// A fight on its map.

/** @import { Fight, FightEvent } from "../../crates/server/page/lib/replies.js" */
/** @import { Point } from "../../crates/server/page/map/geometry.js" */
/** @import { Visit } from "../visit.js" */

import assert from "node:assert/strict";
import { marks, timeline } from "../../crates/server/page/fight/timeline.js";
import { boxAt, holds, middle, outline } from "../../crates/server/page/map/geometry.js";
import { tokenPlaces } from "../maps.js";
import { PHONE, suite } from "../suite.js";

const test = await suite();

/**
 * Opens the first run that has such an event, at that event.
 * @param {Visit} visit
 * @param {{ sides: string[], ground: string, overrides?: string[] }} scenario
 * @param {(event: FightEvent) => boolean} isWanted
 */
async function openAt(visit, scenario, isWanted) {
  const { sides, ground, overrides = [] } = scenario;
  for (let index = 0; index < 40; index += 1) {
    /** @type {Fight} */
    const fight = await visit.ask("fight", { ...scenario, seed: 1, index });
    const moments = timeline(fight);
    const place = moments.findIndex(({ event }) => event && isWanted(event));
    const event = moments[place]?.event;
    if (!event) continue;
    const terms = new URLSearchParams({ ground, index: String(index), overrides: overrides.join("\n") });
    await visit.open(`#/fight?side=${sides.join("&side=")}&${terms}`);
    await visit.field("Moment of the fight").fill(String(place));
    return { fight, event };
  }
  assert.fail(`${sides} had no such run`);
}

/**
 * How far a point is outside a convex outline.
 * @param {Point[]} corners
 * @param {Point} point
 */
function outside(corners, { x, y }) {
  const gaps = corners.flatMap((from, place) => {
    const to = corners[(place + 1) % corners.length] ?? from;
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    return length < 1e-6 ? [] : ((to.y - from.y) * (x - from.x) - (to.x - from.x) * (y - from.y)) / length;
  });
  return Math.max(0, ...gaps);
}

test("a flyer's token follows its path and shows its height, and its breath is drawn", async (visit) => {
  const scenario = { sides: ["party-5", "young-red-dragon"], ground: "forest" };
  const { event } = await openAt(visit, scenario, ({ how, height }) => how === "fly" && Number(height) > 0);
  const { x, y } = middle(event.path?.at(-1) ?? { x: NaN, y: NaN }, event.space);
  assert.deepEqual((await tokenPlaces(visit))[4], [x, y]);
  assert.deepEqual(await visit.texts(".token.acting .height"), [`↑${event.height}`]);
  assert.ok((await visit.texts(".roster .acting .chip")).includes(`${event.height} ft up`));
  const drawn = await visit.page.locator(".path polyline").last().getAttribute("points");
  assert.equal(drawn?.split(" ").length, event.path?.length);
  assert.match(
    String(await visit.page.locator(".board > svg").getAttribute("aria-label")),
    /Dragon at column/,
  );

  await openAt(visit, scenario, ({ kind, action }) => kind === "save" && action === "Fire Breath");
  assert.deepEqual(await visit.texts(".extent.area"), ["Fire Breath"]);
  await visit.audit();
});

test("a zone lies on the map until it ends", async (visit) => {
  const scenario = { sides: ["warlock-7", "3 ogre"], ground: "room" };
  const { event } = await openAt(visit, scenario, ({ kind }) => kind === "zone_end");
  const after = await visit.texts(".extent.zone");
  await visit.button("Step back").click();
  assert.deepEqual((await visit.texts(".extent.zone")).sort(), [...after, event.action].sort());
});

test("one that flees is shown to get away, alive and not a winner", async (visit) => {
  const scenario = { sides: ["guard", "ogre"], ground: "open", overrides: ["ogre: flees at 100%"] };
  const { fight } = await openAt(visit, scenario, ({ kind }) => kind === "flee");
  assert.deepEqual(await visit.texts(".roster li:last-child .chip"), ["fleeing"]);
  await visit.button("To the end").click();
  assert.deepEqual(await visit.texts(".roster .chip"), ["wins", "got away"]);
  assert.notDeepEqual(await visit.texts(".fallen .points b"), ["0"]);
  assert.deepEqual(await visit.texts(".ending"), [fight.summary]);
  assert.deepEqual(await visit.texts(".token[data-state=fled] title"), ["Ogre"]);
  await visit.audit();
});

test("a chase is a draw, and the view keeps up with it", async (visit) => {
  await visit.open("#/odds?side=goblin&side=clay-golem&ground=open&runs=20");
  assert.match((await visit.texts(".split + .aside")).join(), /100% are draws: it is a chase/);
  await visit.follow(/^Typical fight/);
  await visit.button("To the end").click();
  assert.match((await visit.texts(".ending")).join(), /^A draw.*chase/);
  assert.deepEqual(await visit.texts(".chip.good"), []);
  const view = await visit.page.locator(".board > svg").evaluate((/** @type {SVGSVGElement} */ svg) => {
    const { x, y, width, height } = svg.viewBox.baseVal;
    return { x, y, width, height };
  });
  for (const [x, y] of Object.values(await tokenPlaces(visit))) assert.ok(holds(view, boxAt({ x, y }, 0)));
});

test("cards, paths and areas agree with the logs of many fights on every ground", async (visit) => {
  const grounds = ["open", "room", "corridor", "rampart", "forest", "lake"];
  let caught = 0;
  for (let seed = 0; seed < 120; seed += 1) {
    /** @type {Fight} */
    const fight = await visit.ask(
      `combat/4?seed=${seed}&ground=${grounds[seed % 6]}&edition=${seed % 12 < 6 ? 2014 : 2024}`,
    );
    const moments = timeline(fight);
    for (const { number, survivors } of fight.rounds) {
      const standings = [...(moments.findLast(({ round }) => round <= number)?.standings.values() ?? [])];
      assert.deepEqual(
        standings
          .filter(({ state }) => state === "up")
          .map((it) => [it.health.id, it.health.hit_points, [...marks(it).conditions.keys()].sort()]),
        survivors.map(({ id, hit_points, conditions }) => [id, hit_points, conditions.sort()]),
        `seed ${seed}, round ${number}`,
      );
    }
    moments.forEach(({ event, area, standings }, index) => {
      if (event?.kind === "move") {
        const { x, y, z } = moments[index - 1]?.standings.get(event.actor ?? -1)?.place ?? {};
        assert.deepEqual({ x, y, z }, event.path?.[0], `seed ${seed}: ${event.text}`);
      }
      const place = standings.get(event?.target ?? -1)?.place;
      if (!area?.area || !place || event?.purpose !== "forced") return;
      // The middle of one of its squares is in the area.
      const gap = outside(outline(area.area), middle(place, place.space));
      assert.ok(gap <= (place.space - 5) * Math.SQRT1_2 + 0.5, `seed ${seed}: ${event.text}`);
      caught += 1;
    });
  }
  assert.ok(caught > 30);
});

test("a random fight is on the chosen ground, which its replay keeps", async (visit) => {
  await visit.open("#/fight");
  assert.match((await visit.texts(".heading p")).join(), /on open ground/);
  await visit.field("Ground").selectOption("lake");
  await visit.button("Random fight").click();
  await visit.page.getByText("on the map “lake”").waitFor();
  await visit.reopen();
  assert.match((await visit.texts(".legend")).join(), /water/);
  await visit.open("#/fight?monsters=3");
  assert.match((await visit.texts(".heading p")).join(), /in the pit/);
});

test(
  "on a phone, the map, the bars and the newest line are on screen together",
  async (visit) => {
    await openAt(
      visit,
      { sides: ["party-5", "6 bugbear"], ground: "rampart" },
      ({ kind }) => kind === "area",
    );
    for (const part of [".board", ".roster", ".log > :last-child .line"]) {
      const box = await visit.page.locator(part).boundingBox();
      assert.ok(box && box.y >= 0 && box.y + box.height <= 720, part);
    }
    await visit.audit();
  },
  { ...PHONE, colorScheme: "dark" },
);

// A screen of 390 by 720.

/** @import { Locator } from "playwright-core" */

import assert from "node:assert/strict";
import { PHONE, suite } from "../suite.js";

const test = await suite("--allow-fault-switch");

/**
 * Whether all of it can be seen, with nothing scrolled.
 * @param {Locator} locator
 */
function isInSight(locator) {
  return locator.evaluate(
    (element) =>
      new Promise((resolve) =>
        new IntersectionObserver(([entry]) => resolve(Number(entry?.intersectionRatio) > 0.95)).observe(
          element,
        ),
      ),
  );
}

test(
  "the newest line and the bars share the first screen",
  async (visit) => {
    const { page } = visit;
    await visit.open("#/fight?side=party-5&side=2+troll");
    for (let round = 0; round < 2; round += 1) await visit.button("Next round").click();
    for (const part of [page.locator(".line").last(), ...(await page.locator(".roster .meter").all())])
      assert.ok(await isInSight(part));
    assert.equal(await page.evaluate(() => scrollY), 0);
    await visit.audit();

    // In a crowd, it is the bar that moves that is in sight.
    const { id, rounds } = await visit.ask("combat/20?monsters=20+ogre&seed=1");
    await visit.open(`replay/${id}`);
    for (const { health } of rounds[0].events.slice(0, 10)) {
      await visit.button("Step forward").click();
      if (health) assert.ok(await isInSight(page.locator(".roster .meter").nth(health.id)));
      assert.ok(await isInSight(page.locator(".line").last()));
    }
  },
  PHONE,
);

test(
  "earlier lines can be read while a fight plays",
  async (visit) => {
    const [log, lines] = [visit.page.getByRole("log"), visit.page.locator(".line")];
    await visit.open("#/fight?side=10+troll&side=10+ogre");
    await visit.button("Next round").click();
    await visit.field("Pace").selectOption("Fast");
    await visit.button("Play").click();
    await log.evaluate((element) => element.scrollTo(0, 0));
    await lines.nth((await lines.count()) + 2).waitFor();
    assert.ok(await isInSight(lines.first()));
    await visit.button("To the newest line").click();
    await lines.nth((await lines.count()) + 2).waitFor();
    await visit.button("Pause").click();
    assert.ok(await isInSight(lines.last()));
  },
  PHONE,
);

test(
  "the table of who does the damage fits, with a character's name on one line",
  async (visit) => {
    await visit.open("#/odds?side=party-5&side=gorgon&runs=300");
    assert.equal((await visit.texts("thead th")).at(-1), "Lost");
    const [table, name] = [visit.page.locator(".scroller"), visit.page.locator("tbody .keyed").first()];
    assert.equal(await table.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth), 0);
    assert.equal(await name.evaluate((element) => element.getClientRects().length), 1);
  },
  PHONE,
);

test(
  "no chart's labels run together",
  async (visit) => {
    // A canvas keeps no text, so each label's box is noted as it is drawn.
    await visit.page.addInitScript(() => {
      const { prototype } = CanvasRenderingContext2D;
      const { clearRect, fillText } = prototype;
      prototype.clearRect = function (...area) {
        this.canvas.dataset.labels = "";
        clearRect.apply(this, area);
      };
      prototype.fillText = function (text, x, y) {
        const half = this.measureText(text).width / 2;
        if (this.textAlign === "center" && x > 0)
          this.canvas.dataset.labels += `${x - half} ${x + half} ${y},`;
        fillText.call(this, text, x, y);
      };
    });
    for (const view of ["live", "damage/dice?expression=10d100%2B99999", "damage"]) {
      await visit.open(`#/${view}`);
      await visit.page.locator('canvas[data-labels*=","]').first().waitFor();
      for (const canvas of await visit.page.locator("canvas").all()) {
        const labels = (await canvas.getAttribute("data-labels"))?.split(",").slice(0, -1) ?? [];
        const boxes = labels.map((label) => label.split(" ").map(Number));
        const gaps = boxes.slice(1).flatMap(([left = 0, , y], before) => {
          const [, right = 0, lastY] = boxes[before] ?? [];
          return y === lastY ? left - right : [];
        });
        assert.ok(Math.min(...gaps) >= 10, `${view}: ${gaps}`);
      }
    }
  },
  PHONE,
);

test(
  "a drill's effect is beside its switch",
  async (visit) => {
    await visit.open("#/live");
    await visit.field("Fault").selectOption("critical-save");
    await visit.page.getByText("Nothing can show until there are fights").waitFor();
    const symptom = visit.page.getByRole("list", { name: "What is off" }).getByText("Critical save");
    for (let fight = 0; fight < 5; fight += 1)
      await visit.ask(`combat/8?monsters=8+adult+red+dragons&seed=${fight}`);
    await symptom.waitFor();
    assert.ok(await isInSight(visit.field("Fault")));
    const [menu, effect] = [
      await visit.field("Fault").boundingBox(),
      await visit.page.locator(".effect").boundingBox(),
    ];
    assert.ok(menu && effect && effect.y + effect.height - menu.y < 150);
    await visit.audit();
  },
  PHONE,
);

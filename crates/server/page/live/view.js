// Live: the service's own metrics, as they move.

import { fill, h } from "../lib/dom.js";
import { card, heading, stats } from "../lib/figures.js";
import { checkbox, field, select } from "../lib/form.js";
import { compact, decimal, messageOf, prose } from "../lib/format.js";
import { ask, send, sleep } from "../lib/http.js";
import { drillPanel } from "./drills.js";
import { dicePanel, outcomesPanel, pacePanel, roundsPanel, rulesPanel } from "./panels.js";
import { Scrape } from "./scrape.js";

const MILLISECONDS_BETWEEN_SCRAPES = 1000;
const SECONDS_KEPT = 120;
const RECENT_SECONDS = 60;
const STARTED = "highlander_counting_start_time_seconds";

/** @type {import("../main.js").View} */
export async function liveView(_, left) {
  /** @type {Scrape[]} */
  let scrapes = [];
  /** The recent figures start no earlier, so that a fault is not lost among the fights before it. */
  let switchedAt = 0;

  function draw() {
    const latest = scrapes.at(-1);
    if (!latest) return;
    const start = scrapes.find(
      ({ seconds }) => seconds >= Math.max(switchedAt, latest.seconds - RECENT_SECONDS),
    );
    const counted = span.value === "recent" ? latest.since(start ?? latest) : latest;
    for (const panel of [dice, outcomes, rules, rounds]) panel.show(counted);

    const rate = pace.show(scrapes);
    const fights = counted.sum("highlander_fights_total");
    fill(
      totals,
      stats([
        ["Fights a second", rate === undefined ? "–" : compact(rate)],
        ["Fights", compact(fights)],
        ["Attacks and saves", compact(counted.sum("attack_success_count"))],
        ["Rounds a fight", fights ? decimal(counted.sum("highlander_fight_rounds_sum") / fights) : "–"],
      ]),
    );
  }

  async function scrape() {
    const text = await (await send("metrics", { signal: left })).text();
    const latest = Scrape.read(text, performance.now() / 1000);
    const isComparable = (/** @type {Scrape} */ old) =>
      old.sum(STARTED) === latest.sum(STARTED) && old.seconds > latest.seconds - SECONDS_KEPT;
    scrapes = [...scrapes.filter(isComparable), latest];
    draw();
  }

  /**
   * Does `work` again and again while the view is in sight, and outlasts a server's restart.
   * @param {() => Promise<void>} work
   */
  async function repeat(work) {
    while (!left.aborted) {
      await sleep(MILLISECONDS_BETWEEN_SCRAPES);
      if (document.hidden) continue;
      await work().catch((error) => (trouble.textContent = messageOf(error)));
    }
  }

  async function refresh() {
    await scrape();
    drill.show(await ask("faults", { signal: left }));
    trouble.textContent = "";
  }

  async function feed() {
    while (feeding.checked && !document.hidden) await (await send("combat/any", { signal: left })).blob();
  }

  const [dice, outcomes, rules, rounds, pace] = [
    dicePanel(),
    outcomesPanel(),
    rulesPanel(),
    roundsPanel(),
    pacePanel(),
  ];
  const span = select(
    [
      ["all", "Since the server started"],
      ["recent", "The last minute"],
    ],
    "all",
    draw,
  );
  const feeding = checkbox(false, () => {});
  const drill = drillPanel(await ask("faults", { signal: left }), () => {
    switchedAt = performance.now() / 1000;
    span.value = "recent";
    draw();
  });
  const totals = h("div");
  const trouble = h("p", { class: "error", role: "alert" });
  await scrape();
  repeat(refresh);
  repeat(feed);

  const feeder = field(
    "Run fights from this page",
    feeding,
    "Or start the server with `--autoplay max`, which is far faster.",
  );
  return h(
    "div",
    {},
    h(
      "div",
      { class: "row titlebar" },
      heading("Live", prose("This server’s own `/metrics`, read every second.")),
      h("div", { class: "row inline" }, field("Count", span)),
    ),
    h(
      "div",
      { class: "stack" },
      trouble,
      h("div", { class: "overview" }, card("The pit", totals, feeder), drill.element),
      dice.element,
      h("div", { class: "halves" }, outcomes.element, rules.element),
      h("div", { class: "halves" }, pace.element, rounds.element),
    ),
  );
}

// Live: the service's own metrics, as they move.

/** @import { Faults } from "../lib/replies.js" */

import { blame } from "../lib/blame.js";
import { fill, h } from "../lib/dom.js";
import { card, stats, titlebar } from "../lib/figures.js";
import { turns } from "../lib/following.js";
import { checkbox, field, select } from "../lib/form.js";
import { compact, decimal, messageOf, prose } from "../lib/format.js";
import { ask, send } from "../lib/http.js";
import { kept } from "../lib/memory.js";
import { sleep } from "../lib/outage.js";
import { Counts } from "./counts.js";
import { drillPanel } from "./drills.js";
import { lawsPanel } from "./laws.js";
import { dicePanel, outcomesPanel, pacePanel, roundsPanel, rulesPanel } from "./panels.js";
import { Scrape } from "./scrape.js";

/** In milliseconds. */
const [BETWEEN_SCRAPES, OVERDUE] = [1000, 4000];

/** They outlast the view, so that a drill's count is still there after a look at another. */
const counts = new Counts();
const isFeeding = kept("feeding", false);

/** @type {import("../lib/address.js").View} */
export async function liveView(_, left) {
  const nextTurn = turns(left);
  let [faults, readAt] = [await read(left), new Date()];
  /** Why the figures are old, if they are. */
  let trouble = "";

  /** @param {AbortSignal} signal */
  async function read(signal) {
    /** @type {Faults} */
    const faults = await ask("faults", { signal });
    counts.add(Scrape.read(await send("metrics", { signal }), performance.now() / 1000), faults);
    return faults;
  }

  function draw() {
    const counted = counts.counted();
    if (!counted) return;
    for (const panel of [laws, dice, outcomes, rules, rounds]) panel.show(counted);
    drill.show(faults, counted);
    drawSpans();

    const rate = pace.show(counts.scrapes);
    const fights = counted.sum("highlander_fights_total");
    fill(
      totals,
      stats([
        ["Fights a second", rate === undefined || trouble ? "–" : compact(rate)],
        ["Fights", compact(fights)],
        ["Attacks and saves", compact(counted.sum("attack_success_count"))],
        ["Rounds a fight", fights ? decimal(counted.sum("highlander_fight_rounds_sum") / fights) : "–"],
      ]),
    );
    const age = trouble ? `These figures are from ${readAt.toLocaleTimeString()}. ${trouble}` : "";
    if (warning.textContent !== age) warning.textContent = age;
    panels.classList.toggle("stale", Boolean(trouble));
  }

  /** New options would close the menu on someone who has it open, so they are made only when they differ. */
  function drawSpans() {
    const spans = counts.spans();
    if (spans.map(([, label]) => label).join("") !== span.textContent)
      fill(
        span,
        spans.map(([value, label]) => h("option", { value }, label)),
      );
    if (span.value !== counts.span) span.value = counts.span;
  }

  async function refresh() {
    const signal = nextTurn();
    const report = (/** @type {string} */ cause) => {
      if (signal.aborted) return;
      trouble = cause;
      draw();
    };
    const overdue = setTimeout(report, OVERDUE, "The server has sent none since.");
    try {
      [faults, readAt] = [await read(signal), new Date()];
      report("");
    } catch (error) {
      report(messageOf(error));
    }
    clearTimeout(overdue);
  }

  async function feed() {
    blame(pit);
    try {
      while (isFeeding.get() && !document.hidden) await send("combat/any", { signal: left });
    } catch (error) {
      blame(pit, error);
    }
  }

  /**
   * Does `work` again and again while the view is in sight.
   * @param {() => Promise<void>} work
   */
  async function repeat(work) {
    while (!left.aborted) {
      await sleep(BETWEEN_SCRAPES);
      if (!document.hidden) await work();
    }
  }

  const [dice, outcomes, rules, rounds, pace] = [
    dicePanel(),
    outcomesPanel(),
    rulesPanel(),
    roundsPanel(),
    pacePanel(),
  ];
  const laws = lawsPanel(left);
  const span = select(counts.spans(), counts.span, (chosen) => {
    counts.span = chosen;
    draw();
  });
  const drill = drillPanel(faults, left, refresh);
  const totals = h("div");
  const feeder = field(
    "Run fights from this page",
    checkbox(isFeeding.get(), isFeeding.set),
    "Or start the server with `--autoplay max`, which is far faster.",
  );
  const pit = card("The pit", totals, feeder);
  const warning = h("p", { class: "notes warning overdue", role: "status" });
  const panels = h(
    "div",
    { class: "stack panels" },
    h("div", { class: "overview" }, pit, drill.element),
    laws.element,
    dice.element,
    h("div", { class: "halves" }, outcomes.element, rules.element),
    h("div", { class: "halves" }, pace.element, rounds.element),
  );
  draw();
  repeat(refresh);
  repeat(feed);

  return h(
    "div",
    {},
    titlebar("Live", prose("This server’s own `/metrics`, read every second."), field("Count", span)),
    warning,
    panels,
  );
}

// Switches a fault on and off, and shows beside the switch what comes of it.

/** @import { Faults, Solution } from "../lib/replies.js" */
/** @import { Scrape } from "./scrape.js" */

import { blame } from "../lib/blame.js";
import { fill, h } from "../lib/dom.js";
import { card } from "../lib/figures.js";
import { turns } from "../lib/following.js";
import { field, select } from "../lib/form.js";
import { counted, percent, prose } from "../lib/format.js";
import { ask } from "../lib/http.js";
import { symptoms } from "./fairness.js";

/** The alerts whose like Live has a panel for. Any other needs figures that Live does not read. */
const SHOWN = new Set([
  "UnfairDie",
  "AttackOddsOff",
  "SaveOddsOff",
  "DamageOddsOff",
  "ImpossibleEvent",
  "ImpossibleLabel",
  "LawBroken",
]);

const MYSTERY = "mystery";

/**
 * What is off, or why nothing is.
 * @param {Scrape} scrape
 * @param {Faults["faults"][number] | undefined} fault
 */
function effect(scrape, fault) {
  const chips = symptoms(scrape).map((symptom) => h("li", { class: "chip bad" }, symptom));
  if (chips.length > 0) return h("ul", { class: "row", "aria-label": "What is off" }, chips);
  if (!fault) return undefined;
  const fights = scrape.sum("highlander_fights_total");
  const reason = !SHOWN.has(fault.alert)
    ? "This fault cannot show here. It breaks no law and leaves the dice fair, so every panel stays green."
    : fights === 0
      ? "Nothing can show until there are fights. Tick “Run fights from this page”."
      : `Nothing is off yet, after ${counted(fights, "fight")}. It can take a thousand.`;
  return h("p", { class: "notes warning" }, reason);
}

/**
 * @param {Faults} first
 * @param {AbortSignal} left
 * @param {() => Promise<void>} refresh Leads to `show`.
 */
export function drillPanel(first, left, refresh) {
  const names = first.faults.map(({ name }) => name);
  const choice = select([["", "None"], [MYSTERY, "A mystery"], ...names], "", change, { name: "name" });
  const guessed = select(names, names[0] ?? "", () => {});
  const guessing = h(
    "form",
    { class: "row inline", hidden: true, onsubmit: guess },
    field("Your guess", guessed),
    h("button", {}, "Guess"),
  );
  const solution = h("p", { role: "status" });
  const [about, findings] = [h("p", { class: "aside" }), h("div", { class: "effect" })];
  const element = card("Drill", field("Fault", choice), findings, about, guessing, solution);
  const nextTurn = turns(left);
  let isSwitching = false;
  /** An error is about the server as it was then. */
  let lastState = "";

  /**
   * @param {Faults} faults
   * @param {Scrape} scrape
   */
  function show({ switchable, active, faults }, scrape) {
    if (isSwitching) return;
    const state = JSON.stringify([switchable, active]);
    if (state !== lastState) blame(element);
    lastState = state;
    choice.disabled = !switchable;
    if (choice.value !== (active?.name ?? "")) choice.value = active?.name ?? "";
    const fault = faults.find(({ name }) => name === active?.name);
    guessing.hidden = active?.name !== MYSTERY;
    const sentences = [
      !guessing.hidden && "One of the faults is on. Find out which from the figures, and then guess.",
      fault &&
        active &&
        `${fault.description.replace(/\.?$/, ".")} It is in ${percent(active.share)} of new fights, and the alert \`${fault.alert}\` catches it.`,
      switchable
        ? !active && "Break a rule on purpose, and watch it show."
        : "To switch faults here, start the server with `--allow-fault-switch`.",
    ];
    fill(about, prose(sentences.filter(Boolean).join(" ")));
    fill(findings, effect(scrape, fault));
    element.classList.toggle("drilling", Boolean(active));
  }

  /** @param {string} name */
  async function change(name) {
    const signal = nextTurn();
    isSwitching = true;
    blame(element);
    fill(findings);
    fill(solution);
    fill(about, "Switching…");
    const request = name ? { method: "PUT", body: { name } } : { method: "DELETE" };
    await ask("faults/active", { ...request, signal }).catch(
      (error) => signal.aborted || blame(element, error),
    );
    if (signal.aborted) return;
    isSwitching = false;
    await refresh();
  }

  /** @param {SubmitEvent} event */
  async function guess(event) {
    event.preventDefault();
    try {
      /** @type {Solution} */
      const { correct, fault } = await ask("faults/guess", { body: { name: guessed.value }, signal: left });
      fill(solution, h("b", {}, correct ? "Right: " : "No: "), `it is ${fault.name}.`);
    } catch (error) {
      if (!left.aborted) blame(element, error);
    }
    await refresh();
  }

  return { element, show };
}

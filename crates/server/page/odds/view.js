// Odds: the sides on the left, and what comes of them on the right.

/** @import { Simulation } from "../lib/replies.js" */

import { keepAddress, linkTo } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { copyButton, heading } from "../lib/figures.js";
import { blame, field, numberOr, select } from "../lib/form.js";
import { messageOf } from "../lib/format.js";
import { ask, following } from "../lib/http.js";
import { answer, headline } from "./answer.js";
import { fromParams, toBody, toParams } from "./scenario.js";
import { loadShelf, usualEdition } from "./shelf.js";
import { SidesEditor } from "./sides.js";
import { termsEditor } from "./terms.js";

/** A first answer from this many fights stands in while the rest are run. */
const FIRST_RUNS = 300;

/** @type {import("../main.js").View} */
export async function oddsView(params, left) {
  const scenario = fromParams(params);
  const { terms } = scenario;
  terms.edition ||= await usualEdition();
  const output = h("div", { class: "stack output" });
  const status = h("p", { class: "status", role: "status" });

  /** @param {number} index */
  function linkToRun(index) {
    return linkTo("fight", new URLSearchParams([["index", String(index)], ...toParams(scenario)]));
  }

  /** @param {AbortSignal} signal */
  async function simulate(signal) {
    keepAddress("odds", toParams(scenario));
    const empty = scenario.sides.findIndex(({ groups }) => groups.length === 0);
    const [stranger] = sides.strangers();
    if (empty >= 0 || stranger) {
      status.textContent = stranger
        ? `Replace ${stranger} to see the odds.`
        : `Add a creature to side ${empty + 1} to see the odds.`;
      return fill(output, h("p", { class: "card empty" }, status.textContent));
    }
    const wanted = numberOr(terms.runs);
    for (const runs of Number(wanted) > FIRST_RUNS ? [FIRST_RUNS, wanted] : [wanted]) {
      /** @type {Simulation} */
      const simulation = await ask("simulate", { body: { ...toBody(scenario), runs }, signal });
      fill(output, answer(simulation, linkToRun));
      output.classList.remove("stale");
      blame(form);
      status.textContent = headline(simulation);
    }
  }

  /** @param {unknown} error */
  function report(error) {
    blame(form, error);
    if (error) status.textContent = messageOf(error);
  }

  /** @param {string} edition */
  async function changeEdition(edition) {
    terms.edition = edition;
    try {
      const shelf = await loadShelf(scenario);
      if (terms.edition !== edition) return;
      sides.restock(shelf);
      update();
    } catch (error) {
      report(error);
    }
  }

  const update = following(output, left, simulate, report);
  const sides = new SidesEditor(scenario, await loadShelf(scenario), update);
  const form = h("div", { class: "stack" }, sides.element, termsEditor(terms, update));
  update();
  return h(
    "div",
    { class: "odds" },
    h(
      "div",
      { class: "row titlebar" },
      heading("The odds", "Each edit is fought out thousands of times."),
      h(
        "div",
        { class: "row inline" },
        field("Edition", select(["2014", "2024"], terms.edition, changeEdition)),
        copyButton("Copy link", () => location.href),
      ),
    ),
    h("div", { class: "workbench" }, form, output),
    status,
  );
}

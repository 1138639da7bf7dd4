// Switches a fault on and off.

/** @import { Faults } from "../lib/replies.js" */

import { fill, h } from "../lib/dom.js";
import { card } from "../lib/figures.js";
import { blame, field, select } from "../lib/form.js";
import { percent, prose } from "../lib/format.js";
import { ask } from "../lib/http.js";

/**
 * @param {Faults} first
 * @param {() => void} switched
 */
export function drillPanel(first, switched) {
  const names = first.faults.map(({ name }) => name);
  const choice = select([["", "None"], ...names], "", change, { name: "name", disabled: !first.switchable });
  const about = h("p", { class: "aside" });
  const element = card("Drill", field("Fault", choice), about);
  let isSwitching = false;

  /** @param {Faults} faults */
  function show({ switchable, active, faults }) {
    if (isSwitching) return;
    if (choice.value !== (active?.name ?? "")) choice.value = active?.name ?? "";
    const fault = faults.find(({ name }) => name === active?.name);
    const sentences = [
      fault &&
        active &&
        `${fault.description.replace(/\.?$/, ".")} It is in ${percent(active.share)} of new fights, and the alert \`${fault.alert}\` catches it.`,
      switchable
        ? !fault && "Break a rule on purpose, and watch it show."
        : "To switch faults here, start the server with `--allow-fault-switch`.",
    ];
    fill(about, prose(sentences.filter(Boolean).join(" ")));
    element.classList.toggle("drilling", Boolean(active));
  }

  /** @param {string} name */
  async function change(name) {
    isSwitching = true;
    try {
      /** @type {Faults} */
      const faults = await ask(
        "faults/active",
        name ? { method: "PUT", body: { name } } : { method: "DELETE" },
      );
      isSwitching = false;
      blame(element);
      show(faults);
      switched();
    } catch (error) {
      isSwitching = false;
      blame(element, error);
    }
  }

  show(first);
  return { element, show };
}

// What some curl lines need before they can work.

/** @import { Faults, Fight } from "../lib/replies.js" */

import { ask } from "../lib/http.js";

/**
 * @typedef {object} Need
 * @property {string} note Stands beside the line.
 * @property {Record<string, string>} [values] For its parameters.
 * @property {string} [first] A path that the line asks for first.
 */

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Map<string, Need>>} By path.
 */
export async function needs(signal) {
  /** @type {[Fight, Faults]} */
  const [{ id }, { switchable }] = await Promise.all([
    // Unlike `/combat`, it feeds no metric.
    ask("fight", { body: { sides: ["troll", "owlbear"], seed: 1 }, signal }),
    ask("faults", { signal }),
  ]);
  const flag = switchable ? "This one was." : "This one was not, so it answers 403.";
  return new Map([
    ["/replay/{id}", { note: "Needs a fight’s `id`. This one is a duel’s.", values: { id: id ?? "ID" } }],
    [
      "/sample/{topic}",
      {
        note: "Needs this server to have had such a fight, so the line asks for one first.",
        first: "/combat/any",
      },
    ],
    [
      "/faults/guess",
      { note: "Needs a mystery drill, as `--fault mystery` starts. Without one it answers 409." },
    ],
    ["/faults/active", { note: `Needs a server that was started with \`--allow-fault-switch\`. ${flag}` }],
  ]);
}

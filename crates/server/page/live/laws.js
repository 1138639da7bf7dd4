// The auditor's laws, and the way from a broken one to its fight.

/** @import { Panel } from "./panels.js" */

import { goTo, linkTo } from "../lib/address.js";
import { blame } from "../lib/blame.js";
import { button, h, refill } from "../lib/dom.js";
import { card } from "../lib/figures.js";
import { compact, whole } from "../lib/format.js";
import { query, send } from "../lib/http.js";
import { AUDITED, laws } from "./fairness.js";

/**
 * @param {AbortSignal} signal
 * @returns {Panel}
 */
export function lawsPanel(signal) {
  const [list, about] = [h("ul", { class: "row laws", "aria-label": "Laws" }), h("p", { class: "aside" })];
  const element = card("The laws", list, about);

  /** @type {(law: string, edition?: string) => Promise<void>} */
  async function open(law, edition = "") {
    try {
      const log = await send(`sample/${law}?${query({ edition })}`, { signal });
      goTo(linkTo("fight", { replay: /^Fight ([^:]+):/.exec(log)?.[1] ?? "" }));
    } catch (error) {
      if (!signal.aborted) blame(element, error);
    }
  }

  return {
    element,
    show(scrape) {
      const all = laws(scrape);
      refill(list, () =>
        all.map(({ law, held, broken, edition }) =>
          broken > 0
            ? h(
                "li",
                {},
                button(`${law}: broken`, () => open(law, edition), { class: "chip bad", "data-key": law }),
              )
            : h("li", { class: held > 0 ? "chip good" : "chip" }, law),
        ),
      );
      const [held, broken] = ["held", "broken"].map((result) => scrape.sum(AUDITED, { result }));
      about.textContent = broken
        ? `Fights that broke a law: ${whole(broken)}. Choose the law to see one, at the line where it did.`
        : `An auditor checks the fights against the stat blocks. Checks so far: ${compact(held ?? 0)}, and all held. A grey law has had none yet.`;
    },
  };
}

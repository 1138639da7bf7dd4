// The combat log, up to the moment on show.

/** @import { Fight } from "../lib/replies.js" */
/** @import { Moment } from "./timeline.js" */

import { h } from "../lib/dom.js";
import { hue } from "../lib/theme.js";

/** These events take the colour of their target, and the others that of their actor. */
const BEFALLS = ["save", "state", "effect", "effect_end"];

/**
 * @param {Fight} fight
 * @param {Moment[]} moments
 */
export function log({ combatants, summoned, summary }, moments) {
  const sideOf = new Map([...combatants, ...summoned].map(({ id, side }) => [id, side]));
  const order = combatants
    .filter(({ initiative }) => initiative !== null)
    .sort((one, other) => Number(other.initiative) - Number(one.initiative));
  const initiative = `Initiative: ${order.map(({ label, initiative }) => `${label} ${initiative}`).join(", ")}.`;

  const lines = moments.map(({ event, round }, place) => {
    if (!event)
      return h("div", {}, h("p", { class: "line" }, h("span", { class: "die" }), h("span", {}, initiative)));
    const side = sideOf.get(
      (BEFALLS.includes(event.kind) ? event.target : (event.actor ?? event.target)) ?? -1,
    );
    const [, deed = event.text, health] =
      (event.health && /^(.*)\. ([^.]* \d+\/\d+[^.]*)$/.exec(event.text)) ?? [];
    const weight =
      event.kind === "state" || event.outcome === "critical hit"
        ? "grave"
        : event.outcome?.endsWith("miss")
          ? "slight"
          : "";
    const die = h(
      "span",
      { class: event.roll ? "die rolled" : "die", "aria-hidden": "true" },
      event.roll?.natural,
    );
    return h(
      "div",
      {},
      round !== moments[place - 1]?.round && h("h2", {}, `Round ${round}`),
      h(
        "p",
        { class: `line ${weight}`, "--hue": side === undefined ? undefined : hue(side) },
        die,
        h("span", {}, deed),
        health && h("small", {}, health),
      ),
    );
  });
  lines.at(-1)?.append(h("p", { class: "ending" }, summary));
  const element = h("div", { class: "card log", role: "log", tabindex: 0, "aria-label": "Combat log" });

  /** @param {number} place */
  function show(place) {
    while (element.childElementCount > place + 1) element.lastElementChild?.remove();
    element.append(...lines.slice(element.childElementCount, place + 1));
    element.scrollTop = element.scrollHeight;
  }
  return { element, show };
}

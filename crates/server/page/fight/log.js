// The combat log, up to the moment on show.

/** @import { Fight } from "../lib/replies.js" */
/** @import { Moment } from "./timeline.js" */

import { button, h } from "../lib/dom.js";
import { hue } from "../lib/theme.js";
import { chapterOf } from "./timeline.js";

/** These events take the colour of their target, and the others that of their actor. */
const BEFALLS = ["save", "state", "effect", "effect_end"];
/** These only lead up to something, and are set more lightly. */
const ASIDES = ["move", "basic_action", "zone_end"];

/**
 * The summary knows a side by its number, so this adds who that is.
 * @param {Fight} fight
 */
function ending({ combatants, summoned, winner, summary, truncated }) {
  const names = [...combatants, ...summoned].filter(({ side }) => side === winner).map(({ name }) => name);
  const groups = [...new Set(names)].map((name) => {
    const count = names.filter((other) => other === name).length;
    return count > 1 ? `${count} ${name}` : name;
  });
  return [
    truncated &&
      h("p", { class: "notes warning" }, "The log is full, so it and the bars stop here. The fight went on."),
    h("p", { class: "ending" }, summary),
    names.length > 1 &&
      h("p", { class: "aside victors" }, `Side ${Number(winner) + 1} is ${groups.join(", ")}.`),
  ];
}

/**
 * @param {Fight} fight
 * @param {Moment[]} moments
 */
export function log(fight, moments) {
  const { combatants, summoned, turn_order } = fight;
  const sideOf = new Map([...combatants, ...summoned].map(({ id, side }) => [id, side]));
  const order = turn_order
    .flatMap((id) => combatants[id] ?? [])
    .filter(({ initiative }) => initiative !== null);
  const initiative = `Initiative: ${order.map(({ label, initiative }) => `${label} (${initiative})`).join(", ")}.`;

  const lines = moments.map((moment, place) => {
    const { event } = moment;
    if (!event)
      return h("div", {}, h("p", { class: "line" }, h("span", { class: "die" }), h("span", {}, initiative)));
    const side = sideOf.get(
      (BEFALLS.includes(event.kind) ? event.target : (event.actor ?? event.target)) ?? -1,
    );
    const [, deed = event.text, health] =
      (event.health && /^(.*)\. ([^.]* \d+\/\d+[^.]*)$/.exec(event.text)) ?? [];
    const weight =
      ["state", "vanish", "flee"].includes(event.kind) || event.outcome === "critical hit"
        ? "grave"
        : event.outcome?.endsWith("miss") || event.passed === false || ASIDES.includes(event.kind)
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
      chapterOf(moment) !== chapterOf(moments[place - 1]) && h("h2", {}, chapterOf(moment)),
      h(
        "p",
        { class: `line ${weight}`, "--hue": side === undefined ? undefined : hue(side) },
        die,
        h("span", {}, deed),
        health && h("small", {}, health),
      ),
      event.breach &&
        h(
          "p",
          { class: "notes warning breach" },
          h("b", {}, `Law broken (${event.breach.law}): `),
          `${event.breach.due}.`,
        ),
    );
  });
  lines.at(-1)?.append(h("div", {}, ending(fight)));
  return scroll(lines);
}

/**
 * Shows the first so many lines. It keeps to the newest, unless the reader has gone back to an earlier one.
 * @param {HTMLElement[]} lines
 */
function scroll(lines) {
  const pane = h("div", { class: "card log", role: "log", tabindex: 0, "aria-label": "Combat log" });
  const catchUp = button(
    "To the newest line",
    () => {
      toNewest();
      pane.focus({ preventScroll: true });
    },
    { class: "primary", hidden: true },
  );
  let newestTop = 0;

  function toNewest() {
    pane.scrollTop = pane.scrollHeight;
    [newestTop, catchUp.hidden] = [pane.scrollTop, true];
  }

  function isFollowing() {
    if (pane.scrollHeight - pane.scrollTop - pane.clientHeight < 2) catchUp.hidden = true;
    else if (pane.scrollTop < newestTop - 1) catchUp.hidden = false;
    return catchUp.hidden;
  }

  /**
   * @param {number} place
   * @param {boolean} isAsked The reader chose this moment, and so wants to see it.
   */
  function show(place, isAsked) {
    const follows = isAsked || isFollowing();
    while (pane.childElementCount > place + 1) pane.lastElementChild?.remove();
    pane.append(...lines.slice(pane.childElementCount, place + 1));
    if (follows) toNewest();
  }

  pane.addEventListener("scroll", isFollowing);
  new ResizeObserver(() => isFollowing() && toNewest()).observe(pane);
  return { element: h("div", { class: "chronicle" }, pane, catchUp), show };
}

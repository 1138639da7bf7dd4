// The health bars.

/** @import { Combatant, Fight } from "../lib/replies.js" */
/** @import { Moment } from "./timeline.js" */

import { fill, h } from "../lib/dom.js";
import { meter } from "../lib/figures.js";
import { challenge } from "../lib/format.js";
import { hue } from "../lib/theme.js";
import { marks } from "./timeline.js";

/** @param {Combatant} combatant */
function row({ id, label, side, level, challenge_rating, armor_class }) {
  const [points, chips, bar] = [
    h("span", { class: "points" }),
    h("span", { class: "chips" }),
    meter(1, hue(side)),
  ];
  const facts = h("small", {}, level === null && `CR ${challenge(challenge_rating)} · `, `AC ${armor_class}`);
  const element = h(
    "li",
    { "--hue": hue(side) },
    h("div", { class: "row" }, h("b", { class: "keyed" }, label), points),
    bar,
    h("div", { class: "row" }, facts, chips),
  );

  /** @param {Moment} moment */
  function show({ standings, event }) {
    const standing = standings.get(id);
    if (!standing) return;
    const { state, health } = standing;
    const isGone = state === "dead" || state === "out";
    const { conditions, effects } = isGone ? { conditions: [], effects: [] } : marks(standing);
    element.hidden = state === "absent";
    element.classList.toggle("fallen", state !== "up");
    element.classList.toggle("acting", event?.actor === id);
    bar.style.setProperty(
      "--share",
      String(isGone ? 0 : health.hit_points / Math.max(1, health.max_hit_points)),
    );
    fill(
      points,
      h("b", {}, health.hit_points),
      ` / ${health.max_hit_points}`,
      health.temporary ? ` +${health.temporary}` : "",
    );
    fill(
      chips,
      state !== "up" && h("span", { class: "chip bad" }, state),
      conditions.map((name) => h("span", { class: "chip warning" }, name)),
      effects.map((name) => h("span", { class: "chip" }, name)),
    );
  }
  return { element, show };
}

/** @param {Fight} fight */
export function roster({ combatants, summoned }) {
  const rows = [...combatants, ...summoned].sort((one, other) => one.side - other.side).map(row);
  return {
    element: h(
      "ul",
      { class: "card roster", "aria-label": "Combatants" },
      rows.map(({ element }) => element),
    ),
    show: (/** @type {Moment} */ moment) => rows.forEach(({ show }) => show(moment)),
  };
}

// The health bars.

/** @import { Combatant, Fight } from "../lib/replies.js" */
/** @import { Moment } from "./timeline.js" */

import { fill, h } from "../lib/dom.js";
import { meter } from "../lib/figures.js";
import { challenge } from "../lib/format.js";
import { hue } from "../lib/theme.js";
import { altitude, tagOf } from "../map/pieces.js";
import { marks } from "./timeline.js";

/**
 * @param {Map<string, number>} counts
 * @param {string} tone
 */
function chipsOf(counts, tone) {
  return [...counts].map(([name, count]) =>
    h("span", { class: `chip ${tone}` }, name, count > 1 && ` ×${count}`),
  );
}

/**
 * @param {Combatant} combatant
 * @param {boolean} hasTeams
 */
function row(combatant, hasTeams) {
  const { id, label, side, level, challenge_rating, armor_class, position } = combatant;
  const [points, armor, chips, bar] = [
    h("span", { class: "points" }),
    h("span", { class: "armor" }),
    h("span", { class: "chips" }),
    meter(1, hue(side)),
  ];
  const rating = level === null && h("span", { class: "rating" }, `CR ${challenge(challenge_rating)} · `);
  const element = h(
    "li",
    { "--hue": hue(side) },
    h(
      "div",
      { class: "row" },
      h("b", { class: "keyed", "data-tag": position && tagOf(combatant) }, label),
      points,
    ),
    bar,
    h("div", { class: "row" }, h("small", {}, hasTeams && `Side ${side + 1} · `, rating, armor), chips),
  );

  /** @param {Moment} moment */
  function show({ standings, event, winner }) {
    const standing = standings.get(id);
    if (!standing) return;
    const { state, health, armorClass, isFleeing, place } = standing;
    const hasFled = state === "fled";
    const height = state === "up" && altitude(place?.height ?? 0);
    const isGone = ["dead", "vanished", "out"].includes(state);
    const { conditions, effects } = marks(isGone || hasFled ? { ...standing, effects: [] } : standing);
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
    fill(armor, `AC ${isGone ? armor_class : armorClass}`);
    armor.classList.toggle("changed", !isGone && armorClass !== armor_class);
    fill(
      chips,
      winner === side && !isGone && !hasFled && h("span", { class: "chip good" }, "wins"),
      hasFled
        ? h("span", { class: "chip warning" }, "got away")
        : state !== "up" && h("span", { class: "chip bad" }, state),
      isFleeing && state === "up" && h("span", { class: "chip warning" }, "fleeing"),
      height && h("span", { class: "chip" }, height),
      chipsOf(conditions, "warning"),
      chipsOf(effects, ""),
    );
  }
  return { id, element, show };
}

/** @param {Fight} fight */
export function roster({ combatants, summoned }) {
  const cast = [...combatants, ...summoned].sort((one, other) => one.side - other.side);
  const hasTeams = new Set(cast.map(({ side }) => side)).size < cast.length;
  const rows = cast.map((combatant) => row(combatant, hasTeams));
  const element = h(
    "ul",
    { class: "card roster", tabindex: 0, "aria-label": "Combatants" },
    rows.map(({ element }) => element),
  );

  /** @param {Moment} moment */
  function show(moment) {
    for (const row of rows) row.show(moment);
    // A crowd does not fit on a phone, so the bar that moves is brought into sight. The page itself stays put.
    const moved = rows.find(({ id }) => id === moment.event?.health?.id)?.element;
    if (!moved) return;
    const least = moved.offsetTop + moved.offsetHeight - element.clientHeight;
    element.scrollTop = Math.min(moved.offsetTop, Math.max(least, element.scrollTop));
  }
  return { element, show };
}

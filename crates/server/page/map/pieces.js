// What stands or lies on a map: tokens, paths, blows and areas.

/** @import { Standing } from "../fight/timeline.js" */
/** @import { Area, Combatant } from "../lib/replies.js" */
/** @import { Point } from "./geometry.js" */

import { svg } from "../lib/dom.js";
import { hue } from "../lib/theme.js";
import { middle, outline } from "./geometry.js";
import { SQUARE } from "./grounds.js";

/** The radius of the ring that shows a Medium creature's hit points. */
const RING = 2.15;

/**
 * What fits on a token: "Dr" for a Young Green Dragon, and "G2" for Goblin 2.
 * @param {Combatant} combatant
 */
export function tagOf({ name, label }) {
  const [first = "?", second = ""] =
    name
      .replace(/\(.*\)/, "")
      .match(/\p{L}+/gu)
      ?.at(-1) ?? "";
  return first.toUpperCase() + (label.slice(name.length).replace(/\D/g, "") || second);
}

/**
 * Its height in words, or nothing if it is on the ground.
 * @param {number} height
 */
export function altitude(height) {
  if (height === 0) return undefined;
  return height > 0 ? `${height} ft up` : "underground";
}

/** @param {Combatant} combatant */
function token(combatant) {
  const tag = tagOf(combatant);
  const life = svg("circle", { class: "life", r: RING });
  const badge = svg("text", { class: "height" });
  const body = svg(
    "g",
    { class: "body" },
    svg("circle", { class: "rim", r: 2.4 }),
    svg("circle", { class: "disc", r: 1.85 }),
    life,
    svg("text", { class: tag.length > 2 ? "tag long" : "tag" }, tag),
  );
  const element = svg(
    "g",
    { class: "token", "--hue": hue(combatant.side), "data-side": combatant.side, "data-id": combatant.id },
    svg("title", {}, combatant.label),
    body,
    badge,
  );

  /**
   * @param {Standing} standing
   * @param {boolean} [isActing]
   */
  function show({ place, state, health }, isActing = false) {
    element.dataset.state = place ? state : "absent";
    if (!place) return;
    const { x, y } = middle(place, place.space);
    element.style.translate = `${x}px ${y}px`;
    body.style.scale = String(place.space / SQUARE);
    life.style.strokeDasharray = `${(2 * Math.PI * RING * health.hit_points) / Math.max(1, health.max_hit_points)} 99`;
    element.classList.toggle("acting", isActing);
    element.classList.toggle("aloft", place.height > 0);
    element.classList.toggle("buried", place.height < 0);
    badge.setAttribute("y", String(-place.space / 2 - 0.3));
    badge.textContent = place.height ? `${place.height > 0 ? "↑" : "↓"}${Math.abs(place.height)}` : "";
  }
  return { id: combatant.id, element, show };
}

/**
 * The large are drawn first, so that whatever they fly over or swallow can still be seen.
 * @param {Combatant[]} cast
 */
export function tokens(cast) {
  return cast.toSorted((one, other) => (other.space ?? 0) - (one.space ?? 0)).map(token);
}

/** @param {Point[]} points */
function listed(points) {
  return points.map(({ x, y }) => `${x.toFixed(2)},${y.toFixed(2)}`).join(" ");
}

/**
 * A line through these points, with a dot where it starts.
 * @param {Point[]} points
 * @param {number} side
 * @param {string} kind Its classes.
 */
export function trace(points, side, kind) {
  return svg(
    "g",
    { class: `trace ${kind}`, "--hue": hue(side) },
    svg("polyline", { class: "halo", points: listed(points) }),
    svg("polyline", { points: listed(points) }),
    svg("circle", { cx: points[0]?.x, cy: points[0]?.y, r: 0.6 }),
  );
}

/**
 * @param {Area} area
 * @param {string} name
 * @param {number} side
 * @param {"area" | "zone"} kind
 */
export function extent(area, name, side, kind) {
  const points = outline(area);
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return svg(
    "g",
    { class: `extent ${kind}`, "--hue": hue(side) },
    svg("polygon", { points: listed(points) }),
    svg("text", { x: (Math.min(...xs) + Math.max(...xs)) / 2, y: Math.min(...ys) }, name),
  );
}

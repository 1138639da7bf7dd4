// The fight on its map, at the moment on show.

/** @import { Combatant, Fight, FightEvent, Ground } from "../lib/replies.js" */
/** @import { Box } from "../map/geometry.js" */
/** @import { Moment } from "./timeline.js" */

import { fill, h } from "../lib/dom.js";
import { board, MARGIN } from "../map/board.js";
import { around, boxAt, holds, middle, outline } from "../map/geometry.js";
import { SQUARE } from "../map/grounds.js";
import { altitude, extent, tokens, trace } from "../map/pieces.js";
import { isForced } from "./timeline.js";

/** A view is kept until what it shows would fit into one that is so many times smaller. */
const SLACK = 1.8;
const BLOWS = ["attack", "opportunity", "save", "damage", "heal", "use"];

/**
 * What to have in view in each round. It holds still for as long as it can.
 * @param {Moment[]} moments
 */
function views(moments) {
  /** @type {Map<number, Box>} */
  const needed = new Map();
  for (const { round, standings, event } of moments) {
    const boxes = [...standings.values()].flatMap(({ place, state, health }) =>
      place && (["up", "down"].includes(state) || health.id === event?.target)
        ? boxAt(place, place.space)
        : [],
    );
    boxes.push(...(event?.path ?? []).map((step) => boxAt(step, event?.space)));
    if (event?.area) boxes.push(around(outline(event.area).map((point) => boxAt(point, 0))));
    if (boxes.length > 0) needed.set(round, around([needed.get(round) ?? [], boxes].flat()));
  }
  /** @type {Box | undefined} */
  let view;
  for (const [round, box] of needed) {
    const fresh = around([box], MARGIN);
    if (
      !view ||
      !holds(view, around([box], SQUARE)) ||
      Math.max(view.width, view.height) > SLACK * Math.max(fresh.width, fresh.height)
    )
      view = fresh;
    needed.set(round, view);
  }
  return needed;
}

/**
 * @param {Combatant[]} cast
 * @param {Moment} moment
 */
function inWords(cast, { standings }) {
  const places = cast.flatMap(({ id, label }) => {
    const { place, state } = standings.get(id) ?? {};
    if (!place || state !== "up") return [];
    const height = altitude(place.height);
    return `${label} at column ${place.x / SQUARE}, row ${place.y / SQUARE}${height ? `, ${height}` : ""}`;
  });
  return `The map. ${places.join("; ")}`;
}

/**
 * @param {Fight} fight
 * @param {Ground} ground
 * @param {ImageBitmap | undefined} picture
 * @param {Moment[]} moments
 */
export function field({ combatants, summoned }, ground, picture, moments) {
  const cast = [...combatants, ...summoned];
  const map = board(ground, picture, { startsClose: true });
  const [pieces, byRound] = [tokens(cast), views(moments)];
  const [below, above] = [map.layer(), map.layer()];
  fill(
    above,
    pieces.map(({ element }) => element),
  );
  /** @param {FightEvent} event */
  const sideOf = ({ actor = -1 }) => cast[actor]?.side ?? 0;

  /** @type {(event: FightEvent | undefined, kind: "area" | "zone") => SVGElement | undefined} */
  const covered = (event, kind) => event?.area && extent(event.area, event.action ?? "", sideOf(event), kind);

  /** @param {FightEvent} move */
  function path(move) {
    const points = (move.path ?? []).map((step) => middle(step, move.space));
    return trace(points, sideOf(move), isForced(move) ? "path forced" : "path");
  }

  /** @param {Moment} moment */
  function blow({ event, standings, area }) {
    if (!event || area || !BLOWS.includes(event.kind) || event.actor === event.target) return undefined;
    if (event.kind === "save" && event.purpose !== "forced") return undefined;
    const [from, to] = [event.actor, event.target].map((id) => standings.get(id ?? -1)?.place);
    const kind = event.outcome?.endsWith("miss") ? "blow missed" : "blow";
    return from && to && trace([middle(from, from.space), middle(to, to.space)], sideOf(event), kind);
  }

  /** @param {Moment} moment */
  function show(moment) {
    const { standings, event, zones, area, trail, round } = moment;
    for (const { id, show } of pieces) {
      const standing = standings.get(id);
      if (standing) show(standing, event?.actor === id);
    }
    fill(
      below,
      zones.map((zone) => covered(zone, "zone")),
      covered(area, "area"),
      trail.map(path),
      blow(moment),
    );
    const view = byRound.get(round);
    if (view) map.lookAt(view);
    map.describe(inWords(cast, moment));
  }
  return { element: h("div", { class: "card field-map" }, map.element, map.caption), show };
}

// Boxes and outlines, as seen from above.

/** @import { Area, Position } from "../lib/replies.js" */

import { SQUARE } from "./grounds.js";

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

/** The points that a curve is drawn through. */
const CURVE = 48;

/**
 * @param {Point} corner
 * @param {number} [side]
 * @returns {Box}
 */
export function boxAt({ x, y }, side = SQUARE) {
  return { x, y, width: side, height: side };
}

/**
 * @param {Point} corner
 * @param {number} [side]
 */
export function middle({ x, y }, side = SQUARE) {
  return { x: x + side / 2, y: y + side / 2 };
}

/**
 * The least box round these, with a margin.
 * @param {Box[]} boxes
 * @param {number} [margin]
 * @returns {Box}
 */
export function around(boxes, margin = 0) {
  let [west, north, east, south] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    [west, north] = [Math.min(west, x - margin), Math.min(north, y - margin)];
    [east, south] = [Math.max(east, x + width + margin), Math.max(south, y + height + margin)];
  }
  return { x: west, y: north, width: east - west, height: south - north };
}

/**
 * @param {Box} outer
 * @param {Box} inner
 */
export function holds(outer, inner) {
  const both = around([outer, inner]);
  return both.width <= outer.width && both.height <= outer.height;
}

/**
 * Widens `wanted` to the shape of a screen, and slides it so as to show the least that is off the map.
 * @param {Box} wanted
 * @param {number} aspect The screen's width over its height.
 * @param {Box} [map]
 * @returns {Box}
 */
export function fitted(wanted, aspect, map) {
  const width = Math.max(
    Math.min(wanted.width, map?.width ?? Infinity),
    Math.min(wanted.height, map?.height ?? Infinity) * aspect,
  );
  const height = width / aspect;
  /** @type {(centre: number, length: number, room?: number) => number} */
  const start = (centre, length, room) => {
    if (room === undefined) return centre - length / 2;
    return length >= room ? (room - length) / 2 : Math.max(0, Math.min(room - length, centre - length / 2));
  };
  return {
    x: start(wanted.x + wanted.width / 2, width, map?.width),
    y: start(wanted.y + wanted.height / 2, height, map?.height),
    width,
    height,
  };
}

/**
 * An arc of an ellipse, from `-reach` to `reach` radians.
 * @param {number} centre On the first axis.
 * @param {[number, number]} radii
 * @param {number} [reach]
 */
function arc(centre, [along, aside], reach = Math.PI) {
  return Array.from({ length: CURVE + 1 }, (_, step) => {
    const angle = reach * ((2 * step) / CURVE - 1);
    return { x: centre + along * Math.cos(angle), y: aside * Math.sin(angle) };
  });
}

/** @param {Box} box */
function corners({ x, y, width, height }) {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

/**
 * Turns points whose first axis runs from the middle of one square towards another into points on the map.
 * @param {Point[]} points
 * @param {Position} from
 * @param {Position} toward
 */
function aimed(points, from, toward) {
  const [start, angle] = [middle(from), Math.atan2(toward.y - from.y, toward.x - from.x)];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map(({ x, y }) => ({ x: start.x + x * cos - y * sin, y: start.y + x * sin + y * cos }));
}

/**
 * The shadow that an area casts on the ground. A cone that is aimed steeply down is a disc.
 * @param {Area} area
 * @returns {Point[]}
 */
export function outline({ shape, origin, toward = origin, size, width = SQUARE }) {
  const pitch = Math.atan2(toward.z - origin.z, Math.hypot(toward.x - origin.x, toward.y - origin.y));
  const [start, length] = [(Math.cos(pitch) * SQUARE) / 2, Math.cos(pitch) * size];
  const steepness = Math.abs(Math.sin(pitch));
  switch (shape) {
    case "sphere":
      return arc(0, [size, size]).map(({ x, y }) => ({ x: origin.x + x, y: origin.y + y }));
    case "emanation":
      return corners(around([boxAt(origin, width)], size));
    case "cone": {
      const mouth = (steepness * size) / 2;
      const reach = Math.acos(Math.max(-1, -mouth / length));
      const apex = mouth < length ? [{ x: start, y: 0 }] : [];
      return aimed([...apex, ...arc(start + length, [mouth, size / 2], reach)], origin, toward);
    }
    case "line": {
      const end = (steepness * width) / 2;
      const box = { x: start - end, y: -width / 2, width: length + 2 * end, height: width };
      return aimed(corners(box), origin, toward);
    }
    case "wall": {
      // Of an even length, the odd square is on one side.
      const y = -SQUARE * (Math.floor(size / SQUARE / 2) + 0.5);
      return aimed(corners({ x: -SQUARE / 2, y, width: SQUARE, height: size }), origin, toward);
    }
    default:
      return corners(boxAt(origin, size));
  }
}

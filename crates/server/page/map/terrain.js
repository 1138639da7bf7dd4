// Draws a map's squares, heights, light and walls, and names them.

/** @import { Ground } from "../lib/replies.js" */
/** @import { Point } from "./geometry.js" */

import { h, svg } from "../lib/dom.js";
import { SQUARE } from "./grounds.js";

/** @typedef {{ name: string, glyph?: string, isSolid?: boolean }} Kind A glyph is a path from a square's corner. */

/** @type {Map<string, Kind>} */
const TERRAINS = new Map([
  [":", { name: "rough", glyph: "m1 1.4h.5m1.7 .6h.6m-2.1 1.6h.6" }],
  ["~", { name: "water", glyph: "m1 2.6q.75-.9 1.5 0t1.5 0" }],
  ["=", { name: "low wall", glyph: "m0 2.5h5m-3.4 0v-2.5m1.8 2.5v2.5" }],
  ["%", { name: "thicket", glyph: "m1.2 3.6l-.3-1.6m1.6 1.6v-2.3m1.3 2.3l.3-1.6" }],
  ["^", { name: "tree", glyph: "m2.5 .2l1.5 2h-.7l1.3 2h-1.7v.7h-.8v-.7h-1.7l1.3-2h-.7z", isSolid: true }],
  ["#", { name: "wall", isSolid: true }],
]);
/** @type {Map<string, Kind>} */
const LIGHTS = new Map([
  ["-", { name: "dim light" }],
  ["#", { name: "darkness" }],
]);

/**
 * The corners of the squares that have this value.
 * @template Value
 * @param {ArrayLike<Value>[]} rows
 * @param {Value} wanted
 */
function squaresOf(rows, wanted) {
  return rows.flatMap((row, y) =>
    Array.from(row).flatMap((value, x) => (value === wanted ? { x: x * SQUARE, y: y * SQUARE } : [])),
  );
}

/**
 * @param {Point[]} squares
 * @param {string} [shape]
 */
function stamped(squares, shape = `h${SQUARE}v${SQUARE}h${-SQUARE}z`) {
  return squares.map(({ x, y }) => `M${x} ${y}${shape}`).join("");
}

/**
 * @param {Kind} kind
 * @param {Point[]} squares
 */
function patch({ name, glyph }, squares) {
  return svg(
    "g",
    { class: "patch", "data-kind": name },
    svg("path", { d: stamped(squares) }),
    glyph && svg("path", { class: "glyph", d: stamped(squares, glyph) }),
  );
}

/**
 * @param {Map<string, Kind>} kinds
 * @param {string[]} rows
 */
function present(kinds, rows) {
  return [...kinds].filter(([sign]) => rows.some((row) => row.includes(sign)));
}

/**
 * Higher ground is more deeply tinted, and has an edge wherever it drops.
 * @param {number[][]} heights
 */
function relief(heights) {
  const levels = [...new Set(heights.flat())].filter(Boolean);
  /** @type {(square: Point, east: number, south: number) => number} */
  const beside = ({ x, y }, east, south) => heights[y / SQUARE + south]?.[x / SQUARE + east] ?? 0;
  return levels.map((level) => {
    const squares = squaresOf(heights, level);
    /** @type {(east: number, south: number, line: string) => string} */
    const edge = (east, south, line) =>
      stamped(
        squares.filter((square) => beside(square, east, south) < level),
        line,
      );
    const edges = [edge(0, -1, "h5"), edge(-1, 0, "v5"), edge(0, 1, "m0 5h5"), edge(1, 0, "m5 0v5")];
    const firsts = squares.filter((it) => beside(it, -1, 0) !== level && beside(it, 0, -1) !== level);
    return svg(
      "g",
      { class: "raised", "--share": level / Math.max(...levels) },
      svg("path", { d: stamped(squares) }),
      svg("path", { class: "brink", d: edges.join("") }),
      firsts.map(({ x, y }) => svg("text", { x: x + SQUARE / 2, y: y + SQUARE / 2 }, `+${level}`)),
    );
  });
}

/** @param {Ground} ground */
export function terrain({ tiles, heights, light, walls }) {
  /** @type {(kinds: Map<string, Kind>, rows: string[]) => SVGElement[]} */
  const patches = (kinds, rows) =>
    present(kinds, rows).map(([sign, kind]) => patch(kind, squaresOf(rows, sign)));
  return svg(
    "g",
    {},
    patches(TERRAINS, tiles),
    relief(heights),
    patches(LIGHTS, light),
    svg("path", { class: "walls", d: walls.map(([x, y, toX, toY]) => `M${x} ${y}L${toX} ${toY}`).join("") }),
  );
}

/** @param {Ground} ground */
export function legend({ tiles, heights, light, ceiling }) {
  const kinds = [...present(TERRAINS, tiles), ...present(LIGHTS, light)].map(([, kind]) => {
    const sample = svg("svg", { viewBox: "0 0 5 5", "aria-hidden": "true" }, patch(kind, [{ x: 0, y: 0 }]));
    return h("li", {}, sample, kind.name);
  });
  return h(
    "ul",
    { class: "legend", "aria-label": "Legend" },
    h("li", {}, `${SQUARE}-foot squares`),
    kinds,
    heights.length > 0 && h("li", {}, "+ feet of height"),
    ceiling !== null && h("li", {}, `${ceiling}-foot ceiling`),
  );
}

/**
 * What is on a square, in words, and whether anyone can stand there.
 * @param {Ground} ground
 * @param {Point} corner
 */
export function squareAt({ tiles, heights, light }, { x, y }) {
  const [column, row] = [x / SQUARE, y / SQUARE];
  const [kind, height] = [TERRAINS.get(tiles[row]?.[column] ?? ""), heights[row]?.[column]];
  const traits = [
    kind?.name ?? "floor",
    height && `${height} feet up`,
    LIGHTS.get(light[row]?.[column] ?? "")?.name,
  ];
  return {
    name: `column ${column}, row ${row}`,
    traits: traits.filter(Boolean).join(", "),
    isSolid: Boolean(kind?.isSolid),
  };
}

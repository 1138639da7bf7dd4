// What the tests of maps share.

/** @import { Visit } from "./visit.js" */

/** Two rooms of 6 by 8 squares, with a door between them and a closet that nobody can reach. */
export const TWO_ROOMS = {
  format: 0.3,
  resolution: { map_origin: { x: 0, y: 0 }, map_size: { x: 12, y: 8 }, pixels_per_grid: 20 },
  line_of_sight: [line(6, 0, 6, 8), line(10, 0, 10, 2), line(10, 2, 12, 2)],
  portals: [{ bounds: line(6, 3, 6, 5), closed: true }],
};

/** @type {(x: number, y: number, toX: number, toY: number) => object[]} */
function line(x, y, toX, toY) {
  return [
    { x, y },
    { x: toX, y: toY },
  ];
}

/**
 * A PNG in base 64, whose western half is red and whose eastern half is blue.
 * @param {Visit} visit
 */
export function paint(visit) {
  return visit.page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 240, height: 160 });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    ["#c00000", "#0000c0"].forEach((colour, half) => {
      pen.fillStyle = colour;
      pen.fillRect(120 * half, 0, 120, 160);
    });
    return canvas.toDataURL().replace(/^.*,/, "");
  });
}

/**
 * Drops a file on the Odds view.
 * @param {Visit} visit
 * @param {string} name
 * @param {string} text
 */
export function drop(visit, name, text) {
  return visit.page.locator(".odds").evaluate(
    (view, { name, text }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      const event = new Event("drop", { bubbles: true, cancelable: true });
      view.dispatchEvent(Object.assign(event, { dataTransfer }));
    },
    { name, text },
  );
}

/**
 * Where the middle of a square is on the screen.
 * @param {Visit} visit
 * @param {number} column
 * @param {number} row
 * @returns {Promise<[number, number]>}
 */
export async function onScreen(visit, column, row) {
  const drawing = visit.page.locator(".board > svg");
  await drawing.scrollIntoViewIfNeeded();
  return drawing.evaluate(
    (/** @type {SVGSVGElement} */ svg, feet) => {
      const { x, y } = DOMPoint.fromPoint(feet).matrixTransform(svg.getScreenCTM() ?? undefined);
      return /** @type {[number, number]} */ ([x, y]);
    },
    { x: 5 * column + 2.5, y: 5 * row + 2.5 },
  );
}

/**
 * The middle of each token, in feet, by its creature's id.
 * @param {Visit} visit
 */
export async function tokenPlaces(visit) {
  await visit.texts(".token");
  const places = await visit.page.locator(".token:not([data-state=absent])").evaluateAll((tokens) =>
    tokens.map(({ dataset, style }) => {
      const [x, y = 0] = style.translate.split(" ").map(parseFloat);
      return [dataset.id, [x, y]];
    }),
  );
  return Object.fromEntries(places);
}

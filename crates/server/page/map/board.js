// A map on the screen: its ground, layers for whatever stands on it, and the part of it that is in view.

/** @import { Ground } from "../lib/replies.js" */
/** @import { Box, Point } from "./geometry.js" */

import { freshId, h, svg } from "../lib/dom.js";
import { checkbox, field } from "../lib/form.js";
import { around, boxAt, fitted } from "./geometry.js";
import { SQUARE } from "./grounds.js";
import { legend, terrain } from "./terrain.js";

/** A close view has this much room round what it shows, and is never smaller than `CLOSEST`. */
export const MARGIN = 2 * SQUARE;
const CLOSEST = 8 * SQUARE;
/** With fewer pixels to a square than this, the grid is only a haze. */
const FINEST_GRID = 5;
/** A map that is longer than this starts in a close view. */
const LONG = 50 * SQUARE;

/**
 * A canvas, because the page's policy lets no image element show what is not from the server.
 * @param {ImageBitmap} picture
 * @param {Box} bounds
 */
function backdrop(picture, bounds) {
  const canvas = h("canvas", { width: picture.width, height: picture.height });
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  return svg("foreignObject", bounds, canvas);
}

/**
 * @param {Ground} ground
 * @param {ImageBitmap | undefined} picture
 * @param {{ startsClose?: boolean }} [options]
 */
export function board(ground, picture, { startsClose = false } = {}) {
  const { width, depth } = ground;
  const bounds = width && depth ? { x: 0, y: 0, width, height: depth } : undefined;
  let isWhole = bounds !== undefined && !startsClose && Math.max(bounds.width, bounds.height) <= LONG;
  let interest = boxAt({ x: 0, y: 0 });

  const id = freshId();
  const grid = svg("rect", { fill: `url(#${id})`, ...bounds });
  const drawing = svg(
    "svg",
    { role: "img" },
    svg(
      "pattern",
      { id, width: SQUARE, height: SQUARE, patternUnits: "userSpaceOnUse" },
      svg("rect", { class: "grid", width: SQUARE, height: SQUARE }),
    ),
    bounds && svg("rect", { class: "floor", ...bounds }),
    bounds && picture && backdrop(picture, bounds),
    grid,
    terrain(ground),
  );
  const element = h(
    "div",
    { class: bounds ? "board" : "board boundless", "--aspect": bounds && bounds.width / bounds.height },
    drawing,
  );
  element.classList.toggle("pictured", picture !== undefined);

  function frame() {
    const { clientWidth, clientHeight } = element;
    if (!clientWidth || !clientHeight) return;
    const view = fitted(isWhole && bounds ? bounds : interest, clientWidth / clientHeight, bounds);
    drawing.setAttribute("viewBox", `${view.x} ${view.y} ${view.width} ${view.height}`);
    drawing.style.setProperty("--pixel", String(view.width / clientWidth));
    grid.style.opacity = (clientWidth / view.width) * SQUARE < FINEST_GRID ? "0" : "";
    if (!bounds) for (const [name, feet] of Object.entries(view)) grid.setAttribute(name, String(feet));
  }
  new ResizeObserver(frame).observe(element);

  const whole = checkbox(isWhole, (on) => {
    isWhole = on;
    frame();
  });
  return {
    element,
    bounds,
    caption: h("div", { class: "row caption" }, legend(ground), bounds && field("Whole map", whole)),

    /** A new layer, above all the others. */
    layer: () => drawing.appendChild(svg("g")),

    /**
     * Brings a box into a close view.
     * @param {Box} box
     */
    lookAt(box) {
      const least = { x: box.x + (box.width - CLOSEST) / 2, y: box.y + (box.height - CLOSEST) / 2 };
      interest = around([box, boxAt(least, CLOSEST)]);
      frame();
    },

    /**
     * Says what is on show, to those who cannot see it.
     * @param {string} text
     */
    describe: (text) => drawing.setAttribute("aria-label", text),

    /**
     * The corner of the square under the pointer.
     * @param {MouseEvent} event
     * @returns {Point}
     */
    squareUnder({ clientX, clientY }) {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM()?.inverse());
      return { x: SQUARE * Math.floor(x / SQUARE), y: SQUARE * Math.floor(y / SQUARE) };
    },
  };
}

/** @typedef {ReturnType<typeof board>} Board */

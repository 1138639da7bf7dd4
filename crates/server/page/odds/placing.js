// Puts a side on a square of the map, by pointer or by keyboard.

/** @import { Combatant, Ground } from "../lib/replies.js" */
/** @import { Board } from "../map/board.js" */
/** @import { Box, Point } from "../map/geometry.js" */

import { button, fill, freshId, h, refill, svg } from "../lib/dom.js";
import { messageOf, prose, words } from "../lib/format.js";
import { hue } from "../lib/theme.js";
import { boxAt } from "../map/geometry.js";
import { SQUARE } from "../map/grounds.js";
import { squareAt } from "../map/terrain.js";

/** A map has starting places for so many sides, and further sides share them. */
export const MOST_PLACED = 8;
/** The squares that an arrow key moves with Shift. */
const STRIDE = 5;
/** @type {Map<string, [east: number, south: number]>} */
const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/**
 * @param {Board} map One that has bounds.
 * @param {Ground} ground
 * @param {object} owner
 * @param {(side: number, square: Point) => Promise<void>} owner.place Fails if the side cannot start there.
 * @param {(box: Box) => void} owner.reveal
 */
export function placing(map, ground, { place, reveal }) {
  const marker = svg("rect", { class: "cursor", width: SQUARE, height: SQUARE });
  const choices = h("div", { class: "row", role: "group", "aria-label": "Side to place" });
  const readout = h("p", { class: "aside placed", "aria-live": "polite" });
  const hint = h(
    "p",
    { class: "aside", id: freshId() },
    "Choose a side and then a square, or drag a token. ",
    h("span", { class: "keys" }, "On the map, the arrow keys move and Enter places."),
  );
  /** @type {Combatant[]} */
  let cast = [];
  let [chosen, cursor] = [0, { x: 0, y: 0 }];
  /** @type {{ square: Point, isOnToken: boolean } | undefined} */
  let press;

  /** @param {Point} square */
  function point({ x, y }) {
    const within = (/** @type {number} */ feet, /** @type {number | null} */ length) =>
      Math.max(0, Math.min((length ?? 0) - SQUARE, feet));
    cursor = { x: within(x, ground.width), y: within(y, ground.depth) };
    marker.style.translate = `${cursor.x}px ${cursor.y}px`;
    return cursor.x === x && cursor.y === y;
  }

  /** @param {number} side */
  function choose(side) {
    chosen = side;
    marker.style.setProperty("--hue", hue(side));
    const sides = [...new Set(cast.map(({ side }) => side))].slice(0, MOST_PLACED);
    refill(choices, () =>
      sides.map((own) =>
        button(`Side ${own + 1}`, () => turnTo(own), {
          class: "keyed",
          "--hue": hue(own),
          "aria-pressed": String(own === side),
          "data-key": `place ${own}`,
        }),
      ),
    );
  }

  /** @param {number} side */
  function turnTo(side) {
    choose(side);
    point(cast.find((it) => it.side === side)?.position ?? cursor);
  }

  async function put() {
    const [side, { name, traits, isSolid }] = [chosen, squareAt(ground, cursor)];
    const refuse = (/** @type {string} */ why) =>
      fill(
        readout,
        h("span", { class: "error" }, `Side ${side + 1} cannot start at ${name}. `, prose(why), "."),
      );
    if (isSolid) return refuse(`Nobody can stand there: ${traits}`);
    try {
      await place(side, cursor);
      fill(readout, `Side ${side + 1} starts around ${name}.`);
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
      // The server starts with the name of the map.
      refuse(messageOf(error instanceof Error ? error.message.replace(/^\w+: /, "") : error));
    }
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const arrow = ARROWS.get(event.key);
    if (arrow) {
      const feet = SQUARE * (event.shiftKey ? STRIDE : 1);
      point({ x: cursor.x + arrow[0] * feet, y: cursor.y + arrow[1] * feet });
      reveal(boxAt(cursor));
      const { name, traits } = squareAt(ground, cursor);
      fill(readout, `${words(name)}: ${traits}.`);
    } else if (["Enter", " "].includes(event.key)) put();
    else return;
    event.preventDefault();
  }

  const { element } = map;
  Object.assign(element, { tabIndex: 0, role: "application", ariaLabel: "Starting places" });
  element.setAttribute("aria-describedby", hint.id);
  element.addEventListener("keydown", onkeydown);
  element.addEventListener("pointermove", (event) => point(map.squareUnder(event)));
  element.addEventListener("pointerdown", (event) => {
    const token = event.target instanceof Element && event.target.closest(".token");
    press = event.button === 0 ? { square: map.squareUnder(event), isOnToken: Boolean(token) } : undefined;
    if (token) choose(Number(token.getAttribute("data-side")) % MOST_PLACED);
  });
  element.addEventListener("pointerup", (event) => {
    const square = map.squareUnder(event);
    const hasMoved = square.x !== press?.square.x || square.y !== press.square.y;
    // A click on a token only chooses its side.
    if (press && (hasMoved || !press.isOnToken) && point(square)) put();
    press = undefined;
  });
  element.addEventListener("pointerleave", () => (press = undefined));
  map.layer().append(marker);

  return {
    choices,
    notes: [hint, readout],
    /** @param {Combatant[]} combatants */
    show(combatants) {
      const isFirst = cast.length === 0;
      cast = combatants;
      if (isFirst || !cast.some(({ side }) => side === chosen)) turnTo(0);
      else choose(chosen);
    },
  };
}

// The map above the odds: where the sides start, and where they fall. Both come from the runs that the odds count.

/** @import { Fight, Ground } from "../lib/replies.js" */
/** @import { Box, Point } from "../map/geometry.js" */
/** @import { Scenario } from "./scenario.js" */

import { timeline } from "../fight/timeline.js";
import { button, fill, h, svg } from "../lib/dom.js";
import { following, turns } from "../lib/following.js";
import { checkbox, field } from "../lib/form.js";
import { counted } from "../lib/format.js";
import { ask } from "../lib/http.js";
import { kept } from "../lib/memory.js";
import { hue } from "../lib/theme.js";
import { board, MARGIN } from "../map/board.js";
import { around, boxAt } from "../map/geometry.js";
import { PIT, SQUARE } from "../map/grounds.js";
import { pictureOf } from "../map/pictures.js";
import { tokens } from "../map/pieces.js";
import { Falls } from "./falls.js";
import { MOST_PLACED, placing } from "./placing.js";
import { placeSides, toBody } from "./scenario.js";

/** The fights whose logs are read for falls, and how many of them are asked for at once. */
const SAMPLE = 100;
const BATCH = 4;

const showsFalls = kept("falls", false);

/**
 * Each side's squares, as `starts` takes them.
 * @param {Fight} fight
 */
function startsOf({ combatants }) {
  /** @type {Point[][]} */
  const sides = [];
  for (const { side, position } of combatants) if (position) (sides[side] ??= []).push(position);
  return sides.slice(0, MOST_PLACED).map(written);
}

/** @param {Point[]} squares */
function written(squares) {
  return squares.map(({ x, y }) => `${x / SQUARE},${y / SQUARE}`).join(" ");
}

/**
 * A spot's area is in proportion to its count, but none is too small to see.
 * @param {Falls} falls
 */
function blots({ spots }) {
  const most = spots[0]?.count ?? 1;
  return spots.map(({ side, x, y, count }) =>
    svg(
      "circle",
      {
        class: "fall",
        cx: x,
        cy: y,
        r: SQUARE * Math.max(0.12, 0.7 * Math.sqrt(count / most)),
        "--hue": hue(side),
      },
      svg("title", {}, `Side ${side + 1}: ${counted(count, "fall")}`),
    ),
  );
}

/**
 * @param {Falls} falls
 * @param {number} sides
 */
function tally(falls, sides) {
  const counts = Array.from({ length: sides }, (_, side) =>
    h("span", { class: "keyed", "--hue": hue(side) }, `Side ${side + 1}: ${counted(falls.of(side), "fall")}`),
  );
  const missing = falls.truncated > 0 && ` The log stops early in ${counted(falls.truncated, "fight")}.`;
  return [
    h("span", {}, `In the first ${counted(falls.fights, "fight")}; a larger spot is more falls.`, missing),
    ...counts,
  ];
}

/**
 * One map with its controls. It outlasts edits, and so keeps the focus and the side that is being placed.
 * @param {Ground} ground
 * @param {ImageBitmap | undefined} picture
 * @param {(side: number, square: Point) => Promise<void>} place
 */
function scene(ground, picture, place) {
  const map = board(ground, picture);
  const [spots, pieces] = [map.layer(), map.layer()];
  /** @type {Box[]} */
  let starts = [];
  /** @param {Box[]} boxes */
  const reveal = (...boxes) => map.lookAt(around([...starts, ...boxes], MARGIN));
  const placer = map.bounds && placing(map, ground, { place, reveal });
  return {
    map,
    placer,
    picture,
    /** @param {Fight} fight */
    showStart(fight) {
      const [{ combatants }, [opening]] = [fight, timeline(fight)];
      const figures = tokens(combatants);
      for (const { id, show } of figures) {
        const standing = opening?.standings.get(id);
        if (standing) show(standing);
      }
      fill(
        pieces,
        figures.map(({ element }) => element),
      );
      starts = combatants.flatMap(({ position, space }) => (position ? boxAt(position, space) : []));
      reveal();
      placer?.show(combatants);
      const sides = startsOf(fight).map((squares, side) => `side ${side + 1} at ${squares}`);
      map.describe(`Where the sides start, by column and row: ${sides.join("; ")}`);
    },
    /** @param {Falls} falls */
    showFalls(falls) {
      fill(spots, blots(falls));
      reveal(...falls.spots.map((spot) => boxAt(spot, 0)));
    },
  };
}

/**
 * @param {Scenario} scenario Its starting places and its distance are changed in place.
 * @param {object} view
 * @param {AbortSignal} view.left
 * @param {() => boolean} view.isWhole Whether the scenario can be fought.
 * @param {() => void} view.changed
 */
export function survey(scenario, { left, isWhole, changed }) {
  const { terms, sides } = scenario;
  const element = h("section", { class: "card survey", "aria-label": "The map", hidden: true });
  const counts = h("p", { class: "aside row falls" });
  const reset = button("Reset places", () => {
    settle([]);
    shown?.scene.map.element.focus();
  });
  const fallsTick = field(
    "Show where they fall",
    checkbox(showsFalls.get(), (on) => {
      showsFalls.set(on);
      refresh();
    }),
  );
  const nextPlacing = turns(left);
  /** @type {{ given: string, key: string, scene: ReturnType<typeof scene>, fight: Fight } | undefined} */
  let shown;

  /** @type {(body: object, index: number, signal: AbortSignal) => Promise<Fight>} */
  const run = (body, index, signal) => ask("fight", { body: { ...body, index }, signal });

  /** @param {string[]} starts */
  function settle(starts) {
    placeSides(scenario, starts);
    terms.distance = "";
    changed();
  }

  /**
   * The others stay where they stand. The server is asked first, so that a bad place spoils nothing.
   * @param {number} side
   * @param {Point} square
   */
  async function place(side, square) {
    if (!shown) return;
    const starts = startsOf(shown.fight).map((own, place) => sides[place]?.start || own);
    starts[side] = written([square]);
    await run({ ...toBody(scenario), starts, distance: undefined }, 0, nextPlacing());
    settle(starts);
  }

  /** @param {AbortSignal} signal */
  async function work(signal) {
    const [body, given] = [toBody(scenario), terms.ground];
    const mayHaveMap = isWhole() && (given !== PIT || body.overrides.length > 0);
    const fight = mayHaveMap ? await run(body, 0, signal) : undefined;
    if (!fight?.ground) return void (element.hidden = true);
    const picture = await pictureOf(fight.ground, given);
    signal.throwIfAborted();

    const key = JSON.stringify([given, fight.ground.name]);
    const old = shown?.key === key && shown.scene.picture === picture ? shown.scene : undefined;
    shown = { given, key, fight, scene: old ?? scene(fight.ground, picture, place) };
    const { map, placer, showStart, showFalls } = shown.scene;
    if (!old) {
      const tools = h(
        "div",
        { class: "row tools" },
        h("h2", {}, "The map"),
        placer?.choices,
        placer && reset,
        fallsTick,
      );
      const hadFocus = fallsTick.contains(document.activeElement);
      fill(element, tools, map.element, map.caption, counts, placer?.notes);
      if (hadFocus) fallsTick.querySelector("input")?.focus();
    }
    element.hidden = false;
    element.classList.toggle("with-falls", showsFalls.get());
    showStart(fight);

    const [falls, wanted] = [new Falls(), showsFalls.get() ? Math.min(SAMPLE, Number(terms.runs)) : 0];
    showFalls(falls);
    fill(counts, wanted > 0 && "Counting falls…");
    while (falls.fights < wanted) {
      const batch = Array.from({ length: Math.min(BATCH, wanted - falls.fights) }, (_, more) =>
        run(body, falls.fights + more, signal),
      );
      for (const fight of await Promise.all(batch)) falls.add(fight);
      signal.throwIfAborted();
      showFalls(falls);
      fill(counts, tally(falls, sides.length));
    }
  }

  // The odds meet the same error, and show it beside its cause. A map that is no longer the chosen one goes.
  const follow = following(element, left, work, (error) => {
    if (error !== undefined && shown?.given !== terms.ground) element.hidden = true;
  });

  /** For after every edit. */
  function refresh() {
    nextPlacing();
    reset.hidden = !sides.some(({ start }) => start);
    follow();
  }
  return { element, refresh };
}

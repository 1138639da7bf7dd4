// Chooses the ground and the distance, and takes a map that is opened or dropped.

/** @import { Scenario } from "./scenario.js" */

import { button, fill, h, refill } from "../lib/dom.js";
import { acceptDrops, fileChooser } from "../lib/files.js";
import { field, input, select } from "../lib/form.js";
import { prose } from "../lib/format.js";
import { offerUndo } from "../lib/undo.js";
import { readMap } from "../map/file.js";
import { GROUNDS, isFile, PIT } from "../map/grounds.js";
import { keepPicture } from "../map/pictures.js";
import { placeSides } from "./scenario.js";

/** The choice that stands for the scenario's own map. */
const OWN = "own map";

/**
 * Rewords an error about the ground, so that it names its field and no flag of the command line.
 * @param {string} message
 */
export function aboutTheGround(message) {
  return message
    .replace(/^ground:(\d+): /, "`ground`: line $1 of the map: ")
    .replace(/^ground: /, "`ground`: ")
    .replace(/^(a distance is|the sides cannot start that far apart)/, "`distance`: $1")
    .replace("`--ground open`", "open ground");
}

/**
 * @param {Scenario} scenario Changed in place.
 * @param {() => void} changed
 */
export function groundEditor(scenario, changed) {
  const { terms, sides } = scenario;
  const [controls, trouble] = [
    h("div", { class: "fields" }),
    h("p", { class: "trouble", "aria-live": "assertive" }),
  ];

  /**
   * Places and distances belong to the ground that they were chosen on.
   * @param {string} ground
   * @param {string} [name]
   */
  function moveTo(ground, name = "") {
    const [before, starts] = [{ ...terms }, sides.map(({ start }) => start)];
    /** @type {(own: Pick<typeof terms, "ground" | "map" | "distance">, starts: string[]) => void} */
    const settle = ({ ground, map, distance }, starts) => {
      Object.assign(terms, { ground, map, distance });
      placeSides(scenario, starts);
      fill(trouble);
      draw();
      changed();
    };
    if (isFile(before.ground) || starts.some(Boolean)) {
      const lost = isFile(before.ground) ? `the map ${before.map}` : "the starting places";
      offerUndo(`Removed ${lost}`, () => settle(before, starts));
    }
    settle({ ground, map: name, distance: "" }, []);
  }

  /** @param {File | undefined} file */
  async function take(file) {
    if (!file) return;
    try {
      const { name, text, image } = await readMap(file);
      const isDamaged = image && !(await keepPicture(text, image));
      // The same map again only brings its picture, as for one who was sent a link.
      if (text === terms.ground) changed();
      else moveTo(text, name);
      fill(trouble, isDamaged && `The picture in ${file.name} cannot be read, so only its walls are shown.`);
    } catch (error) {
      fill(trouble, `${file.name} cannot be used: `, prose(error instanceof Error ? error.message : ""), ".");
    }
  }

  /** @param {string} feet */
  function setDistance(feet) {
    terms.distance = feet.trim();
    // A distance is measured from side 1, and decides where the others stand.
    placeSides(scenario, [sides[0]?.start ?? ""]);
    changed();
  }

  function draw() {
    const isOwn = isFile(terms.ground);
    /** @type {[string, string][]} */
    const choices = isOwn ? [[OWN, terms.map || "Your map"], ...GROUNDS] : GROUNDS;
    const ground = select(choices, isOwn ? OWN : terms.ground, moveTo, {
      name: "ground",
      "data-key": "ground",
    });
    const distance = input(terms.distance, setDistance, {
      name: "distance",
      inputmode: "numeric",
      placeholder: terms.ground === PIT ? "in reach" : "the map's own",
      disabled: terms.ground === PIT && !terms.distance,
    });
    refill(controls, () => [field("Ground", ground), field("Feet apart", distance)]);
  }

  const chooser = fileChooser("Map file", ([file]) => take(file));
  draw();
  const element = h(
    "section",
    { class: "card ground", "aria-label": "The ground" },
    controls,
    h(
      "div",
      { class: "row" },
      button("Open a map", () => chooser.click()),
      h("small", {}, "or drop in a map file or a Universal VTT file"),
      chooser,
    ),
    trouble,
  );

  /** @param {File[]} files */
  const dropped = ([file]) => take(file).then(() => trouble.scrollIntoView({ block: "nearest" }));
  return { element, draw, acceptDrops: (/** @type {HTMLElement} */ target) => acceptDrops(target, dropped) };
}

// Edits the sides.

/** @import { Child } from "../lib/dom.js" */
/** @import { Monster } from "../party/library.js" */
/** @import { Scenario, Side } from "./scenario.js" */
/** @import { Shelf } from "./shelf.js" */

import { button, focusOn, h, keyOf, keyOfFocus, refill } from "../lib/dom.js";
import { notes } from "../lib/figures.js";
import { checkbox, field } from "../lib/form.js";
import { hue } from "../lib/theme.js";
import { offerUndo, remove } from "../lib/undo.js";
import { characterOf } from "../party/characters.js";
import { myParty, NOT_KEPT } from "../party/library.js";
import { offerFor } from "./adoption.js";
import { groupRow } from "./group.js";
import { pasteDialog } from "./paste.js";
import { picker } from "./picker.js";
import { emptySide, enlist, enlistAll, groupsOf } from "./scenario.js";

/**
 * @typedef {object} Layout What the sides are to a view.
 * @property {(place: number) => string} title
 * @property {string} [more] What a further one is called, if there can be any.
 * @property {number} [fixed] So many of the first cannot be removed.
 * @property {(side: Side, place: number, changed: () => void) => Child} [after]
 */

/** @type {Layout} */
export const SIDES = { title: (place) => `Side ${place + 1}`, more: "side" };

/**
 * Says so if a side's ranks may not be what they seem.
 * @param {Side} side
 */
function rankNote({ groups }) {
  if (groups.length < 2) return undefined;
  if (groups.every(({ back }) => back)) return "With nobody in front, there is no back rank.";
  const kinds = groups.map(({ slug }) => characterOf(slug)?.kind);
  if (kinds.some(Boolean) && !kinds.includes("party") && !groups.some(({ back }) => back))
    return "Everyone is in the front rank, within reach of every foe.";
}

export class SidesEditor {
  element = h("div", { class: "stack" });
  #scenario;
  #shelf;
  #report;
  #layout;
  /** @type {{ side: Side, element: HTMLElement } | undefined} */
  #picker;
  /** @type {{ side: Side, element: HTMLElement } | undefined} The warning that the last paste was not stored. */
  #warning;

  /**
   * @param {Scenario} scenario Changed in place.
   * @param {Shelf} shelf
   * @param {() => void} changed
   * @param {Layout} [layout]
   */
  constructor(scenario, shelf, changed, layout = SIDES) {
    this.#layout = layout;
    this.#scenario = scenario;
    this.#shelf = shelf;
    this.#report = changed;
    this.#draw();
  }

  /** What must be done before there can be a fight. */
  lack() {
    const [scenario, shelf] = [this.#scenario, this.#shelf];
    const stranger = groupsOf(scenario).find(({ slug }) => !shelf.get(slug) && !characterOf(slug))?.slug;
    if (stranger) return `Replace ${shelf.listed(stranger)?.name ?? stranger} to see the odds.`;
    const empty = scenario.sides.findIndex(({ groups }) => groups.length === 0);
    if (empty >= 0) return `Add a creature to ${this.#layout.title(empty).toLowerCase()} to see the odds.`;
  }

  /** For after a change of edition. */
  restock() {
    this.#picker = undefined;
    this.#changed();
  }

  #changed = () => {
    // Only the pasted monsters that fight go into the address.
    const files = groupsOf(this.#scenario).flatMap(({ slug }) => this.#shelf.pasted.get(slug)?.file ?? []);
    this.#scenario.monsters = [...new Set(files)];
    this.#draw();
    this.#report();
  };

  #draw() {
    const { sides } = this.#scenario;
    const { more, after } = this.#layout;
    const scrolled = this.#picker?.element.querySelector("ul")?.scrollTop;
    const addSide = () => {
      const side = emptySide();
      sides.push(side);
      this.#changed();
      this.#openPicker(side);
    };
    refill(this.element, () => [
      sides.flatMap((side, place) => [this.#side(side, place), after?.(side, place, this.#changed)].flat(2)),
      more && button(`Add a ${more}`, addSide, { class: "dashed", "data-key": "add side" }),
    ]);
    this.#picker?.element.querySelector("ul")?.scrollTo(0, scrolled ?? 0);
  }

  /**
   * @param {Side} side
   * @param {number} place
   */
  #side(side, place) {
    const { sides } = this.#scenario;
    /**
     * @param {string} label
     * @param {"surprised" | "lair"} term
     */
    const tick = (label, term) => {
      const set = (/** @type {boolean} */ on) => {
        side[term] = on;
        this.#changed();
      };
      return field(label, checkbox(side[term], set, { "data-key": keyOf(side, term) }));
    };
    const { more, fixed = 0 } = this.#layout;
    const title = this.#layout.title(place);
    const absent =
      place === 0 ? myParty().filter(({ slug }) => !side.groups.some((it) => it.slug === slug)) : [];
    const useMyParty = () => {
      const before = side.groups;
      offerUndo(`Replaced ${title.toLowerCase()}`, () => ((side.groups = before), this.#changed()));
      side.groups = [];
      myParty().forEach((own) => this.#shelf.pasted.set(own.slug, own));
      enlistAll(this.#scenario, place, myParty());
      this.#changed();
    };
    const edit = (/** @type {Monster} */ monster) => this.#paste(side, monster);
    const picking = this.#picker?.side === side && this.#picker.element;
    const note = rankNote(side);
    return h(
      "section",
      { class: "card side", "aria-label": title, "--hue": hue(place) },
      h(
        "div",
        { class: "row" },
        h("h2", { class: "keyed" }, title),
        tick("Surprised", "surprised"),
        tick("In lair", "lair"),
      ),
      // Above the rows, so that a new row does not move the matches from under the pointer.
      picking,
      h(
        "ul",
        {},
        side.groups.map((group) =>
          groupRow(group, { side, shelf: this.#shelf, changed: this.#changed, edit }),
        ),
      ),
      note && h("small", {}, note),
      this.#warning?.side === side && this.#warning.element,
      !picking &&
        h(
          "div",
          { class: "row" },
          button("Add creatures", () => this.#openPicker(side), { "data-key": keyOf(side, "add") }),
          button("Paste a stat block", () => this.#paste(side), { "data-key": keyOf(side, "paste") }),
          absent.length > 0 &&
            button("Use my party", useMyParty, { "data-key": "my party", "data-heir": keyOf(side, "add") }),
          sides.length > 2 &&
            place >= fixed &&
            button(`Remove ${more}`, () => remove(sides, side, title.toLowerCase(), this.#changed), {
              class: "quiet",
              "data-key": keyOf(side, "remove"),
              "data-heir": "add side",
            }),
        ),
    );
  }

  /**
   * @param {Side} side
   * @param {Monster} [edited]
   */
  #paste(side, edited) {
    const changed = (/** @type {boolean} */ isKept) => {
      const warning = `${NOT_KEPT} This page’s link holds it, and you can export it under Party before you leave.`;
      const element = h("div", { role: "alert" }, notes("Not kept", [warning], "warning"));
      this.#warning = isKept ? undefined : { side, element };
      this.#changed();
    };
    const place = { scenario: this.#scenario, shelf: this.#shelf, side, changed };
    const opener = keyOfFocus();
    const closed = () => focusOn(this.element, opener, keyOf(side, "paste"));
    pasteDialog(this.#shelf.edition, (monster) => offerFor(place, monster, edited), closed, edited);
  }

  /** @param {Side} side */
  #openPicker(side) {
    const key = keyOf(side, "add");
    const show = (/** @type {HTMLElement | undefined} */ element) => {
      this.#picker = element && { side, element };
      this.#draw();
      focusOn(this.element, key);
      document.activeElement?.scrollIntoView({ block: "nearest" });
    };
    show(
      picker(this.#shelf, {
        key,
        add: (slug, count) => {
          enlist(side, slug, count, this.#shelf.get(slug)?.back);
          this.#changed();
        },
        level: () =>
          [...side.groups, ...groupsOf(this.#scenario)].map(({ slug }) => characterOf(slug)).find(Boolean)
            ?.level ?? "5",
        close: () => show(undefined),
      }),
    );
  }
}

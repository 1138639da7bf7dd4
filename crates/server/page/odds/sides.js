// Edits the sides.

/** @import { Review } from "../lib/replies.js" */
/** @import { Group, Scenario, Side } from "./scenario.js" */
/** @import { Shelf } from "./shelf.js" */

import { button, h, refill } from "../lib/dom.js";
import { checkbox, field, select } from "../lib/form.js";
import { hue } from "../lib/theme.js";
import { pasteDialog } from "./paste.js";
import { picker } from "./picker.js";
import { emptySide, enlist } from "./scenario.js";
import { characterOf, vitals } from "./shelf.js";

const LEVELS = Array.from(
  { length: 20 },
  (_, below) => /** @type {[string, string]} */ ([`${below + 1}`, `Level ${below + 1}`]),
);

export class SidesEditor {
  element = h("div", { class: "stack" });
  #scenario;
  #shelf;
  #changed;
  /** @type {{ side: Side, element: HTMLElement } | undefined} */
  #picker;

  /**
   * @param {Scenario} scenario Changed in place.
   * @param {Shelf} shelf
   * @param {() => void} changed
   */
  constructor(scenario, shelf, changed) {
    this.#scenario = scenario;
    this.#shelf = shelf;
    this.#changed = changed;
    this.#draw();
  }

  /** @param {Shelf} shelf */
  restock(shelf) {
    this.#shelf = shelf;
    this.#picker = undefined;
    this.#draw();
  }

  /** The slugs that name nothing, as after a change of edition. */
  strangers() {
    return this.#slugs().filter((slug) => !this.#shelf.has(slug) && !characterOf(slug));
  }

  #slugs() {
    return this.#scenario.sides.flatMap(({ groups }) => groups.map(({ slug }) => slug));
  }

  /** @param {() => unknown} change */
  #edit(change) {
    change();
    // Only the pasted monsters that fight go into the address.
    this.#scenario.monsters = [
      ...new Set(this.#slugs().flatMap((slug) => this.#shelf.get(slug)?.file ?? [])),
    ];
    this.#draw();
    this.#changed();
  }

  #draw() {
    const { sides } = this.#scenario;
    const scrolled = this.#picker?.element.querySelector("ul")?.scrollTop;
    const addSide = () => {
      const side = emptySide();
      this.#edit(() => sides.push(side));
      this.#openPicker(side);
    };
    refill(this.element, () => [
      sides.map((side, place) => this.#side(side, place)),
      button("Add a side", addSide, { class: "dashed" }),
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
    const tick = (label, term) =>
      field(
        label,
        checkbox(side[term], (on) => this.#edit(() => (side[term] = on)), { "data-key": `${place} ${term}` }),
      );
    const remove = () => this.#edit(() => sides.splice(place, 1));
    const title = `Side ${place + 1}`;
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
      h(
        "ul",
        {},
        side.groups.map((group, row) => this.#group(side, group, `${place} ${row}`)),
      ),
      this.#picker?.side === side
        ? this.#picker.element
        : h(
            "div",
            { class: "row" },
            button("Add creatures", () => this.#openPicker(side), { "data-key": `${place} add` }),
            button("Paste a stat block", () => this.#paste(side), { "data-key": `${place} paste` }),
            sides.length > 2 && button("Remove side", remove, { class: "push quiet" }),
          ),
    );
  }

  /**
   * @param {Side} side
   * @param {Group} group
   * @param {string} key
   */
  #group(side, group, key) {
    const monster = this.#shelf.get(group.slug);
    const character = monster ? undefined : characterOf(group.slug);
    const name = monster?.name ?? character?.name ?? group.slug;
    const step = (/** @type {number} */ by) => () =>
      this.#edit(() => {
        group.count += by;
        side.groups = side.groups.filter(({ count }) => count > 0);
      });
    const relevel = (/** @type {string} */ level) =>
      this.#edit(() => (group.slug = `${character?.kind}-${level}`));
    const note = monster
      ? h("small", {}, vitals(monster), monster.file && " · pasted")
      : character
        ? character.kind === "party" && h("small", {}, "Four characters")
        : h(
            "small",
            { class: "error", role: "alert" },
            `Not in the ${this.#scenario.terms.edition} bestiary`,
          );
    const isLast = group.count <= 1;
    return h(
      "li",
      {},
      h("div", { class: "who" }, h("b", {}, name), note),
      character &&
        select(LEVELS, character.level, relevel, {
          "aria-label": `Level of ${name}`,
          "data-key": `${key} level`,
        }),
      h(
        "div",
        { class: "stepper" },
        button("−", step(-1), {
          "aria-label": `${isLast ? "Remove" : "One fewer"} ${name}`,
          "data-key": `${key} fewer`,
        }),
        h("span", {}, group.count),
        button("+", step(1), { "aria-label": `One more ${name}`, "data-key": `${key} more` }),
      ),
    );
  }

  /** @param {Side} side */
  #paste(side) {
    const adopt = (/** @type {Review} */ monster) => {
      this.#shelf.set(monster.slug, { ...monster, file: monster.toml });
      this.#edit(() => enlist(side, monster.slug));
    };
    pasteDialog(this.element.parentElement ?? document.body, this.#scenario.terms.edition, adopt);
  }

  /** @param {Side} side */
  #openPicker(side) {
    const element = picker(this.#shelf, {
      add: (slug) => this.#edit(() => enlist(side, slug)),
      level: () => this.#slugs().map(characterOf).find(Boolean)?.level ?? "5",
      close: () => {
        this.#picker = undefined;
        this.#draw();
        const opener = this.element.querySelector(`[data-key="${this.#scenario.sides.indexOf(side)} add"]`);
        if (opener instanceof HTMLElement) opener.focus();
      },
    });
    this.#picker = { side, element };
    this.#draw();
    element.querySelector("input")?.focus();
  }
}

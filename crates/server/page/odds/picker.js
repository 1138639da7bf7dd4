// Searches the bestiary.

/** @import { Shelf } from "./shelf.js" */

import { button, fill, h } from "../lib/dom.js";
import { field, input, select } from "../lib/form.js";
import { challenge, counted, words } from "../lib/format.js";
import { CHARACTERS, vitals } from "./shelf.js";

/**
 * @param {Shelf} shelf
 * @param {{ add: (slug: string) => void, level: () => string, close: () => void }} side
 */
export function picker(shelf, { add, level, close }) {
  const monsters = [...shelf.values()];
  const filter = { text: "", type: "", lowest: "", highest: "" };
  const list = h("ul", { class: "matches", "aria-label": "Matches" });
  const tally = h("small", { role: "status" });

  /**
   * @param {string} name
   * @param {string} note
   * @param {() => void} chosen
   */
  const match = (name, note, chosen) =>
    h("li", {}, button([h("span", {}, name), " ", h("small", {}, note)], chosen));

  function search() {
    const text = filter.text.trim().toLowerCase();
    const isNamed = (/** @type {string} */ name) =>
      text.split(/\s+/).every((word) => name.toLowerCase().includes(word));
    const rank = (/** @type {string} */ name) =>
      Number(name.toLowerCase() === text) + Number(name.toLowerCase().startsWith(text));
    const found = monsters
      .filter(({ name, type }) => isNamed(name) && (!filter.type || type === filter.type))
      .filter(
        ({ challenge_rating: rating }) =>
          rating >= Number(filter.lowest) && rating <= Number(filter.highest || Infinity),
      )
      .sort((one, other) => rank(other.name) - rank(one.name));
    const isFiltered = filter.type || filter.lowest || filter.highest;
    const characters = isFiltered ? [] : [...CHARACTERS].filter(([, name]) => isNamed(name));
    fill(
      list,
      characters.map(([kind, name]) =>
        match(name, kind === "party" ? "four characters" : "character", () => add(`${kind}-${level()}`)),
      ),
      found.map((monster) => match(monster.name, vitals(monster), () => add(monster.slug))),
    );
    list.scrollTop = 0;
    tally.textContent = list.hasChildNodes() ? counted(found.length, "monster") : "Nothing matches";
  }

  /** @param {keyof typeof filter} name */
  const by = (name) => (/** @type {string} */ value) => {
    filter[name] = value;
    search();
  };
  /** @type {[string, string]} */
  const any = ["", "Any"];
  const ratings = [...new Set(monsters.map((monster) => monster.challenge_rating))].sort(
    (one, other) => one - other,
  );
  const ratingChoices = [
    any,
    ...ratings.map((rating) => /** @type {[string, string]} */ ([String(rating), challenge(rating)])),
  ];
  const types = [...new Set(monsters.map(({ type }) => type))].sort();
  const box = input("", by("text"), { type: "search", placeholder: "Enter adds the first match" });

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key === "Escape") return close();
    const stops = [box, ...list.querySelectorAll("button")];
    const place = stops.findIndex((stop) => stop === event.target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (place === 0 && event.key === "Enter") {
      stops[1]?.click();
      box.select();
    } else if (place >= 0 && step) {
      event.preventDefault();
      stops[place + step]?.focus();
    }
  }

  search();
  return h(
    "div",
    { class: "picker", onkeydown },
    field("Search the bestiary", box),
    h(
      "div",
      { class: "filters" },
      field(
        "Type",
        select(
          [any, ...types.map((type) => /** @type {[string, string]} */ ([type, words(type)]))],
          "",
          by("type"),
        ),
      ),
      field("CR from", select(ratingChoices, "", by("lowest"))),
      field("CR to", select(ratingChoices, "", by("highest"))),
    ),
    list,
    h("div", { class: "row" }, tally, button("Done", close, { class: "push" })),
  );
}

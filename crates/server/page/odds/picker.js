// Searches the bestiary.

/** @import { Monster } from "../party/library.js" */
/** @import { Shelf } from "./shelf.js" */

import { button, fill, h } from "../lib/dom.js";
import { field, input, select } from "../lib/form.js";
import { challenge, counted, words } from "../lib/format.js";
import { fit } from "../lib/names.js";
import { CHARACTERS } from "../party/characters.js";
import { vitals } from "./shelf.js";

/**
 * @param {Shelf} shelf
 * @param {{ add: (slug: string, count: number) => void, level: () => string, close: () => void, key: string }} side
 *   `key` is the search box's `data-key`.
 */
export function picker(shelf, { add, level, close, key }) {
  const monsters = shelf.monsters();
  const filter = { text: "", type: "", lowest: "", highest: "" };
  const list = h("ul", { class: "matches", "aria-label": "Matches" });
  const tally = h("small", { role: "status" });
  /** Nothing matches, and the list has the nearest names. */
  let isGuessing = false;

  function search() {
    const [, count = "1", text = filter.text] = /^\s*([1-9]\d{0,2})\s*[x×]?\s+(.*)$/.exec(filter.text) ?? [];
    /** @type {(name: string, note: string, slug: () => string) => HTMLElement} */
    const match = (name, note, slug) => {
      const chosen = () => {
        add(slug(), Number(count));
        tally.textContent = `Added ${count === "1" ? name : `${count} × ${name}`}`;
      };
      return h("li", {}, button([h("span", {}, name), " ", h("small", {}, note)], chosen));
    };
    const isAdmitted = (/** @type {Monster} */ { type, challenge_rating: rating }) =>
      (!filter.type || type === filter.type) &&
      rating >= Number(filter.lowest) &&
      rating <= Number(filter.highest || Infinity);
    const found = monsters
      .filter((monster) => isAdmitted(monster) && fit(text, monster.name))
      .sort((one, other) => fit(text, other.name) - fit(text, one.name));
    const isFiltered = filter.type || filter.lowest || filter.highest;
    const characters = isFiltered ? [] : [...CHARACTERS].filter(([, name]) => fit(text, name));
    isGuessing = found.length + characters.length === 0;
    const shown = isGuessing ? shelf.nearest(text.trim().toLowerCase()).filter(isAdmitted) : found;
    fill(
      list,
      characters.map(([kind, name]) =>
        match(name, kind === "party" ? "four characters" : "character", () => `${kind}-${level()}`),
      ),
      shown.map((monster) => match(monster.name, vitals(monster), () => monster.slug)),
    );
    list.scrollTop = 0;
    tally.textContent = isGuessing
      ? `Nothing matches${shown.length > 0 ? "; these are near" : ""}`
      : counted(found.length, "monster");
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
  const box = input("", by("text"), {
    type: "search",
    placeholder: "Enter adds the first match",
    "data-key": key,
  });

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key === "Escape") return close();
    const stops = [box, ...list.querySelectorAll("button")];
    const place = stops.findIndex((stop) => stop === event.target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (place === 0 && event.key === "Enter") {
      if (!isGuessing) stops[1]?.click();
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

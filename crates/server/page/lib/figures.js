// The pieces that answers are made of.

/** @import { Child } from "./dom.js" */
/** @import { Chance, Shortfalls } from "./replies.js" */

import { shareableLink } from "./address.js";
import { button, h } from "./dom.js";
import { interval, messageOf, percent, prose } from "./format.js";

/**
 * @param {string} title
 * @param {Child} [aside] A line beneath it.
 */
export function heading(title, aside) {
  return h("div", { class: "heading" }, h("h1", {}, title), aside && h("p", {}, aside));
}

/**
 * A view's heading, with its controls beside it.
 * @param {string} title
 * @param {Child} aside
 * @param {Child[]} controls
 */
export function titlebar(title, aside, ...controls) {
  return h(
    "div",
    { class: "row titlebar" },
    heading(title, aside),
    h("div", { class: "row inline" }, ...controls),
  );
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function card(title, ...content) {
  return h("section", { class: "card" }, h("h2", {}, title), ...content);
}

/**
 * Links to the views of one section, each as it was left.
 * @param {string} label
 * @param {string[][]} views Each one's path and name.
 * @param {string} current
 */
export function tabs(label, views, current) {
  const links = views.map(([path, name]) =>
    h("a", { href: `#/${path}`, "data-view": path, "aria-current": path === current && "page" }, name),
  );
  return h("nav", { class: "tabs", "aria-label": label }, links);
}

/**
 * Large numbers, side by side.
 * @param {[label: string, value: string, note?: string][]} figures
 */
export function stats(figures) {
  const items = figures.map(([label, value, note]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, h("b", {}, value), note && h("small", {}, note))),
  );
  return h("dl", { class: "stats" }, items);
}

/**
 * One of the `stats`: a chance, with its interval.
 * @param {string} label
 * @param {Chance} chance
 * @returns {[string, string, string]}
 */
export function chanceStat(label, { rate, ci95 }) {
  return [label, percent(rate), interval(ci95)];
}

/**
 * A bar that repeats a number shown beside it.
 * @param {number} share
 * @param {string} [colour]
 */
export function meter(share, colour = "var(--bars)") {
  return h("span", { class: "meter", "--share": share || 0, "--hue": colour });
}

/**
 * A table whose first column names its rows. It scrolls sideways by itself on a narrow screen.
 * @param {string} title
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
export function table(title, headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  const body = rows.map(([name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  const scroller = { class: "scroller", role: "group", tabindex: 0, "aria-label": title, "data-key": title };
  return h("div", scroller, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}

/**
 * Remarks under a title, or nothing if there are none.
 * @param {string} title
 * @param {string[]} remarks
 * @param {"warning" | "plain"} [tone]
 */
export function notes(title, remarks, tone = "plain") {
  const items = remarks.map((remark) => h("li", {}, prose(remark)));
  return items.length > 0 && h("div", { class: `notes ${tone}` }, h("b", {}, title), h("ul", {}, items));
}

/**
 * What the engine does not follow in a result's creatures, the gravest first.
 * @param {Shortfalls} result
 */
export function shortfallNotes({ unmodelled, in_part = [], doubts = [], warnings = [] }) {
  const leftOut = unmodelled.filter((feature) => !in_part.includes(feature));
  return [
    notes("This result is in doubt", doubts, "warning"),
    notes("Not modelled", leftOut, "warning"),
    notes("Modelled in part", in_part, "warning"),
    notes("Warnings from the import", warnings),
  ];
}

/**
 * What the ground leaves out: the features that do nothing in the pit, or what a map's file had and the map has not.
 * @param {string[]} [idle]
 * @param {string[]} [remarks]
 */
export function groundNotes(idle = [], remarks = []) {
  return [
    notes("Idle in the pit, and in play on a map", idle),
    notes("Notes on the map", remarks.map(messageOf)),
  ];
}

/** @param {string[]} rulings */
export function rulingNotes(rulings) {
  return notes("Rulings that came into play", rulings);
}

/**
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      control.textContent = "Copied";
      setTimeout(() => (control.textContent = label), 1500);
    } catch {
      // Browsers keep the clipboard from a page that is neither local nor on HTTPS.
      prompt("Copy this:", text());
    }
  };
  const control = button(label, copy, { "aria-live": "polite" });
  return control;
}

export function copyLinkButton() {
  return copyButton("Copy link", shareableLink);
}

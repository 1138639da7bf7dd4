// My party: the characters and the monsters that this browser keeps.

/** @import { Review } from "../lib/replies.js" */
/** @import { Own } from "./library.js" */

import { linkTo } from "../lib/address.js";
import { button, fill, focusOn, h, keyOfFocus, refill } from "../lib/dom.js";
import { notes, titlebar } from "../lib/figures.js";
import { acceptDrops, download, fileChooser } from "../lib/files.js";
import { checkbox, field, select } from "../lib/form.js";
import { messageOf } from "../lib/format.js";
import { kept } from "../lib/memory.js";
import { offerUndo } from "../lib/undo.js";
import { named } from "../odds/adoption.js";
import { pasteDialog } from "../odds/paste.js";
import { enlistAll, fromParams, toParams } from "../odds/scenario.js";
import { check, EDITIONS, Shelf, usualEdition, vitals } from "../odds/shelf.js";
import { characterOf } from "./characters.js";
import { characterDialog } from "./editor.js";
import { keep, library, myParty, NOT_KEPT, replaceAll } from "./library.js";

/** @type {import("../lib/address.js").View} */
export async function partyView() {
  const scenario = fromParams(new URLSearchParams({ side: "" }));
  const { terms } = scenario;
  const chosenEdition = kept("edition of the party", await usualEdition());
  terms.edition = chosenEdition.get();
  const shelf = await Shelf.load(scenario);
  const [lists, trouble] = [
    h("div", { class: "halves" }),
    h("div", { class: "stack", "aria-live": "polite" }),
  ];
  const isBuiltIn = (/** @type {string} */ slug) => shelf.listed(slug) ?? characterOf(slug);
  const isTaken = (/** @type {string} */ slug) =>
    isBuiltIn(slug) ?? library().find((own) => own.slug === slug);
  let isKept = true;

  /** @param {string[]} [refusals] */
  function warn(refusals = []) {
    fill(
      trouble,
      notes("Not kept", isKept ? [] : [`${NOT_KEPT} Export it before you leave.`], "warning"),
      notes("Could not be read", refusals, "warning"),
    );
  }

  /**
   * @param {Own} own
   * @param {string} [corrected]
   */
  function save(own, corrected = own.slug) {
    const old = library().find(({ slug }) => slug === corrected);
    if (old) offerUndo(`Updated ${old.name}`, () => (keep(old, own.slug), draw()));
    isKept = keep(
      { ...own, back: old?.build?.class === own.build?.class ? (old?.back ?? own.back) : own.back },
      corrected,
    );
    warn();
    draw();
    return own;
  }

  /**
   * A second copy is a correction of the first, and never of the bestiary's namesake.
   * @param {Review} review
   * @param {Own} [edited]
   */
  function adopted(review, edited) {
    return named(review, (slug) => (edited ? slug !== edited.slug && isTaken(slug) : isBuiltIn(slug)));
  }

  /** @param {File[]} files */
  async function take(files) {
    const refusals = [];
    for (const file of files) {
      try {
        const { monsters, errors } = await check(file, terms.edition);
        monsters.forEach((review) => save(adopted(review)));
        refusals.push(
          ...errors.map(({ line, message }) => `${file.name}${line ? `, line ${line}` : ""}: ${message}`),
        );
      } catch (error) {
        refusals.push(`${file.name}: ${messageOf(error)}`);
      }
    }
    warn(refusals);
  }

  /**
   * @param {boolean} isBuilt
   * @param {Own} [edited]
   */
  function edit(isBuilt, edited) {
    const opener = keyOfFocus();
    const closed = () => focusOn(lists, opener, "add");
    if (isBuilt)
      return characterDialog(
        { edition: terms.edition, isTaken, save: (own) => save(own, edited?.slug), closed },
        edited,
      );
    const offerFor = (/** @type {Review} */ review) => {
      const own = adopted(review, edited);
      const verb = edited || isTaken(own.slug) ? "Update" : "Keep";
      return { choices: [{ label: `${verb} ${own.name}`, choose: () => save(own, edited?.slug) }] };
    };
    pasteDialog(terms.edition, offerFor, closed, edited);
  }

  /** @param {Own} own */
  function discard(own) {
    const place = library().findIndex(({ slug }) => slug === own.slug);
    const others = () => library().filter(({ slug }) => slug !== own.slug);
    offerUndo(
      `Removed ${own.name}`,
      () => (replaceAll([...others().slice(0, place), own, ...others().slice(place)]), draw()),
    );
    replaceAll(others());
    draw();
  }

  /** @param {Own} own */
  function row(own) {
    const marked = (/** @type {string} */ verb) => ({
      "aria-label": `${verb} ${own.name}`,
      "data-key": `${verb} ${own.slug}`,
      "data-heir": "add",
    });
    /** @type {(verb: string, act: () => void) => HTMLElement} */
    const action = (verb, act) => button(verb, act, { class: "slight", ...marked(verb) });
    const rank = checkbox(
      Boolean(own.back),
      (back) => (keep({ ...own, back }), draw()),
      marked("Back rank:"),
    );
    return h(
      "li",
      {},
      h("div", { class: "who" }, h("b", {}, own.name), h("small", {}, vitals(own))),
      h(
        "div",
        { class: "row details" },
        action("Edit", () => edit(Boolean(own.build), own)),
        action("Export", () => download(`${own.slug}.toml`, own.file)),
        action("Remove", () => discard(own)),
        Boolean(own.level) && field("Back rank", rank),
      ),
      own.unmodelled.length > 0 && h("small", {}, `Not modelled: ${own.unmodelled.join(", ")}`),
    );
  }

  /** @type {(path: string, label: string) => HTMLElement} */
  const linkWithTheParty = (path, label) => {
    const own = fromParams(new URLSearchParams({ side: "", edition: terms.edition }));
    enlistAll(own, 0, myParty());
    return h("a", { class: "button", href: linkTo(path, toParams(own)) }, label);
  };

  const chooser = fileChooser("Sheets and stat blocks", take, true);
  function draw() {
    const [party, monsters] = [myParty(), library().filter(({ level }) => !level)];
    refill(lists, () => [
      h(
        "section",
        { class: "card side" },
        h("h2", {}, "Characters"),
        h("ul", {}, party.map(row)),
        h(
          "div",
          { class: "row" },
          button("Add a character", () => edit(true), { "data-key": "add" }),
          button("Open sheets", () => chooser.click(), { "data-key": "open" }),
        ),
        h("small", {}, "Or drop in sheets from Foundry VTT or D&D Beyond, or character files."),
        party.length > 0 &&
          h(
            "div",
            { class: "row" },
            linkWithTheParty("odds", "Their odds"),
            linkWithTheParty("plan", "Their day"),
            linkWithTheParty("plan/encounter", "An encounter for them"),
          ),
      ),
      h(
        "section",
        { class: "card side" },
        h("h2", {}, "Monsters"),
        h("ul", {}, monsters.map(row)),
        h(
          "div",
          { class: "row" },
          button("Paste a stat block", () => edit(false), { "data-key": "paste" }),
        ),
        h(
          "small",
          {},
          "Those that you paste into a side are kept here too. Every search of the bestiary lists them.",
        ),
      ),
    ]);
  }

  const edition = select(EDITIONS, terms.edition, (chosen) => {
    chosenEdition.set((terms.edition = chosen));
    draw();
  });
  draw();
  const top = titlebar(
    "My party",
    "Kept in this browser. The server stores nothing.",
    field("Edition", edition),
  );
  return acceptDrops(
    h("div", { class: "party" }, top, h("div", { class: "stack" }, trouble, lists), chooser),
    take,
  );
}

// Reads a pasted stat block, and shows what was understood and what was not.

/** @import { Review } from "../lib/replies.js" */
/** @import { Monster } from "../party/library.js" */
/** @import { Offer } from "./adoption.js" */

import { blame } from "../lib/blame.js";
import { openDialog } from "../lib/dialog.js";
import { button, fill, h, keyOf, refill } from "../lib/dom.js";
import { notes } from "../lib/figures.js";
import { following } from "../lib/following.js";
import { field, textarea } from "../lib/form.js";
import { words } from "../lib/format.js";
import { kept } from "../lib/memory.js";
import { check, vitals } from "./shelf.js";

const EXAMPLE = `Bog Warden
Large plant, neutral
Armor Class 15 (natural armor)
Hit Points 95 (10d10 + 40)
Speed 20 ft.
STR 19 DEX 8 CON 18 INT 6 WIS 12 CHA 7
Damage Vulnerabilities fire
Challenge 5
Magic Resistance. The warden has advantage on saving throws against spells and other magical effects.
Peat Memory. When the warden hits a creature, it relives that creature's last hour and learns its next move.
Actions
Multiattack. The warden makes two root attacks.
Root. Melee Weapon Attack: +7 to hit, reach 10 ft., one target. Hit: 15 (2d10 + 4) bludgeoning damage.`;

/**
 * @param {Review} monster
 * @param {Offer} offer
 * @param {(taken: Monster) => void} done
 */
function review(monster, { note, choices }, done) {
  const remarks = (/** @type {Review["inert"]} */ list) => list.map(({ name, text }) => `${name}: ${text}`);
  const inPart = monster.missing.filter(({ name }) => monster.in_part.includes(name));
  const leftOut = monster.missing.filter((feature) => !inPart.includes(feature));
  const buttons = choices.map(({ label, choose }, place) =>
    button(label, () => done(choose()), {
      class: place === 0 && "primary",
      "data-key": keyOf(monster, `${place}`),
    }),
  );
  return h(
    "article",
    { class: "stack" },
    h(
      "div",
      {},
      h("h3", {}, monster.name),
      h(
        "small",
        {},
        `${words(monster.size)} ${monster.type} · ${vitals({ ...monster, level: monster.stat_block.level })}`,
      ),
    ),
    notes("Understood", monster.understood),
    notes("Understood in part, without these words", remarks(inPart), "warning"),
    notes("Left out", remarks(leftOut), "warning"),
    notes("Worth a second look", monster.warnings, "warning"),
    notes("Changes nothing in the pit", remarks(monster.inert)),
    note && h("p", { class: "aside" }, note),
    h("div", { class: "row" }, buttons),
  );
}

/**
 * What was pasted for a monster, which is easier to correct than its file.
 * @param {string} file
 */
function sourceOf(file) {
  return kept(`source of ${file}`, file);
}

/**
 * Opens the dialog. It closes when its only monster is taken; closed in any other way, it keeps its text.
 * @param {string} edition
 * @param {(monster: Review) => Offer} offerFor
 * @param {() => void} closed
 * @param {Monster} [edited] A pasted monster to correct.
 */
export function pasteDialog(edition, offerFor, closed, edited) {
  const draft = edited?.file ? kept(`draft of ${edited.file}`, "") : kept("draft of a stat block", "");
  const findings = h("div", { class: "stack findings", "aria-live": "polite" });
  const first = draft.get() || (edited?.file ? sourceOf(edited.file).get() : "");
  const text = textarea(first, typed, { name: "text", rows: 14, autofocus: true });
  const example = button("Try an example", () => {
    text.value = EXAMPLE;
    text.focus();
    typed();
  });
  const form = h(
    "div",
    { class: "stack" },
    field("Stat block", text, "Text from a book or a site, Markdown, JSON, XML, YAML or a monster file."),
    h("div", {}, example),
  );

  function typed() {
    draft.set(text.value);
    // It would overwrite the text.
    example.hidden = text.value.trim() !== "";
    read();
  }

  /** @param {AbortSignal} signal */
  async function work(signal) {
    fill(findings);
    const source = text.value;
    if (!source.trim()) return;
    const { monsters, errors } = await check(source, edition, signal);
    const refusals = errors.map(({ line, message }) =>
      line === null ? message : `Line ${line}: ${message}`,
    );
    /** @param {Monster} taken */
    const done = ({ file = "" }) => {
      if (monsters.length + errors.length > 1) return draw();
      sourceOf(file).set(source);
      draft.set("");
      dialog.close();
    };
    const reviewed = (/** @type {Review} */ monster) => review(monster, offerFor(monster), done);
    /** @type {() => void} */
    const draw = () =>
      refill(findings, () => [notes("Could not be read", refusals, "warning"), monsters.map(reviewed)]);
    draw();
  }
  const title = edited ? `Edit ${edited.name}` : "Paste a stat block";
  const { dialog, left } = openDialog(title, h("div", { class: "halves" }, form, findings), closed);
  const read = following(findings, left, work, (error) => blame(form, error));
  typed();
}

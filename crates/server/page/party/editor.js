// Builds a character from a class, a level and whatever differs from the standard build.

/** @import { Review } from "../lib/replies.js" */
/** @import { Build, Own } from "./library.js" */

import { blame } from "../lib/blame.js";
import { button, fill, h } from "../lib/dom.js";
import { openDialog } from "../lib/dialog.js";
import { notes } from "../lib/figures.js";
import { following } from "../lib/following.js";
import { field, input, select } from "../lib/form.js";
import { Refusal } from "../lib/http.js";
import { kept } from "../lib/memory.js";
import { check, vitals } from "../odds/shelf.js";
import { BACK_RANK, CHARACTERS, LEVELS } from "./characters.js";
import { owned } from "./library.js";

/** @type {[key: string, label: string, example: string, kind: "text" | "list" | "number"][]} */
const DETAILS = [
  ["species", "Species", "wood elf", "text"],
  ["subclass", "Subclass", "the SRD's", "text"],
  ["weapon", "Weapons", "+1 greatsword, longbow", "list"],
  ["armor", "Armor", "plate, shield", "list"],
  ["items", "Magic items", "2 Potion of Healing", "list"],
  ["feats", "Feats", "Alert", "list"],
  ["spells", "Spells", "Fireball, Shield", "list"],
  ["hit_points", "Hit points", "by its class", "number"],
  ["armor_class", "Armor class", "by its gear", "number"],
];
const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];

/**
 * Its character file. What is no number stays text, for the server to refuse by name.
 * @param {Build} build
 */
function fileOf(build) {
  const given = (/** @type {string} */ key) => build[key]?.trim() ?? "";
  const write = {
    text: JSON.stringify,
    list: (/** @type {string} */ text) => JSON.stringify(text.split(/\s*,\s*/).filter(Boolean)),
    number: (/** @type {string} */ text) =>
      /^\d{1,9}$/.test(text) ? String(Number(text)) : JSON.stringify(text),
  };
  return [
    "format = 2",
    ...["name", "class"].map((key) => `${key} = ${write.text(given(key))}`),
    `level = ${write.number(given("level"))}`,
    ...DETAILS.filter(([key]) => given(key)).map(([key, , , kind]) => `${key} = ${write[kind](given(key))}`),
    ...ABILITIES.filter(given).map((key) => `scores.${key} = ${write.number(given(key))}`),
    "",
  ].join("\n");
}

/**
 * Opens the dialog. Closed without saving, it keeps what was typed.
 * @param {{ edition: string, isTaken: (slug: string) => unknown, save: (own: Own) => void, closed: () => void }} party
 * @param {Own} [edited]
 */
export function characterDialog({ edition, isTaken, save, closed }, edited) {
  const draft = kept(`draft of ${edited?.file ?? "a character"}`, /** @type {Build | null} */ (null));
  /** @type {Build} */
  const build = { name: "", class: "fighter", level: "5", ...(draft.get() ?? edited?.build) };
  const findings = h("div", { class: "stack findings", "aria-live": "polite" });
  const set = (/** @type {string} */ key) => (/** @type {string} */ value) => {
    build[key] = value;
    draft.set(build);
    read();
  };
  /** @type {(key: string, label: string, placeholder: string) => HTMLElement} */
  const typed = (key, label, placeholder) =>
    field(label, input(build[key] ?? "", set(key), { name: key, placeholder }));
  const classes = [...CHARACTERS].filter(([kind]) => kind !== "party");
  const form = h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "fields" },
      typed("name", "Name", ""),
      field("Class", select(classes, build.class ?? "", set("class"), { name: "class" })),
      field("Level", select(LEVELS, build.level ?? "", set("level"), { name: "level" })),
      DETAILS.map(([key, label, example]) => typed(key, label, example)),
    ),
    h(
      "div",
      { class: "scores" },
      ABILITIES.map((key) => typed(key, key.toUpperCase(), "")),
    ),
    h("small", {}, "What is left empty is as in the standard build. Commas part a list."),
  );

  /**
   * @param {Review} review
   * @param {string} file
   */
  function offer(review, file) {
    const done = () => {
      draft.set(null);
      save({ ...owned(review, file), back: BACK_RANK.includes(build.class ?? ""), build });
      dialog.close();
    };
    return [
      h("div", {}, h("h3", {}, review.name), h("small", {}, vitals(owned(review, file)))),
      h("div", {}, button(`Save ${review.name}`, done, { class: "primary" })),
      notes("Not modelled", review.unmodelled, "warning"),
      notes("Worth a second look", review.warnings, "warning"),
      notes("Fights with", [review.understood.join(", ")]),
    ];
  }

  /** @param {AbortSignal} signal */
  async function work(signal) {
    fill(findings);
    if (!build.name?.trim()) return fill(findings, h("p", { class: "aside" }, "Give it a name."));
    const file = fileOf(build);
    const { monsters, errors } = await check(file, edition, signal);
    const [review] = monsters;
    if (!review) throw new Refusal(errors[0]?.message ?? "This is no character.");
    if (review.slug !== edited?.slug && isTaken(review.slug))
      throw new Refusal("`name`: another creature is called that.");
    fill(findings, offer(review, file));
  }

  const title = edited ? `Edit ${edited.name}` : "A new character";
  const { dialog, left } = openDialog(title, h("div", { class: "halves" }, form, findings), closed);
  const read = following(findings, left, work, (error) => blame(form, error));
  form.querySelector("input")?.focus();
  read();
}

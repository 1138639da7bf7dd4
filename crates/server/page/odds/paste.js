// Reads a pasted stat block, and shows what was understood and what was not.

/** @import { Review } from "../lib/replies.js" */

import { button, fill, freshId, h } from "../lib/dom.js";
import { notes } from "../lib/figures.js";
import { blame, field, textarea } from "../lib/form.js";
import { words } from "../lib/format.js";
import { following } from "../lib/http.js";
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
Peat Memory. The warden relives the last hour of whatever has sunk in its bog.
Actions
Multiattack. The warden makes two root attacks.
Root. Melee Weapon Attack: +7 to hit, reach 10 ft., one target. Hit: 15 (2d10 + 4) bludgeoning damage.`;

/**
 * @param {Review} monster
 * @param {() => void} add
 */
function review(monster, add) {
  const remarks = (/** @type {Review["inert"]} */ list) => list.map(({ name, text }) => `${name}: ${text}`);
  return h(
    "article",
    { class: "stack" },
    h(
      "div",
      {},
      h("h3", {}, monster.name),
      h("small", {}, `${words(monster.size)} ${monster.type} · ${vitals(monster)}`),
    ),
    notes("Understood", monster.understood),
    notes("Not understood, and so left out", remarks(monster.missing), "warning"),
    notes("Worth a second look", monster.warnings, "warning"),
    notes("Changes nothing in the pit", remarks(monster.inert)),
    h("div", {}, button(`Add ${monster.name}`, add, { class: "primary" })),
  );
}

/**
 * Opens the dialog. It closes when its only monster is added.
 * @param {HTMLElement} parent
 * @param {string} edition
 * @param {(monster: Review) => void} add
 */
export function pasteDialog(parent, edition, add) {
  const closed = new AbortController();
  const findings = h("div", { class: "stack findings", "aria-live": "polite" });
  const text = textarea("", () => read(), { name: "text", rows: 14, autofocus: true });
  const tryExample = () => {
    text.value = EXAMPLE;
    read();
  };
  const form = h(
    "div",
    { class: "stack" },
    field("Stat block", text, "Text from a book or a site, Markdown, JSON, XML, YAML or a monster file."),
    h("div", {}, button("Try an example", tryExample)),
  );

  /** @param {AbortSignal} signal */
  async function work(signal) {
    fill(findings);
    if (!text.value.trim()) return;
    const { monsters, errors } = await check(text.value, edition, signal);
    const chosen = (/** @type {Review} */ monster) => () => {
      if (monsters.length === 1) dialog.close();
      add(monster);
    };
    const refusals = errors.map(({ line, message }) =>
      line === null ? message : `Line ${line}: ${message}`,
    );
    fill(
      findings,
      notes("Could not be read", refusals, "warning"),
      monsters.map((monster) => review(monster, chosen(monster))),
    );
  }
  const read = following(findings, closed.signal, work, (error) => blame(form, error));

  const title = h("h2", { id: freshId() }, "Paste a stat block");
  const onclose = () => {
    closed.abort();
    dialog.remove();
  };
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-labelledby": title.id, onclose },
    h(
      "div",
      { class: "row" },
      title,
      button("Close", () => dialog.close(), { class: "push" }),
    ),
    h("div", { class: "halves" }, form, findings),
  );
  parent.append(dialog);
  dialog.showModal();
}

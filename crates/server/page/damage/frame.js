// What the three calculators share: their tabs, and forms drawn from the API's description.

/** @import { Description, Schema } from "../lib/replies.js" */

import { h } from "../lib/dom.js";
import { copyLinkButton, heading, tabs } from "../lib/figures.js";
import { checkbox, field, input, select } from "../lib/form.js";
import { words } from "../lib/format.js";
import { numberOr } from "../lib/json.js";
import { plain } from "../lib/schema.js";

/** @typedef {Record<string, unknown>} Settings Part of a request. What is not set is left out. */

const TABS = [
  ["damage", "Builds"],
  ["damage/dice", "Dice"],
  ["damage/nethack", "NetHack"],
];

/** Players know these settings by a feat's name, which only their descriptions give. */
const EXPLAINED = ["power_attack", "attack_after_critical", "polearm"];

/**
 * @param {string} path
 * @param {HTMLElement} workbench
 */
export function frame(path, workbench) {
  return h(
    "div",
    {},
    h(
      "div",
      { class: "row titlebar" },
      heading("Damage", "Worked out exactly, with no dice rolled."),
      h("div", { class: "row" }, tabs("Calculators", TABS, path), copyLinkButton()),
    ),
    workbench,
  );
}

/**
 * The request that an address holds as JSON, or else `usual`.
 * @template {object} Request
 * @param {URLSearchParams} params
 * @param {Request} usual
 * @returns {Request}
 */
export function requestIn(params, usual) {
  try {
    return params.has("request") ? { ...JSON.parse(params.get("request") ?? "") } : structuredClone(usual);
  } catch (cause) {
    throw new Error("This link is damaged: its request is not JSON. Was it cut short?", { cause });
  }
}

/**
 * @param {Description} api
 * @param {string} name
 * @param {Schema} schema
 * @param {Settings} settings
 * @param {() => void} changed
 */
function settingField(api, name, schema, settings, changed) {
  const { type, description = "", enum: choices } = plain(api, schema);
  const [, title = description, usual = ""] = /^(.*?)\s*\[default[^:]*: (.*?)\]/s.exec(description) ?? [];
  const attributes = { name, title: title.replaceAll("`", "") };
  const hint = EXPLAINED.includes(name) ? `${title}.` : undefined;
  const text = String(settings[name] ?? "");
  const set = (/** @type {unknown} */ value) => {
    settings[name] = value === "" || value === false ? undefined : value;
    changed();
  };
  if (type === "boolean") return field(words(name), checkbox(settings[name] === true, set, attributes), hint);
  if (choices) {
    /** @type {[string, string][]} */
    const named = choices.map((choice) => [choice, choice.replaceAll("_", " ")]);
    return field(words(name), select([["", "default"], ...named], text, set, attributes), hint);
  }
  /** @type {(typed: string) => unknown} */
  const read = (typed) =>
    type === "integer"
      ? numberOr(typed)
      : type === "array" && typed
        ? typed.split(/[\s,]+/).filter(Boolean)
        : typed;
  return field(
    words(name),
    input(text, (typed) => set(read(typed.trim())), {
      ...attributes,
      placeholder: usual.replaceAll("`", ""),
    }),
  );
}

/**
 * Makes the fields of a request's schema, so that a setting added to the API needs no work here.
 * @param {Description} api
 * @param {string} schemaName
 * @param {Settings} settings Changed in place.
 * @param {() => void} changed
 */
export function settingFields(api, schemaName, settings, changed) {
  const unused = new Map(Object.entries(api.components.schemas[schemaName]?.properties ?? {}));
  // It changes only a reply in text.
  unused.delete("explain");
  /** @param {string[]} names */
  const named = (names) =>
    names.flatMap((name) => {
      const schema = unused.get(name);
      unused.delete(name);
      return schema ? settingField(api, name, schema, settings, changed) : [];
    });
  /** Those that `named` has not given, with the checkboxes last. */
  const rest = () =>
    named([...unused.keys()]).sort(
      (one, other) => Number(one.matches(".tick")) - Number(other.matches(".tick")),
    );
  return { named, rest };
}

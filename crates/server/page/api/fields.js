// A schema as a list of fields, which open to show their own.

/** @import { Description, Schema } from "../lib/replies.js" */

import { h } from "../lib/dom.js";
import { prose } from "../lib/format.js";
import { plain } from "../lib/schema.js";

/**
 * @param {Description} api
 * @param {Schema} schema
 * @param {number} depth How many lists deep to look, since a schema can contain itself.
 * @returns {string}
 */
function typeOf(api, schema, depth = 2) {
  const { type, items, oneOf, enum: choices } = plain(api, schema);
  if (choices) return choices.join(" | ");
  if (items) return depth > 1 ? `[${typeOf(api, items, depth - 1)}]` : "list";
  if (oneOf) return [...new Set(oneOf.map((form) => typeOf(api, form, depth)))].join(" or ");
  return String(type || "any");
}

/**
 * What is inside a schema: an object's fields, those of a list's items, or the forms that it can take.
 * @param {Description} api
 * @param {Schema} schema
 * @returns {[name: string, schema: Schema][]}
 */
export function membersOf(api, schema) {
  const { items, properties, oneOf = [] } = plain(api, schema);
  if (items) return membersOf(api, items);
  if (properties) return Object.entries(properties);
  /** @param {Schema} form */
  const nameOf = (form) =>
    form.$ref?.split(/[/.]/).at(-1) ?? plain(api, form).properties?.kind?.enum?.[0] ?? typeOf(api, form);
  return oneOf.map((form) => [`as ${nameOf(form)}`, form]);
}

/**
 * Inner lists are made as they are opened, since a schema can contain itself.
 * @param {Description} api
 * @param {[name: string, schema: Schema][]} members
 * @returns {HTMLElement}
 */
export function fieldList(api, members) {
  const items = members.map(([name, schema]) => {
    const line = h(
      "span",
      { class: "member" },
      h("code", {}, name),
      h("small", {}, typeOf(api, schema)),
      h("span", {}, prose(plain(api, schema).description ?? "")),
    );
    const inner = membersOf(api, schema);
    if (inner.length === 0) return h("li", {}, line);
    const fold = h("details", {}, h("summary", {}, line));
    fold.addEventListener("toggle", () => fold.append(fieldList(api, inner)), { once: true });
    return h("li", {}, fold);
  });
  return h("ul", { class: "members" }, items);
}

// API: /openapi.json, for people.

/** @import { Content, Description, Operation, Schema } from "../lib/replies.js" */
/** @import { Need } from "./needs.js" */

import { h } from "../lib/dom.js";
import { card, copyButton, heading } from "../lib/figures.js";
import { prose, words } from "../lib/format.js";
import { fold } from "../lib/memory.js";
import { description } from "../lib/schema.js";
import { curl } from "./curl.js";
import { fieldList, membersOf } from "./fields.js";
import { needs } from "./needs.js";

/** These groups come first. */
const ORDER = ["fights", "odds", "bestiary", "exact damage"];

/**
 * @param {Description} api
 * @param {string} method
 * @param {string} path
 * @param {Operation} operation
 * @param {Need} [need]
 */
function details(api, method, path, operation, need) {
  const { description: about, parameters = [], requestBody, responses } = operation;
  const line = curl(api, method, path, operation, need);
  /** @type {(title: string, members: [string, Schema][]) => false | HTMLElement} */
  const part = (title, members) =>
    members.length > 0 && h("div", {}, h("h3", {}, title), fieldList(api, members));
  const inJson = (/** @type {Content | undefined} */ content) =>
    membersOf(api, content?.["application/json"]?.schema ?? {});
  const statuses = Object.entries(responses).map(([status, { description, content = {} }]) =>
    h(
      "li",
      { class: "member" },
      h("code", {}, status),
      h("small", {}, Object.keys(content).join(", ")),
      h("span", {}, prose(description)),
    ),
  );
  return h(
    "div",
    { class: "stack" },
    about && h("p", {}, prose(about)),
    h(
      "div",
      { class: "curl" },
      h("pre", {}, line),
      copyButton("Copy", () => line),
      need && h("small", {}, prose(need.note)),
    ),
    part(
      "Parameters",
      parameters.map(({ name, schema, description }) => [
        name,
        description ? { ...schema, description } : schema,
      ]),
    ),
    requestBody?.description && h("div", {}, h("h3", {}, "Body"), h("p", {}, prose(requestBody.description))),
    part("Fields of the body", inJson(requestBody?.content)),
    part("Fields of the reply", inJson(responses["200"]?.content)),
    h("div", {}, h("h3", {}, "Statuses"), h("ul", { class: "members" }, statuses)),
  );
}

/** @type {import("../lib/address.js").View} */
export async function apiView(_, left) {
  const [api, needOf] = await Promise.all([description(), needs(left)]);
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map(ORDER.map((tag) => [tag, []]));
  for (const [path, item] of Object.entries(api.paths)) {
    for (const [method, operation] of Object.entries(item)) {
      const verb = h("span", { class: `chip ${method}` }, method.toUpperCase());
      const title = h(
        "summary",
        {},
        h(
          "span",
          { class: "route" },
          verb,
          " ",
          h("code", {}, path),
          " ",
          h("span", {}, prose(operation.summary ?? "")),
        ),
      );
      const tag = operation.tags?.[0] ?? "other";
      groups.set(tag, [
        ...(groups.get(tag) ?? []),
        fold(
          `${method} ${path}`,
          { class: "operation" },
          title,
          details(api, method, path, operation, needOf.get(path)),
        ),
      ]);
    }
  }
  const source = h("a", { href: "openapi.json" }, "openapi.json");
  const cards = [...groups]
    .filter(([, operations]) => operations.length > 0)
    .map(([tag, operations]) => card(words(tag), h("div", {}, operations)));
  return h(
    "div",
    {},
    h(
      "div",
      { class: "titlebar" },
      heading("The API", ["This page uses nothing but these routes. Programs can read ", source, "."]),
    ),
    h("div", { class: "stack" }, cards),
  );
}

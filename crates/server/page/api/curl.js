// A curl line for an operation, from the examples in its description.

/** @import { Description, Operation, Schema } from "../lib/replies.js" */
/** @import { Need } from "./needs.js" */

import { plain } from "../lib/schema.js";

/** @param {string} text */
function quoted(text) {
  return /^[\w:/.-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** @param {string} path */
function urlOf(path) {
  return quoted(new URL(`.${path}`, location.href).href);
}

/**
 * A schema's own example, or one made of its choices.
 * @param {Description} api
 * @param {Schema} schema
 * @returns {unknown}
 */
function exampleOf(api, schema) {
  const { example, examples, enum: choices, properties } = plain(api, schema);
  const members = () =>
    Object.entries(properties ?? {}).map(([name, member]) => [name, exampleOf(api, member)]);
  return example ?? examples?.[0] ?? choices?.[0] ?? (properties && Object.fromEntries(members()));
}

/**
 * @param {Description} api
 * @param {string} method
 * @param {string} path
 * @param {Operation} operation
 * @param {Need} [need]
 */
export function curl(api, method, path, { parameters = [], requestBody, responses }, need) {
  const query = new URLSearchParams();
  for (const { name, in: place, example, schema } of parameters.filter(({ required }) => required)) {
    const value = String(need?.values?.[name] ?? example ?? exampleOf(api, schema) ?? name.toUpperCase());
    if (place === "path") path = path.replace(`{${name}}`, encodeURIComponent(value));
    else query.set(name, value);
  }
  const first = need?.first ? [`curl -so /dev/null ${urlOf(need.first)} &&\n `] : [];
  const [content] = Object.entries(requestBody?.content ?? {});
  const follow = "200" in responses ? [] : ["-L"];
  const command = [
    ...first,
    "curl",
    ...follow,
    ...(["get", "post"].includes(method) ? [] : ["-X", method.toUpperCase()]),
    urlOf(`${path}${query.size > 0 ? "?" : ""}${query}`),
  ].join(" ");
  if (!content) return command;

  const [mediaType, { example, schema = {} }] = content;
  const body = example ?? exampleOf(api, schema);
  const data = quoted(typeof body === "string" ? body : JSON.stringify(body));
  return [command, `-H 'content-type: ${mediaType}'`, `-d ${data}`].join(" \\\n  ");
}

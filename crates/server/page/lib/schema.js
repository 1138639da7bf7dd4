// Reads the schemas of /openapi.json.

/** @import { Description, Schema } from "./replies.js" */

import { askOnce } from "./http.js";

/** @returns {Promise<Description>} */
export function description() {
  return askOnce("openapi.json");
}

/**
 * A schema with its reference followed, its parts merged and `null` taken out of its alternatives.
 * @param {Description} api
 * @param {Schema} schema
 * @returns {Schema}
 */
export function plain(api, schema) {
  const { $ref, allOf, oneOf, ...own } = schema;
  if ($ref) return { ...plain(api, api.components.schemas[$ref.split("/").at(-1) ?? ""] ?? {}), ...own };
  if (allOf) {
    const properties = Object.assign({}, ...allOf.map((part) => plain(api, part).properties));
    return { type: "object", properties, ...own };
  }
  const [only, ...others] = oneOf?.filter(({ type }) => type !== "null") ?? [];
  if (only) return others.length > 0 ? { ...own, oneOf: [only, ...others] } : { ...plain(api, only), ...own };
  return {
    ...own,
    type: [own.type ?? []]
      .flat()
      .filter((type) => type !== "null")
      .join(" or "),
  };
}

// Whole numbers of any size, from a field to a request. A seed can have 20 digits, and a JavaScript number 15.

/**
 * A whole number if the text is one. Any other text goes to the server as it is, which says what is wrong.
 * @param {string} text
 */
export function numberOr(text) {
  const digits = text.trim().replace("−", "-");
  if (!/^[+-]?\d+$/.test(digits)) return text;
  return Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits);
}

/** @param {unknown} value */
export function toJson(value) {
  return JSON.stringify(value, (_, part) => (typeof part === "bigint" ? JSON.rawJSON(String(part)) : part));
}

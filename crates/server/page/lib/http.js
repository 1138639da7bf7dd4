// Asks the public routes. Paths are relative, so the page also works behind a proxy's prefix.

import { toJson } from "./json.js";
import { persist } from "./outage.js";

/**
 * @typedef {object} Request
 * @property {string} [method]
 * @property {unknown} [body] Sent as it is if it is a string or a file, and else as JSON.
 * @property {AbortSignal} [signal]
 */

/** The request is at fault, so it is no use to send it again. */
export class Refusal extends Error {}

/**
 * The reply's text, or an error whose message is the problem document's `detail`. It waits out an outage.
 * @param {string} path
 * @param {Request} [request]
 */
export async function send(path, { body, method = body === undefined ? "GET" : "POST", signal } = {}) {
  const isText = typeof body === "string" || body instanceof Blob;
  const { status, isProblem, text } = await persist(async (signal) => {
    const reply = await fetch(path, {
      method,
      signal,
      headers: body === undefined ? {} : { "content-type": isText ? "text/plain" : "application/json" },
      body: isText ? body : toJson(body),
    });
    const isProblem = reply.headers.get("content-type") === "application/problem+json";
    if (reply.status >= 500 && !isProblem) throw new Error(`A proxy answered ${reply.status}.`);
    return { status: reply.status, isProblem, text: await reply.text() };
  }, signal);
  if (status < 400) return text;
  const detail = isProblem ? JSON.parse(text).detail : `The server answered ${status}.`;
  throw status < 500 ? new Refusal(detail) : new Error(detail);
}

/**
 * @template Reply
 * @param {string} path
 * @param {Request} [request]
 * @returns {Promise<Reply>}
 */
export async function ask(path, request) {
  return JSON.parse(await send(path, request));
}

/** @type {Map<string, unknown>} */
const remembered = new Map();
addEventListener("serverback", () => remembered.clear());

/**
 * Asks for something that does not change while the server runs.
 * @template Reply
 * @param {string} path
 * @returns {Promise<Reply>}
 */
export async function askOnce(path) {
  if (!remembered.has(path)) remembered.set(path, await ask(path));
  return /** @type {Reply} */ (remembered.get(path));
}

/**
 * A query in which a space cannot be taken for a plus sign.
 * @param {Record<string, string>} params
 */
export function query(params) {
  return new URLSearchParams(params).toString().replaceAll("+", "%20");
}

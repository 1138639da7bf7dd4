// Asks the public routes. Paths are relative, so the page also works behind a proxy's prefix.

/**
 * @typedef {object} Request
 * @property {string} [method]
 * @property {unknown} [body] Sent as it is if it is a string, and else as JSON.
 * @property {AbortSignal} [signal]
 */

/**
 * The reply, or an error whose message is the problem document's `detail`.
 * @param {string} path
 * @param {Request} [request]
 */
export async function send(path, { body, method = body === undefined ? "GET" : "POST", signal } = {}) {
  const isText = typeof body === "string";
  const reply = await fetch(path, {
    method,
    signal,
    headers: body === undefined ? {} : { "content-type": isText ? "text/plain" : "application/json" },
    body: isText ? body : JSON.stringify(body),
  }).catch((cause) => {
    throw new Error("The server does not answer. Is it still running?", { cause });
  });
  if (reply.ok) return reply;
  const problem = await reply.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server answered ${reply.status}.`);
}

/**
 * @template Reply
 * @param {string} path
 * @param {Request} [request]
 * @returns {Promise<Reply>}
 */
export async function ask(path, request) {
  return (await send(path, request)).json();
}

/** @type {Map<string, unknown>} */
const remembered = new Map();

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

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Long enough to let a typist finish a word, and too short to notice. */
const PAUSE = 120;

/**
 * Makes `work` follow edits: each call cancels the one before, so a slow answer never overwrites a newer one.
 * @param {HTMLElement} output Marked as busy meanwhile, and as stale after a failure.
 * @param {AbortSignal} left
 * @param {(signal: AbortSignal) => Promise<void>} work
 * @param {(error: unknown) => void} report Called with the failure, or with nothing after a success.
 */
export function following(output, left, work, report) {
  let latest = new AbortController();
  return async () => {
    latest.abort();
    latest = new AbortController();
    const signal = AbortSignal.any([left, latest.signal]);
    output.ariaBusy = "true";
    await sleep(PAUSE);
    if (signal.aborted) return;
    const error = await work(signal).catch((error) => error);
    if (signal.aborted) return;
    output.ariaBusy = "false";
    output.classList.toggle("stale", error !== undefined && output.hasChildNodes());
    report(error);
  };
}

// Notices a server that is gone or hung, says so, and holds every request until it is back.
// No view needs code of its own for an outage: its requests just take longer.

import { fill, find, h } from "./dom.js";

/** A simulation can take minutes, so a slow request only leads to a probe. All of these are in milliseconds. */
const SLOW = 2000;
const PROBE_LIMIT = 5000;
const BETWEEN_PROBES = 1000;

/** @type {Promise<void> | undefined} Settles when the outage is over. */
let outage;
/** @type {Promise<boolean> | undefined} */
let probing;
let lost = new AbortController();

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function answers() {
  return fetch("healthz", { cache: "no-store", signal: AbortSignal.timeout(PROBE_LIMIT) }).then(
    ({ status }) => status < 500,
    () => false,
  );
}

async function waitOut() {
  lost.abort();
  document.body.classList.add("offline");
  fill(
    find("#outage"),
    h("b", {}, "The server does not answer."),
    " Your work is kept, and the page will carry on when it is back.",
  );
  do await sleep(BETWEEN_PROBES);
  while (!(await answers()));
  fill(find("#outage"));
  document.body.classList.remove("offline");
  [outage, lost] = [undefined, new AbortController()];
  dispatchEvent(new Event("serverback"));
}

/** Whether the server answers. If it does not, an outage begins. */
function probe() {
  return (probing ??= answers().then((isWell) => {
    probing = undefined;
    if (!isWell) outage ??= waitOut();
    return isWell;
  }));
}

/**
 * Makes a request, and makes it again after any outage that it meets. It must be safe to repeat.
 * @template Reply
 * @param {(signal: AbortSignal) => Promise<Reply>} request Fails only if no reply came from the server.
 * @param {AbortSignal} [signal]
 */
export async function persist(request, signal = new AbortController().signal) {
  // A request that breaks twice while the server is well is itself the trouble.
  for (let breaks = 0; ;) {
    await outage;
    signal.throwIfAborted();
    const watch = setInterval(probe, SLOW);
    try {
      return await request(AbortSignal.any([signal, lost.signal]));
    } catch (cause) {
      signal.throwIfAborted();
      if (!outage && (await probe()) && ++breaks === 2)
        throw new Error("The server is running, but this request to it broke off.", { cause });
    } finally {
      clearInterval(watch);
    }
  }
}

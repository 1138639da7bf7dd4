// Work that follows edits: a slow answer never overwrites a newer one.

import { button, h } from "./dom.js";
import { sleep } from "./outage.js";
import { Refusal } from "./http.js";

/** Long enough to let a typist finish a word, and too short to notice. */
const PAUSE = 120;

/**
 * Gives out signals, each of which aborts the one before.
 * @param {AbortSignal} left Aborts them all.
 */
export function turns(left) {
  let latest = new AbortController();
  return () => {
    latest.abort();
    latest = new AbortController();
    return AbortSignal.any([left, latest.signal]);
  };
}

/**
 * Makes a function that does `work` after a pause, in place of any that it has begun before.
 * @param {HTMLElement} output Marked as busy meanwhile, and as stale after a failure.
 * @param {AbortSignal} left
 * @param {(signal: AbortSignal) => Promise<void>} work
 * @param {(error: unknown) => void} report Called with the failure, or with nothing after a success.
 */
export function following(output, left, work, report) {
  const nextTurn = turns(left);
  const retry = h("div", {}, button("Try again", follow));

  async function follow() {
    const signal = nextTurn();
    output.ariaBusy = "true";
    retry.remove();
    await sleep(PAUSE);
    if (signal.aborted) return;
    const error = await work(signal).catch((error) => error);
    if (signal.aborted) return;
    output.ariaBusy = "false";
    output.classList.toggle("stale", error !== undefined && output.hasChildNodes());
    if (error !== undefined && !(error instanceof Refusal)) output.prepend(retry);
    report(error);
  }
  return follow;
}

// The scrapes so far, and from when to count.

/** @import { Faults } from "../lib/replies.js" */
/** @import { Scrape } from "./scrape.js" */

const SECONDS_KEPT = 120;
const RECENT_SECONDS = 60;
const STARTED = "highlander_counting_start_time_seconds";

export class Counts {
  /** @type {Scrape[]} */
  scrapes = [];
  /** One of `spans()`. */
  span = "all";
  /** @type {{ scrape: Scrape, label: string } | undefined} */
  #restart;
  /** @type {string | undefined} The drill at the last scrape. */
  #drill;

  /**
   * Whoever switches a fault, the count starts again, or else the fault would be lost among the fights before it.
   * @param {Scrape} latest
   * @param {Faults} faults As they were just before it.
   */
  add(latest, { active, switchable }) {
    if (this.scrapes.at(-1)?.sum(STARTED) !== latest.sum(STARTED)) {
      [this.scrapes, this.#restart, this.#drill] = [[], undefined, undefined];
      if (this.span === "drill") this.span = "all";
    }
    this.scrapes = [...this.scrapes.filter(({ seconds }) => seconds > latest.seconds - SECONDS_KEPT), latest];

    const drill = JSON.stringify(active);
    // A mystery that is named is the same drill.
    if (active && this.#drill === JSON.stringify({ ...active, name: "mystery" })) this.#drill = drill;
    // A fault that cannot be switched has been on from the start.
    if (switchable && drill !== (this.#drill ?? "null")) {
      const event = !this.#drill ? "Live saw the drill" : active ? "the drill began" : "the drill ended";
      [this.#restart, this.span] = [{ scrape: latest, label: `Since ${event}` }, "drill"];
    }
    this.#drill = drill;
  }

  /** @returns {[span: string, label: string][]} */
  spans() {
    const labels = { all: "Since the server started", recent: "The last minute" };
    return Object.entries(this.#restart ? { ...labels, drill: this.#restart.label } : labels);
  }

  /** What was counted in the chosen span. */
  counted() {
    const latest = this.scrapes.at(-1);
    const recent = this.scrapes.find(({ seconds }) => seconds >= (latest?.seconds ?? 0) - RECENT_SECONDS);
    const start = { recent, drill: this.#restart?.scrape }[this.span];
    return start ? latest?.since(start) : latest;
  }
}

// Where creatures fall, counted from the logs of a simulation's first fights.

/** @import { Fight } from "../lib/replies.js" */

import { timeline } from "../fight/timeline.js";
import { middle } from "../map/geometry.js";

/** @typedef {{ side: number, x: number, y: number, count: number }} Spot The middle of those who fell there. */

export class Falls {
  fights = 0;
  /** The fights whose logs were cut short, and whose later falls are missing. */
  truncated = 0;
  /** @type {Map<string, Spot>} */
  #spots = new Map();

  /**
   * A creature falls each time that it stops standing, unless it has got away.
   * @param {Fight} fight
   */
  add(fight) {
    const [cast, moments] = [[...fight.combatants, ...fight.summoned], timeline(fight)];
    moments.forEach(({ event, standings }, index) => {
      const id = event?.target ?? -1;
      const { state, place } = standings.get(id) ?? {};
      const stood = moments[index - 1]?.standings.get(id)?.state === "up";
      if (!stood || !place || state === "up" || state === "fled") return;
      const spot = { side: cast[id]?.side ?? 0, ...middle(place, place.space) };
      const key = JSON.stringify(spot);
      this.#spots.set(key, { ...spot, count: 1 + (this.#spots.get(key)?.count ?? 0) });
    });
    this.fights += 1;
    this.truncated += Number(Boolean(fight.truncated));
  }

  /** The commonest first. */
  get spots() {
    return [...this.#spots.values()].sort((one, other) => other.count - one.count);
  }

  /** @param {number} side */
  of(side) {
    return this.spots.reduce((sum, spot) => sum + (spot.side === side ? spot.count : 0), 0);
  }
}

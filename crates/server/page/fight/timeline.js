// Works out how everyone stands after each event of a fight.

/** @import { Combatant, Fight, FightEvent, Health } from "../lib/replies.js" */

/**
 * @typedef {object} Standing
 * @property {Health} health
 * @property {string} state `up`, `down`, `stable`, `dead` or `out`; `absent` until it is summoned.
 * @property {FightEvent[]} effects The events that began those it is under.
 */

/**
 * @typedef {object} Moment
 * @property {number} round 0 before the first.
 * @property {FightEvent} [event] What has just happened; the first moment has none.
 * @property {Map<number, Standing>} standings By id.
 */

/**
 * @param {Combatant} combatant
 * @param {string} state
 * @returns {[number, Standing]}
 */
function entering({ id, hit_points, max_hit_points }, state) {
  return [id, { health: { id, hit_points, max_hit_points }, state, effects: [] }];
}

/**
 * @param {Map<number, Standing>} before
 * @param {FightEvent} event
 */
function after(before, event) {
  const standings = new Map(before);
  /** @type {(id: number | null | undefined, change: (old: Standing) => Partial<Standing>) => void} */
  const update = (id, change) => {
    const old = standings.get(id ?? -1);
    if (old) standings.set(old.health.id, { ...old, ...change(old) });
  };
  const { kind, target, health, state } = event;
  const others = (/** @type {Standing} */ { effects }) =>
    effects.filter(({ actor, name }) => actor !== event.actor || name !== event.name);

  if (health) update(health.id, () => ({ health }));
  if (kind === "summon") update(target, () => ({ state: "up" }));
  if (kind === "state" && state) update(target, () => ({ state }));
  if (kind === "effect") update(target, (old) => ({ effects: [...others(old), event] }));
  if (kind === "effect_end") update(target, (old) => ({ effects: others(old) }));
  return standings;
}

/**
 * @param {Fight} fight
 * @returns {Moment[]}
 */
export function timeline({ combatants, summoned, opening, rounds }) {
  let standings = new Map([
    ...combatants.map((it) => entering(it, "up")),
    ...summoned.map((it) => entering(it, "absent")),
  ]);
  /** @type {Moment[]} */
  const moments = [{ round: 0, standings }];
  for (const { number, events } of [{ number: 0, events: opening }, ...rounds]) {
    for (const event of events) {
      standings = after(standings, event);
      moments.push({ round: number, event, standings });
    }
  }
  return moments;
}

/**
 * Its conditions, and the names of its effects that give none.
 * @param {Standing} standing
 */
export function marks({ effects }) {
  const conditions = effects.flatMap(({ conditions = [] }) => conditions);
  const names = effects.flatMap(({ conditions, name = "" }) => (conditions?.length ? [] : name));
  return { conditions: [...new Set(conditions)], effects: [...new Set(names)] };
}

// Works out how everyone stands after each event of a fight.

/** @import { Combatant, Fight, FightEvent, Health } from "../lib/replies.js" */

/**
 * @typedef {object} Standing
 * @property {Health} health
 * @property {string} state `up`, `down`, `stable`, `dead`, `vanished` or `out`; `absent` until it is summoned.
 * @property {number} armorClass
 * @property {FightEvent[]} effects The events that began those it is under.
 */

/**
 * @typedef {object} Moment
 * @property {number} round 0 before the first.
 * @property {boolean} [isAftermath] The last blow has been struck, and the dying are being tended.
 * @property {FightEvent} [event] What has just happened; the first moment has none.
 * @property {Map<number, Standing>} standings By id.
 * @property {number | null} [winner] Only the last moment has it.
 */

/**
 * @param {Combatant} combatant
 * @param {string} state
 * @returns {[number, Standing]}
 */
function entering({ id, hit_points, max_hit_points, armor_class }, state) {
  return [id, { health: { id, hit_points, max_hit_points }, state, armorClass: armor_class, effects: [] }];
}

/**
 * One feature can give several effects of one name, each with its own conditions and its own end.
 * @param {FightEvent} event
 */
function identity({ actor, name, conditions }) {
  return JSON.stringify([actor, name, conditions]);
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
  /** @type {(old: Standing, begun: FightEvent[]) => Partial<Standing>} */
  const affected = ({ effects, armorClass }, begun) => ({
    effects: [...effects.filter((effect) => identity(effect) !== identity(event)), ...begun],
    armorClass: event.armor_class ?? armorClass,
  });

  if (health) update(health.id, () => ({ health }));
  if (kind === "summon") update(target, () => ({ state: "up" }));
  if (kind === "state" && state) update(target, () => ({ state }));
  if (kind === "vanish") update(target, () => ({ state: "vanished" }));
  if (kind === "effect") update(target, (old) => affected(old, [event]));
  if (kind === "effect_end") update(target, (old) => affected(old, []));
  return standings;
}

/**
 * @param {Fight} fight
 * @returns {Moment[]}
 */
export function timeline({ combatants, summoned, opening, rounds, winner, truncated }) {
  let standings = new Map([
    ...combatants.map((it) => entering(it, "up")),
    ...summoned.map((it) => entering(it, "absent")),
  ]);
  /** @type {Moment[]} */
  const moments = [{ round: 0, standings }];
  let isAftermath = false;
  for (const { number, events } of [{ number: 0, events: opening }, ...rounds]) {
    for (const event of events) {
      standings = after(standings, event);
      isAftermath ||= event.kind === "aftermath";
      moments.push({ round: number, isAftermath, event, standings });
    }
  }
  // The last moment of a log that is cut short is not the end, and some who stand there will fall.
  if (truncated) return moments;
  return moments.map((moment, place) => (place === moments.length - 1 ? { ...moment, winner } : moment));
}

/**
 * The heading of the part of the fight that a moment is in.
 * @param {Moment | undefined} moment
 */
export function chapterOf(moment) {
  if (moment?.isAftermath) return "After the fight";
  return moment?.round ? `Round ${moment.round}` : "Before the fight";
}

/**
 * Its conditions, and the names of its effects that give none, each with how many times it has it.
 * @param {Standing} standing
 */
export function marks(standing) {
  /** @type {Record<"conditions" | "effects", Map<string, number>>} */
  const { conditions, effects } = { conditions: new Map(), effects: new Map() };
  for (const { conditions: given = [], name = "", count = 1 } of standing.effects) {
    const [counts, names] = given.length > 0 ? [conditions, given] : [effects, [name]];
    for (const name of names) counts.set(name, (counts.get(name) ?? 0) + count);
  }
  return { conditions, effects };
}

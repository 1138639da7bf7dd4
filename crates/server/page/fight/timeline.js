// Works out how everyone stands after each event of a fight.

/** @import { Combatant, Fight, FightEvent, Ground, Health, Position } from "../lib/replies.js" */

import { SQUARE } from "../map/grounds.js";

/** @typedef {Position & { space: number, height: number }} Place `height` is above the ground beneath it. */

/**
 * @typedef {object} Standing
 * @property {Health} health
 * @property {string} state `up`, `down`, `stable`, `dead`, `vanished`, `out` or `fled`; `absent` until it is summoned.
 * @property {number} armorClass
 * @property {FightEvent[]} effects The events that began those it is under.
 * @property {boolean} [isFleeing]
 * @property {Place} [place] Only on a map.
 */

/**
 * @typedef {object} Moment
 * @property {number} round 0 before the first.
 * @property {boolean} [isAftermath] The last blow has been struck, and the dying are being tended.
 * @property {FightEvent} [event] What has just happened; the first moment has none.
 * @property {Map<number, Standing>} standings By id.
 * @property {FightEvent[]} zones The events that began those that lie on the map.
 * @property {FightEvent} [area] The area whose effects are being told.
 * @property {FightEvent[]} trail The moves that led up to it.
 * @property {number | null} [winner] Only the last moment has it.
 */

/** A creature does these of its own accord. Any other event follows from what came before it. */
const DEEDS = [
  "attack",
  "use",
  "basic_action",
  "idle",
  "lost_turn",
  "recharge",
  "death_save",
  "flee",
  "struggle",
  "aftermath",
];

/**
 * @param {Combatant} combatant
 * @param {string} state
 * @param {Ground | undefined} ground
 * @returns {[number, Standing]}
 */
function entering({ id, hit_points, max_hit_points, armor_class, position, space = SQUARE }, state, ground) {
  const place = position && { ...position, space, height: position.z - floorUnder(position, space, ground) };
  const health = { id, hit_points, max_hit_points };
  return [id, { health, state, armorClass: armor_class, effects: [], place }];
}

/**
 * A large creature stands on the highest of its squares.
 * @param {Position} corner
 * @param {number} space
 * @param {Ground | undefined} ground
 */
function floorUnder({ x, y }, space, ground) {
  const rows = ground?.heights.slice(y / SQUARE, (y + space) / SQUARE) ?? [];
  return Math.max(0, ...rows.flatMap((row) => row.slice(x / SQUARE, (x + space) / SQUARE)));
}

/**
 * What is drawn on the map after an event. An area and a path stay while their consequences are told.
 * @param {Pick<Moment, "zones" | "area" | "trail">} before
 * @param {FightEvent} event
 */
function drawnAfter({ zones, area, trail }, event) {
  const { kind, actor, action, zone } = event;
  const isOwnMove = kind === "move" && !isForced(event);
  const isDeed = isOwnMove || kind === "area" || DEEDS.includes(kind);
  const isOtherFeature =
    ["save", "damage"].includes(kind) && event.purpose !== "concentration" && action !== area?.action;
  const kept = isDeed ? trail.filter((move) => move.actor === actor) : trail;
  return {
    zones:
      kind === "zone" ? [...zones, event] : zones.filter((it) => kind !== "zone_end" || it.zone !== zone),
    area: kind === "area" ? event : isDeed || isOtherFeature || kind === "zone" ? undefined : area,
    trail: kind === "move" ? [...kept, event] : kept,
  };
}

/**
 * Whether a move is other than step by step under the creature's own power.
 * @param {FightEvent} move
 */
export function isForced({ how = "" }) {
  return !["walk", "climb", "swim", "fly", "burrow"].includes(how);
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
  const { kind, actor, target, health, state, path, space = SQUARE, height = 0 } = event;
  const end = path?.at(-1);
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
  if (kind === "flee") update(actor, () => ({ isFleeing: true }));
  if (kind === "move" && end) update(actor, () => ({ place: { ...end, space, height } }));
  return standings;
}

/**
 * @param {Fight} fight
 * @returns {Moment[]}
 */
export function timeline({ combatants, summoned, opening, rounds, winner, truncated, ground }) {
  let standings = new Map([
    ...combatants.map((it) => entering(it, "up", ground)),
    ...summoned.map((it) => entering(it, "absent", ground)),
  ]);
  /** @type {Moment[]} */
  const moments = [{ round: 0, standings, zones: [], trail: [] }];
  let isAftermath = false;
  for (const { number, events } of [{ number: 0, events: opening }, ...rounds]) {
    /** @type {Pick<Moment, "zones" | "area" | "trail">} */
    let drawn = { zones: moments.at(-1)?.zones ?? [], trail: [] };
    for (const event of events) {
      drawn = drawnAfter(drawn, event);
      standings = after(standings, event);
      isAftermath ||= event.kind === "aftermath";
      moments.push({ round: number, isAftermath, event, standings, ...drawn });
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

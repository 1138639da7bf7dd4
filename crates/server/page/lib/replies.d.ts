// What the page reads of the routes' replies. /openapi.json describes them in full.

export interface Listing {
  slug: string;
  name: string;
  size: string;
  type: string;
  armor_class: number;
  hit_points: number;
  challenge_rating: number;
  edition: string;
  source: string | null;
  unmodelled: string[];
}

export interface Review extends Listing {
  understood: string[];
  inert: { name: string; text: string }[];
  missing: { name: string; text: string }[];
  in_part: string[];
  warnings: string[];
  toml: string;
  stat_block: { level?: number };
}

export interface Checkup {
  monsters: Review[];
  errors: { line: number | null; message: string }[];
}

export interface Chance {
  rate: number;
  ci95: [number, number];
}

export interface PartyRisk {
  someone_drops: Chance;
  someone_dies: Chance;
  someone_lost: Chance;
  someone_escapes: Chance;
  driven_off: Chance;
  all_fall: Chance;
  any_loss: Chance;
  difficulty: string;
  xp_budget: { xp: number; high: number; difficulty: string } | null;
}

export interface SideOdds {
  name: string;
  selector: string;
  win_rate: number;
  win_rate_ci95: [number, number];
  party: PartyRisk | null;
  creatures: {
    name: string;
    drops: Chance;
    dies: Chance;
    lost: Chance;
    escapes: Chance;
    damage_dealt: number;
    damage_taken: number;
    actions: { name: string; damage: number }[];
  }[];
}

export interface NotableRun {
  index: number;
  winner: number | null;
  rounds: number;
}

export interface Shortfalls {
  unmodelled: string[];
  in_part?: string[];
  doubts?: string[];
  warnings?: string[];
}

export interface Simulation extends Shortfalls {
  runs: number;
  ground: string;
  distance: number | null;
  ground_notes?: string[];
  idle_in_the_pit?: string[];
  sides: SideOdds[];
  draws: number;
  draw_reasons: { text: string; count: number }[];
  rounds: { mean: number; median: number; distribution: { rounds: number; share: number }[] };
  notable: { side: number; typical: NotableRun; best: NotableRun; worst: NotableRun };
  assumptions: string[];
  rulings: string[];
}

export interface Ground {
  name: string;
  width: number | null;
  depth: number | null;
  ceiling: number | null;
  tiles: string[];
  heights: number[][];
  light: string[];
  walls: [number, number, number, number][];
  notes: string[];
}

export interface Position {
  x: number;
  y: number;
  z: number;
}

export interface Area {
  shape: string;
  origin: Position;
  toward?: Position;
  size: number;
  width?: number;
}

export interface Combatant {
  id: number;
  name: string;
  label: string;
  side: number;
  level: number | null;
  challenge_rating: number;
  armor_class: number;
  hit_points: number;
  max_hit_points: number;
  initiative: number | null;
  position?: Position;
  space?: number;
}

export interface Health {
  id: number;
  hit_points: number;
  max_hit_points: number;
  temporary?: number;
}

export interface Breach {
  law: string;
  statement: string;
  due: string;
}

export interface FightEvent {
  breach?: Breach;
  kind: string;
  text: string;
  actor?: number;
  target?: number | null;
  health?: Health;
  name?: string;
  conditions?: string[];
  count?: number;
  armor_class?: number;
  state?: string;
  outcome?: string;
  passed?: boolean;
  roll?: { natural: number } | null;
  action?: string | null;
  purpose?: string;
  how?: string;
  path?: Position[];
  space?: number;
  height?: number;
  area?: Area;
  zone?: number;
}

export interface Fight extends Shortfalls {
  id: string | null;
  edition: string;
  fault?: string | null;
  breach?: Breach;
  ground?: Ground;
  idle_in_the_pit?: string[];
  combatants: Combatant[];
  summoned: Combatant[];
  turn_order: number[];
  opening: FightEvent[];
  rounds: {
    number: number;
    events: FightEvent[];
    survivors: (Health & { conditions: string[]; effects: string[] })[];
  }[];
  winner: number | null;
  truncated?: boolean;
  summary: string;
  rulings: string[];
}

export interface Faults {
  switchable: boolean;
  active: { name: string; share: number } | null;
  faults: { name: string; description: string; alert: string }[];
}

export interface Solution {
  correct: boolean;
  fault: Faults["faults"][number];
}

export interface Spread {
  min: number;
  mean: number;
  max: number;
  standard_deviation: number;
  distribution: { value: number; probability: number; at_least: number }[];
}

export interface DiceOdds extends Spread {
  expression: string;
  at_least: { value: number; probability: number } | null;
  percentiles: { percent: number; value: number }[];
  terms: { term: string; meaning: string }[];
}

export interface DprReport {
  target: {
    name: string;
    armor_class: number;
    hit_points: string;
    defences: string[];
    unmodelled: string[];
  } | null;
  leaders: { from_ac: number; to_ac: number; builds: string[] }[];
  builds: {
    name: string;
    summary: string;
    kill_within_turns: number[] | null;
    by_ac: { ac: number; mean: number }[];
  }[];
}

export interface NethackReport {
  hero: string;
  attack: string;
  target: { name: string; ac: number; mean_hit_points: number };
  notes: string[];
  to_hit: { chance: number };
  instant_kill_per_hit: number;
  instant_kill_by: string | null;
  sources: { name: string; per_hit: number; per_action: number; share: number }[];
  per_hit: Spread;
  per_turn: Spread;
  turns_to_kill: { mean: number | null; percentile_90: number | null } | null;
}

export type NethackTables = Record<"weapons" | "artifacts" | "targets", { name: string }[]>;

export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  enum?: string[];
  oneOf?: Schema[];
  allOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  example?: unknown;
  examples?: unknown[];
}

export type Content = Record<string, { schema?: Schema; example?: unknown }>;

export interface Operation {
  tags?: string[];
  summary?: string;
  description?: string;
  parameters?: {
    name: string;
    in: string;
    required?: boolean;
    description?: string;
    example?: unknown;
    schema: Schema;
  }[];
  requestBody?: { description?: string; content: Content };
  responses: Record<string, { description: string; content?: Content }>;
}

export interface Description {
  info: { version: string };
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

export interface Difference {
  figure: string;
  base: number;
  other: number;
  difference: number;
  ci95: [number, number];
}

export interface Compared<Odds> {
  differences: Difference[];
  base: Odds;
  other: Odds;
}

export interface Swept<Odds> {
  points: (Odds & { value: string })[];
}

export type Left = Record<"hit_points" | "hit_dice" | "slots" | "uses" | "potions", number | null>;

export interface Day extends Shortfalls {
  runs: number;
  cleared: Chance;
  party: PartyRisk;
  encounters: {
    name: string;
    reached: number;
    runs: number;
    win_rate: number;
    win_rate_ci95: [number, number];
    someone_drops: Chance;
    someone_dies: Chance;
    goes_wrong: Chance;
    left: Left | null;
    goes_on_with: Left | null;
    short_rests: number;
    long_rests: number;
  }[];
  members: { name: string; survives: Chance; drops: Chance; dies: Chance }[];
  typical: number;
  worst: number;
  assumptions: string[];
  rulings: string[];
}

export interface DayLog {
  fights: Fight[];
}

export interface Balance {
  runs: number;
  wanted: number;
  tried: number;
  encounters: (Shortfalls & {
    side: string;
    shape: string;
    fits: boolean;
    win_rate: number;
    win_rate_ci95: [number, number];
    rounds: number;
    party: PartyRisk;
  })[];
}

//! The events of a fight's JSON. Each is one line of the log, and may stand for several of the engine's.

use highlander_audit::Breach;
use highlander_engine::{AttackOutcome, D20, Edge, Fate};
use highlander_statblock::{DamageType, Formula};
use serde::Serialize;
use utoipa::ToSchema;

use crate::ground::{Movement, NearestEnemy, Position, Shape};

/// One thing that happened.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct FightEvent<'p> {
    /// Its `kind`, and the fields of that kind.
    #[serde(flatten)]
    pub what: Happening<'p>,
    /// The hit points of the creature whose health it changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<Health>,
    /// The same in words.
    pub text: String,
    /// The law that it breaks, or that is broken by what it comes in place of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breach: Option<Box<BrokenLaw>>,
}

/// What the auditor holds against a fight.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct BrokenLaw {
    /// Its name, as in the metrics.
    #[schema(example = "damage-taken")]
    pub law: &'static str,
    /// What the law says.
    pub statement: &'static str,
    /// What was due in this fight.
    pub due: String,
}

impl From<&Breach> for BrokenLaw {
    fn from(breach: &Breach) -> Self {
        Self { law: breach.law.name(), statement: breach.law.statement(), due: breach.due.clone() }
    }
}

/// What happened. `actor` does it to `target`, by the feature called `action`.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Happening<'p> {
    /// An attack roll. One that is `foiled` would have hit, but for a reaction or a duplicate. One that is `rescued` would have missed.
    #[non_exhaustive]
    Attack {
        actor: usize,
        target: usize,
        action: &'p str,
        roll: Roll,
        armor_class: i32,
        /// The part of `armor_class` that is cover, if any is.
        #[serde(skip_serializing_if = "is_zero")]
        #[schema(required = false)]
        cover: i32,
        outcome: Verdict,
        foiled: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        rescued: bool,
        damage: Vec<DamagePart>,
    },
    /// The target makes a saving throw, without a `roll` if a rule decides it. Its `purpose` is `forced`,
    /// `repeated`, `concentration` or `own`. One that is `rescued` failed until a feature stepped in.
    #[non_exhaustive]
    Save {
        actor: usize,
        target: usize,
        action: &'p str,
        purpose: &'static str,
        ability: &'static str,
        roll: Option<Roll>,
        dc: i32,
        saved: bool,
        /// Only in the `critical-save` drill.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        critical: bool,
        rescued: bool,
        damage: Vec<DamagePart>,
    },
    /// Damage with no roll of its own.
    #[non_exhaustive]
    Damage { actor: usize, target: usize, action: &'p str, damage: Vec<DamagePart> },
    /// A feature of this `section` of the stat block is used, or a spell is cast at `spell_level`.
    #[non_exhaustive]
    Use { actor: usize, target: usize, action: &'p str, section: &'static str, spell_level: Option<u8> },
    /// A feature comes to nothing.
    #[non_exhaustive]
    Thwarted { actor: usize, target: usize, action: &'p str, obstacle: Obstacle },
    /// The target regains hit points.
    #[non_exhaustive]
    Heal { actor: usize, target: usize, action: Option<&'p str>, amount: i32 },
    /// The target gains temporary hit points.
    #[non_exhaustive]
    Fortify { target: usize },
    /// Its hit points or their maximum change without damage or healing.
    #[non_exhaustive]
    Reshape { target: usize, cause: Reshaping },
    /// It takes this form; without one, it is in its own again.
    #[non_exhaustive]
    Transform { target: usize, form: Option<&'p str> },
    /// Its Strength falls to this.
    #[non_exhaustive]
    Weaken { target: usize, strength: i32 },
    /// An effect starts, or its count changes. `armor_class` is the target's from now on.
    #[non_exhaustive]
    Effect {
        actor: usize,
        target: usize,
        name: &'p str,
        conditions: Vec<&'static str>,
        count: i32,
        armor_class: i32,
    },
    /// An effect ends, and leaves the target with this `armor_class`.
    #[non_exhaustive]
    EffectEnd { actor: usize, target: usize, name: &'p str, conditions: Vec<&'static str>, armor_class: i32 },
    /// The target cannot be given these conditions.
    #[non_exhaustive]
    Immune { target: usize, conditions: Vec<&'static str> },
    /// The actor spends its action against the effect `name` on the target, which is itself or a friend, with a
    /// check of this `total` if it has a `dc`.
    #[non_exhaustive]
    Struggle {
        actor: usize,
        target: usize,
        name: &'p str,
        conditions: Vec<&'static str>,
        total: Option<i32>,
        dc: Option<i32>,
        freed: bool,
    },
    /// An ability check. Its `purpose` is `medicine`, `stealth`, or `spell` to counter or dispel one.
    #[non_exhaustive]
    Check {
        actor: usize,
        target: usize,
        action: &'p str,
        purpose: &'static str,
        roll: Roll,
        dc: i32,
        passed: bool,
    },
    /// The target is dead, and leaves no corpse.
    #[non_exhaustive]
    Vanish { target: usize },
    /// The last blow has been struck. What follows settles the fate of the dying.
    #[non_exhaustive]
    Aftermath {},
    /// In a day: the party takes a rest.
    #[non_exhaustive]
    Rest { is_long: bool },
    /// In a day: it spends hit dice, and the healing follows.
    #[non_exhaustive]
    HitDice { actor: usize, count: u16 },
    /// In a day: a feature gives it back slots, from level 1 up, and uses.
    #[non_exhaustive]
    Recover { actor: usize, action: &'p str, slots: Vec<u8>, uses: u8 },
    /// A dying creature rolls; the counts include this roll.
    #[non_exhaustive]
    DeathSave { actor: usize, roll: Roll, successes: u8, failures: u8 },
    /// The target drops, dies, gets up or gets away.
    #[non_exhaustive]
    State { actor: usize, target: usize, state: CreatureState },
    /// The actor calls in the target; null if there is no room for more.
    #[non_exhaustive]
    Summon { actor: usize, target: Option<usize> },
    /// The actor rolls to get a feature back.
    #[non_exhaustive]
    Recharge { actor: usize, action: &'p str, face: u16, ready: bool },
    /// The actor cannot act.
    #[non_exhaustive]
    LostTurn { actor: usize, conditions: Vec<&'static str>, surprised: bool },
    /// The actor finds nothing worth doing.
    #[non_exhaustive]
    Idle { actor: usize },
    /// The actor changes its place by so many `feet`. `path` starts where it stood, and goes square by square. At its
    /// end it takes up a `space` of so many feet, at this `height` above the ground.
    #[non_exhaustive]
    Move {
        actor: usize,
        how: Movement,
        path: Vec<Position>,
        feet: i32,
        space: i32,
        height: i32,
        nearest: Option<NearestEnemy>,
    },
    /// The actor takes an `action` that anyone can: `Dash`, `Disengage`, `Dodge`, `Hide` or `Ready`.
    #[non_exhaustive]
    BasicAction { actor: usize, action: &'static str, bonus_action: bool },
    /// The attack that comes next is an opportunity attack, or one that was `readied`.
    #[non_exhaustive]
    Opportunity { actor: usize, target: usize, action: &'p str, readied: bool },
    /// The target has fallen so far. If it is `hurt`, the damage follows.
    #[non_exhaustive]
    Landing { target: usize, feet: u16, hurt: bool },
    /// The actor's morale breaks, and it runs from now on.
    #[non_exhaustive]
    Flee { actor: usize },
    /// A feature is put on the map here.
    #[non_exhaustive]
    Area { actor: usize, action: &'p str, area: Shape },
    /// Its area stays, until the end of the `zone` with this number.
    #[non_exhaustive]
    Zone { actor: usize, action: &'p str, zone: u32, area: Shape },
    /// A zone ends.
    #[non_exhaustive]
    ZoneEnd { actor: usize, action: &'p str, zone: u32 },
}

/// How a creature stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CreatureState {
    /// Standing.
    Up,
    /// At 0 hit points: dying, or waiting to regenerate.
    Down,
    /// At 0 hit points, and no longer dying.
    Stable,
    /// Dead.
    Dead,
    /// Gone from the fight for good: petrified, say.
    Out,
    /// It got away, and is neither dead nor a winner.
    Fled,
}

impl From<Fate> for CreatureState {
    fn from(fate: Fate) -> Self {
        match fate {
            Fate::Up => Self::Up,
            Fate::Down => Self::Down,
            Fate::Stable => Self::Stable,
            Fate::Dead => Self::Dead,
            Fate::Fled => Self::Fled,
            _ => Self::Out,
        }
    }
}

/// What a health bar shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Health {
    /// Whose it is.
    pub id: usize,
    /// Its hit points.
    pub hit_points: i32,
    /// Its hit point maximum.
    pub max_hit_points: i32,
    /// Its temporary hit points, if it has any.
    #[serde(skip_serializing_if = "is_zero")]
    #[schema(required = false)]
    pub temporary: i32,
}

fn is_zero(number: &i32) -> bool {
    *number == 0
}

/// A roll of the d20.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[schema(as = D20Roll)]
#[non_exhaustive]
pub struct Roll {
    /// The face that counts.
    pub natural: u8,
    /// The face and all that is added to it.
    pub total: i32,
    /// `advantage` or `disadvantage`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edge: Option<&'static str>,
    /// The face that does not count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped: Option<u8>,
}

impl Roll {
    pub(crate) fn new(d20: D20, bonus: i32) -> Self {
        let edge = match d20.edge {
            Edge::None => None,
            Edge::Advantage => Some("advantage"),
            Edge::Disadvantage => Some("disadvantage"),
        };
        Self { natural: d20.natural, total: i32::from(d20.natural) + bonus, edge, dropped: d20.dropped }
    }
}

/// How an attack roll came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = AttackOutcome)]
pub enum Verdict {
    /// A natural 1.
    #[serde(rename = "critical miss")]
    CriticalMiss,
    /// A miss.
    #[serde(rename = "miss")]
    Miss,
    /// A hit.
    #[serde(rename = "hit")]
    Hit,
    /// A critical hit.
    #[serde(rename = "critical hit")]
    CriticalHit,
}

impl From<AttackOutcome> for Verdict {
    fn from(outcome: AttackOutcome) -> Self {
        match outcome {
            AttackOutcome::CriticalMiss => Self::CriticalMiss,
            AttackOutcome::Miss => Self::Miss,
            AttackOutcome::Hit => Self::Hit,
            AttackOutcome::CriticalHit => Self::CriticalHit,
        }
    }
}

/// One type of damage in a blow.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct DamagePart {
    /// Its type.
    #[serde(rename = "type")]
    #[schema(value_type = String, example = "slashing")]
    pub damage_type: DamageType,
    /// The dice, when they alone make `rolled`; a critical hit's are doubled.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text")]
    #[schema(value_type = Option<String>, example = "2d6+4")]
    pub dice: Option<Formula>,
    /// What was rolled.
    pub rolled: i32,
    /// What was taken, after any save, reaction and defence.
    pub taken: i32,
    /// `resistant`, `vulnerable`, `resistant and vulnerable`, `immune` or `absorbed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defence: Option<&'static str>,
}

fn as_text<S: serde::Serializer>(dice: &Option<Formula>, serializer: S) -> Result<S::Ok, S::Error> {
    match dice {
        Some(dice) => serializer.collect_str(dice),
        None => serializer.serialize_none(),
    }
}

/// Why hit points changed without damage or healing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reshaping {
    /// Its maximum was lowered.
    Drained,
    /// It stays at 1 instead of dropping.
    Endures,
    /// It shares them with its new twin.
    Splits,
    /// Its temporary hit points go with the effect that gave them.
    Fades,
}

/// Why a feature came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    /// It was stopped before it did anything.
    Cancelled,
    /// The target is proof against it.
    Unaffected,
    /// It was turned back on its user.
    Reflected,
}

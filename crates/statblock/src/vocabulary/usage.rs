//! How a feature is used: its cost, its trigger, its target and its test.

use std::fmt;

use highlander_dice::Formula;

use super::{Ability, Bonus, CreatureType, Shape};
use crate::Name;
use crate::phrase::{AnyOf, Form, Phrase, phrases, write_joined, written_as_text};

/// How often a feature can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Uses {
    /// Once, and again after a d6 at the start of a turn shows this or more.
    Recharge(u8),
    /// This many times a day.
    PerDay(u8),
    /// This many times between rests.
    PerRest(u8),
    /// This many times from the start of one of its turns to the next.
    PerRound(u8),
    /// Once on each creature's turn.
    OncePerTurn,
    /// This many times a day, of which so many come back on each short rest.
    PerDayAndRest(u8, u8),
}

impl Uses {
    /// How many uses there are, if none comes back in a fight.
    pub fn in_a_fight(self) -> Option<u8> {
        match self {
            Self::PerDay(count) | Self::PerRest(count) | Self::PerDayAndRest(count, _) => Some(count),
            Self::Recharge(_) | Self::PerRound(_) | Self::OncePerTurn => None,
        }
    }
}

impl Phrase for Uses {
    const KIND: &'static str = "a limit on uses";
    const FORMS: &'static [Form] = &[
        Form {
            pattern: "recharge {n}-6",
            meaning: "Comes back when a d6 at the start of its turn shows n or more.",
        },
        Form { pattern: "{n}/day", meaning: "n times between long rests." },
        Form { pattern: "{n}/rest", meaning: "n times between rests of either length." },
        Form {
            pattern: "{n}/day, {m} back on a rest",
            meaning: "n times between long rests, and a short rest gives m back.",
        },
        Form { pattern: "{n}/round", meaning: "n times, until the start of its next turn." },
        Form { pattern: "1/turn", meaning: "Once on each creature's turn." },
    ];

    fn from_words(words: &[&str]) -> Option<Self> {
        let text = words.concat().to_ascii_lowercase().replace('–', "-");
        if let Some(range) = text.strip_prefix("recharge") {
            let lowest = range.strip_suffix("-6").or((range == "6").then_some(range))?;
            return lowest.parse().ok().filter(|lowest| (1..=6).contains(lowest)).map(Self::Recharge);
        }
        let (count, period) = text.split_once('/')?;
        match (count.parse().ok()?, period) {
            (count @ 1.., "day") => Some(Self::PerDay(count)),
            (count @ 1.., "rest") => Some(Self::PerRest(count)),
            (count @ 1.., "round") => Some(Self::PerRound(count)),
            (1, "turn") => Some(Self::OncePerTurn),
            (count @ 1.., _) => {
                let back = period.strip_prefix("day,")?.strip_suffix("backonarest")?;
                back.parse().ok().map(|back| Self::PerDayAndRest(count, back))
            }
            _ => None,
        }
    }
}

impl fmt::Display for Uses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Recharge(6) => f.write_str("recharge 6"),
            Self::Recharge(lowest) => write!(f, "recharge {lowest}-6"),
            Self::PerDay(count) => write!(f, "{count}/day"),
            Self::PerRest(count) => write!(f, "{count}/rest"),
            Self::PerRound(count) => write!(f, "{count}/round"),
            Self::OncePerTurn => f.write_str("1/turn"),
            Self::PerDayAndRest(count, back) => write!(f, "{count}/day, {back} back on a rest"),
        }
    }
}

written_as_text!(Uses);

phrases! {
    /// When a feature fires by itself. `target` is the other party, or `self` where there is none.
    #[derive(Copy)]
    pub enum Trigger = "a trigger" {
        /// Before initiative is rolled.
        FightStart = "fight start",
        /// At the start of its own turn, before effects run out.
        TurnStart = "turn start",
        /// At the end of its own turn, before effects run out.
        TurnEnd = "turn end",
        /// In an effect: at the start of its maker's turn.
        SourceTurnStart = "source's turn start",
        /// In an effect: at the end of its maker's turn.
        SourceTurnEnd = "source's turn end",
        /// An aura: an enemy starts its turn. An area as `target` limits how many it catches in a round.
        EnemyTurnStart = "enemy turn start",
        /// At the end of every creature's turn.
        AnyTurnEnd = "any turn end",
        /// An enemy is casting a spell.
        EnemyCasting = "enemy casting",
        /// Its attack hits. Damage at the head of `do` joins the attack's, and doubles on a critical hit.
        Hitting = "hitting",
        /// Its attack roll would miss.
        Missing = "missing",
        /// Its spell has healed the target.
        Healing = "healing",
        /// It has brought another creature to 0 hit points.
        Felling = "felling",
        /// An attack is aimed at it, and not yet rolled.
        BeingAttacked = "being attacked",
        /// An attack roll would hit it.
        BeingHit = "being hit",
        /// An attack has hit it and done its damage.
        AfterBeingHit = "after being hit",
        /// Damage has been rolled against it, and not yet taken.
        TakingDamage = "taking damage",
        /// It has been subjected to damage and lives. The damage's types include those it is immune to.
        Damaged = "damaged",
        /// It has failed a saving throw.
        FailingSave = "failing a save",
        /// Damage is about to bring it to 0 hit points.
        Dropping = "dropping",
        /// It has died.
        Death = "death",
        /// In a `zone`: it moves into the area, for the first time on a turn.
        Entering = "entering",
        /// In a `zone`: it moves 5 feet into the area or inside it.
        Stepping = "each step",
        /// It starts to cast a spell that it chose. `target` is the spell's first target.
        Casting = "casting",
        /// Its attack has missed for good.
        AfterMissing = "after missing",
        /// An attack has missed it for good.
        BeingMissed = "being missed",
        /// As `being attacked`, for another on its side. `target` is the attacker, and `range` is to the ally.
        AllyAttacked = "ally being attacked",
        /// As `being hit`, in the same way.
        AllyHit = "ally being hit",
        /// Another on its side has failed a saving throw, and is the `target`.
        AllyFailingSave = "ally failing a save",
    }
}

phrases! {
    /// Whom a feature or a step is aimed at, among those who meet its `if` and `unless`.
    #[derive(Copy)]
    pub enum Target = "a target" {
        /// One enemy: the default for an action.
        Enemy = "enemy",
        /// Its owner.
        Oneself = "self",
        /// In an effect: its maker.
        Source = "source",
        /// Whoever on its side gains most, itself included.
        Ally = "ally",
        /// The same, but not itself.
        AnotherAlly = "another ally",
        /// Every enemy.
        EveryEnemy = "every enemy",
        /// Everyone on its side.
        EveryAlly = "every ally",
        /// Up to this many enemies.
        Enemies(n: u8) = "{n} enemies",
        /// Up to this many on its side.
        Allies(n: u8) = "{n} allies",
        /// In the pit, the enemies that an area of this size catches. On a map, everyone else in it.
        Area(feet: u16, shape: Shape) = "{feet} ft {shape}",
        /// An enemy at 0 hit points that is not dead.
        DownedEnemy = "downed enemy",
        /// A dead creature of any side.
        Corpse = "corpse",
        /// Any other standing creature, friend or foe, at random.
        Anyone = "anyone",
        /// In a step's `to`: one enemy other than the target, and on a map within 5 feet of it.
        AnotherEnemy = "another enemy",
    }
}

phrases! {
    /// An attack roll. One that can be melee or ranged is written as melee, with a `range`.
    #[derive(Copy)]
    pub enum Attack = "an attack" {
        /// A melee weapon attack, natural weapons included.
        MeleeWeapon(bonus: Bonus) = "melee weapon {bonus}" | "melee {bonus}",
        /// A ranged weapon attack.
        RangedWeapon(bonus: Bonus) = "ranged weapon {bonus}" | "ranged {bonus}",
        /// A melee spell attack.
        MeleeSpell(bonus: Bonus) = "melee spell {bonus}",
        /// A ranged spell attack.
        RangedSpell(bonus: Bonus) = "ranged spell {bonus}",
    }
}

impl Attack {
    /// What is added to the d20.
    pub fn bonus(self) -> Bonus {
        let (Self::MeleeWeapon(bonus)
        | Self::RangedWeapon(bonus)
        | Self::MeleeSpell(bonus)
        | Self::RangedSpell(bonus)) = self;
        bonus
    }

    /// Whether it is made at close quarters.
    pub fn is_melee(self) -> bool {
        matches!(self, Self::MeleeWeapon(_) | Self::MeleeSpell(_))
    }

    /// Whether it is a weapon attack, and not a spell attack.
    pub fn is_weapon(self) -> bool {
        matches!(self, Self::MeleeWeapon(_) | Self::RangedWeapon(_))
    }
}

phrases! {
    /// A saving throw. Given `str or dex`, a creature uses its better one.
    pub enum Save = "a saving throw" {
        /// An ability and a DC: `dex 15`.
        Plain(ability: AnyOf<Ability>, dc: u8) = "{ability} {dc}",
        /// Rolled with advantage.
        WithAdvantage(ability: AnyOf<Ability>, dc: u8) = "{ability} {dc} with advantage",
        /// Rolled with disadvantage.
        WithDisadvantage(ability: AnyOf<Ability>, dc: u8) = "{ability} {dc} with disadvantage",
        /// Rolled with disadvantage by creatures of these types.
        HardFor(ability: AnyOf<Ability>, dc: u8, creature_type: AnyOf<CreatureType>) =
            "{ability} {dc} with disadvantage for {creature_type}",
        /// The DC rises by the damage just taken.
        PlusDamage(ability: AnyOf<Ability>, dc: u8) = "{ability} {dc} plus the damage",
    }
}

impl Save {
    /// The abilities that may be used, and the printed DC.
    #[inline]
    pub fn terms(&self) -> (&[Ability], u8) {
        let (Self::Plain(abilities, dc)
        | Self::WithAdvantage(abilities, dc)
        | Self::WithDisadvantage(abilities, dc)
        | Self::HardFor(abilities, dc, _)
        | Self::PlusDamage(abilities, dc)) = self;
        (&abilities.0, *dc)
    }
}

phrases! {
    /// A feature that another one calls on.
    pub enum Pick = "a feature's name" {
        /// Any spell that it can cast with an action.
        Spell = "a spell",
        /// Any such cantrip.
        Cantrip = "a cantrip",
        /// Any one melee attack.
        MeleeAttack = "a melee attack",
        /// Any one ranged weapon attack.
        RangedAttack = "a ranged attack",
        /// The feature or spell of this name.
        Named(name: Name) = "{name}",
    }
}

phrases! {
    /// One part of a multiattack. Given `A or B`, the better is chosen each time; what is not available is skipped.
    pub enum Slot = "a part of a multiattack" {
        /// Only if the attack before it hit, and at the same target.
        AfterHit(pick: AnyOf<Pick>) = "{pick} after a hit",
        /// Not at the target of the attack before it.
        Elsewhere(pick: AnyOf<Pick>) = "{pick} at another target",
        /// Once for each count of the named effect on itself.
        Per(pick: AnyOf<Pick>, name: Name) = "{pick} per {name}",
        /// A number of times, fixed or rolled.
        Times(dice: Formula, pick: AnyOf<Pick>) = "{dice} {pick}",
        /// Once.
        Once(pick: AnyOf<Pick>) = "{pick}",
    }
}

impl Slot {
    /// What it chooses among.
    pub fn picks(&self) -> &[Pick] {
        let (Self::AfterHit(picks)
        | Self::Elsewhere(picks)
        | Self::Per(picks, _)
        | Self::Times(_, picks)
        | Self::Once(picks)) = self;
        &picks.0
    }
}

/// One way to take a multiattack: `Bite, 2 Claw`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Routine(pub Vec<Slot>);

impl Phrase for Routine {
    const KIND: &'static str = "a multiattack like `Bite, 2 Claw`";

    fn from_words(words: &[&str]) -> Option<Self> {
        words.join(" ").split(',').map(|slot| Slot::read(slot).ok()).collect::<Option<_>>().map(Self)
    }
}

impl fmt::Display for Routine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_joined(f, &self.0, ", ")
    }
}

written_as_text!(Routine);

phrases! {
    /// A spell on a list.
    pub enum Known = "a spell" {
        /// Always cast at this level.
        AtLevel(name: Name, n: u8) = "{name} at level {n}",
        /// Cast on itself only.
        OnSelf(name: Name) = "{name} on self",
        /// As the library has it.
        Plain(name: Name) = "{name}",
    }
}

impl Known {
    /// The spell's name.
    pub fn name(&self) -> &Name {
        let (Self::AtLevel(name, _) | Self::OnSelf(name) | Self::Plain(name)) = self;
        name
    }
}

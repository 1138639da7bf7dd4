//! The closed vocabularies that label values come from. Each is also an index into a tally.

use highlander_engine::{AttackOutcome, Conditions, Finish, Lineup, SaveRoll, Selector};
use highlander_statblock::{Condition, DamageType, Size};

pub(crate) const CONDITIONS: usize = Condition::ALL.len();
pub(crate) const DAMAGE_TYPES: usize = DamageType::ALL.len();

/// The label value of what is beyond a cap.
pub(crate) const OTHER: &str = "other";

macro_rules! vocabulary {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $label:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($variant,)+ }

        impl $name {
            pub(crate) const COUNT: usize = [$($label),+].len();
            pub(crate) const ALL: [Self; Self::COUNT] = [$(Self::$variant),+];

            pub(crate) fn label(self) -> &'static str {
                [$($label),+][self as usize]
            }
        }
    };
}

vocabulary! {
    /// How an attack roll or a forced save came out for the attacker: `hitOrMiss`.
    Verdict {
        CriticalMiss = "critical miss",
        Miss = "miss",
        Hit = "hit",
        CriticalHit = "critical hit",
        FailedSave = "hit",
        MadeSave = "saved hit",
        CriticalSave = "critical saved hit",
    }
}

impl Verdict {
    #[inline(always)]
    pub(crate) fn of_attack(outcome: AttackOutcome) -> Self {
        match outcome {
            AttackOutcome::CriticalMiss => Self::CriticalMiss,
            AttackOutcome::Miss => Self::Miss,
            AttackOutcome::Hit => Self::Hit,
            AttackOutcome::CriticalHit => Self::CriticalHit,
        }
    }

    #[inline(always)]
    pub(crate) fn of_save(roll: &SaveRoll) -> Self {
        match (roll.saved, roll.critical) {
            (false, _) => Self::FailedSave,
            (true, false) => Self::MadeSave,
            (true, true) => Self::CriticalSave,
        }
    }

    pub(crate) fn attack_type(self) -> &'static str {
        if (self as usize) < Self::FailedSave as usize { "attack-ac" } else { "attack-dc" }
    }

    /// Whether the rules allow it.
    pub(crate) fn is_possible(self) -> bool {
        self != Self::CriticalSave
    }
}

vocabulary! {
    /// An event that the rules do not allow.
    Anomaly {
        ImpossibleFace = "impossible-face",
        WrongAttackOutcome = "wrong-attack-outcome",
        WrongSaveOutcome = "wrong-save-outcome",
        CriticalSave = "critical-save",
        DamageOutOfRange = "damage-out-of-range",
        OverdueCondition = "overdue-condition",
    }
}

vocabulary! {
    /// A kind of roll whose odds are known.
    Roll {
        D4 = "d4",
        D6 = "d6",
        D8 = "d8",
        D10 = "d10",
        D12 = "d12",
        D20 = "d20",
        Attack = "attack",
        Save = "save",
        Damage = "damage",
        CriticalDamage = "critical-damage",
    }
}

impl Roll {
    /// The sides, if it is one die.
    pub(crate) fn sides(self) -> Option<u16> {
        [4, 6, 8, 10, 12, 20].get(self as usize).copied()
    }
}

vocabulary! {
    /// A figure of one whole fight.
    Measure {
        Rounds = "rounds",
        Hits = "hits",
        Misses = "misses",
        Damage = "damage",
        LostTurns = "lost-turns",
        Draws = "draws",
    }
}

vocabulary! {
    /// How a fight ended.
    Ending {
        Victory = "victory",
        Wipeout = "wipeout",
        Stalemate = "stalemate",
        TimeUp = "time-up",
        Runaway = "runaway",
    }
}

impl Ending {
    #[inline]
    pub(crate) fn of(finish: Finish) -> Self {
        match finish {
            Finish::Victory => Self::Victory,
            Finish::Wipeout => Self::Wipeout,
            Finish::Stalemate => Self::Stalemate,
            Finish::Runaway => Self::Runaway,
            _ => Self::TimeUp,
        }
    }
}

vocabulary! {
    /// How a creature goes from one square to the next.
    Movement {
        Walk = "walk",
        Climb = "climb",
        Swim = "swim",
        Fly = "fly",
        Burrow = "burrow",
        Forced = "forced",
        Fall = "fall",
    }
}

vocabulary! {
    /// Why a creature lost its turn. Of several causes, the first counts.
    LostTo {
        Petrified = "petrified",
        Unconscious = "unconscious",
        Paralyzed = "paralyzed",
        Stunned = "stunned",
        Incapacitated = "incapacitated",
        Surprise = "surprise",
        Other = "other",
    }
}

impl LostTo {
    pub(crate) fn of(conditions: Conditions, surprised: bool) -> Self {
        use Condition::{Incapacitated, Paralyzed, Petrified, Stunned, Unconscious};
        let causes = [Petrified, Unconscious, Paralyzed, Stunned, Incapacitated];
        match causes.iter().position(|cause| conditions.contains(*cause)) {
            Some(index) => Self::ALL[index],
            None if surprised => Self::Surprise,
            None => Self::Other,
        }
    }
}

/// The labels of `encounter_rounds`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Encounter {
    pub(crate) combatants: usize,
    size_delta: usize,
    selector: Selector,
}

impl Encounter {
    /// Larger fights share one label value.
    const LARGEST: usize = 20;
    const SIZES: usize = Size::ALL.len();
    const SELECTORS: usize = Selector::ALL.len();
    pub(crate) const COUNT: usize = Self::LARGEST * Self::SIZES * Self::SELECTORS;

    #[inline]
    pub(crate) fn of(lineup: &Lineup) -> Self {
        let sizes = lineup.entrants().map(|(_, entrant)| entrant.profile.block().size as usize);
        let (least, most) = sizes.fold((Self::SIZES, 0), |(least, most), it| (it.min(least), it.max(most)));
        let combatants = lineup.entrants().len().clamp(2, Self::LARGEST + 1);
        let selector = lineup.sides().first().and_then(|side| side.selector).filter(|_| combatants > 2);
        Self {
            combatants,
            size_delta: most.saturating_sub(least),
            selector: selector.unwrap_or(Selector::Random),
        }
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        ((self.combatants - 2) * Self::SIZES + self.size_delta) * Self::SELECTORS + self.selector as usize
    }

    pub(crate) fn at(index: usize) -> Self {
        let (rest, selector) = (index / Self::SELECTORS, Selector::ALL[index % Self::SELECTORS]);
        Self { combatants: rest / Self::SIZES + 2, size_delta: rest % Self::SIZES, selector }
    }

    /// Whether `/combat/any` draws it.
    pub(crate) fn is_usual(self) -> bool {
        match self.combatants {
            2 => self.selector == Selector::Random,
            3..=6 => !matches!(self.selector, Selector::HighestCR | Selector::LowestCR),
            _ => false,
        }
    }

    /// `numCombatants`, `sizeDelta` and `targetSelector`.
    pub(crate) fn labels(self) -> (String, String, &'static str) {
        let or_more = if self.combatants > Self::LARGEST { "+" } else { "" };
        let selector = if self.combatants == 2 { "FaceOff" } else { self.selector.name() };
        (format!("{:02}{or_more}", self.combatants), format!("{:02}", self.size_delta), selector)
    }
}

//! A compiled `if` and `unless`. The vocabulary's many facts come down to these few questions.

use highlander_statblock::{Ability, CreatureType, DamageTypes, Name, Size, Who};

use super::{Move, SaveRule, Status};
use crate::Fate;

/// A chart of questions, each of which leads to an earlier one, or to the answer.
#[derive(Clone, Debug)]
pub(crate) struct Guard {
    pub(crate) is_open: bool,
    /// The commonest questions are taken off the chart: `self` has to see the target, the target has none of a
    /// nature, and the move has some of these qualities.
    pub(crate) needs_sight: bool,
    pub(crate) ruled_out: Nature,
    pub(crate) qualities: Qualities,
    pub(crate) start: u32,
    pub(crate) forks: Box<[Fork]>,
}

impl Guard {
    /// Where a fork leads when the answer is known.
    pub(crate) const ALLOWED: u32 = u32::MAX;
    pub(crate) const REFUSED: u32 = u32::MAX - 1;

    #[inline(always)]
    pub(crate) fn is_open(&self) -> bool {
        self.is_open
    }

    /// Whether its chart has a question whose answer can change with the target.
    pub(crate) fn minds_the_target(&self) -> bool {
        let is_its_own = |question: &Question| {
            matches!(
                question,
                Question::Is(_) | Question::AtMost(..) | Question::HasAttacked(_) | Question::InSunlight
            )
        };
        self.forks.iter().any(|fork| fork.who != Who::Oneself || !is_its_own(&fork.question))
    }

    /// Whether it might let one of two moves past, and not the other.
    pub(crate) fn tells_apart(&self, one: &Move, other: &Move) -> bool {
        let differ = |has: &dyn Fn(&Move) -> bool| has(one) != has(other);
        differ(&|it| it.qualities.intersects(self.qualities))
            || self.asks(|question| match question {
                Question::ItIs(wanted) => differ(&|it| it.qualities.intersects(*wanted)),
                Question::ItIsNamed(name) => differ(&|it| it.name == *name),
                Question::ItIsTagged(tag) => differ(&|it| it.tags.contains(tag)),
                Question::ItDeals(types) => differ(&|it| it.damage_types.overlaps(*types)),
                Question::IsWithin(_) => differ(&|it| it.is_in_person),
                _ => false,
            })
    }

    /// Whether `using` gets past it, if that does not hang on the fight.
    pub(crate) fn is_met_by(&self, using: &Move) -> Option<bool> {
        let answer = |fork: &Fork| match &fork.question {
            Question::ItIs(wanted) if !wanted.intersects(Qualities::PASSING) => {
                Some(using.qualities.intersects(*wanted))
            }
            Question::ItIsNamed(name) => Some(using.name == *name),
            Question::ItIsTagged(tag) => Some(using.tags.contains(tag)),
            Question::ItDeals(types) => Some(using.damage_types.overlaps(*types)),
            _ => None,
        };
        let is_met = using.qualities.intersects(self.qualities) && self.follow(answer)?;
        (!is_met || (!self.needs_sight && self.ruled_out.is_empty())).then_some(is_met)
    }

    /// Whether its chart leads to yes, if every question on the way has an answer.
    #[inline(always)]
    pub(crate) fn follow(&self, answer: impl Fn(&Fork) -> Option<bool>) -> Option<bool> {
        let mut next = self.start;
        while let Some(fork) = self.forks.get(next as usize) {
            next = if answer(fork)? { fork.yes } else { fork.no };
        }
        Some(next == Self::ALLOWED)
    }

    /// Whether it has a question of this sort.
    pub(crate) fn asks(&self, is_of_the_sort: impl Fn(&Question) -> bool) -> bool {
        self.forks.iter().any(|fork| is_of_the_sort(&fork.question))
    }
}

impl Default for Guard {
    fn default() -> Self {
        Self {
            is_open: true,
            needs_sight: false,
            ruled_out: Nature::empty(),
            qualities: Qualities::A_MOVE,
            start: Self::ALLOWED,
            forks: Box::default(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Fork {
    /// Whom the question is about.
    pub(crate) who: Who,
    pub(crate) question: Question,
    pub(crate) yes: u32,
    pub(crate) no: u32,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Question {
    /// It has any of this status.
    Is(Status),
    /// It has any of this nature.
    IsOf(Nature),
    /// The one comparison.
    AtMost(Measure, i32),
    /// The move in question has any of these qualities.
    ItIs(Qualities),
    Sees(Who),
    /// It has any of this status from that creature.
    Owes(Status, Who),
    Same(Who),
    Fares(Fate),
    Tagged(Name),
    /// It bears the named effect, made by that creature.
    Under(Name, Who),
    /// It cannot be given this condition.
    Proof(Status),
    /// The move in question has this name, or this tag.
    ItIsNamed(Name),
    ItIsTagged(Name),
    ItDeals(DamageTypes),
    DamageIs(DamageTypes),
    SaveIsAgainst(Status),
    KillsOutright,
    /// It has attacked on this turn, and its latest attack gets past this.
    HasAttacked(Guard),
    /// It chooses to look away rather than make this save.
    Averts(SaveRule),
    IsActing,
    HasActed,
    HasMoved,
    IsSummoned,
    IsSwallowing,
    WasSurprised,
    /// It is within so many squares.
    IsWithin(i16),
    HasAllyNear,
    /// It has a run of so many squares.
    Charges(i16),
    IsInWater,
    InLair,
    InSunlight,
}

/// A number that a rule can compare.
#[derive(Clone, Debug)]
pub(crate) enum Measure {
    HitPoints,
    HitPointsLost,
    HitPointsOverHalf,
    ArmorClass,
    Score(Ability),
    Challenge,
    Enemies,
    /// The count of the named effect on it.
    Count(Name),
    /// What is left in the named pool.
    Uses(Name),
    Damage,
    Round,
}

bitflags::bitflags! {
    /// What a creature is.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Nature: u32 {
        /// It has one of the types, and one of the sizes.
        const TYPES = (1 << 20) - 1;
        const SIZES = 0b11_1111 << 20;
        const SPELLCASTER = 1 << 26;
        const TRUESIGHT = 1 << 27;
    }
}

impl Nature {
    pub(crate) fn of(creature_type: CreatureType) -> Self {
        Self::from_bits_retain(1 << creature_type as u8)
    }

    pub(crate) fn of_size(size: Size) -> Self {
        Self::from_bits_retain(1 << (20 + size as u8))
    }
}

bitflags::bitflags! {
    /// What a move is, and then how it is going.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Qualities: u32 {
        /// A spell of each level.
        const SPELL = (1 << 16) - 1;
        const MELEE = 1 << 16;
        const RANGED = 1 << 17;
        const WEAPON = 1 << 18;
        const MAGICAL = 1 << 19;
        const LINE = 1 << 20;
        /// Every move has this.
        const A_MOVE = 1 << 25;
        const AT_ONE = 1 << 26;
        const SAVE = 1 << 27;

        const HIT = 1 << 21;
        const CRITICAL = 1 << 22;
        const ADVANTAGE = 1 << 23;
        const DISADVANTAGE = 1 << 24;
        const NATURAL_20 = 1 << 28;
    }
}

impl Qualities {
    /// Those that a move can have in one scene and not in another.
    pub(crate) const PASSING: Self = Self::MAGICAL
        .union(Self::HIT)
        .union(Self::CRITICAL)
        .union(Self::ADVANTAGE)
        .union(Self::DISADVANTAGE)
        .union(Self::NATURAL_20);

    pub(crate) fn spell_of(level: u8) -> Self {
        Self::from_bits_retain(1 << level.min(15))
    }
}

//! A compiled `if` and `unless`. The vocabulary's many facts come down to these few questions.

use highlander_statblock::{Ability, DamageTypes, Name, Who};

use super::{Nature, Qualities, SaveRule, Status};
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

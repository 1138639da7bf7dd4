//! Who fights, and on what terms.

use highlander_statblock::Edition;

use crate::field::{Creature, Ranks};
use crate::tables::Status;
use crate::{Id, Profile, Reserves};

/// The most creatures that can start a fight.
pub const MOST_CREATURES: usize = 200;

/// How a creature chooses its target. Ties go at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Selector {
    /// The largest share of its hit points left.
    HighestHealth,
    /// The smallest share of its hit points left.
    LowestHealth,
    /// The largest size.
    BiggestFirst,
    /// The smallest size.
    SmallestFirst,
    /// Any enemy.
    Random,
    /// The highest challenge rating.
    HighestCR,
    /// The lowest challenge rating.
    LowestCR,
}

impl Selector {
    /// Every selector.
    pub const ALL: &'static [Self] = &[
        Self::HighestHealth,
        Self::LowestHealth,
        Self::BiggestFirst,
        Self::SmallestFirst,
        Self::Random,
        Self::HighestCR,
        Self::LowestCR,
    ];

    /// Its name in flags, parameters and labels.
    pub const fn name(self) -> &'static str {
        match self {
            Self::HighestHealth => "HighestHealth",
            Self::LowestHealth => "LowestHealth",
            Self::BiggestFirst => "BiggestFirst",
            Self::SmallestFirst => "SmallestFirst",
            Self::Random => "Random",
            Self::HighestCR => "HighestCR",
            Self::LowestCR => "LowestCR",
        }
    }

    /// What a creature does when its side has no selector.
    pub fn usual_for(profile: &Profile) -> Self {
        if profile.is_character() { Self::LowestHealth } else { Self::Random }
    }
}

/// How a creature chooses what to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Policy {
    /// The option with the best expected effect.
    #[default]
    Best,
    /// Any legal option: a baseline to measure tactics against.
    Random,
}

/// Whether dice are rolled, or taken at their average.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rolling {
    /// Rolled.
    #[default]
    Rolled,
    /// The mean, rounded down.
    Average,
}

/// The terms of a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Whose rules apply where the editions differ.
    pub edition: Edition,
    /// How hit points are set.
    pub hit_points: Rolling,
    /// How damage and healing are set.
    pub damage: Rolling,
    /// The pit lies in sunlight.
    pub sunlight: bool,
    /// Creatures attack downed characters until they are dead.
    pub finish_downed: bool,
    /// Creatures act in the order of the line-up, with no initiative roll.
    pub listed_order: bool,
    /// The fight is stopped after this many turns, to study its opening.
    pub turn_limit: Option<u32>,
}

/// What the members of one side have in common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Side {
    /// How they choose targets; by default [`Selector::usual_for`] each.
    pub selector: Option<Selector>,
    /// How they choose what to do.
    pub policy: Policy,
    /// They are surprised.
    pub surprised: bool,
    /// They are in their lair.
    pub in_lair: bool,
    /// They price slots and daily uses at so many times more than usual, to keep them for later fights.
    #[doc(hidden)]
    pub thrift: u8,
}

/// One creature of a line-up.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entrant<'p> {
    /// What it is.
    pub profile: &'p Profile,
    /// Melee attackers that cannot fly do not reach it while its side's front stands.
    pub back_rank: bool,
    /// It starts with this many hit points, at least 1 and at most its maximum.
    pub hit_points: Option<u32>,
}

impl<'p> From<&'p Profile> for Entrant<'p> {
    fn from(profile: &'p Profile) -> Self {
        Self { profile, back_rank: false, hit_points: None }
    }
}

/// A side that cannot join a line-up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LineupError {
    /// It has nobody in it.
    #[error("a side needs at least one creature")]
    EmptySide,
    /// It makes the fight too large.
    #[error("a fight can have {MOST_CREATURES} creatures at most")]
    TooMany,
}

/// The sides of a fight. A creature's [`Id`](crate::Id) is its place in the order of joining.
#[derive(Clone, Debug, Default)]
pub struct Lineup<'p> {
    /// The terms of the fight.
    pub options: Options,
    pub(crate) sides: Vec<Side>,
    pub(crate) entrants: Vec<(u8, Entrant<'p>)>,
    /// Each entrant as every fight starts it.
    pub(crate) creatures: Vec<Creature<'p>>,
    pub(crate) ranks: Ranks,
    /// What some of them bring from an earlier fight.
    pub(crate) reserves: Vec<(Id, Reserves<'p>)>,
    /// A side is surprised, or a creature brings reserves or [has quirks](Creature::has_quirks).
    pub(crate) has_quirks: bool,
    /// Someone in it can summon or split.
    pub(crate) may_grow: bool,
}

impl<'p> Lineup<'p> {
    /// A line-up with nobody in it yet.
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// Empties the line-up and keeps its memory, for drawing one fight after another.
    pub fn clear(&mut self) {
        self.sides.clear();
        self.entrants.clear();
        self.creatures.clear();
        self.ranks.clear();
        self.reserves.clear();
        (self.has_quirks, self.may_grow) = (false, false);
    }

    /// Adds a side. On an error the line-up stays as it was.
    pub fn add_side<E: Into<Entrant<'p>>>(
        &mut self,
        side: Side,
        members: impl IntoIterator<Item = E>,
    ) -> Result<(), LineupError> {
        let (before, index) = (self.entrants.len(), self.sides.len() as u8);
        let members = members.into_iter().take(MOST_CREATURES + 1);
        self.entrants.extend(members.map(|member| (index, member.into())));
        if self.entrants.len() > MOST_CREATURES {
            self.entrants.truncate(before);
            return Err(LineupError::TooMany);
        }
        if self.entrants.len() == before {
            return Err(LineupError::EmptySide);
        }
        self.sides.push(side);
        for (_, entrant) in &self.entrants[before..] {
            let mut creature = Creature::new(entrant.profile, index, side);
            if entrant.back_rank {
                creature.status |= Status::BACK_RANK;
                creature.note_plainness();
            }
            self.has_quirks |= side.surprised || creature.has_quirks();
            self.creatures.push(creature);
            self.may_grow |= entrant.profile.calls_others;
        }
        self.ranks.add_side(side, &self.creatures[before..]);
        Ok(())
    }

    /// Has the entrant at `place` start every fight with these reserves. Says whether they are of its kind.
    #[doc(hidden)]
    #[must_use]
    pub fn carry_over(&mut self, place: usize, reserves: Reserves<'p>) -> bool {
        let fits = self.creatures.get(place).is_some_and(|it| std::ptr::eq(it.profile, reserves.profile));
        if fits {
            self.reserves.retain(|(id, _)| id.index() != place);
            self.reserves.push((Id(place as u8), reserves));
            self.has_quirks = true;
        }
        fits
    }

    /// The sides.
    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    /// Each creature, with the index of its side.
    pub fn entrants(&self) -> impl ExactSizeIterator<Item = (usize, &Entrant<'p>)> {
        self.entrants.iter().map(|(side, entrant)| (usize::from(*side), entrant))
    }
}

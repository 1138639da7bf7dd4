//! Who fights, and where.

use highlander_ground::{Map, MusterError, Recruit, Space};

use crate::field::{Creature, Ranks, least_span, span_of};
use crate::tables::Status;
use crate::{CompileError, Id, Options, Profile, Reserves, Respite, Side, Straits};

/// The most creatures that can start a fight.
pub const MOST_CREATURES: usize = 200;

/// One creature of a line-up.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entrant<'p> {
    /// What it is.
    pub profile: &'p Profile,
    /// In the pit, melee attackers that cannot fly do not reach it while its side's front stands. On a map it
    /// starts behind the others.
    pub back_rank: bool,
    /// It starts with this many hit points, at least 1 and at most its maximum.
    pub hit_points: Option<u32>,
    /// On a map, it flees once it is down to so many hundredths of its hit points.
    pub flees_at: Option<u8>,
}

impl<'p> From<&'p Profile> for Entrant<'p> {
    fn from(profile: &'p Profile) -> Self {
        Self { profile, back_rank: false, hit_points: None, flees_at: None }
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
    /// The sides have already taken their places on a map.
    #[error("every side has to join before the line-up is put on a map")]
    Placed,
    /// A creature's rules for a map are unsound.
    #[error("on a map, {0}")]
    Rules(CompileError),
    /// The map has no place for a creature.
    #[error(
        "{creature} does not fit on `{map}`: no place is left that is {feet} feet wide, the least that it can squeeze into"
    )]
    #[non_exhaustive]
    NoRoom {
        /// Its name.
        creature: String,
        /// The map's name.
        map: String,
        /// The least width that it needs.
        feet: u16,
    },
    /// The sides cannot start as far apart as was asked.
    #[error(transparent)]
    Distance(MusterError),
}

/// The sides of a fight. A creature's [`Id`] is its place in the order of joining.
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
    /// How some of them stand as it is taken up.
    pub(crate) straits: Vec<(Id, Straits)>,
    pub(crate) respite: Option<Respite>,
    /// It has any of those three, a side is surprised, or a creature [has quirks](Creature::has_quirks).
    pub(crate) has_quirks: bool,
    /// Someone in it can summon or split.
    pub(crate) may_grow: bool,
    /// The map that it is on, and the distance in feet that was asked for.
    pub(crate) ground: Option<(&'p Map, Option<u32>)>,
    /// Where each entrant starts there.
    pub(crate) places: Vec<Space>,
    /// Not all of those are the map's.
    pub(crate) has_chosen_places: bool,
    recruits: Vec<Recruit>,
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
        self.straits.clear();
        self.respite = None;
        (self.has_quirks, self.may_grow, self.ground) = (false, false, None);
    }

    /// Adds a side. On an error the line-up stays as it was.
    pub fn add_side<E: Into<Entrant<'p>>>(
        &mut self,
        side: Side,
        members: impl IntoIterator<Item = E>,
    ) -> Result<(), LineupError> {
        if self.ground.is_some() {
            return Err(LineupError::Placed);
        }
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

    /// Takes the fight out of the pit and puts it on `map`, once every side has joined. `feet` is the distance between
    /// the sides' nearest creatures; without it the map decides. On an error the line-up stays in the pit.
    pub fn put_on(&mut self, map: &'p Map, feet: Option<u32>) -> Result<(), LineupError> {
        self.recruits.clear();
        for (side, entrant) in &self.entrants {
            let profile = entrant.profile.on_a_map().map_err(LineupError::Rules)?;
            self.recruits.push(Recruit {
                side: *side,
                is_in_the_back_rank: entrant.back_rank,
                ..profile.as_a_recruit()
            });
        }
        let mut places = std::mem::take(&mut self.places);
        let mustered = map.muster(&self.recruits, feet, &mut places);
        self.places = places;
        mustered.map_err(|error| match error {
            MusterError::NoRoom(place) => LineupError::NoRoom {
                creature: self.entrants[place].1.profile.name().to_owned(),
                map: map.name().to_owned(),
                feet: 5 * self.recruits[place].least_span.cast_unsigned(),
            },
            error => LineupError::Distance(error),
        })?;
        for (creature, (side, entrant)) in self.creatures.iter_mut().zip(&self.entrants) {
            let profile = entrant.profile.on_a_map().map_err(LineupError::Rules)?;
            *creature = Creature::new(profile, *side, self.sides[usize::from(*side)]);
            self.may_grow |= profile.calls_others;
        }
        (self.ground, self.has_quirks, self.has_chosen_places) = (Some((map, feet)), true, false);
        Ok(())
    }

    /// Its map, unless it is in the pit.
    pub fn map(&self) -> Option<&'p Map> {
        self.ground.map(|(map, _)| map)
    }

    /// The distance in feet at which it was [put on](Self::put_on) that.
    pub fn distance(&self) -> Option<u32> {
        self.ground?.1
    }

    /// Where each entrant starts on its map.
    #[doc(hidden)]
    pub fn places(&self) -> &[Space] {
        if self.ground.is_some() { &self.places } else { &[] }
    }

    /// The same, to be changed.
    #[doc(hidden)]
    pub fn places_mut(&mut self) -> &mut [Space] {
        self.has_chosen_places = true;
        if self.ground.is_some() { &mut self.places } else { &mut [] }
    }

    /// Has the entrant at `place` start every fight with these reserves. Says whether they are of its kind.
    #[doc(hidden)]
    #[must_use]
    pub fn carry_over(&mut self, place: usize, reserves: Reserves<'p>) -> bool {
        let fits = self.creatures.get(place).is_some_and(|it| std::ptr::eq(it.profile, reserves.profile));
        if fits {
            match self.reserves.binary_search_by_key(&place, |(id, _)| id.index()) {
                Ok(known) => self.reserves[known].1 = reserves,
                Err(new) => self.reserves.insert(new, (Id(place as u8), reserves)),
            }
            self.has_quirks = true;
        }
        fits
    }

    /// Takes the fight up in its middle, as far as the entrant at `place` goes. On a map, call it once the line-up is there.
    #[doc(hidden)]
    pub fn put_in_straits(&mut self, place: usize, straits: Straits) {
        if let (Some(square), Some(map), Some(space)) =
            (straits.place, self.map(), self.places.get_mut(place))
        {
            let own = Space { corner: square, span: self.creatures[place].profile.as_a_recruit().span };
            let fitting = (1..=own.span).rev().take(2).map(|span| Space { span, ..own });
            let grounded = fitting.map(|it| it.at_height(map.floor(it) + square.z));
            *space = grounded.into_iter().find(|it| map.has_room(*it)).unwrap_or(own);
            self.has_chosen_places = true;
        }
        if place < self.entrants.len() {
            self.straits.retain(|(id, _)| id.index() != place);
            self.straits.push((Id(place as u8), straits));
            self.has_quirks = true;
        }
    }

    /// Has the first side heal and rest after each fight that it wins.
    #[doc(hidden)]
    pub fn follow_with(&mut self, respite: Respite) {
        (self.respite, self.has_quirks) = (Some(respite), true);
    }

    /// Whether it is a fight by itself, from its beginning.
    #[doc(hidden)]
    pub fn is_fresh(&self) -> bool {
        self.reserves.is_empty() && self.straits.is_empty() && self.respite.is_none()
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

impl Profile {
    /// What a map needs to know of it to find it a place.
    #[doc(hidden)]
    #[inline]
    pub fn as_a_recruit(&self) -> Recruit {
        let (size, speed) = (self.block.size, &self.block.speed);
        Recruit {
            side: 0,
            span: span_of(size),
            least_span: least_span(size, self.passives.mobility.knacks),
            is_in_the_back_rank: false,
            needs_water: speed.swim > 2 * speed.walk.max(speed.fly),
        }
    }
}

//! Who fights, and on what terms.

use std::sync::Arc;

use highlander_bestiary::Entry;
use highlander_engine::{Entrant, Lineup, LineupError, Options, Profile, Side, Straits};
use highlander_log::Fight;

use crate::Ground;

/// Sides that are ready to fight, any number of times.
#[derive(Clone, Debug)]
pub struct Matchup {
    #[doc(hidden)]
    pub name: Option<String>,
    #[doc(hidden)]
    pub options: Options,
    #[doc(hidden)]
    pub teams: Vec<Team>,
    /// In the order of their sides.
    #[doc(hidden)]
    pub members: Vec<Member>,
    #[doc(hidden)]
    pub overrides: Vec<String>,
    #[doc(hidden)]
    pub ground: Ground,
    /// On overrides that turned out to change nothing.
    #[doc(hidden)]
    pub notes: Vec<String>,
}

/// One side.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Team {
    pub name: String,
    pub terms: Side,
}

/// One creature.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Member {
    pub entry: Arc<Entry>,
    pub label: String,
    pub side: usize,
    pub back_rank: bool,
    pub hit_points: Option<u32>,
    pub flees_at: Option<u8>,
    pub straits: Straits,
}

impl Member {
    /// One that is fresh, and has no label yet.
    pub fn new(entry: Arc<Entry>, side: usize, back_rank: bool) -> Self {
        let (label, hit_points, flees_at, straits) = Default::default();
        Self { entry, label, side, back_rank, hit_points, flees_at, straits }
    }

    pub fn is_character(&self) -> bool {
        self.entry.block().level.is_some()
    }
}

impl Matchup {
    /// The line-up, as the engine takes it. Finding places on a map is slow, so keep it for many fights.
    pub fn lineup(&self) -> Lineup<'_> {
        let mut lineup = self.in_the_pit();
        let placed = self.ground.place(&mut lineup);
        debug_assert!(placed.is_ok(), "a scenario refuses sides that cannot take their places");
        for (place, member) in
            self.members.iter().enumerate().filter(|(_, it)| it.straits != Straits::default())
        {
            lineup.put_in_straits(place, member.straits.clone());
        }
        lineup
    }

    /// Whether the sides can take their places on its ground.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), LineupError> {
        self.ground.place(&mut self.in_the_pit())
    }

    fn in_the_pit(&self) -> Lineup<'_> {
        let mut lineup = Lineup::new(self.options);
        for (side, team) in self.teams.iter().enumerate() {
            let entrants = self.members_of(side).map(|member| {
                let mut entrant = Entrant::from(&**member.entry.profile());
                (entrant.back_rank, entrant.hit_points) = (member.back_rank, member.hit_points);
                entrant.flees_at = member.flees_at;
                entrant
            });
            let added = lineup.add_side(team.terms, entrants);
            debug_assert!(added.is_ok(), "a scenario refuses empty sides and crowds");
        }
        lineup
    }

    /// Run `index` of `seed`, blow by blow.
    pub fn fight(&self, seed: u64, index: u64) -> Fight<'_> {
        Fight::run(&self.lineup(), seed, index)
    }

    /// Each creature, with the overrides in its stat block.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = &Arc<Entry>> {
        self.members.iter().map(|member| &member.entry)
    }

    /// What each creature fights as on its ground.
    pub fn profiles(&self) -> impl ExactSizeIterator<Item = &Profile> {
        self.entries().map(|entry| self.ground.profile(entry))
    }

    #[doc(hidden)]
    pub fn members_of(&self, side: usize) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(move |member| member.side == side)
    }

    /// The side for which a run is good or bad: the first with a character in it, or else the first.
    #[doc(hidden)]
    pub fn viewpoint(&self) -> usize {
        self.members.iter().find(|member| member.is_character()).map_or(0, |member| member.side)
    }
}

//! The fights of a day, each of which starts as the last one left the party.

use highlander_audit::Auditor;
use highlander_engine::{Arena, Fate, Lineup, Outcome, Respite, Straits};
use highlander_log::Fight;

use crate::{Effort, Matchup, Stopped};

/// Fights in a row. The party is the first side of each, with the same members.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Itinerary {
    pub legs: Vec<Leg>,
}

/// One fight, and what follows it if the party wins.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Leg {
    pub matchup: Matchup,
    /// Only the last can have none.
    pub respite: Option<Respite>,
}

/// The dice of the first fight are those of a simulation. The others have keys that no nearby seed shares.
pub(crate) fn seed_of(seed: u64, leg: usize) -> u64 {
    seed ^ (leg as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Itinerary {
    /// How many creatures its fights have between them.
    pub fn creatures(&self) -> usize {
        self.legs.iter().map(|leg| leg.matchup.members.len()).sum()
    }

    /// The fights of day `index` of `seed`, blow by blow.
    pub fn watch<'p>(
        &'p self,
        seed: u64,
        index: u64,
        effort: &Effort<'p>,
    ) -> Result<Vec<Fight<'p>>, Stopped> {
        let (mut fights, mut auditor) = (Vec::new(), Auditor::new());
        Journey::new(self, effort.arena()).go(|leg, arena, lineup| {
            let (mut fight, outcome) = Fight::watch(arena, &mut auditor, lineup, seed_of(seed, leg), index);
            fight.seed = seed;
            fights.push(fight);
            outcome
        });
        effort.check().map(|()| fights)
    }
}

/// One thread's way through an itinerary, day after day.
pub(crate) struct Journey<'p> {
    lineups: Vec<Lineup<'p>>,
    arena: Arena<'p>,
}

impl<'p> Journey<'p> {
    pub(crate) fn new(itinerary: &'p Itinerary, arena: Arena<'p>) -> Self {
        let lineups = itinerary.legs.iter().map(|Leg { matchup, respite }| {
            let mut lineup = matchup.lineup();
            respite.iter().for_each(|respite| lineup.follow_with(*respite));
            // Only such a line-up keeps the books that say what is left.
            if lineup.is_fresh() {
                lineup.put_in_straits(0, Straits::default());
            }
            lineup
        });
        Self { lineups: lineups.collect(), arena }
    }

    /// Has `fight` hold each fight of one day, for as long as the party wins and any of it stands.
    #[inline(always)]
    pub(crate) fn go(&mut self, mut fight: impl FnMut(usize, &mut Arena<'p>, &Lineup<'p>) -> Outcome) {
        for leg in 0..self.lineups.len() {
            let outcome = fight(leg, &mut self.arena, &self.lineups[leg]);
            let party = || self.arena.standings().filter(|it| it.side == 0 && !it.is_summoned);
            let goes_on = outcome.winner == Some(0) && party().any(|it| it.fate == Fate::Up);
            let Some(next) = self.lineups.get_mut(leg + 1).filter(|_| goes_on) else { return };
            for member in party() {
                let is_carried =
                    self.arena.reserves(member.id).is_some_and(|it| next.carry_over(member.id.index(), it));
                debug_assert!(is_carried, "a day refuses a party that changes");
            }
        }
    }
}

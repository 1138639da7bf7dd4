//! Seeded random line-ups of whole monsters and characters, and transcripts of their fights.

use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_dice::{DiceSource, Stream};
use highlander_statblock::Edition;

use crate::harness::*;

pub(crate) const LEVELS: [u8; 6] = [1, 3, 5, 9, 13, 20];

pub(crate) fn fights_or(usual: u64) -> u64 {
    std::env::var("FIGHTS").map_or(usual, |count| count.parse().unwrap())
}

pub(crate) fn creatures(edition: Edition) -> Vec<Arc<Entry>> {
    let catalogue = Catalogue::new(edition);
    let heroes = highlander_characters::classes(edition)
        .flat_map(|class| LEVELS.map(|level| format!("{class}-{level}")));
    catalogue
        .monsters()
        .unwrap()
        .into_iter()
        .chain(heroes.map(|name| catalogue.find(&name).unwrap()))
        .collect()
}

pub(crate) fn profiles(creatures: &[Arc<Entry>]) -> Vec<&Profile> {
    creatures.iter().map(|entry| &**entry.profile()).collect()
}

/// Two to four sides of one to three, on any terms.
pub(crate) fn draw<'p>(profiles: &[&'p Profile], edition: Edition, index: u64) -> Lineup<'p> {
    let mut lots = Stream::for_purpose(1, index, 1);
    let mut options = Options::default();
    (options.edition, options.sunlight, options.finish_downed) =
        (edition, lots.pick(4) == 0, lots.pick(2) == 0);
    options.damage = if lots.pick(16) == 0 { Rolling::Average } else { Rolling::Rolled };
    let mut lineup = Lineup::new(options);
    for _ in 0..2 + lots.pick(3) {
        let mut side = Side::default();
        side.policy = if lots.pick(8) == 0 { Policy::Random } else { Policy::Best };
        side.selector = Selector::ALL.get(usize::from(lots.pick(8))).copied();
        (side.surprised, side.in_lair) = (lots.pick(8) == 0, lots.pick(8) == 0);
        let mut member = || {
            let mut entrant = Entrant::from(profiles[usize::from(lots.pick(profiles.len() as u16))]);
            entrant.back_rank = lots.pick(8) == 0;
            entrant
        };
        let members = [member(), member(), member()].into_iter().take(usize::from(1 + lots.pick(3)));
        lineup.add_side(side, members).unwrap();
    }
    lineup
}

/// All that a fight says: its events, its dice and its beats.
#[derive(Clone, Default)]
pub(crate) struct Transcript(pub(crate) Vec<String>);

impl Transcript {
    /// The number of the first line that differs, and that line of each.
    pub(crate) fn first_difference<'t>(
        &'t self,
        other: &'t Self,
    ) -> Option<(usize, [Option<&'t String>; 2])> {
        let lines =
            (0..self.0.len().max(other.0.len())).map(|line| (line, [self.0.get(line), other.0.get(line)]));
        lines.into_iter().find(|(_, [one, other])| one != other)
    }
}

impl<'p> Observer<'p> for Transcript {
    fn see(&mut self, event: Event<'p>) {
        self.0.push(format!("{event:?}"));
    }

    fn die(&mut self, sides: u16, face: u16) {
        self.0.push(format!("d{sides}: {face}"));
    }

    fn beat(&mut self, beat: Beat<'p>) {
        self.0.push(format!("{beat:?}"));
    }
}

//! A pairing that is fought again, and where its fights part from their record.

use highlander_sim::Matchup;
use highlander_statblock::Edition;
use serde::Serialize;

use crate::pairing::Pairing;

/// A pairing, fought again.
pub(crate) struct Rematch<'b> {
    pub(crate) record: &'b Pairing,
    pub(crate) matchup: Matchup,
    pub(crate) partings: Vec<Parting>,
    pub(crate) wins: [u64; 2],
}

/// Where a fight parts from its record.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Parting {
    /// Its edition.
    pub edition: Edition,
    /// Its sides, as `fight` takes them.
    pub sides: [String; 2],
    /// Its map, unless it is in the pit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ground: Option<String>,
    /// Its seed.
    pub seed: u64,
    /// Which run of the seed it is.
    pub index: usize,
    /// The first line of its log that differs, from 1.
    pub line: usize,
    /// The lines just before that.
    pub before: Vec<String>,
    /// That line in the record.
    pub was: String,
    /// That line now.
    pub now: String,
}

impl Pairing {
    pub(crate) fn parting(&self, index: usize, log: &str) -> Option<Parting> {
        let record = self.logs.get(index).filter(|record| *record != log)?;
        let same: Vec<_> =
            record.lines().zip(log.lines()).take_while(|(was, now)| was == now).map(|(was, _)| was).collect();
        let next = |log: &str| log.lines().nth(same.len()).unwrap_or_default().to_owned();
        Some(Parting {
            edition: self.edition,
            sides: self.sides.clone(),
            ground: self.ground.clone(),
            seed: self.seed,
            index,
            line: same.len() + 1,
            before: same[same.len().saturating_sub(2)..].iter().map(|line| (*line).to_owned()).collect(),
            was: next(record),
            now: next(log),
        })
    }
}

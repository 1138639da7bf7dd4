//! Fighting a baseline's fights again.

use std::collections::{BTreeMap, BTreeSet};

use highlander_bestiary::Catalogue;
use highlander_engine::RULES_VERSION;
use highlander_sim::{Effort, Matchup};
use highlander_statblock::Edition;
use serde::Serialize;

use crate::causes::{self, Feature, Suspect};
use crate::record::{COUNTED, Pairing, each_of};
use crate::{Baseline, Error};

/// A shift in wins counts from this many standard errors: among 650 monsters, chance seldom gives one.
const SURELY: f64 = 4.0;

/// What differs between a baseline and this build. `Display` tells it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// The fights that were compared blow by blow.
    pub fights: usize,
    /// Those whose logs differ.
    pub changed: usize,
    /// The version of the rules in the baseline, and now.
    pub rules_versions: [u8; 2],
    /// The monsters that account for the changed fights, the likeliest cause first.
    pub monsters: Vec<Suspect>,
    /// The features on the lines at which fights part from their record, the commonest first.
    pub features: Vec<Feature>,
    /// Those who win more or less often than they did, beyond chance; the largest shift first.
    pub odds: Vec<Shift>,
    /// One changed fight of the likeliest cause.
    pub example: Option<Parting>,
    /// Why some of the baseline's fights can no longer be fought.
    pub missing: Vec<String>,
    /// Monsters that are newer than the baseline, and so were not compared.
    pub unrecorded: Vec<String>,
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

/// A change in how often a monster wins its fights in the baseline.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Shift {
    /// Its edition.
    pub edition: Edition,
    /// Its slug.
    pub slug: String,
    /// Its share of wins in the record.
    pub was: f64,
    /// Its share now.
    pub now: f64,
}

/// A pairing, fought again.
pub(crate) struct Rematch<'b> {
    pub(crate) record: &'b Pairing,
    pub(crate) matchup: Matchup,
    pub(crate) partings: Vec<Parting>,
    wins: [u64; 2],
}

impl Baseline {
    /// Fights it all again, with a catalogue for each of its [editions](Self::editions).
    pub fn diff(&self, catalogues: &[Catalogue], effort: &Effort) -> Result<Diff, Error> {
        let (mut rematches, mut missing) = (Vec::new(), BTreeSet::new());
        for record in &self.pairings {
            let catalogue = catalogues.iter().find(|it| it.edition() == record.edition);
            match record.matchup(catalogue.unwrap_or(&Catalogue::new(record.edition))) {
                Ok(matchup) => {
                    rematches.push(Rematch { record, matchup, partings: Vec::new(), wins: record.wins })
                }
                Err(cause) => _ = missing.insert(format!("{}: {cause}", record.edition)),
            }
        }
        let results = each_of(&rematches, effort, |Rematch { record, matchup, .. }| {
            let logs = record.logs_of(matchup, record.logs.len() as u64);
            let partings: Vec<_> =
                logs.iter().enumerate().filter_map(|(index, log)| record.parting(index, log)).collect();
            let wins = if partings.is_empty() { record.wins } else { record.wins_of(matchup, effort) };
            (partings, wins)
        })?;
        rematches.iter_mut().zip(results).for_each(|(it, result)| (it.partings, it.wins) = result);

        let monsters = causes::suspects(&rematches);
        let is_of_the_likeliest = |it: &&Rematch| monsters.first().is_some_and(|first| first.is_in(it));
        Ok(Diff {
            fights: rematches.iter().map(|it| it.record.logs.len()).sum(),
            changed: rematches.iter().map(|it| it.partings.len()).sum(),
            rules_versions: [self.rules_version, RULES_VERSION],
            example: rematches.iter().filter(is_of_the_likeliest).flat_map(|it| &it.partings).next().cloned(),
            features: causes::features(&rematches),
            odds: shifts(&rematches),
            missing: missing.into_iter().collect(),
            unrecorded: catalogues
                .iter()
                .filter(|_| self.is_whole)
                .flat_map(|it| self.unrecorded(it))
                .collect(),
            monsters,
        })
    }

    fn unrecorded(&self, catalogue: &Catalogue) -> Vec<String> {
        let edition = catalogue.edition();
        let known: BTreeSet<_> =
            self.pairings.iter().filter(|it| it.edition == edition).map(|it| &*it.sides[0]).collect();
        catalogue
            .slugs()
            .into_iter()
            .filter(|slug| !known.contains(slug))
            .map(|slug| format!("{slug} ({edition})"))
            .collect()
    }
}

impl Diff {
    /// Whether every fight of the baseline went as it did.
    pub fn is_empty(&self) -> bool {
        self.changed == 0 && self.missing.is_empty()
    }
}

impl Pairing {
    fn parting(&self, index: usize, log: &str) -> Option<Parting> {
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

fn shifts(rematches: &[Rematch]) -> Vec<Shift> {
    #[derive(Default)]
    struct Sums {
        runs: f64,
        was: f64,
        now: f64,
        variance: f64,
    }

    let (mut by_monster, runs) = (BTreeMap::<_, Sums>::new(), COUNTED as f64);
    for Rematch { record, wins, .. } in rematches {
        for (side, name) in record.sides.iter().enumerate() {
            let (was, now) = (record.wins[side] as f64, wins[side] as f64);
            let sums =
                by_monster.entry((record.edition, name.rsplit(' ').next().unwrap_or(name))).or_default();
            // A pairing that changed is taken for two separate samples, which errs towards silence.
            let variance = if was == now { 0.0 } else { (was + now) * (1.0 - (was + now) / (2.0 * runs)) };
            *sums = Sums {
                runs: sums.runs + runs,
                was: sums.was + was,
                now: sums.now + now,
                variance: sums.variance + variance,
            };
        }
    }
    let moved =
        by_monster.into_iter().filter(|(_, it)| (it.now - it.was).abs() > SURELY * it.variance.sqrt());
    let mut shifts: Vec<_> = moved
        .map(|((edition, slug), it)| Shift {
            edition,
            slug: slug.to_owned(),
            was: it.was / it.runs,
            now: it.now / it.runs,
        })
        .collect();
    shifts.sort_by(|a, b| (b.now - b.was).abs().total_cmp(&(a.now - a.was).abs()));
    shifts
}

//! Fighting a baseline's fights again.

use std::collections::BTreeSet;

use highlander_bestiary::Catalogue;
use highlander_engine::RULES_VERSION;
use highlander_sim::Effort;
use serde::Serialize;

use crate::causes::{self, Feature, Suspect};
use crate::rematch::{Parting, Rematch};
use crate::shifts::{Shift, shifts};
use crate::threads::each_of;
use crate::{Baseline, Error};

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

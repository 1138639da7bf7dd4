//! Which monsters and features are behind the fights that changed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use highlander_bestiary::Entry;
use highlander_statblock::Edition;
use serde::Serialize;

use crate::rematch::{Parting, Rematch};

/// A monster or a character that may be the cause of a change.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Suspect {
    /// Its edition.
    pub edition: Edition,
    /// Its slug.
    pub slug: String,
    /// The fights that it is in.
    pub fights: usize,
    /// Those of them that changed.
    pub changed: usize,
}

/// A feature that is named where fights part from their record.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Feature {
    /// Its name.
    pub name: String,
    /// Whose it is, if all of those lines are one monster's.
    pub slug: Option<String>,
    /// How many fights part at it.
    pub changed: usize,
}

impl Suspect {
    pub(crate) fn is_in(&self, rematch: &Rematch) -> bool {
        rematch.record.edition == self.edition && rematch.matchup.entries().any(|it| it.slug() == self.slug)
    }
}

/// A changed monster changes its opponents' fights too. So the one that best accounts for the changes is named first,
/// and the next is chosen by those that are left.
pub(crate) fn suspects(rematches: &[Rematch]) -> Vec<Suspect> {
    let mut met = BTreeMap::<_, Vec<usize>>::new();
    for (place, rematch) in rematches.iter().enumerate() {
        for entry in rematch.matchup.entries() {
            let places = met.entry((rematch.record.edition, entry.slug(), entry.name())).or_default();
            places.extend((places.last() != Some(&place)).then_some(place));
        }
    }
    let mut candidates: Vec<_> = (met.into_iter())
        .map(|((edition, slug, name), places)| {
            let partings = || places.iter().flat_map(|place| &rematches[*place].partings);
            let fights = places.iter().map(|place| rematches[*place].record.logs.len()).sum();
            let mentions = partings().filter(|it| it.was.contains(name) || it.now.contains(name)).count();
            (
                Suspect { edition, slug: slug.to_owned(), fights, changed: partings().count() },
                mentions,
                places,
            )
        })
        .collect();
    let mut unexplained: Vec<_> = rematches.iter().map(|it| it.partings.len()).collect();
    let mut suspects = Vec::new();
    loop {
        let explains = |places: &[usize]| places.iter().map(|place| unexplained[*place]).sum::<usize>();
        candidates.retain(|(.., places)| explains(places) > 0);
        let weight = |(it, mentions, places): &&(Suspect, usize, Vec<usize>)| {
            (explains(places) * it.changed * 1000 / it.fights, *mentions)
        };
        let Some((suspect, _, places)) = candidates.iter().rev().max_by_key(weight) else { return suspects };
        places.iter().for_each(|place| unexplained[*place] = 0);
        suspects.push(suspect.clone());
    }
}

pub(crate) fn features(rematches: &[Rematch]) -> Vec<Feature> {
    let mut by_name = BTreeMap::<_, Feature>::new();
    for rematch in rematches {
        for Parting { was, now, .. } in &rematch.partings {
            let mut named: Vec<_> =
                [was, now].into_iter().filter_map(|line| feature_on(line, rematch)).collect();
            named.dedup_by_key(|(name, _)| *name);
            for (name, owner) in named {
                let first =
                    || Feature { name: name.to_owned(), slug: Some(owner.slug().to_owned()), changed: 0 };
                let feature = by_name.entry(name).or_insert_with(first);
                feature.slug.take_if(|slug| slug != owner.slug());
                feature.changed += 1;
            }
        }
    }
    let mut features: Vec<_> = by_name.into_values().collect();
    features.sort_by_key(|it| Reverse(it.changed));
    features
}

/// The feature that a line of the log names, and its owner: of two that have it, the one who is named first.
fn feature_on<'r>(line: &str, rematch: &'r Rematch) -> Option<(&'r str, &'r Entry)> {
    let all = rematch.matchup.entries().flat_map(|entry| {
        let on_a_map = rematch.record.ground.as_ref().and_then(|_| entry.profile().on_a_map().ok());
        on_a_map.unwrap_or(entry.profile()).moves().iter().map(|it| (it.name(), &**entry))
    });
    all.filter(|(name, _)| line.contains(name))
        .min_by_key(|(name, owner)| (Reverse(name.len()), line.find(owner.name()).unwrap_or(usize::MAX)))
}

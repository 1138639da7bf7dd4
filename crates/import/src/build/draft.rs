//! The features that one entry becomes, with whatever it leaves out named.

use std::ops::Range;

use highlander_statblock::*;

use super::gear;
use super::heading::Heading;
use super::terms::Terms;
use crate::prose::context::Context;
use crate::prose::features;
use crate::prose::reading::Reading;
use crate::raw::Entry;

/// What stands between two clauses that are left out.
pub(super) const GAP: &str = " … ";

pub(super) struct Draft {
    pub(super) name: Name,
    /// Where it is printed.
    pub(super) section: Section,
    pub(super) text: String,
    /// Never empty; the first is the entry's own.
    pub(super) features: Vec<(Section, Feature)>,
    /// What it makes other features require.
    pub(super) restraints: Vec<(Name, Requirement)>,
    /// The attacks that it makes magical.
    pub(super) magical: Vec<Name>,
}

impl Draft {
    pub(super) fn of(entry: &Entry, heading: Heading, context: &Context, terms: Terms) -> Self {
        let Heading { mut feature, mut more_in_lair, whole, .. } = heading;
        feature.cost = feature.cost.filter(|_| entry.section == Section::LegendaryAction);
        let Some(reading) = features::read(entry.section, &feature, &entry.text, context) else {
            return Self::alone(entry, terms.unmodelled(feature, &entry.text));
        };
        let (left_out, mut left_out_on_a_map) = (reading.left_out.clone(), reading.left_out_on_a_map.clone());
        let Reading { mut main, section, siblings, mut companions, restraints, magical, .. } = reading;
        // What a map lacks is named in place of what the pit lacks, so it includes that.
        if !left_out_on_a_map.is_empty() {
            left_out_on_a_map.extend(left_out.clone());
        }
        let mut lost_on_a_map = excerpts(&entry.text, left_out_on_a_map);
        main.tags.extend(gear::tag(&main));
        count_resistances(&mut main, &mut more_in_lair);
        let mut lost = excerpts(&entry.text, left_out);
        let is_inert =
            main.inert.is_some() || main.like.as_ref().is_some_and(|it| it.as_str() == "False Appearance");
        if (!whole || more_in_lair) && !is_inert {
            lost.insert(0, entry.heading.trim_end_matches('.'));
        }
        if !whole && main.inert.is_some() && main.on_a_map.is_some() {
            lost_on_a_map.insert(0, entry.heading.trim_end_matches('.'));
        }
        if !lost_on_a_map.is_empty() {
            let missing = terms.unmodelled(Feature::default(), &lost_on_a_map.join(GAP)).unmodelled;
            companions.extend(name_on_a_map(&mut main, missing).map(|note| (Section::Trait, note)));
        }
        if !lost.is_empty() {
            main = terms.unmodelled(main, &lost.join(GAP));
        }
        let section = section.unwrap_or(entry.section);
        let own = std::iter::once(main).chain(siblings).map(|feature| (section, feature));
        let features = own.chain(companions).map(|(section, mut feature)| {
            if feature.like.as_ref() == Some(&feature.name) {
                feature.name = Name::default();
            }
            (section, feature)
        });
        Self { features: features.collect(), restraints, magical, ..Self::alone(entry, feature) }
    }

    /// An entry that is this one feature.
    pub(super) fn alone(entry: &Entry, feature: Feature) -> Self {
        let (name, section) = (feature.name.clone(), entry.section);
        Self {
            name,
            section,
            text: entry.text.clone(),
            features: vec![(section, feature)],
            restraints: Vec::new(),
            magical: Vec::new(),
        }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.features.iter().all(|(_, feature)| feature.unmodelled.is_none())
    }
}

/// Names what `feature` lacks on a map. One from the library would lose its own rules for a map, so it gets a note.
fn name_on_a_map(feature: &mut Feature, missing: Option<String>) -> Option<Feature> {
    let mut note = feature.like.is_some().then(|| Feature::named(feature.name.as_str()));
    note.iter_mut().for_each(|note| note.inert = Some("This part of it needs a map.".to_owned()));
    note.as_mut().unwrap_or(feature).on_a_map.get_or_insert_default().unmodelled = missing;
    note
}

/// The library's Legendary Resistance takes its uses as a placeholder.
fn count_resistances(feature: &mut Feature, more_in_lair: &mut bool) {
    if let (Some("Legendary Resistance"), Some(Uses::PerDay(count))) =
        (feature.like.as_ref().map(Name::as_str), feature.uses)
    {
        if std::mem::take(more_in_lair) {
            feature.like = Some(Name::new("Legendary Resistance with Lair"));
        }
        feature.uses = None;
        feature.with.insert("n".to_owned(), Parameter::Number(count.into()));
    }
}

/// The parts of `text` at these places, in order, and neighbours as one.
fn excerpts(text: &str, mut places: Vec<Range<usize>>) -> Vec<&str> {
    places.sort_by_key(|place| place.start);
    places.dedup_by(|next, last| {
        let touches =
            !text.get(last.end..next.start).is_some_and(|between| between.contains(char::is_alphanumeric));
        last.end = if touches { last.end.max(next.end) } else { last.end };
        touches
    });
    let closed =
        |place: Range<usize>| place.start..place.end + usize::from(text[place.end..].starts_with(')'));
    places.into_iter().map(|place| &text[closed(place)]).collect()
}

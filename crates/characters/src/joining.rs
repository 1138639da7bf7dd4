//! Puts the features of several classes, feats and items into one stat block.

use highlander_statblock::{Edition, Feature, Library, Name, Parameter, StatBlock, Uses};

use crate::gains::Gains;
use crate::plan::Plan;

pub(crate) fn name_of(feature: &Feature) -> &Name {
    feature.like.as_ref().filter(|_| feature.name.as_str().is_empty()).unwrap_or(&feature.name)
}

/// A feature replaces those of its name in its section, so that two classes' Evasion is one.
pub(crate) fn gain(block: &mut StatBlock, gains: Gains, library: &Library) {
    for (section, feature) in &gains.features {
        // Two wands can cast one spell.
        let is_apart =
            |own: &Feature| own.pool.is_some() && feature.pool.is_some() && own.pool != feature.pool;
        block.section_mut(*section).retain(|own| name_of(own) != name_of(feature) || is_apart(own));
    }
    let first = block.spellcasting.first().and_then(|list| list.dc).map(i32::from);
    for (section, mut feature) in gains.features {
        // A spell would otherwise be cast with the numbers of the first list.
        let is_a_spell =
            feature.like.as_ref().is_some_and(|like| library.spell_level(like.as_str()).is_some());
        if is_a_spell && first.is_some_and(|dc| dc != gains.caster.dc) {
            let numbers =
                [("mod", gains.caster.modifier), ("dc", gains.caster.dc), ("attack", gains.caster.attack)];
            for (key, number) in numbers {
                feature.with.entry(key.to_owned()).or_insert(Parameter::Number(number.into()));
            }
        }
        block.section_mut(section).push(feature);
    }
    block.minions.extend(gains.minions);
    if let Some(ruling) = gains.ruling {
        block.ruling =
            Some(block.ruling.take().map_or(ruling.clone(), |before| format!("{before} {ruling}")));
    }
}

impl Plan<'_> {
    /// Two classes can each have Channel Divinity: one pool of the greater size in 2014, and one each in 2024.
    pub(crate) fn share_pools(&self, all: &mut [Gains]) {
        let pools = all.iter().filter_map(|gains| Some((gains.career?, &gains.features))).flat_map(
            |(career, features)| {
                features.iter().filter_map(move |(_, it)| Some((it.pool.clone()?, it.uses?, career)))
            },
        );
        let pools: Vec<_> = pools.collect();
        let size =
            |uses: &Uses| uses.to_string().split('/').next().and_then(|count| count.parse::<u32>().ok());
        for gains in all {
            let Some(career) = gains.career else { continue };
            for (_, feature) in &mut gains.features {
                let Some(pool) = feature.pool.clone() else { continue };
                let mut sharing = pools.iter().filter(|(name, ..)| *name == pool);
                if !sharing.clone().any(|(.., other)| *other != career) {
                    continue;
                } else if self.book.edition == Edition::E2014 {
                    feature.uses = sharing.map(|(_, uses, _)| *uses).max_by_key(size);
                } else if sharing.any(|(.., other)| *other < career) {
                    feature.pool = Some(Name::new(&format!("{}'s {pool}", self.careers[career].name)));
                }
            }
        }
    }
}

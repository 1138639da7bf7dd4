//! What a creature has that a ground or an override could bear on.

use highlander_bestiary::Entry;
use highlander_statblock::{DamageTypes, Deed, Fact, Feature, Modifier, Step};

/// A bonus to Stealth with which a creature would expect to strike first.
const STEALTHY: i8 = 6;
/// A range in feet at which a creature would get shots in before an enemy arrived.
const FAR: u16 = 120;

pub(super) fn has(entry: &Entry, test: impl Fn(&Feature) -> bool) -> bool {
    entry.checked().features().iter().any(|(_, feature)| test(feature))
}

/// The damage that keeps it from getting up again, if only that does.
pub(super) fn bane(entry: &Entry) -> Option<DamageTypes> {
    let mut passives = entry.checked().features().iter().flat_map(|(_, feature)| &feature.passive);
    passives.find_map(|modifier| if let Modifier::Lingers(bane) = modifier { Some(*bane) } else { None })
}

pub(super) fn deals(entry: &Entry, types: DamageTypes) -> bool {
    let mut deals = false;
    for (_, feature) in entry.checked().features() {
        feature.visit_steps(&mut |step| {
            deals |= matches!(step, Step::Deed(Deed::Damage(_, damage_type)) if types.contains(*damage_type));
        });
    }
    deals
}

pub(super) fn asks(feature: &Feature, fact: &Fact) -> bool {
    feature.requires.iter().chain(&feature.unless).any(|any| any.0.contains(fact))
}

pub(super) fn shoots_far(entry: &Entry) -> bool {
    has(entry, |feature| feature.attack.is_some() && feature.range.is_some_and(|feet| feet >= FAR))
}

pub(super) fn is_stealthy(entry: &Entry) -> bool {
    entry
        .block()
        .skills
        .iter()
        .any(|(skill, bonus)| skill.eq_ignore_ascii_case("stealth") && *bonus >= STEALTHY)
}

pub(super) fn has_lair(entry: &Entry) -> bool {
    entry.block().legendary_uses_in_lair.is_some() || has(entry, |feature| asks(feature, &Fact::InLair))
}

//! What is always true of a creature.

use highlander_statblock::{Checked, Fact, Feature, Modifier, Step};

use crate::tables::{Passives, Status};

/// What is always true of the creature: its defences, senses and passive traits.
pub(super) fn innate(checked: &Checked) -> Passives {
    let block = checked.block();
    let mut passives = Passives::default();
    let defences = (block.resistances.iter().copied().map(Modifier::Resists))
        .chain(block.immunities.iter().copied().map(Modifier::Immune))
        .chain(block.vulnerabilities.iter().copied().map(Modifier::Vulnerable));
    defences.for_each(|defence| passives.add(defence, &[], &[]));
    for (_, feature) in checked.features() {
        feature
            .passive
            .iter()
            .for_each(|modifier| passives.add_trait(*modifier, &feature.requires, &feature.unless));
    }
    let marks = [
        (block.senses.blindsight > 0, Status::BLINDSIGHT),
        (block.senses.truesight > 0, Status::SEES_INVISIBLE | Status::SEES_IN_DARKNESS),
        (
            block.speed.fastest() == 0 || i32::from(block.speed.fastest()) + passives.speed_change <= 0,
            Status::IMMOBILE,
        ),
        (checked.features().iter().any(|(_, feature)| charges(feature)), Status::CHARGER),
    ];
    passives.status.extend(marks.into_iter().filter(|(has, _)| *has).map(|(_, status)| status));
    passives
}

fn charges(feature: &Feature) -> bool {
    let mut requirements: Vec<_> = feature.requires.iter().chain(&feature.unless).collect();
    feature.visit_steps(&mut |step| {
        if let Step::Block(block) = step {
            requirements.extend(block.requires.iter().chain(&block.unless));
        }
    });
    requirements.iter().flat_map(|any| &any.0).any(|fact| matches!(fact, Fact::Charges(_)))
}

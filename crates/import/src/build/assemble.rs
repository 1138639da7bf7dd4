//! The check of the whole. A feature that it refuses is kept as unmodelled, so that it sinks nothing else.

use highlander_statblock::{Checked, Feature, Section, StatBlock};

use super::casting::keep_sound_spells;
use super::draft::Draft;
use super::terms::Terms;

pub(super) fn assemble(mut head: StatBlock, mut drafts: Vec<Draft>, terms: Terms) -> Result<Checked, String> {
    let with = |head: &StatBlock, features: &mut dyn Iterator<Item = (Section, Feature)>| {
        let mut block = head.clone();
        features.for_each(|(section, feature)| block.section_mut(section).push(feature));
        Checked::new(block, terms.library).map_err(|problem| problem.message)
    };
    let all = |head: &StatBlock, drafts: &[Draft]| {
        with(head, &mut drafts.iter().flat_map(|draft| draft.features.clone()))
    };
    if let Ok(checked) = all(&head, &drafts) {
        return Ok(checked);
    }
    keep_sound_spells(&mut head, terms.library);
    let stub =
        |draft: &Draft| (draft.section, terms.unmodelled(Feature::named(draft.name.as_str()), &draft.text));
    let stubs: Vec<_> = drafts.iter().map(stub).collect();
    for (draft, stub) in drafts.iter_mut().zip(&stubs) {
        if with(&head, &mut draft.features.iter().chain(&stubs).cloned()).is_err() {
            draft.features = vec![stub.clone()];
        }
    }
    all(&head, &drafts).or_else(|_| with(&head, &mut stubs.into_iter()))
}

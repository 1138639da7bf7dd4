//! Rules that have no section of ours: lair actions, mythic actions, and text that no reader could place.

use highlander_statblock::{Feature, Section, slug};

use super::draft::Draft;
use super::terms::Terms;
use crate::raw::Entry;

pub(super) fn aside(title: &str, text: &str, terms: Terms) -> Draft {
    let mut feature = Feature::named(title);
    if slug(title).starts_with("regional") {
        feature.inert = Some("It changes the land around its lair, and not the fight.".to_owned());
    } else {
        feature = terms.unmodelled(feature, text);
        // Most fights are not in its lair, so they lose nothing by this.
        feature.unmodelled_damage.take_if(|_| slug(title).starts_with("lair"));
    }
    Draft::alone(&Entry::new(Section::Trait, title, text), feature)
}

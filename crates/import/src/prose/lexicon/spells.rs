//! Spells that the library lacks, and that cannot change a fight in the pit.

use highlander_statblock::{Edition, Feature, Name};

// These two are true only of the pit.
const OF_GROUND: &str = "Everyone reaches everyone in the pit.";
const OF_LIGHT: &str = "The pit is lit already.";

/// A reason, the edition that it is limited to, and the spells.
#[rustfmt::skip]
const IDLE: &[(&str, Option<Edition>, &str)] = &[
    ("It helps with one ability check at most.", None, "Guidance, Glibness, Friends, Enthrall, Borrowed Knowledge"),
    ("It only gives knowledge.", None, "Beast Sense, Detect Good and Evil, Telepathy, Encode Thoughts"),
    ("It harms and guards nobody.", None, "Create or Destroy Water, Create Water, Shape Water, Skywrite, Knock, Move Earth, Feign Death, Demiplane"),
    ("It changes its looks, and its own attacks are better than the spell's.", None, "Alter Self"),
    (OF_GROUND, None, "Plant Growth, Arcane Gate, Mold Earth, Stone Shape"),
    (OF_LIGHT, None, "Control Flames"),
    (OF_LIGHT, Some(Edition::E2014), "Daylight"),
    ("It takes a minute or more to cast.", None, "Ceremony, Glyph of Warding, Symbol, Simulacrum, Regenerate, Heroes' Feast, Snare"),
    ("It takes a minute or more to cast.", Some(Edition::E2014), "Conjure Minor Elementals, Conjure Fey, Conjure Celestial, Find Steed"),
];

/// `spell` as an inert feature, if it changes nothing in the pit.
pub(in crate::prose) fn idle_spell(spell: &Name, edition: Edition) -> Option<Feature> {
    let has = |spells: &str| spells.split(", ").any(|known| known.eq_ignore_ascii_case(spell.as_str()));
    let (reason, ..) =
        IDLE.iter().find(|(_, only, spells)| only.is_none_or(|only| only == edition) && has(spells))?;
    let mut idle = Feature::named(spell.as_str());
    idle.inert = Some((*reason).to_owned());
    if [OF_GROUND, OF_LIGHT].contains(reason) {
        idle.on_a_map.get_or_insert_default().unmodelled =
            Some("a spell that is not in the library".to_owned());
    }
    Some(idle)
}

//! Spells that the library lacks, and that cannot change a fight in the pit.

use highlander_statblock::{Edition, Name};

/// A reason, the edition that it is limited to, and the spells.
#[rustfmt::skip]
const IDLE: &[(&str, Option<Edition>, &str)] = &[
    ("It helps with one ability check at most.", None, "Guidance, Glibness, Friends, Enthrall, Borrowed Knowledge"),
    ("It only gives knowledge.", None, "Beast Sense, Detect Good and Evil, Telepathy, Encode Thoughts"),
    ("It harms and guards nobody.", None, "Create or Destroy Water, Create Water, Control Flames, Mold Earth, Shape Water, Skywrite, Knock, Stone Shape, Move Earth, Feign Death, Demiplane"),
    ("It changes its looks, and its own attacks are better than the spell's.", None, "Alter Self"),
    ("Everyone reaches everyone in the pit, and nobody falls or drowns.", None, "Plant Growth, Arcane Gate"),
    ("The pit is lit already.", Some(Edition::E2014), "Daylight"),
    ("It takes a minute or more to cast.", None, "Ceremony, Glyph of Warding, Symbol, Simulacrum, Regenerate, Heroes' Feast, Snare"),
    ("It takes a minute or more to cast.", Some(Edition::E2014), "Conjure Minor Elementals, Conjure Fey, Conjure Celestial, Find Steed"),
];

/// Why `spell` changes nothing, if it does not.
pub(in crate::prose) fn idle_spell(spell: &Name, edition: Edition) -> Option<&'static str> {
    let has = |spells: &str| spells.split(", ").any(|known| known.eq_ignore_ascii_case(spell.as_str()));
    IDLE.iter()
        .find(|(_, only, spells)| only.is_none_or(|only| only == edition) && has(spells))
        .map(|row| row.0)
}

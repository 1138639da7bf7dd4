//! One reader for each format, and the choice among them.

mod bits;
mod compendium;
mod copies;
mod critter;
mod fantasy;
mod foundry;
mod initiative;
mod json;
mod loose;
mod open5e;
mod page;
pub(crate) mod record;
mod tags;
mod tetra;
mod tools;
mod unread;
mod yaml;

use highlander_statblock::StatBlock;

use record::{Record, Records};

/// How a file is written, as its content shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Highlander's own monster file, which needs no importing.
    Toml,
    /// Another program's monsters, or Highlander's own, in JSON.
    Json,
    /// A Game Master 5 or Fight Club 5 compendium.
    Xml,
    /// Fantasy Statblocks, bare or in a note, or a Foundry VTT actor.
    Yaml,
    /// Stat blocks as they are printed, in plain text or Markdown.
    Page,
}

impl Format {
    /// The format of `text`.
    pub fn of(text: &str) -> Self {
        let start = json::unwrapped(text).trim_start();
        let after_bracket = start.get(1..).unwrap_or_default().trim_start();
        let opening =
            || text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let assigns = |line: &str| {
            let is_key =
                |key: &str| key.trim().chars().all(|c| c.is_ascii_alphanumeric() || "_-.\"".contains(c));
            line.split_once('=').is_some_and(|(key, _)| !key.is_empty() && is_key(key))
        };
        if (start.starts_with('{') && !start.starts_with("{{"))
            || (start.starts_with('[') && after_bracket.starts_with(['{', ']']))
        {
            Self::Json
        } else if start.starts_with('<') && compendium::recognises(text) {
            Self::Xml
        } else if yaml::recognises(text) {
            Self::Yaml
        } else if opening().take(3).any(assigns) {
            Self::Toml
        } else {
            Self::Page
        }
    }
}

pub(crate) fn read(text: &str, companions: &[String]) -> Records {
    match Format::of(text) {
        Format::Toml => vec![StatBlock::from_toml(text).map(|block| Record::Written(Box::new(block), None))],
        Format::Json => json::read(text, companions),
        Format::Xml => compendium::read(text),
        Format::Yaml => yaml::read(text),
        Format::Page => page::read(text),
    }
}

/// The files that belong beside the file of this name. Open5e's fixtures keep a monster in several.
pub fn companions(file_name: &str) -> &'static [&'static str] {
    match file_name {
        "Creature.json" => &["CreatureAction.json", "CreatureActionAttack.json", "CreatureTrait.json"],
        _ => &[],
    }
}

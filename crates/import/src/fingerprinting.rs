//! Makes `fingerprints.txt`: the wording of each SRD feature that its shipped monster takes from the library.

use std::collections::BTreeSet;
use std::path::Path;

use highlander_data::files_in;
use highlander_statblock::{Feature, Library, Parameter, StatBlock, slug};

use crate::build::heading::Heading;
use crate::formats::record::Record;
use crate::prose::features::fingerprints::{fingerprint, placeholders};
use crate::prose::features::subject::words_of;
use crate::raw::Raw;
use crate::text::aliases::Aliases;
use crate::text::word::Word;

const SOURCES: [(&str, &str); 5] = [
    ("2014", "5e-bits/2014/5e-SRD-Monsters.json"),
    ("2014", "5.1-text/SRD5.1-CCBY4.0License-TT.txt"),
    ("2024", "5.2.1-markdown/monsters-A-Z.md"),
    ("2024", "5.2.1-markdown/animals.md"),
    ("2024", "open5e/Creature.json"),
];

fn library(folder: &str) -> Library {
    let mut library = Library::default();
    files_in(folder).for_each(|file| library.add(file.text).unwrap());
    library
}

fn monsters(path: &Path) -> Vec<Raw> {
    let text = |path: &Path| crate::decode(&std::fs::read(path).unwrap()).unwrap();
    let beside = crate::companions(path.file_name().unwrap().to_str().unwrap());
    let beside: Vec<_> = beside.iter().map(|name| text(&path.with_file_name(name))).collect();
    let records = crate::formats::read(&text(path), &beside).into_iter().flatten();
    records.filter_map(|record| if let Record::Raw(raw) = record { Some(*raw) } else { None }).collect()
}

/// Whether the library's entry, with the figures of `words`, is all that `shipped` says.
fn is_plain(shipped: &Feature, entry: &str, words: &[Word]) -> bool {
    let mut bare = Feature::named(shipped.name.as_str());
    (bare.like, bare.with, bare.uses, bare.cost) =
        (shipped.like.clone(), shipped.with.clone(), shipped.uses, shipped.cost);
    // What only a map asks for is read from the words afresh.
    bare.on_a_map.clone_from(&shipped.on_a_map);
    bare.inert = shipped.inert.clone().filter(|_| shipped.like.is_none());
    bare.tags.extend(shipped.tags.iter().filter(|tag| tag.as_str() == "selective").cloned());
    let is_for_a_map = ["Aggressive", "Illumination", "Reel"].contains(&entry);
    let read = placeholders(entry, words);
    let is_read = |(key, value): (&String, &Parameter)| {
        let value = match value {
            Parameter::Text(text) => text.clone(),
            Parameter::Number(number) => number.to_string(),
        };
        read.contains(&(key.as_str(), value))
    };
    bare == *shipped && (is_for_a_map || shipped.with.iter().all(is_read))
}

fn rows(raw: &Raw, shipped: &StatBlock, edition: &str, [shared, own]: &[Library; 2]) -> Vec<(String, u64)> {
    let aliases = Aliases::new(&raw.name, &raw.kind, raw.entries.iter().map(|entry| entry.text.as_str()));
    let rows = raw.entries.iter().filter_map(|entry| {
        let printed = Heading::read(&entry.heading).feature;
        let is_twin =
            |feature: &&Feature| [Some(&feature.name), feature.like.as_ref()].contains(&Some(&printed.name));
        // Where the shipped monster needs several features for one text, no one entry is that text.
        let [twin] = shipped.features().map(|(_, feature)| feature).filter(is_twin).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        // One whose other forms matter only on a map is still the library's shapechanger in the pit.
        let changes = twin.inert.is_some() && ["Shapechanger", "Shape-Shift"].contains(&twin.name.as_str());
        let like = twin.like.as_ref().or(changes.then_some(&twin.name))?.as_str();
        // The wordings of a move go different distances, and so are read each by itself.
        (like != "Move").then_some(())?;
        let words = words_of(&entry.text, &printed, entry.section, &aliases);
        let is_spell = [shared, own].iter().any(|library| library.spell_level(like).is_some());
        let name = if own.contains(like) { format!("{edition} {like}") } else { like.to_owned() };
        (!is_spell && is_plain(twin, like, &words)).then(|| (name, fingerprint(&words)))
    });
    rows.collect()
}

#[test]
#[ignore = "needs ../shared"]
fn the_fingerprints_are_those_of_the_srd() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut all = BTreeSet::new();
    for (edition, file) in SOURCES {
        let libraries = [library("library"), library(&format!("{edition}/library"))];
        for raw in monsters(&root.join("../../../shared/srd").join(file)) {
            if let Some(twin) =
                files_in(&format!("{edition}/monsters")).find(|file| file.name == slug(&raw.name))
            {
                all.extend(rows(&raw, &StatBlock::from_toml(twin.text).unwrap(), edition, &libraries));
            }
        }
    }
    let made: String = all.iter().map(|(entry, print)| format!("{print:016x} {entry}\n")).collect();
    let path = root.join("src/prose/features/fingerprints.txt");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &made).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), made, "run this test with UPDATE_DOCS=1");
}

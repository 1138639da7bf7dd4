//! Every standard build, and everything that a character can name, is sound.

use std::collections::BTreeSet;

use highlander_bestiary::{Catalogue, Error, Found};
use highlander_characters::{LEVELS, classes};
use highlander_data::files_in;
use highlander_statblock::Edition;
use toml::{Table, Value};

#[test]
fn all_480_standard_builds_compile_for_the_pit_and_a_map_with_nothing_unmodelled() {
    let (mut count, mut faults) = (0, BTreeSet::new());
    for edition in Edition::ALL {
        for (class, level) in classes(*edition).flat_map(|class| LEVELS.map(move |level| (class, level))) {
            let missing = || -> Result<Vec<String>, Error> {
                let entry = Catalogue::new(*edition).find(&format!("{class}-{level}"))?;
                entry.on_a_map()?;
                assert_eq!(entry.edition(), *edition);
                Ok([entry.listing().unmodelled, entry.listing().unmodelled_on_a_map].concat())
            };
            let found =
                missing().unwrap_or_else(|error| vec![error.to_string().replace(&format!("-{level}:"), ":")]);
            faults.extend(found.into_iter().map(|fault| format!("{edition} {class}: {fault}")));
            count += 1;
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert_eq!(count, 480);
}

/// The name of each entry in the files of a kind, once for each of its `kinds`.
pub(crate) fn entries(edition: Edition, kind: &str) -> BTreeSet<String> {
    let own = format!("{edition}/characters");
    let files =
        files_in("characters").chain(files_in(&own)).filter(|it| it.name.split('-').next() == Some(kind));
    let entries = files.flat_map(|file| file.text.parse::<Table>().unwrap());
    let names = entries.flat_map(|(name, entry)| match entry.get("kinds") {
        Some(Value::Table(kinds)) => kinds.keys().map(|kind| format!("{kind} {name}")).collect(),
        Some(Value::Array(kinds)) => {
            kinds.iter().map(|it| format!("{} {name}", it.as_str().unwrap())).collect()
        }
        _ => vec![name],
    });
    names.collect()
}

#[test]
fn every_species_feat_weapon_armor_and_item_compiles_and_is_known_by_its_name() {
    let keys = [
        ("species", "species"),
        ("feats", "feats"),
        ("features", "features"),
        ("weapons", "weapon"),
        ("armor", "armor"),
        ("items", "items"),
    ];
    let mut faults = Vec::new();
    for (edition, (kind, key)) in Edition::ALL.iter().flat_map(|edition| keys.map(|key| (*edition, key))) {
        let names = entries(edition, kind);
        assert!(!names.is_empty(), "{edition} has no {kind}");
        for name in names {
            let value = if key == "species" { format!("{name:?}") } else { format!("[{name:?}]") };
            let text = format!("format = 2\nclass = 'fighter 19'\n{key} = {value}");
            let strangers = || -> Result<bool, Error> {
                let entry =
                    Catalogue::new(edition).prepare(Found::all_in_toml(&text, &name, edition)?)?.remove(0);
                entry.on_a_map()?;
                Ok(entry
                    .block()
                    .traits
                    .iter()
                    .filter_map(|it| it.unmodelled.as_ref())
                    .any(|it| it.contains("SRD")))
            };
            match strangers() {
                Ok(false) => {}
                fault => {
                    faults.push(format!("{edition} {name}: {:?}", fault.map_err(|error| error.to_string())))
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

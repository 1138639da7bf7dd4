//! The embedded spells are sound at every level.

use highlander_bestiary::{Found, library};
use highlander_statblock::Edition;

#[test]
fn every_spell_can_be_prepared_or_innate() {
    for &edition in Edition::ALL {
        let library = library(edition).unwrap();
        let spells: Vec<_> =
            library.names().into_iter().filter(|name| library.spell_level(name).is_some()).collect();
        assert!(spells.len() > 200);
        for list in ["prepared", "at_will"] {
            let text = format!(
                "name = 'Savant'\nsize = 'medium'\ntype = 'humanoid'\narmor_class = 10\nhit_points = 9\n\
                 [[spellcasting]]\nslots = [1, 1, 1, 1, 1, 1, 1, 1, 1]\n{list} = {spells:?}"
            );
            let checked = Found::from_toml(&text, "savant").unwrap().check(edition).unwrap();
            let unmodelled: &[&str] = if edition == Edition::E2024 { &["Shapechange"] } else { &[] };
            assert_eq!(checked.unmodelled().collect::<Vec<_>>(), unmodelled);
        }
    }
}

#[test]
fn no_two_files_of_a_library_give_the_same_entry() {
    for folder in ["library", "2014/library", "2024/library"] {
        let mut seen = std::collections::HashSet::new();
        for file in highlander_data::files_in(folder) {
            for (name, entry) in file.text.parse::<toml::Table>().unwrap() {
                let key = (highlander_statblock::slug(&name), entry.get("spell").is_some());
                assert!(seen.insert(key), "{name} in {folder}/{}", file.name);
            }
        }
    }
}

#[test]
fn a_name_that_nothing_reads_or_makes_gets_a_warning() {
    let warnings = |keys: &str| {
        let text = format!(
            "name = 'X'\nsize = 'tiny'\ntype = 'ooze'\narmor_class = 9\nhit_points = 9\n\
             [[action]]\nname = 'Jab'\ndo = ['1 fire']\n{keys}"
        );
        let mut findings = highlander_bestiary::Findings::new(Edition::E2014);
        findings.read_from(text.as_bytes(), "x");
        findings.monsters()[0].1.warnings.join("\n")
    };
    assert!(warnings("tags = ['silverd']").contains("tag `silverd`; did you mean `silvered`"));
    assert!(warnings("if = ['self is under Nonesuch']").contains("`Nonesuch`"));
    assert_eq!(warnings("tags = ['silvered', 'metal']\nunless = ['self is under Bless or under Jab']"), "");
}

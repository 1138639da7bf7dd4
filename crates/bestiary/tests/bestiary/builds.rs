//! Every standard build, and everything that a character can name, is sound.

use std::collections::BTreeSet;

use highlander_bestiary::{Catalogue, Error};
use highlander_characters::{LEVELS, classes};
use highlander_statblock::Edition;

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

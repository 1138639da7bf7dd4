//! Every monster's numbers against the SRD's text. This shares no code with the importer, and for 2014 it reads
//! another source: the text of the PDF, where the importer read JSON.

mod distances;
mod features;
mod head;
mod text;

use highlander_statblock::Edition;

use crate::{assert_none, monsters};

/// The SRD gives these as a sentence about another monster, not as a stat block.
const VARIANTS: [&str; 5] =
    ["giant-rat-diseased", "swarm-of-beetles", "swarm-of-centipedes", "swarm-of-spiders", "swarm-of-wasps"];

/// Where a file rightly differs from the text, a line each, under the reason.
const EXCUSES: &str = include_str!("excuses.txt");

#[test]
#[ignore = "needs ../shared/srd"]
fn the_2014_monsters_have_the_numbers_of_srd_5_1() {
    compare(Edition::E2014);
}

#[test]
#[ignore = "needs ../shared/srd"]
fn the_2024_monsters_have_the_numbers_of_srd_5_2_1() {
    compare(Edition::E2024);
}

fn compare(edition: Edition) {
    let printed = text::stat_blocks(edition);
    let (mut faults, mut compared) = (Vec::new(), 0);
    for monster in monsters(edition).iter().filter(|monster| !VARIANTS.contains(&monster.slug())) {
        let found = match text::find(&printed, monster.name()) {
            Some(text) => {
                let (far, count) = distances::faults(monster, text);
                compared += count;
                [head::faults(monster, text), features::faults(monster, text), far].concat()
            }
            None => vec!["not in the SRD".to_owned()],
        };
        faults.extend(found.iter().map(|fault| format!("{edition} {}: {fault}", monster.slug())));
    }
    let excuses = EXCUSES.lines().filter(|line| line.starts_with(&edition.to_string()));
    for excuse in excuses {
        match faults.iter().position(|fault| fault.trim_end() == excuse) {
            Some(index) => drop(faults.remove(index)),
            None => faults.push(format!("needless excuse: {excuse}")),
        }
    }
    println!("{edition}: {compared} distances compared");
    assert_none(&faults);
    assert!(compared > 700, "only {compared} distances were found in the text");
}

//! Stat blocks as users have them. One test binary, to link once.

#![allow(
    clippy::expect_used,
    clippy::panic,
    clippy::unwrap_used,
    reason = "a test's helper fails by panicking"
)]

mod accounting;
mod clauses;
mod doubts;
mod formats;
mod gates;
mod idioms;
mod lairs;
mod layers;
mod limits;
mod parts;
mod places;
mod prose;
mod reactions;
mod recasting;
mod shelf;
mod sloppy;
mod together;

use highlander_import::Monster;
use highlander_statblock::StatBlock;
use shelf::importer;

const PASTED: &str = include_str!("../samples/lurker.txt");
const PASTED_2024: &str = include_str!("../samples/warden.txt");

macro_rules! samples {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../samples/", $name)))),+] };
}

/// One monster, in every format.
const SAMPLES: [(&str, &str); 16] = samples![
    "lurker.txt",
    "homebrewery-old.md",
    "homebrewery-new.md",
    "5e-bits.json",
    "open5e-v1-fixture.json",
    "open5e-v1-reply.json",
    "open5e-v2-fixture.json",
    "open5e-v2-reply.json",
    "5etools.json",
    "compendium.xml",
    "obsidian.md",
    "foundry.json",
    "foundry.yml",
    "improved-initiative.json",
    "tetra-cube.monster",
    "critterdb.json"
];

fn sample(name: &str) -> &'static str {
    SAMPLES.iter().find(|(known, _)| *known == name).unwrap().1
}

/// That monster, written by hand.
fn lurker() -> StatBlock {
    StatBlock::from_toml(include_str!("../samples/lurker.toml")).unwrap()
}

fn without_warnings(block: &StatBlock) -> StatBlock {
    let mut block = block.clone();
    block.warnings.clear();
    block
}

/// The one monster in `text`.
#[track_caller]
fn only(text: &str) -> Monster {
    let mut monsters = importer().read(text);
    assert_eq!(monsters.len(), 1, "{text}\n{monsters:#?}");
    monsters.remove(0).unwrap_or_else(|problem| panic!("{text}\n{problem}"))
}

/// Each monster of `text` by name, or its error.
fn outcomes(text: &str) -> Vec<String> {
    let read = importer().read(text).into_iter();
    read.map(|read| {
        read.map_or_else(|problem| problem.to_string(), |monster| monster.checked.block().name.clone())
    })
    .collect()
}

fn unmodelled(monster: &Monster) -> Vec<&str> {
    monster.checked.unmodelled().collect()
}

//! An SRD monster that the importer calls whole is an even match for the shipped one.

use std::collections::BTreeSet;
use std::path::Path;

use highlander_bestiary::{Catalogue, Entry, Findings};
use highlander_dice::Stream;
use highlander_engine::{Arena, Lineup, Options, Side};
use highlander_statblock::Edition;

/// Rows of a source, a monster, and why it is no match for its twin.
const KNOWN: &str = include_str!("uneven-twins.tsv");

const FIGHTS: u64 = 1000;
/// In standard errors. One even match in 16,000 is beyond it.
const NOISE: f64 = 4.0;

/// How many fights each of two wins.
fn wins(pair: [&Entry; 2], edition: Edition) -> [f64; 2] {
    let mut options = Options::default();
    options.edition = edition;
    let (mut arena, mut lineup, mut wins) = (Arena::new(), Lineup::new(options), [0.0; 2]);
    for entry in pair {
        lineup.add_side(Side::default(), [&**entry.profile()]).unwrap();
    }
    for index in 0..FIGHTS {
        if let Some(winner) = arena.fight(&lineup, &mut Stream::new(1, index), ()).winner {
            wins[winner] += 1.0;
        }
    }
    wins
}

fn fight_twins(source: &str, edition: Edition, files: &[&str]) {
    let (mut findings, catalogue) = (Findings::new(edition), Catalogue::new(edition));
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/srd").join(source);
    files.iter().for_each(|file| findings.read_path(&folder.join(file)));
    let warnings = findings.monsters().iter().flat_map(|(_, review)| &review.warnings);
    let rivalries: Vec<_> = warnings.filter(|warning| warning.contains("can be read in two ways")).collect();
    assert!(rivalries.is_empty(), "two clauses claim the same words: {rivalries:#?}");
    let (mut fought, mut uneven) = (0, Vec::new());
    for (found, review) in findings.monsters().iter().filter(|(_, review)| review.missing.is_empty()) {
        let Ok(shipped) = catalogue.find(&review.listing.slug) else { continue };
        let [won, lost] = wins([&catalogue.prepare([found.clone()]).unwrap()[0], &shipped], edition);
        fought += 1;
        if (won - lost).abs() > NOISE * (won + lost).sqrt() {
            uneven.push((review.listing.slug.as_str(), won, lost));
        }
    }
    println!("{source}: {fought} of {} are whole; uneven: {uneven:?}", findings.monsters().len());
    assert!(fought > 100, "only {fought} monsters are whole");
    let rows = KNOWN.lines().filter_map(|row| row.strip_prefix(source)?.split('\t').nth(1));
    assert_eq!(uneven.iter().map(|(slug, ..)| *slug).collect::<BTreeSet<_>>(), rows.collect());
}

#[test]
#[ignore = "needs ../shared"]
fn srd_5_1_from_5e_bits() {
    fight_twins("5e-bits", Edition::E2014, &["2014/5e-SRD-Monsters.json"]);
}

#[test]
#[ignore = "needs ../shared"]
fn srd_5_1_from_the_text_of_its_pdf() {
    fight_twins("5.1-text", Edition::E2014, &["SRD5.1-CCBY4.0License-TT.txt"]);
}

#[test]
#[ignore = "needs ../shared"]
fn srd_5_2_1_from_markdown() {
    fight_twins("5.2.1-markdown", Edition::E2024, &["monsters-A-Z.md", "animals.md"]);
}

#[test]
#[ignore = "needs ../shared"]
fn srd_5_2_from_open5e() {
    fight_twins("open5e", Edition::E2024, &["Creature.json"]);
}

//! An SRD monster that the importer calls whole is an even match for the shipped one, in the pit and on a map.

use std::collections::BTreeSet;

use highlander_bestiary::{Catalogue, Entry, Findings};
use highlander_dice::Stream;
use highlander_engine::{Arena, Lineup, Options, Side};
use highlander_ground::Map;
use highlander_statblock::Edition;

/// Rows of a source, a monster, and why it is no match for its twin.
const KNOWN: &str = include_str!("uneven-twins.tsv");

const FIGHTS: u64 = 1000;
/// Fights on a map are slower, so they come in batches, and stop once the match looks even.
const BATCH: u64 = 40;
const MOST_BATCHES: u64 = 10;
/// In standard errors. One even match in 16,000 is beyond it.
const NOISE: f64 = 4.0;

/// How many standard errors a result is from an even one.
fn gap([won, lost]: [f64; 2]) -> f64 {
    (won - lost).abs() / (won + lost).sqrt().max(1.0)
}

/// How many fights each of two wins.
fn wins(pair: [&Entry; 2], edition: Edition, map: Option<&Map>) -> [f64; 2] {
    let mut options = Options::default();
    options.edition = edition;
    let (mut arena, mut lineup, mut wins) = (Arena::new(), Lineup::new(options), [0.0; 2]);
    for entry in pair {
        lineup.add_side(Side::default(), [&**entry.profile()]).unwrap();
    }
    if let Some(map) = map {
        lineup.put_on(map, Some(60)).unwrap();
    }
    for index in 0..map.map_or(FIGHTS, |_| BATCH * MOST_BATCHES) {
        if map.is_some() && index > 0 && index % BATCH == 0 && gap(wins) < 1.0 {
            break;
        }
        if let Some(winner) = arena.fight(&lineup, &mut Stream::new(1, index), ()).winner {
            wins[winner] += 1.0;
        }
    }
    wins
}

fn fight_twins(source: &str, edition: Edition, files: &[&str]) {
    let (findings, catalogue) = (crate::read_source(source, edition, files), Catalogue::new(edition));
    let warnings = findings.monsters().iter().flat_map(|(_, review)| &review.warnings);
    let rivalries: Vec<_> = warnings.filter(|warning| warning.contains("can be read in two ways")).collect();
    assert!(rivalries.is_empty(), "two clauses claim the same words: {rivalries:#?}");
    let [in_the_pit, on_a_map] =
        [None, Some(&Map::open())].map(|map| uneven(&findings, &catalogue, edition, map));
    let listed = KNOWN.lines().filter_map(|row| row.strip_prefix(source)?.split('\t').nth(1)).collect();
    assert_eq!(in_the_pit, listed);
    // A map has fewer fights, so a small error of the source may not show there.
    assert!(on_a_map.is_subset(&listed), "uneven on a map: {:?}", &on_a_map - &listed);
}

/// The monsters that are whole on this ground, and no match for their twins there.
fn uneven<'f>(
    findings: &'f Findings,
    catalogue: &Catalogue,
    edition: Edition,
    map: Option<&Map>,
) -> BTreeSet<&'f str> {
    let (mut fought, mut uneven) = (0, Vec::new());
    for (found, review) in findings.monsters() {
        if !review.missing.is_empty() || map.is_some() && !review.missing_on_a_map.is_empty() {
            continue;
        }
        let Ok(shipped) = catalogue.find(&review.listing.slug) else { continue };
        let wins = wins([&catalogue.prepare([found.clone()]).unwrap()[0], &shipped], edition, map);
        fought += 1;
        if gap(wins) > NOISE {
            uneven.push((review.listing.slug.as_str(), wins));
        }
    }
    let ground = map.map_or("pit", Map::name);
    println!("{ground}: {fought} of {} are whole; uneven: {uneven:?}", findings.monsters().len());
    assert!(fought > 100, "only {fought} monsters are whole");
    uneven.into_iter().map(|(slug, _)| slug).collect()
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

//! A change to one monster's file is traced to that monster.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

use std::io::Write;

use highlander_baseline::{Baseline, Diff};
use highlander_bestiary::Catalogue;
use highlander_sim::Effort;
use highlander_statblock::{Edition, StatBlock};

fn baseline(catalogue: &Catalogue, names: &[&str]) -> Baseline {
    let names: Vec<_> = names.iter().map(|name| (*name).to_owned()).collect();
    Baseline::record(std::slice::from_ref(catalogue), &names, &Effort::default()).unwrap()
}

fn after(change: impl FnOnce(&mut StatBlock)) -> Diff {
    let mut catalogue = Catalogue::new(Edition::E2014);
    let before = baseline(&catalogue, &["ogre", "owlbear", "wolf"]);
    let mut owlbear = catalogue.find("owlbear").unwrap().block().clone();
    change(&mut owlbear);
    catalogue.add([owlbear]).unwrap();
    Baseline::read(before.to_bytes().unwrap().as_slice())
        .unwrap()
        .diff(&[catalogue], &Effort::default())
        .unwrap()
}

#[test]
fn the_same_build_differs_in_nothing() {
    let diff = after(|_| {});
    assert!(diff.is_empty() && diff.monsters.is_empty() && diff.odds.is_empty());
    assert_eq!(diff.to_string(), "None of 84 fights changed.\n");
}

#[test]
fn a_wrong_number_is_traced_to_its_monster_and_its_feature() {
    let diff = after(|owlbear| {
        let beak = owlbear.actions.iter_mut().find(|it| it.name.as_str() == "Beak").unwrap();
        beak.hit = vec!["1d10+50 piercing".parse::<highlander_statblock::Deed>().unwrap().into()];
    });
    assert_eq!(diff.monsters.iter().map(|it| &*it.slug).collect::<Vec<_>>(), ["owlbear"]);
    assert_eq!((&*diff.features[0].name, diff.features[0].slug.as_deref()), ("Beak", Some("owlbear")));
    assert!(diff.odds.iter().any(|it| it.slug == "owlbear" && it.now > it.was));
    let example = diff.example.unwrap();
    assert!(
        example.was.contains("1d10+5") && !example.was.contains("+50") && example.now.contains("+50"),
        "{example}"
    );
}

#[test]
fn a_wrong_speed_shows_on_open_ground() {
    let diff = after(|owlbear| owlbear.speed.walk = 15);
    let example = diff.example.unwrap().to_string();
    assert!(
        example.contains("'2 owlbear'") && example.contains("' --ground open --edition 2014 "),
        "{example}"
    );
}

#[test]
fn a_file_of_each_format_opens() {
    for (format, fights) in [(1, 24), (2, 28)] {
        let path = format!("{}/../../promises/files/{format}/baseline.json.gz", env!("CARGO_MANIFEST_DIR"));
        let stored = Baseline::read(std::fs::File::open(path).unwrap()).unwrap();
        let diff = stored.diff(&[], &Effort::default()).unwrap();
        assert_eq!((diff.fights, diff.missing.len()), (fights, 0));
    }
}

#[test]
fn a_monster_that_is_gone_is_a_difference() {
    let mut catalogue = Catalogue::new(Edition::E2014);
    catalogue.add([StatBlock::named("Scarecrow King")]).unwrap();
    let diff = baseline(&catalogue, &["scarecrow-king"])
        .diff(&[Catalogue::new(Edition::E2014)], &Effort::default())
        .unwrap();
    assert!(!diff.is_empty() && diff.missing[0].contains("scarecrow-king"), "{diff}");
}

#[test]
fn a_file_that_is_no_baseline_is_refused_with_the_cause() {
    let packed = |json: &str| {
        let mut out = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        out.write_all(json.as_bytes()).unwrap();
        out.finish().unwrap()
    };
    let whole = baseline(&Catalogue::new(Edition::E2014), &["wolf"]).to_bytes().unwrap();
    for (bytes, cause) in [
        (b"name = 'Troll'".to_vec(), "not a whole baseline"),
        (whole[..whole.len() / 2].to_vec(), "not a whole baseline"),
        (packed(r#"{"format": 1}"#), "missing field"),
        (packed(r#"{"format": 3}"#), "format 3"),
    ] {
        let error = Baseline::read(bytes.as_slice()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

//! Importing the SRD from each public source gives the shipped monsters, apart from the source's known errors.

use std::collections::BTreeSet;

use highlander_bestiary::Catalogue;
use highlander_statblock::{Checked, DamageType, Deed, Edition, Section, Step};

use crate::read_source;

/// Rows of a source, a monster, what differs and why. A monster that cannot be read is "absent".
const KNOWN: &str = include_str!("source-errors.tsv");

/// The attacks (bonus and first damage) and the saving throws that its actions force.
fn rolls(checked: &Checked) -> (BTreeSet<String>, BTreeSet<String>) {
    let (mut attacks, mut saves) = (BTreeSet::new(), BTreeSet::new());
    for (_, feature) in checked
        .features()
        .iter()
        .filter(|(section, feature)| *section != Section::Trait && feature.spell.is_none())
    {
        let mut damage = Vec::new();
        saves.extend(feature.save.iter().map(|save| format!("{:?}", save.terms())));
        feature.visit_steps(&mut |step| match step {
            // A wound's loss of hit points can be a feature of its own.
            Step::Deed(Deed::Damage(_, DamageType::Untyped)) => {}
            Step::Deed(deed @ Deed::Damage(..)) => damage.push(deed.to_string()),
            Step::Block(block) => saves.extend(block.save.iter().map(|save| format!("{:?}", save.terms()))),
            Step::Deed(_) => {}
        });
        attacks.extend(feature.attack.iter().flat_map(|attack| {
            damage.iter().map(|part| format!("{} {part}", attack.bonus())).chain([attack.bonus().to_string()])
        }));
    }
    (attacks, saves)
}

fn differences(imported: &Checked, shipped: &Checked) -> Vec<&'static str> {
    let (ours, theirs) = (shipped.block(), imported.block());
    let ((attacks, saves), (shipped_attacks, shipped_saves)) = (rolls(imported), rolls(shipped));
    let bonuses = |attacks: &BTreeSet<String>| attacks.iter().filter(|attack| !attack.contains(' ')).count();
    // What the importer leaves unmodelled has been written by hand, so the shipped monster may have more.
    let whole = imported.unmodelled().next().is_none();
    let compared = [
        ("armor class", ours.armor_class == theirs.armor_class),
        ("hit points", ours.hit_points == theirs.hit_points),
        ("scores", ours.abilities == theirs.abilities),
        ("save bonuses", ours.saves == theirs.saves),
        (
            "attacks",
            attacks.is_subset(&shipped_attacks) && (!whole || bonuses(&attacks) == bonuses(&shipped_attacks)),
        ),
        ("saving throws", saves.is_subset(&shipped_saves) && (!whole || saves == shipped_saves)),
    ];
    compared.into_iter().filter(|(_, same)| !same).map(|(what, _)| what).collect()
}

fn compare(source: &str, edition: Edition, files: &[&str]) {
    let findings = read_source(source, edition, files);
    let mut found = BTreeSet::new();
    for shipped in Catalogue::new(edition).monsters().unwrap() {
        let imported = findings.monsters().iter().find(|(_, review)| review.listing.slug == shipped.slug());
        let differences = imported.map_or(vec!["absent"], |(found, _)| {
            differences(&found.check(edition).unwrap(), shipped.checked())
        });
        found.extend(differences.into_iter().map(|what| format!("{source}\t{}\t{what}", shipped.slug())));
    }
    let known = KNOWN
        .lines()
        .filter(|row| row.starts_with(source))
        .map(|row| row.rsplit_once('\t').unwrap().0.to_owned());
    let known: BTreeSet<_> = known.collect();
    let (new, gone): (Vec<_>, Vec<_>) =
        found.symmetric_difference(&known).cloned().partition(|row| found.contains(row));
    assert!(
        new.is_empty() && gone.is_empty(),
        "not listed:\n{}\nlisted, but the same:\n{}",
        new.join("\n"),
        gone.join("\n")
    );
}

#[test]
#[ignore = "needs ../shared"]
fn srd_5_1_from_5e_bits() {
    compare("5e-bits", Edition::E2014, &["2014/5e-SRD-Monsters.json"]);
}

#[test]
#[ignore = "needs ../shared"]
fn srd_5_1_from_the_text_of_its_pdf() {
    compare("5.1-text", Edition::E2014, &["SRD5.1-CCBY4.0License-TT.txt"]);
}

#[test]
#[ignore = "needs ../shared"]
fn srd_5_2_1_from_markdown() {
    compare("5.2.1-markdown", Edition::E2024, &["monsters-A-Z.md", "animals.md"]);
}

#[test]
#[ignore = "needs ../shared"]
fn srd_5_2_from_open5e() {
    compare("open5e", Edition::E2024, &["Creature.json"]);
}

//! Checks that need no source text: the numbers of a stat block follow from each other.

use highlander_statblock::{Ability, Edition};

use crate::{EDITIONS, assert_none, monsters};

#[test]
fn each_edition_has_every_monster_of_its_srd() {
    assert_eq!(monsters(Edition::E2014).len(), 322);
    assert_eq!(monsters(Edition::E2024).len(), 330);
}

#[test]
fn hit_dice_follow_from_size_and_constitution() {
    let mut faults = Vec::new();
    for monster in EDITIONS.into_iter().flat_map(monsters) {
        let block = monster.block();
        let sides = [4, 6, 8, 10, 12, 20][block.size as usize];
        let dice = block.hit_points.0;
        let bonus = i32::from(dice.count) * block.abilities.modifier(Ability::Constitution);
        if (i32::from(dice.sides), dice.modifier) != (sides, bonus) {
            faults.push(format!("{} {}: {dice}, not d{sides}{bonus:+}", monster.edition(), monster.slug()));
        }
    }
    assert_none(&faults);
}

/// A parser that loses armor class leaves every monster with the same one.
#[test]
fn armor_class_is_spread_out_and_rises_with_challenge() {
    for edition in EDITIONS {
        let all = monsters(edition);
        let classes = |ratings: std::ops::Range<f64>| -> Vec<u8> {
            let blocks = all.iter().map(|monster| monster.block());
            let rated = blocks.filter(|block| ratings.contains(&block.challenge_rating.value()));
            rated.map(|block| block.armor_class).collect()
        };
        let mean =
            |classes: Vec<u8>| classes.iter().map(|ac| f64::from(*ac)).sum::<f64>() / classes.len() as f64;

        let every = classes(0.0..31.0);
        assert!(every.iter().all(|ac| (5..=25).contains(ac)));
        for ac in 10..=20 {
            let share = every.iter().filter(|each| **each == ac).count() as f64 / every.len() as f64;
            assert!(share > 0.0 && share < 0.25, "{edition}: {share:.2} of the monsters have AC {ac}");
        }
        let means = [0.0..1.0, 1.0..5.0, 5.0..11.0, 11.0..31.0].map(|tier| mean(classes(tier)));
        assert!(means.is_sorted() && means[0] < 13.0 && means[3] > 17.0, "{edition}: {means:?}");
    }
}

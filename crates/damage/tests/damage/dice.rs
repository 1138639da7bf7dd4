//! What is reported of dice.

use serde_json::json;

use crate::{ask_dice, assert_close, list, number};

#[test]
fn two_dice_have_the_figures_of_the_textbook() {
    let report = ask_dice(json!({"expression": "2 D6", "at_least": 10})).unwrap();
    assert_eq!(
        [&report["expression"], &report["min"], &report["mean"], &report["max"]],
        [&json!("2d6"), &json!(2), &json!(7.0), &json!(12)]
    );
    assert_close(&report["standard_deviation"], (35.0_f64 / 6.0).sqrt(), "deviation");
    assert_close(&report["at_least"]["probability"], 6.0 / 36.0, "at least 10");
    assert_close(&report["distribution"][8]["at_least"], 6.0 / 36.0, "the row of 10");
    let percentiles: Vec<_> =
        list(&report["percentiles"]).iter().map(|rank| number(&rank["value"])).collect();
    assert_eq!(percentiles, [2.0, 3.0, 4.0, 5.0, 7.0, 9.0, 10.0, 11.0, 12.0]);
}

#[test]
fn the_cut_off_of_exploding_dice_is_stated_and_can_be_chosen() {
    for (request, explosions, max) in
        [(json!({"expression": "d6!"}), 10, 66), (json!({"expression": "d6!", "explosions": 2}), 2, 18)]
    {
        let report = ask_dice(request).unwrap();
        assert!(report["explosions"] == explosions && report["max"] == max);
    }
}

#[test]
fn a_seed_repeats_its_rolls_and_each_total_is_its_kept_dice() {
    let first = ask_dice(json!({"expression": "4d6kh3+1", "roll": true, "times": 20})).unwrap();
    assert!(first["seed"].as_u64().unwrap() < 1 << 53);
    assert_eq!(
        ask_dice(json!({"expression": "4d6kh3+1", "roll": true, "times": 20, "seed": first["seed"]}))
            .unwrap(),
        first
    );
    assert_eq!(list(&first["rolls"]).len(), 20);
    for roll in list(&first["rolls"]) {
        let faces = list(&roll["dice"]).iter().map(|die| number(&die["faces"][0]));
        assert_eq!(number(&roll["total"]), faces.clone().sum::<f64>() - faces.fold(6.0, f64::min) + 1.0);
    }
}

#[test]
fn too_much_or_a_contradiction_is_refused() {
    for (request, reason) in [
        (json!({"expression": "1000d10000"}), "50,000"),
        (json!({"expression": "1000d6", "roll": true, "times": 1000}), "limit of 100000 dice"),
        (json!({"expression": "d6", "roll": true, "times": 0}), "from 1 to 10000"),
        (json!({"expression": "d6", "seed": 1}), "go with `roll`"),
        (json!({"expression": "d6", "roll": true, "times": 1, "at_least": 1}), "does not go with"),
    ] {
        let refusal = ask_dice(request).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

//! Exact distributions against known values, and against every way the dice can fall.

#![allow(clippy::unwrap_used, reason = "a test's helper fails by panicking")]

use std::collections::BTreeMap;

use highlander_dice::{DiceSource, Distribution, Expression};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn distribution(notation: &str) -> Distribution {
    notation.parse::<Expression>().unwrap().distribution().unwrap()
}

/// Dice that fall each possible way in turn, like the wheels of an odometer.
#[derive(Default)]
struct EveryWay {
    /// Each roll's face and sides.
    wheels: Vec<(u16, u16)>,
    next: usize,
}

impl DiceSource for EveryWay {
    fn roll(&mut self, sides: u16) -> u16 {
        if self.next == self.wheels.len() {
            self.wheels.push((1, sides));
        }
        self.next += 1;
        self.wheels[self.next - 1].0
    }

    fn pick(&mut self, count: u16) -> u16 {
        self.roll(count) - 1
    }
}

fn brute_force(expression: &Expression) -> BTreeMap<i64, f64> {
    let (mut chances, mut dice) = (BTreeMap::new(), EveryWay::default());
    loop {
        let total = expression.roll(&mut dice).total;
        let chance: f64 = dice.wheels.iter().map(|&(_, sides)| 1.0 / f64::from(sides)).product();
        *chances.entry(total).or_default() += chance;
        while dice.wheels.pop_if(|(face, sides)| face == sides).is_some() {}
        let Some((face, _)) = dice.wheels.last_mut() else { return chances };
        *face += 1;
        dice.next = 0;
    }
}

fn pool(most_dice: u16) -> impl Strategy<Value = String> {
    (1..=most_dice, 1..=4_u16).prop_flat_map(|(count, sides)| {
        let maybe = |words: &'static [&'static str], most: u16| {
            let word = (prop::sample::select(words), 1..=most).prop_map(|(word, n)| format!("{word}{n}"));
            prop::option::of(word).prop_map(Option::unwrap_or_default)
        };
        // Exploding rerolled dice fall too many ways to try more than two.
        let explodes = prop::sample::select(if count < 3 { &["", "!"][..] } else { &[""] });
        (
            maybe(&["ro", "ro<=", "ro>="], sides),
            maybe(&["min"], sides.div_ceil(2)),
            explodes,
            maybe(&["kh", "kl"], count),
        )
            .prop_map(move |(reroll, min, explodes, keep)| {
                format!("{count}d{sides}{reroll}{min}{explodes}{keep}")
            })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_distribution_is_what_trying_every_roll_gives(
        first in pool(4), sign in "[+-]", second in 1..=3, constant in -9..9, explosions in 0..=1_u8,
    ) {
        let expression: Expression = format!("1d{second}{sign}{first}{constant:+}").parse().unwrap();
        let expression = expression.with_explosions(explosions);
        let (exact, tried) = (expression.distribution().unwrap(), brute_force(&expression));
        prop_assert!(exact.iter().map(|(total, _)| i64::from(total)).eq(tried.keys().copied()));
        prop_assert_eq!((tried.keys().min(), tried.keys().max()), (Some(&exact.min().into()), Some(&exact.max().into())));
        for (total, chance) in exact.iter() {
            prop_assert!((chance - tried[&total.into()]).abs() < 1e-11, "{expression}: {total}");
        }
    }

    #[test]
    fn what_is_printed_reads_back_the_same(first in pool(20), second in pool(20), constant in -9..9) {
        let expression: Expression = format!("{first}-{second}{constant:+}").parse().unwrap();
        prop_assert_eq!(expression.to_string().parse(), Ok(expression));
    }

    #[test]
    fn any_text_is_read_or_refused(text in "[0-9dDkhlromin<>=!%+ é−-]{0,12}") {
        if let Ok(expression) = text.parse::<Expression>() && expression.steps() < 1e6 {
            let total: f64 = expression.distribution().unwrap().iter().map(|(_, chance)| chance).sum();
            prop_assert!((total - 1.0).abs() < 1e-9);
        }
    }
}

#[test]
fn means_are_those_of_the_rules() {
    for (notation, mean) in [
        ("2d6ro<=2", 25.0 / 3.0),
        ("2d6min3", 8.0),
        ("2d20kh1", 13.825),
        ("2d20kl1", 7.175),
        ("4d6kh3", 15869.0 / 1296.0),
        ("1d6!", 4.2 * (1.0 - 6_f64.powi(-11))),
        ("d% - 1d4", 48.0),
    ] {
        assert!((distribution(notation).mean() - mean).abs() < 1e-12, "{notation}");
    }
}

#[test]
fn the_rarest_of_many_dice_keeps_its_precision() {
    let hundred = distribution("100d100");
    assert!((hundred.at_least(10_000) / 1e-200 - 1.0).abs() < 1e-11);
    assert!((hundred.standard_deviation() - (100.0 * 9999.0 / 12.0_f64).sqrt()).abs() < 1e-9);

    let (lowest, chance) = distribution("20d20kh10").iter().next().unwrap();
    assert!(lowest == 10 && (chance * 20_f64.powi(20) - 1.0).abs() < 1e-11);
}

#[test]
fn the_range_is_whole_even_where_chances_are_too_small_to_hold() {
    for (notation, range) in [("1000d6", (1000, 6000)), ("1000d20kh3", (3, 60))] {
        let total = distribution(notation);
        assert_eq!((total.min(), total.max()), range);
    }
}

#[test]
fn the_limit_is_where_the_refusal_says() {
    assert_eq!(["500d100", "100d100kh80"].map(|notation| distribution(notation).max()), [50_000, 8_000]);
    for notation in ["600d100", "100d100kh90", "1000d10000", "1000d10000!kh999", "1d10000!"] {
        let refusal = notation.parse::<Expression>().unwrap().distribution().unwrap_err().to_string();
        assert!(refusal.contains("50,000") && refusal.contains("80 of 100d100"), "{notation}: {refusal}");
    }
}

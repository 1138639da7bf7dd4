//! A turn's whole distribution, against playing the turn out in every way that its dice can fall.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::{ask_dpr, assert_distribution};

#[derive(Clone, Debug)]
struct Fighter {
    sides: i64,
    modifier: i64,
    attacks: u8,
    advantage: bool,
    bless: bool,
    critical_on: i64,
    brutal: bool,
    great_weapon_fighting: Option<u16>,
    power_attack: bool,
    sneak_attack: bool,
    off_hand: bool,
    attack_after_critical: bool,
    ac: i64,
}

/// Equally likely outcomes, with repeats.
type Ways = Vec<i64>;

fn each_pair(first: &[i64], second: &[i64], combine: impl Fn(i64, i64) -> i64) -> Ways {
    first.iter().flat_map(|&a| second.iter().map(move |&b| (a, b))).map(|(a, b)| combine(a, b)).collect()
}

fn shares(ways: &[i64]) -> BTreeMap<i64, f64> {
    let mut shares = BTreeMap::new();
    ways.iter().for_each(|&way| *shares.entry(way).or_default() += 1.0 / ways.len() as f64);
    shares
}

impl Fighter {
    /// 0 for a miss, 1 for a hit, 2 for a critical hit: how many times the dice are rolled.
    fn attack_rolls(&self) -> Ways {
        let d20: Ways = (1..=20).collect();
        let faces = if self.advantage { each_pair(&d20, &d20, i64::max) } else { d20 };
        let bonus = self.modifier + 2 - if self.power_attack { 5 } else { 0 };
        each_pair(&faces, if self.bless { &[1, 2, 3, 4] } else { &[0] }, |face, bless| match face {
            _ if face >= self.critical_on => 2,
            _ => (face > 1 && face + bless + bonus >= self.ac).into(),
        })
    }

    fn damage(&self, rolls: i64, off_hand: bool, sneak: bool) -> Ways {
        let plain: Ways = (1..=self.sides).collect();
        let die = match self.great_weapon_fighting {
            _ if off_hand => vec![1, 2],
            Some(2014) => each_pair(&plain, &plain, |first, second| if first <= 2 { second } else { first }),
            Some(_) => plain.iter().map(|&face| face.max(3)).collect(),
            None => plain,
        };
        let mut dice = vec![die; (rolls + i64::from(rolls == 2 && self.brutal)) as usize];
        dice.extend(vec![vec![1, 2]; if sneak { rolls as usize } else { 0 }]);
        let flat =
            if off_hand { self.modifier.min(0) } else { self.modifier } + 10 * i64::from(self.power_attack);
        let totals = dice.iter().fold(vec![flat], |sums, die| each_pair(&sums, die, |sum, face| sum + face));
        totals.into_iter().map(|total| if rolls == 0 { 0 } else { total.max(0) }).collect()
    }

    /// The damage of the rest of the turn. `best` is the best of the attack rolls so far.
    fn play(&self, made: u8, best: i64) -> BTreeMap<i64, f64> {
        let again = made < self.attacks || (best == 2 && self.attack_after_critical);
        if made > self.attacks || !(again || self.off_hand) {
            return [(0, 1.0)].into();
        }
        let mut totals = BTreeMap::new();
        for (rolls, chance) in shares(&self.attack_rolls()) {
            let rest = self.play(made + 1, best.max(rolls));
            for (damage, share) in shares(&self.damage(rolls, !again, self.sneak_attack && best == 0)) {
                for (more, further) in &rest {
                    *totals.entry(damage + more).or_default() += chance * share * further;
                }
            }
        }
        totals
    }
}

prop_compose! {
    fn fighter()(
        sides in 3..=4_i64, modifier in -2..=4_i64, attacks in 1..=2_u8, critical_on in 18..=20_i64, ac in 5..=25_i64,
        great_weapon_fighting in prop::sample::select(&[None, Some(2014), Some(2024)][..]),
        [advantage, bless, brutal, power_attack, sneak_attack, off_hand, attack_after_critical] in any::<[bool; 7]>(),
    ) -> Fighter {
        Fighter {
            sides, modifier, attacks, advantage, bless, critical_on, brutal, great_weapon_fighting, power_attack,
            sneak_attack, off_hand, attack_after_critical, ac,
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_turn_is_what_playing_it_every_way_gives(fighter in fighter()) {
        let build = json!({
            "weapon": format!("1d{}", fighter.sides),
            "modifier": fighter.modifier,
            "attacks": fighter.attacks,
            "advantage": fighter.advantage,
            "extra_to_hit": fighter.bless.then_some("1d4"),
            "critical_on": fighter.critical_on,
            "extra_critical_dice": u8::from(fighter.brutal),
            "great_weapon_fighting": fighter.great_weapon_fighting.is_some(),
            "edition": fighter.great_weapon_fighting,
            "power_attack": fighter.power_attack.then_some("always"),
            "once_per_turn": fighter.sneak_attack.then_some("1d2"),
            "off_hand": fighter.off_hand.then_some("1d2"),
            "attack_after_critical": fighter.attack_after_critical,
        });
        let report = ask_dpr(json!({"builds": [build], "ac": fighter.ac}), None).unwrap();
        assert_distribution(&report["builds"][0]["by_ac"][0], fighter.play(0, 0), &build.to_string());
    }
}

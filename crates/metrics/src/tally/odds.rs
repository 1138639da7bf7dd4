//! What should happen, beside what did.
//!
//! The chances here come from the rules' arithmetic alone. They share no code with the engine, so a
//! mistake in either shows as a gap between the two.

use highlander_engine::{AttackOutcome, AttackRoll, D20, Edge, SaveRoll};
use highlander_statblock::Formula;

use super::cells::{Faces, totals};
use crate::labels::Roll;

/// A roll needs a face from 1, which is certain, to this, which is impossible.
const OUT_OF_REACH: i32 = 21;
const EDGES: [Edge; 3] = [Edge::None, Edge::Advantage, Edge::Disadvantage];

/// The sums over independent trials that tell how far a total is from its expectation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sums {
    pub(crate) trials: f64,
    pub(crate) observed: f64,
    pub(crate) expected: f64,
    pub(crate) variance: f64,
}

impl Sums {
    fn add(&mut self, trials: u64, successes: u64, chance: f64) {
        self.trials += trials as f64;
        self.observed += successes as f64;
        self.expected += trials as f64 * chance;
        self.variance += trials as f64 * chance * (1.0 - chance);
    }
}

totals! {
    /// Rolls of the d20. Only a scrape turns them into chances.
    D20Tests {
        /// By edge, by the face that was needed less 1, and by success.
        counts: [[[u64; 2]; OUT_OF_REACH as usize]; EDGES.len()],
    }
}

impl D20Tests {
    #[inline(always)]
    fn count(&mut self, edge: Edge, needed: i32, success: bool) {
        self.counts[edge as usize][(needed.clamp(1, OUT_OF_REACH) - 1) as usize][usize::from(success)] += 1;
    }

    fn is_empty(&self) -> bool {
        self.counts.as_flattened().as_flattened().iter().all(|count| *count == 0)
    }

    fn sums(&self) -> Sums {
        let mut sums = Sums::default();
        for edge in EDGES {
            for (failing_faces, [failures, successes]) in (0..).zip(self.counts[edge as usize]) {
                let failure = f64::from(failing_faces) / 20.0;
                let chance = match edge {
                    Edge::None => 1.0 - failure,
                    Edge::Advantage => 1.0 - failure * failure,
                    Edge::Disadvantage => (1.0 - failure) * (1.0 - failure),
                };
                sums.add(failures + successes, successes, chance);
            }
        }
        sums
    }
}

totals! {
    /// Rolls of damage dice, less their modifiers. The scales keep every figure whole.
    DamageRolls {
        rolls: u64,
        pips: u64,
        twice_mean: u64,
        twelve_variances: u64,
    }
}

impl DamageRolls {
    fn sums(&self) -> Sums {
        Sums {
            trials: self.rolls as f64,
            observed: self.pips as f64,
            expected: self.twice_mean as f64 / 2.0,
            variance: self.twelve_variances as f64 / 12.0,
        }
    }
}

totals! {
    /// Every roll whose odds are known. Each method that counts one returns whether the rules allow it.
    Odds {
        faces: Faces,
        hits: D20Tests,
        critical_hits: D20Tests,
        saves: D20Tests,
        /// Normal and critical.
        damage: [DamageRolls; 2],
    }
}

impl Odds {
    #[inline(always)]
    pub(crate) fn attack(&mut self, roll: &AttackRoll) -> bool {
        let (face, critical_on) = (i32::from(roll.d20.natural), i32::from(roll.critical_on));
        let to_hit = (roll.armor_class - roll.bonus).min(critical_on).max(2);
        let to_crit = if roll.any_hit_is_critical { to_hit } else { critical_on };
        let to_crit = if roll.is_never_critical { 21 } else { to_crit };
        // The odds are the die's, before any reaction foils a hit or rescues a miss.
        let is_overruled = roll.foiled | roll.rescued;
        let hit = roll.outcome.is_hit() ^ is_overruled;
        let critical =
            if is_overruled { face >= to_crit } else { roll.outcome == AttackOutcome::CriticalHit };
        self.hits.count(roll.d20.edge, to_hit, hit);
        self.critical_hits.count(roll.d20.edge, to_crit, critical);
        (hit == (face >= to_hit)) & (critical == (face >= to_crit))
    }

    #[inline(always)]
    pub(crate) fn save(&mut self, roll: &SaveRoll, d20: D20) -> bool {
        let (needed, saved) = (roll.dc - roll.bonus, roll.saved && !roll.rescued);
        self.saves.count(d20.edge, needed, saved);
        saved == (i32::from(d20.natural) >= needed)
    }

    #[inline(always)]
    pub(crate) fn damage(&mut self, dice: Formula, critical: bool, total: i32) -> bool {
        let (count, sides) = (u64::from(dice.count) << u8::from(critical), u64::from(dice.sides));
        let pips = (total - dice.modifier).max(0) as u64;
        let rolls = &mut self.damage[usize::from(critical)];
        rolls.rolls += 1;
        rolls.pips += pips;
        rolls.twice_mean += count * (sides + 1);
        rolls.twelve_variances += count * sides * sides - count;
        (count..=count * sides).contains(&pips)
    }

    pub(crate) fn has_seen(&self, roll: Roll) -> bool {
        match (roll, roll.sides()) {
            (_, Some(sides)) => self.faces.of(sides).iter().any(|count| *count > 0),
            (Roll::Attack, _) => !self.hits.is_empty(),
            (Roll::Save, _) => !self.saves.is_empty(),
            _ => self.damage[usize::from(roll == Roll::CriticalDamage)].rolls > 0,
        }
    }

    /// Each result of `roll` that is checked, by its label.
    pub(crate) fn results(&self, roll: Roll) -> Vec<(String, Sums)> {
        match (roll, roll.sides()) {
            (_, Some(sides)) => {
                let faces = self.faces.of(sides);
                let face = |(face, count): (u16, &u64)| {
                    let mut sums = Sums::default();
                    sums.add(faces.iter().sum(), *count, 1.0 / f64::from(sides));
                    (format!("{face:02}"), sums)
                };
                (1..).zip(faces).map(face).collect()
            }
            (Roll::Attack, _) => {
                vec![("hit".into(), self.hits.sums()), ("critical hit".into(), self.critical_hits.sums())]
            }
            (Roll::Save, _) => vec![("success".into(), self.saves.sums())],
            _ => vec![("total".into(), self.damage[usize::from(roll == Roll::CriticalDamage)].sums())],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_agree_with_counting_every_pair_of_faces() {
        for (edge, needed) in EDGES.into_iter().flat_map(|edge| (-2..25).map(move |needed| (edge, needed))) {
            let mut tests = D20Tests::default();
            for (first, second) in (1..=20).flat_map(|first| (1..=20).map(move |second| (first, second))) {
                let face: i32 = [first, i32::max(first, second), i32::min(first, second)][edge as usize];
                tests.count(edge, needed, face >= needed);
            }
            let Sums { trials, observed, expected, variance } = tests.sums();
            assert_eq!(trials, 400.0);
            assert!((expected - observed).abs() < 1e-9, "{edge:?} {needed}");
            assert!((variance - observed * (400.0 - observed) / 400.0).abs() < 1e-9, "{edge:?} {needed}");
        }
    }

    #[test]
    fn a_critical_2d6_plus_3_is_four_dice_and_one_modifier() {
        let (mut odds, dice) = (Odds::default(), Formula { count: 2, sides: 6, modifier: 3 });
        assert!(odds.damage(dice, true, 27));
        let four_d6 = Sums { trials: 1.0, observed: 24.0, expected: 14.0, variance: 35.0 / 3.0 };
        assert_eq!(odds.results(Roll::CriticalDamage)[0].1, four_d6);
        assert_eq!([6, 7, 28].map(|total| odds.damage(dice, true, total)), [false, true, false]);
    }
}

//! How long a target lasts.

use highlander_dice::Distribution;

use crate::hero::ACTION;
use crate::situation::Situation;

/// Hits, actions or turns are followed no further than this.
pub(crate) const HORIZON: usize = 2000;
/// A target with less chance than this of being alive is dead.
pub(crate) const NEGLIGIBLE: f64 = 1e-13;

/// The ways that some attacks can go without an instant kill, whose chance is all that is missing.
///
/// For each number of levels drained there is a chance, and the damage dealt given that.
#[derive(Clone, Default)]
pub(crate) struct Fates(Vec<(usize, f64, Distribution)>);

impl Fates {
    pub(crate) fn new(drained: usize, chance: f64, damage: Distribution) -> Self {
        let mut fates = Self::default();
        fates.include(drained, chance, damage);
        fates
    }

    pub(crate) fn nothing() -> Self {
        Self::new(0, 1.0, Distribution::constant(0))
    }

    pub(crate) fn weighted(mut self, weight: f64) -> Self {
        self.0.iter_mut().for_each(|(_, chance, _)| *chance *= weight);
        self
    }

    /// Either this or `other`.
    pub(crate) fn or(mut self, other: &Self) -> Self {
        other.0.iter().for_each(|(drained, chance, damage)| self.include(*drained, *chance, damage.clone()));
        self
    }

    /// This, and after it `other`.
    pub(crate) fn then(&self, other: &Self) -> Self {
        let mut both = Self::default();
        for (drained, chance, damage) in &self.0 {
            for (more_drained, share, more) in &other.0 {
                both.include(drained + more_drained, chance * share, damage.plus(more));
            }
        }
        both
    }

    pub(crate) fn damage(&self) -> Distribution {
        Distribution::mix(self.0.iter().map(|(_, chance, damage)| (*chance, damage)))
    }

    fn include(&mut self, drained: usize, chance: f64, damage: Distribution) {
        match self.0.iter_mut().find(|fate| fate.0 == drained) {
            _ if chance <= 0.0 => {}
            Some((_, total, mixed)) => {
                *mixed = Distribution::mix([(*total, &*mixed), (chance, &damage)]);
                *total += chance;
            }
            None => self.0.push((drained, chance, damage)),
        }
    }
}

impl Situation {
    /// The chance that the target is alive after 0, 1, 2, … of `step`.
    pub(crate) fn survival(&self, step: &Fates) -> Vec<f64> {
        // Damage is counted from minus the hit points, so that the target dies on reaching 0.
        let mut living = Fates::new(0, 1.0, self.target.hit_points.clone().negated());
        let mut survival = vec![1.0];
        while survival.len() <= HORIZON && !living.0.is_empty() {
            let alive = living.then(step).0.into_iter().filter_map(|(drained, chance, harm)| {
                let (share, left) = harm.negated().above(0)?;
                // Draining a target of level 0 kills it.
                let lives = drained <= self.target.level as usize && chance * share > NEGLIGIBLE / 100.0;
                lives.then(|| (drained, chance * share, left.negated()))
            });
            living = Fates(alive.collect());
            survival.push(living.0.iter().fold(0.0, |sum, (_, chance, _)| sum + chance));
        }
        survival
    }

    /// The same by turns, from the survival by actions.
    pub(crate) fn survival_by_turns(&self, by_actions: &[f64]) -> Vec<f64> {
        let (gain, mut points) = (self.hero.movement(self.version), self.hero.spare_movement(self.version));
        let certain = by_actions.last().is_some_and(|&alive| alive < NEGLIGIBLE);
        let mut survival = vec![1.0];
        while survival.len() <= HORIZON && survival[survival.len() - 1] >= NEGLIGIBLE {
            points = points.plus(&gain);
            if !certain && (points.max() / ACTION) as usize >= by_actions.len() {
                break;
            }
            let alive = |points: i32| by_actions.get((points / ACTION) as usize).copied().unwrap_or(0.0);
            survival.push(points.iter().map(|(points, chance)| chance * alive(points)).sum());
        }
        survival
    }
}

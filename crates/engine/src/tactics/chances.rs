//! The chances of rolls of the d20.

use highlander_statblock::Bonus;

use crate::Edge;
use crate::field::{AttackTerms, Field, SaveTerms, Scene};
use crate::tables::{Occasions, SaveRule};

#[inline(always)]
pub(super) fn with_edge(chance: f32, edge: Edge) -> f32 {
    match edge {
        Edge::None => chance,
        Edge::Advantage => chance * (2.0 - chance),
        Edge::Disadvantage => chance * chance,
    }
}

/// The chance that a d20 shows this or more.
#[inline(always)]
pub(super) fn chance_of(needed: i32) -> f32 {
    (21 - needed).clamp(0, 20) as f32 * 0.05
}

impl SaveTerms {
    #[inline(always)]
    pub(super) fn failure_chance(&self) -> f32 {
        let rolled = || with_edge(chance_of(self.dc - self.leaning.bonus), self.leaning.edge());
        1.0 - self.foregone.map_or_else(rolled, f32::from)
    }
}

impl AttackTerms {
    /// The chance of a hit, and the share of hits that are critical.
    #[inline(always)]
    pub(super) fn chances(&self, armor_class: i32) -> (f32, f32) {
        let (edge, critical_on) = (self.leaning.edge(), i32::from(self.critical_on));
        let hits = with_edge(
            chance_of((armor_class + i32::from(self.cover) - self.leaning.bonus).min(critical_on).max(2)),
            edge,
        );
        match (self.always_hits, self.any_hit_is_critical) {
            (true, _) => (1.0, 0.0),
            (_, true) => (hits, 1.0),
            _ => (hits, with_edge(chance_of(critical_on), edge) / hits),
        }
    }
}

impl<'p> Field<'p> {
    #[inline(never)]
    pub(super) fn failure_chance(&self, scene: &Scene<'p>, save: &SaveRule, against: Occasions) -> f32 {
        self.save_terms(scene, save, against, Bonus::average).failure_chance()
    }
}

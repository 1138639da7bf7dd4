//! Tactics choose what to do, but nobody does nothing while it has a blow that would hurt every enemy.

use highlander_engine::{Id, Policy, Susceptibility};
use highlander_statblock::{Deed, Modifier, Step};

use super::Case;
use crate::Law;
use crate::books::{Books, Move, Scene, Steps, damage_of, is_hostile};
use crate::tape::Reading;

impl<'p> Case<'p> {
    /// `id` has passed up `what`, in which it could have used those moves that are `offered`.
    pub(super) fn no_idling(
        &mut self,
        id: Id,
        what: &str,
        offered: impl Fn(&Books<'p>, Move<'p>) -> bool,
    ) -> Reading {
        self.no_idling_at(id, what, offered, |_| true)
    }

    /// The same, where it could have used them only on those that it is `free_to_strike`.
    pub(super) fn no_idling_at(
        &mut self,
        id: Id,
        what: &str,
        offered: impl Fn(&Books<'p>, Move<'p>) -> bool,
        free_to_strike: impl Fn(Id) -> bool,
    ) -> Reading {
        let books = &self.books;
        let mut moves =
            books[id].moves.iter().filter(|it| it.when().is_none() && offered(books, **it)).peekable();
        if moves.peek().is_none() || !books.is_keen(id) {
            return Ok(());
        }
        let is_sure = |it: Move<'p>| {
            books.foes(id).all(|foe| books.is_sure(id, foe, it, false))
                && books.foes(id).any(|foe| {
                    !books.is_on_a_map() || (free_to_strike(foe) && books.is_sure(id, foe, it, true))
                })
        };
        if let Some(sure) = moves.find(|it| is_sure(**it)) {
            let due = format!("{} had {what} left, and could have used {}", books.name(id), sure.name());
            return Err(self.tape.missed(Law::NoIdling, due));
        }
        self.tape.hold(Law::NoIdling);
        Ok(())
    }

    /// `id` has passed up an opportunity attack on `foe`, or one that it had readied.
    pub(super) fn no_idle_reaction(&mut self, id: Id, foe: Id) -> Reading {
        let books = &self.books;
        let mut attacks = books[id].moves.iter().filter(|it| it.is_for_an_opportunity() && books.is_keen(id));
        if let Some(sure) = attacks.find(|it| books.is_sure(id, foe, **it, true)) {
            let due = format!("{} had a reaction left, and could have used {}", books.name(id), sure.name());
            return Err(self.tape.missed(Law::NoIdling, due));
        }
        self.tape.hold(Law::NoIdling);
        Ok(())
    }
}

impl<'p> Books<'p> {
    pub(super) fn is_keen(&self, id: Id) -> bool {
        !self.is_over() && self[id].terms.policy == Policy::Best && !self[id].body.is_fleeing
    }

    /// Whether `user` can use this on `foe` now, and hurt it by itself or by a move that it calls on. On a map that
    /// is `from_here`, or else from somewhere; and an area is never sure, since friends may be in it.
    fn is_sure(&self, user: Id, foe: Id, using: Move<'p>, from_here: bool) -> bool {
        let is_usable = |it: Move<'p>| {
            let mut has_strings = it.needs_concentration();
            it.feature.visit_steps(&mut |step| has_strings |= can_backfire(step));
            let is_barred = has_strings || self.is_out_of_attacks(user);
            let gets_there =
                if from_here { self.reaches(user, foe, it) } else { self.may_get_at(user, foe, it) };
            let is_an_area = self.is_on_a_map() && it.outline().is_some();
            !is_barred
                && gets_there
                && !is_an_area
                && self.can_pay(user, it)
                && self.suits(&Scene::new(user, foe, it), foe)
        };
        let hurts = |it: Move<'p>| is_usable(it) && self.would_hurt(&Scene::new(user, foe, it));
        match using.outcome() {
            [Step::Deed(Deed::Use(picks))] if using.aim().is_none() => {
                let called =
                    self[user].moves.iter().filter(|it| picks.0.iter().any(|pick| it.answers_to(pick)));
                is_usable(using) && called.copied().any(hurts)
            }
            _ => hurts(using),
        }
    }

    /// Whether the scene's move opens with damage that its target would feel, whatever it rolls to save.
    pub(super) fn would_hurt(&self, scene: &Scene<'p>) -> bool {
        let is_felt =
            |it| !matches!(self.susceptibility(scene, it), Susceptibility::Immune | Susceptibility::Absorbed);
        let mut types = scene.using.outcome().iter().map_while(damage_of).filter(|(dice, _)| dice.max() > 0);
        let feature = scene.using.feature;
        let is_for_half = feature.success.is_half_damage() && !self.has(scene.target, Modifier::Evasion);
        scene.using.aim().is_none_or(is_hostile)
            && (feature.save.is_none() || is_for_half)
            && self.ward(scene).is_none()
            && types
                .clone()
                .all(|(_, it)| it.is_none_or(|it| self.susceptibility(scene, it) != Susceptibility::Absorbed))
            && types.any(|(_, it)| it.is_some_and(is_felt))
    }
}

/// A step that goes to others may undo earlier work, and whoever is swallowed is sheltered too.
fn can_backfire(step: &Step) -> bool {
    matches!(step, Step::Block(it) if it.to.is_some() || it.effect.iter().flatten().any(|it| *it == Modifier::Swallowed))
}

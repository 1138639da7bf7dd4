//! Hit points that come back, and what is drained.

use highlander_engine::{Event, Fate, Id};
use highlander_statblock::{Amount, Ending, Formula, Modifier, Roll, Trigger};

use super::Case;
use crate::Law;
use crate::books::Scene;
use crate::tape::{Mark, Reading, due};

impl<'p> Case<'p> {
    /// A step that heals its target by `most` at most.
    pub(super) fn mend(&mut self, scene: &mut Scene<'p>, amount: &Amount, most: i32) -> Reading {
        let Scene { user, target, .. } = *scene;
        let is_best =
            self.books.has(user, Modifier::BestHealer) || self.books.has(target, Modifier::BestHealed);
        let mut total = match amount {
            Amount::Rolled(dice) if is_best => dice.max(),
            _ => self.amount(Law::Healing, scene, amount)?,
        };
        for (modifier, _) in
            self.books.modifiers_in(user, target, scene, |it| matches!(it, Modifier::Add(_, Roll::Healing)))
        {
            if let Modifier::Add(more, _) = modifier {
                total += i32::from(more.sign) * self.tape.roll(Law::Healing, more.dice)?;
            }
        }
        let before = self.books[target].hit_points;
        self.heal(target, user, total.min(most))?;
        if self.books[target].hit_points > before && scene.using.is_casting() {
            self.moment(Trigger::Healing, user, target, scene)?;
        }
        Ok(())
    }

    pub(super) fn heal(&mut self, id: Id, healer: Id, amount: i32) -> Reading {
        let it = &self.books[id];
        let gain = amount.min(it.maximum - it.hit_points);
        if gain <= 0 || it.is_gone() || self.books.has(id, Modifier::NoHealing) {
            return Ok(());
        }
        self.books.is_lively = true;
        self.regain(id, healer, gain)?;
        self.end_at(id, &[Ending::Healed])
    }

    pub(super) fn revive(&mut self, scene: &Scene<'p>) -> Reading {
        let it = &self.books[scene.target];
        let can_return = it.fate == Fate::Dead && !it.has_vanished && it.maximum > 0 && it.strength > 0;
        if !can_return {
            return Ok(());
        }
        self.regain(scene.target, scene.user, 1)?;
        self.feel_zones_anew(scene.target, false)
    }

    fn regain(&mut self, id: Id, healer: Id, gain: i32) -> Reading {
        let it = &mut self.books[id];
        it.hit_points += gain;
        due!(
            self.tape,
            Law::Healing,
            Mark::Event(Event::Healed { id: who, by, amount, hit_points, .. })
                if (who, by, amount, hit_points) == (id, healer, gain, it.hit_points),
            "{} was to regain {gain} hit points, and have {}",
            it.block.name,
            it.hit_points
        );
        if it.is_up() { Ok(()) } else { self.becomes(id, Fate::Up, healer) }
    }

    pub(super) fn fortify(&mut self, id: Id, due: i32) -> Reading {
        if due > self.books[id].temporary
            && !self.books[id].is_gone()
            && !self.books.has(id, Modifier::NoTemporaryHitPoints)
        {
            self.books[id].temporary = due;
            due!(
                self.tape,
                Law::Healing,
                Mark::Event(Event::Fortified { id: who, temporary, .. }) if (who, temporary) == (id, due),
                "{} was due {due} temporary hit points",
                self.books.name(id)
            );
        }
        Ok(())
    }

    pub(super) fn drain(&mut self, id: Id, by: Id, amount: i32) -> Reading {
        let it = &self.books[id];
        if amount <= 0 || it.is_gone() {
            return Ok(());
        }
        let maximum = (it.maximum - amount).max(0);
        self.reshape(id, it.hit_points.min(maximum), maximum)?;
        if maximum == 0 { self.becomes(id, Fate::Dead, by) } else { Ok(()) }
    }

    pub(super) fn reshape(&mut self, id: Id, now: i32, most: i32) -> Reading {
        (self.books[id].hit_points, self.books[id].maximum) = (now, most);
        due!(
            self.tape,
            Law::HitPoints,
            Mark::Event(Event::Reshaped { id: who, hit_points, maximum, .. }) if (who, hit_points, maximum) == (id, now, most),
            "{} was to be left with {now} hit points of {most}",
            self.books.name(id)
        );
        Ok(())
    }

    pub(super) fn weaken(&mut self, id: Id, by: Id, dice: Formula) -> Reading {
        if self.books[id].is_gone() {
            return Ok(());
        }
        let left = (self.books[id].strength - self.settle(Law::HitPoints, dice)?.max(0)).max(0);
        self.books[id].strength = left;
        due!(
            self.tape,
            Law::HitPoints,
            Mark::Event(Event::Weakened { id: who, strength, .. }) if (who, strength) == (id, left),
            "{}'s Strength was to fall to {left}",
            self.books.name(id)
        );
        if left == 0 { self.becomes(id, Fate::Dead, by) } else { Ok(()) }
    }
}

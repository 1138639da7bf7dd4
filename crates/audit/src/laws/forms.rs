//! Taking a form, and leaving it.

use highlander_engine::{Event, Id};
use highlander_statblock::{Modifier, Name};

use super::Case;
use crate::Law;
use crate::books::Effect;
use crate::tape::{Mark, Reading, due, require};

impl<'p> Case<'p> {
    /// The stat block is the one that the event brings, as when a creature enters.
    pub(super) fn take_form(&mut self, effect: &Effect<'p>, name: &Name) -> Reading {
        let (id, own) = (effect.bearer, self.books[effect.bearer].block);
        let (sheet, health) = due!(
            self.tape,
            Law::Forms,
            Mark::Event(Event::Transforms { id: who, profile, form: Some(form), hit_points, maximum, .. })
                if who == id && form == name => (profile.checked(), (hit_points, maximum)),
            "{} was to take the form of the {name}",
            own.name
        );
        let is_mindless = effect.has(Modifier::FormsMind);
        self.books.take_form(id, sheet, effect.has(Modifier::FormsHitPoints), is_mindless);
        let (me, mind) = (&self.books[id], |it: &highlander_statblock::Scores| (it.int, it.wis, it.cha));
        let is_itself = is_mindless || mind(&me.block.abilities) == mind(&own.abilities);
        require!(self.tape, Law::Forms, is_itself, "{} was to keep its mind", own.name);
        require!(
            self.tape,
            Law::Forms,
            health == (me.hit_points, me.maximum),
            "the {name} was due {} hit points",
            me.hit_points
        );
        Ok(())
    }

    pub(super) fn leave_form(&mut self, id: Id) -> Reading {
        self.books.leave_form(id);
        let me = &self.books[id];
        due!(
            self.tape,
            Law::Forms,
            Mark::Event(Event::Transforms { id: who, profile, form: None, hit_points, maximum, .. })
                if (who, hit_points, maximum) == (id, me.hit_points, me.maximum) && std::ptr::eq(profile.checked(), me.sheet),
            "{} was to be in its own form again, with {} hit points",
            me.block.name,
            me.hit_points
        );
        Ok(())
    }

    /// One that is to drop loses its form first. Gives the damage to spare, unless its own hit points take it all.
    pub(super) fn out_of_any_form(&mut self, id: Id, excess: i32) -> Reading<Option<i32>> {
        let Some(former) = &mut self.books[id].former else { return Ok(Some(excess)) };
        let left = former.health.map_or(0, |(own, _)| own) - excess;
        former.health.iter_mut().for_each(|(own, _)| *own = left.max(0));
        self.each_effect(
            |it| it.bearer == id && it.block.form.is_some(),
            |case, effect| case.end_effect(Law::Forms, effect.serial),
        )?;
        Ok((left <= 0 && self.books[id].is_up()).then_some(-left))
    }
}

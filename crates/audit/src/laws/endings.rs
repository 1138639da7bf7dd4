//! The end of an effect, and what follows from it.

use highlander_engine::{Beat, Event, Id};
use highlander_statblock::{Condition, Ending, Step};

use super::Case;
use crate::Law;
use crate::books::{Effect, Scene};
use crate::tape::{Mark, Reading, due};

impl<'p> Case<'p> {
    /// Reads something for each effect that is `wanted` now, and is still in play when its place comes.
    #[inline]
    pub(super) fn each_effect(
        &mut self,
        wanted: impl Fn(&Effect<'p>) -> bool,
        mut read: impl FnMut(&mut Self, Effect<'p>) -> Reading,
    ) -> Reading {
        let mut serials = Vec::new();
        for effect in &self.books.effects {
            if wanted(effect) {
                serials.push(effect.serial);
            }
        }
        if serials.is_empty() { Ok(()) } else { self.each_of(&serials, &mut read) }
    }

    #[inline(never)]
    fn each_of(
        &mut self,
        serials: &[u32],
        read: &mut dyn FnMut(&mut Self, Effect<'p>) -> Reading,
    ) -> Reading {
        for &serial in serials {
            if let Some(&mut effect) = self.books.effect(serial) {
                read(self, effect)?;
            }
        }
        Ok(())
    }

    pub(super) fn end_all(&mut self, wanted: impl Fn(&Effect<'p>) -> bool) -> Reading {
        self.each_effect(wanted, |case, effect| {
            let is_let_go = effect.needs_concentration() && !case.books.is_able(effect.source);
            case.end_effect(if is_let_go { Law::Concentration } else { Law::EffectsEnd }, effect.serial)
        })
    }

    /// Something has happened to `id` that is one of `endings`.
    pub(super) fn end_at(&mut self, id: Id, endings: &[Ending]) -> Reading {
        self.end_all(|it| it.bearer == id && endings.iter().any(|ending| it.ends(ending)))
    }

    pub(super) fn lose_concentration(&mut self, id: Id) -> Reading {
        self.each_effect(
            |it| it.source == id && it.needs_concentration(),
            |case, effect| case.end_effect(Law::Concentration, effect.serial),
        )
    }

    /// Effects whose time is up end, and their `then` follows.
    pub(super) fn run_out(&mut self, is_up: impl Fn(&Effect<'p>) -> bool) -> Reading {
        self.each_effect(is_up, |case, effect| {
            case.end_effect(Law::EffectsEnd, effect.serial)?;
            case.follow(effect.scene(), &effect.block.then, false)
        })
    }

    pub(super) fn end_effect(&mut self, law: Law, serial: u32) -> Reading {
        let Some(effect) = self.books.remove_effect(|it| it.serial == serial) else { return Ok(()) };
        let age = (self.books.round - effect.round, self.books[effect.bearer].is_gone());
        due!(
            self.tape,
            law,
            Mark::Event(Event::EffectEnds { effect: it, rounds, cut_short, .. }) if (it.serial, (rounds, cut_short)) == (serial, age),
            "{} was to end on {}",
            effect.name,
            self.books.name(effect.bearer)
        );
        self.lift(&effect)?;
        if self.books.is_on_a_map() {
            self.feel_on_a_map(&effect)?;
        }
        let scene = Scene { using: effect.using.later(None), ..effect.scene() };
        self.follow(scene, &effect.block.after, effect.imposes(Condition::Unconscious))
    }

    /// Reads the loss of the form and the temporary hit points that went with an effect.
    pub(super) fn lift(&mut self, effect: &Effect<'p>) -> Reading {
        if effect.block.form.is_some() {
            self.leave_form(effect.bearer)?;
        }
        if effect.ends(&Ending::Unfortified) && std::mem::take(&mut self.books[effect.bearer].temporary) > 0 {
            due!(self.tape, Law::EffectsEnd, Mark::Event(Event::Fortified { id, temporary: 0, .. }) if id == effect.bearer, "its temporary hit points were to go with {}", effect.name);
        }
        Ok(())
    }

    /// One who `wakes` is still prone.
    fn follow(&mut self, mut scene: Scene<'p>, steps: &'p [Step], wakes: bool) -> Reading {
        if (steps.is_empty() && !wakes) || self.books.is_hushed {
            return Ok(());
        }
        due!(
            self.tape,
            Law::EffectsEnd,
            Mark::Beat(Beat::Follows),
            "more was to follow from {}",
            scene.using.name()
        );
        self.steps(&mut scene, steps, &mut None)?;
        self.land(&mut scene)?;
        if wakes {
            self.knocked_prone(&scene)?;
        }
        self.tape.close(Law::Steps)
    }

    /// Lowers the count of the first effect on `id` that is `wanted`.
    pub(super) fn wear_down(&mut self, id: Id, by: i32, wanted: impl Fn(&Effect<'p>) -> bool) -> Reading {
        let Some(effect) = self.books.lower_count(by, |it| it.bearer == id && wanted(it)) else {
            return Ok(());
        };
        let Effect { serial, count, name, .. } = effect;
        if count <= 0 {
            return self.end_effect(Law::EffectsEnd, serial);
        }
        due!(
            self.tape,
            Law::EffectsEnd,
            Mark::Event(Event::EffectStarts { effect: it, renewed: true, .. }) if (it.serial, it.count) == (serial, count),
            "{name} was to fall to {count}"
        );
        Ok(())
    }
}

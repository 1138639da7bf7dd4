//! Dropping, dying and death saves.

use highlander_engine::{AttackOutcome, Event, Fate, Id, Via};
use highlander_statblock::{Ending, Modifier, Roll, Trigger};

use super::Case;
use crate::Law;
use crate::books::{Answer, Scene};
use crate::tape::{Mark, Reading, due};

impl<'p> Case<'p> {
    /// A blow has left its target at 0 hit points, with `excess` to spare.
    pub(super) fn beaten_down(&mut self, scene: &Scene<'p>, excess: i32) -> Reading {
        let Scene { user, target, .. } = *scene;
        let was_up = self.books[target].is_up();
        if was_up {
            let question = Answer { is_fatal: excess >= self.books[target].maximum, ..Answer::default() };
            let endures = self.ask(Trigger::Dropping, target, user, scene, question)?.is_turned;
            let it = &self.books[target];
            match (it.is_up(), it.hit_points) {
                (true, 0) if endures => return self.reshape(target, 1, it.maximum),
                (true, 0) => {}
                _ => return Ok(()),
            }
        }
        let Some(excess) = self.out_of_any_form(target, excess)? else { return Ok(()) };
        let it = &mut self.books[target];
        if it.is_character() && excess >= it.maximum {
            self.becomes(target, Fate::Dead, user)?;
        } else if it.is_character() && !was_up {
            it.failures += if scene.via == Via::Attack(AttackOutcome::CriticalHit) { 2 } else { 1 };
            match (it.failures, it.fate) {
                (3.., _) => self.becomes(target, Fate::Dead, user)?,
                (_, Fate::Stable) => self.becomes(target, Fate::Down, user)?,
                _ => {}
            }
        } else {
            self.drops(target, user)?;
        }
        if was_up && !self.books.is_over() {
            self.moment_in(Trigger::Felling, user, target, || scene.as_suffered())?;
        }
        Ok(())
    }

    pub(super) fn drops(&mut self, id: Id, by: Id) -> Reading {
        let lingers = self.books[id].is_character()
            || self.books.modifiers(id).any(|(it, _)| matches!(it, Modifier::Lingers(_)));
        if self.books[id].is_up() {
            self.becomes(id, if lingers { Fate::Down } else { Fate::Dead }, by)
        } else {
            Ok(())
        }
    }

    pub(super) fn becomes(&mut self, id: Id, due: Fate, cause: Id) -> Reading {
        let it = &mut self.books[id];
        let verb = match due {
            Fate::Up => "rise",
            Fate::Down => "be down",
            Fate::Stable => "be stable",
            Fate::Dead => "die",
            Fate::Fled => "get away",
            _ => "be out of the fight",
        };
        due!(
            self.tape,
            Law::Dropping,
            Mark::Event(Event::Becomes { id: who, fate, by, .. }) if (who, fate, by) == (id, due, cause),
            "{} was to {verb}",
            it.block.name
        );
        if (it.fate, due) != (Fate::Stable, Fate::Down) {
            (it.successes, it.failures) = (0, 0);
        }
        self.books.seal_fate(id, due);
        if due == Fate::Up {
            return self.knocked_prone(&Scene::alone(id));
        }
        self.books[id].hit_points = 0;
        self.end_all(|it| {
            (it.source == id && it.needs_its_source_up())
                || (it.bearer == id && (it.ends(&Ending::Dropped) || it.block.form.is_some()))
        })?;
        if due == Fate::Dead {
            self.moment_in(Trigger::Death, id, cause, || Scene::alone(id))?;
        }
        let is_gone = self.books[id].is_gone();
        if !is_gone && self.books.is_on_a_map() {
            return self.keep_footing(id);
        }
        self.end_all(|it| it.bearer == id && is_gone)
    }

    pub(super) fn death_save(&mut self, id: Id) -> Reading {
        let kinds = |roll| matches!(roll, Roll::Saves | Roll::DeathSaves);
        if !matches!(self.tape.after_dice(), Mark::Event(Event::DeathSave { .. })) {
            return Err(self
                .tape
                .missed(Law::DeathSaves, format!("{} was due a death save", self.books.name(id))));
        }
        let lean = self.lean(Law::DeathSaves, [id, id], &Scene::alone(id), kinds)?;
        let natural = self.d20(Law::DeathSaves, lean)?;
        let counts_as_20 = |it| matches!(it, Modifier::Defiant(face) if natural >= face.max(2));
        let rises = natural == 20
            || self.books.modifiers_in(id, id, &Scene::alone(id), counts_as_20).next().is_some();
        let (it, due) = (&mut self.books[id], i32::from(natural) + lean.bonus);
        match natural {
            1 => it.failures += 2,
            _ if rises || due >= 10 => it.successes += 1,
            _ => it.failures += 1,
        }
        let counts = (it.successes, it.failures);
        let d20 = due!(
            self.tape,
            Law::DeathSaves,
            Mark::Event(Event::DeathSave { id: who, d20, total, successes, failures, .. })
                if (who, total, (successes, failures)) == (id, due, counts) => d20,
            "a death save of {due} makes {} successes and {} failures",
            counts.0,
            counts.1
        );
        self.confirm(Law::DeathSaves, d20, lean, natural)?;
        self.heal(id, id, rises.into())?;
        match counts {
            (_, 3..) => self.becomes(id, Fate::Dead, id),
            (3.., _) if self.books[id].is_dying() => self.becomes(id, Fate::Stable, id),
            _ => Ok(()),
        }
    }
}

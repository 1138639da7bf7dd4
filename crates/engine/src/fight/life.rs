//! Dropping, dying, death saves and healing.

use highlander_dice::DiceSource;
use highlander_statblock::Trigger;

use super::LiveFight;
use crate::field::{Among, Answer, Roles, Scene};
use crate::tables::{Ends, Hints, Moments, Status};
use crate::tactics::Chooser;
use crate::{AttackOutcome, Event, Fate, Id, Observer, Referee, Via};

pub(super) const AT_A_FALL: Moments = Moments::of(&[Trigger::Dropping, Trigger::Felling]);

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    /// A blow has left its target at 0 hit points, with `excess` damage to spare.
    #[inline(never)]
    pub(super) fn beaten_down(&mut self, scene: &mut Scene<'p>, mut excess: i32) {
        let Roles { user, target, .. } = scene.roles;
        let was_up = self.field[target].fate == Fate::Up;
        if was_up && self.field[target].moments.has(Trigger::Dropping) {
            let question = Answer { fatal: excess >= self.field[target].maximum, ..Answer::default() };
            let endures = self.ask(Trigger::Dropping, target, user, scene, question).turned;
            let it = &mut self.field[target];
            if endures && it.fate == Fate::Up && it.hit_points == 0 {
                it.hit_points = 1;
                self.table.see(Event::Reshaped { id: target, hit_points: 1, maximum: it.maximum });
            }
            if it.fate != Fate::Up || it.hit_points > 0 {
                return;
            }
        }
        if self.field[target].is(Status::TRANSFORMED) {
            let Some(left) = self.break_form(target, excess) else { return };
            excess = left;
        }
        self.go_down(target, user, excess, scene.via == Via::Attack(AttackOutcome::CriticalHit));
        if was_up && self.field[user].moments.has(Trigger::Felling) && !self.is_over() {
            self.fire(Trigger::Felling, user, target, &mut scene.as_suffered());
        }
    }

    /// What 0 hit points mean for a creature that does not endure them.
    #[inline(always)]
    pub(super) fn go_down(&mut self, id: Id, by: Id, excess: i32, critical: bool) {
        let it = &self.field[id];
        if !it.profile.is_character() || (it.fate == Fate::Up && excess < it.maximum) {
            self.drop(id, by);
        } else if excess >= it.maximum {
            self.become_(id, Fate::Dead, by);
        } else {
            self.fail_death_saves(id, if critical { 2 } else { 1 }, by);
        }
    }

    #[inline]
    pub(super) fn drop(&mut self, id: Id, by: Id) {
        let it = &self.field[id];
        if it.fate == Fate::Up {
            let lingers = it.profile.is_character() || it.is(Status::LINGERS);
            self.become_(id, if lingers { Fate::Down } else { Fate::Dead }, by);
        }
    }

    /// The one place where a creature's fate changes.
    #[inline]
    pub(super) fn become_(&mut self, id: Id, fate: Fate, by: Id) {
        let field = &mut *self.field;
        let me = &mut field.creatures[id.index()];
        let before = std::mem::replace(&mut me.fate, fate);
        field.downed = field.downed + u8::from(fate.is_down()) - u8::from(before.is_down());
        if fate != Fate::Down || before == Fate::Up {
            (me.death_successes, me.death_failures) = (0, 0);
        }
        if fate == Fate::Up {
            field.formation.add(id, me);
        } else {
            (me.hit_points, me.has_dropped) = (0, true);
            me.give(Status::UNCONSCIOUS | Status::INCAPACITATED | Status::PRONE | Status::IMMOBILE);
            if before == Fate::Up {
                field.formation.remove(id, me);
            }
        }
        let has_consequences = fate == Fate::Up
            || me.has(Hints::HAS_EFFECTS)
            || me.moments.has(Trigger::Death)
            || (fate == Fate::Down && me.is(Status::PLACED));
        self.table.see(Event::Becomes { id, fate, by });
        if has_consequences {
            self.after_becoming(id, fate, by);
        }
    }

    #[inline(never)]
    fn after_becoming(&mut self, id: Id, fate: Fate, by: Id) {
        if fate == Fate::Up {
            self.field.refresh(id);
            return self.apply(&self.field.alone(id), &self.field[id].profile.prone);
        }
        // What it held is let go first, and is then in reach of its death throes.
        let needs_it = Ends::SOURCE_DROPS | Ends::SOURCE_INCAPACITATED;
        self.end_where(Among::Either(id), |effect| {
            (effect.source == id && effect.ends(needs_it))
                || (effect.bearer == id && effect.ends(Ends::DROPPED))
        });
        if fate == Fate::Dead {
            self.fire(Trigger::Death, id, by, &mut self.field.alone(id));
        }
        if self.field[id].fate.is_gone() {
            self.end_where(Among::BorneBy(id), |_| true);
        } else if self.field.is_placed(id) {
            self.keep_footing(id);
        }
    }

    pub(super) fn heal(&mut self, id: Id, by: Id, amount: i32) {
        let me = &mut self.field[id];
        let amount = amount.min(me.maximum - me.hit_points);
        if amount <= 0 || me.fate.is_gone() || me.is(Status::NO_HEALING) {
            return;
        }
        me.hit_points += amount;
        self.table.see(Event::Healed { id, by, amount, hit_points: me.hit_points });
        self.field.is_lively = true;
        if self.field[id].fate.is_down() {
            self.become_(id, Fate::Up, by);
        }
        self.end_own(id, Ends::HEALED);
    }

    /// Lowers a hit point maximum. At 0 the creature dies.
    pub(super) fn drain(&mut self, id: Id, by: Id, amount: i32) {
        let me = &mut self.field[id];
        if amount <= 0 || me.fate.is_gone() {
            return;
        }
        me.maximum = (me.maximum - amount).max(0);
        me.hit_points = me.hit_points.min(me.maximum);
        self.table.see(Event::Reshaped { id, hit_points: me.hit_points, maximum: me.maximum });
        if me.maximum == 0 {
            self.become_(id, Fate::Dead, by);
        }
    }

    /// A monster that lingers makes none: its own traits say whether it rises.
    #[cold]
    pub(super) fn death_save(&mut self, id: Id) {
        if !self.field[id].profile.is_character() {
            return;
        }
        let (lean, rises_on) = self.field.death_save_terms(id, |bonus| self.table.bonus(bonus));
        let d20 = self.table.leaning_d20(lean);
        let total = i32::from(d20.natural) + lean.bonus;
        let me = &mut self.field[id];
        match d20.natural {
            1 => me.death_failures += 2,
            _ if total >= 10 || d20.natural >= rises_on => me.death_successes += 1,
            _ => me.death_failures += 1,
        }
        let (successes, failures) = (me.death_successes, me.death_failures);
        self.table.see(Event::DeathSave { id, d20, total, successes, failures });
        if d20.natural >= rises_on {
            self.heal(id, id, 1);
        }
        if failures >= 3 {
            self.become_(id, Fate::Dead, id);
        } else if successes >= 3 && self.field[id].fate == Fate::Down {
            self.become_(id, Fate::Stable, id);
        }
    }

    fn fail_death_saves(&mut self, id: Id, failures: u8, by: Id) {
        self.field[id].death_failures += failures;
        if self.field[id].death_failures >= 3 {
            self.become_(id, Fate::Dead, by);
        } else if self.field[id].fate == Fate::Stable {
            self.become_(id, Fate::Down, by);
        }
    }
}

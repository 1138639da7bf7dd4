//! Between the fights of a day: time passes, and the party heals and rests. The party is the first side.

use highlander_dice::{DiceSource, Formula};
use highlander_statblock::{Ability, Dice, Recovery, Uses};

use super::LiveFight;
use super::limits::FUEL_OF_A_REMEDY;
use crate::field::{About, Among};
use crate::tables::{Status, Supply};
use crate::tactics::Chooser;
use crate::{Beat, Event, Fate, Id, Observer, Referee, Respite};

/// In minutes.
const BETWEEN_FIGHTS: u16 = 10;
const SHORT_REST: u16 = 60;
const LONG_REST: u16 = 480;
const HIGHEST_RECOVERED_SLOT: u8 = 5;
/// More than any party has uses for, so that a remedy which never runs out still ends.
const MOST_REMEDIES: usize = 200;

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    #[cold]
    pub(super) fn take_a_respite(&mut self, Respite { short_rests, long_rests }: Respite) {
        self.call_it_over();
        self.table.see(Event::Respite {});
        self.pass_time(BETWEEN_FIGHTS);
        for id in self.field.party() {
            if self.field[id].fate == Fate::Fled {
                self.become_(id, Fate::Up, id);
            }
            self.field.stamina[id.index()].before_a_respite = Some(self.field.remains(id));
        }
        for _ in 0..short_rests {
            self.tend_wounds(true);
            self.short_rest();
        }
        for _ in 0..long_rests {
            self.long_rest();
        }
        if short_rests + long_rests == 0 {
            self.each_of_the_party(|fight, id| fight.recover(id, false));
        }
        self.tend_wounds(false);
        self.pass_time(0);
    }

    fn each_of_the_party(&mut self, mut go: impl FnMut(&mut Self, Id)) {
        for id in self.field.party() {
            if !self.field[id].fate.is_gone() {
                go(self, id);
            }
        }
    }

    /// Nothing follows from the end of an effect now. One that was never to last goes without a word.
    fn pass_time(&mut self, minutes: u16) {
        for id in self.field.ids() {
            self.for_effects(
                Among::BorneBy(id),
                |_| true,
                |fight, mut effect| {
                    let was_to_last =
                        fight.field.is_of_the_party(effect.bearer) && fight.field.outlasts(&effect);
                    effect.age = effect.age.saturating_add(minutes);
                    if was_to_last && fight.field.outlasts(&effect) {
                        fight.field.effects.get_mut(&effect).into_iter().for_each(|it| it.age = effect.age);
                    } else {
                        fight.lift(&effect, !was_to_last);
                    }
                },
            );
        }
        self.table.beat(Beat::Done);
    }

    /// They take turns at healing one another, for as long as anyone sees a need.
    fn tend_wounds(&mut self, before_a_rest: bool) {
        let (mut given, mut before) = (0, usize::MAX);
        while given != before && given < MOST_REMEDIES && !self.field.meter.has_run_out() {
            before = given;
            self.each_of_the_party(|fight, id| {
                // Each remedy has a turn to itself.
                (fight.field.acting, fight.field[id].spent) = (Some(id), Default::default());
                fight.fuel = FUEL_OF_A_REMEDY;
                fight.renew_everyone();
                if let Some(remedy) = fight.pick_move(id, None, About::Mending { before_a_rest }) {
                    fight.table.open_turn(fight.field, id);
                    fight.perform(remedy);
                    given += 1;
                }
                (fight.field.acting, fight.fuel) = (None, 0);
            });
        }
    }

    fn short_rest(&mut self) {
        self.table.see(Event::Rests { is_long: false });
        self.pass_time(SHORT_REST);
        self.each_of_the_party(Self::wake);
        let singers = self.field.party().filter(|id| self.field[*id].fate == Fate::Up);
        let songs =
            singers.flat_map(|id| self.field[id].profile.recoveries()).filter_map(|(_, it)| it.healing);
        let song = songs.map(|Dice(song)| song).max_by_key(|song| song.max());
        self.each_of_the_party(|fight, id| {
            fight.spend_hit_dice(id, song);
            fight.renew_on_a_rest(id, false);
            fight.recover(id, true);
        });
    }

    fn long_rest(&mut self) {
        self.table.see(Event::Rests { is_long: true });
        self.pass_time(LONG_REST);
        self.each_of_the_party(|fight, id| {
            let (dice, field) = (fight.field[id].profile.hit_dice.len() as u16, &mut *fight.field);
            let regained = if field.ruleset.a_long_rest_gives_every_die { dice } else { (dice / 2).max(1) };
            let stamina = &mut field.stamina[id.index()];
            (stamina.dice_spent, stamina.recoveries_spent) = (stamina.dice_spent.saturating_sub(regained), 0);
            let maximum = stamina.full;
            if std::mem::replace(&mut field[id].maximum, maximum) != maximum {
                fight.table.see(Event::Reshaped { id, hit_points: field[id].hit_points, maximum });
            }
            fight.set_temporary(id, 0);
            fight.wear_down(id, 1, |it| it.status.contains(Status::EXHAUSTED));
            fight.heal(id, id, maximum);
            fight.renew_on_a_rest(id, true);
        });
    }

    fn wake(&mut self, id: Id) {
        if self.field[id].fate == Fate::Stable {
            self.heal(id, id, 1);
        }
    }

    /// It spends a die, the largest first, while it lacks at least what that would give on average.
    fn spend_hit_dice(&mut self, id: Id, song: Option<Formula>) {
        let (me, rolling) = (&self.field[id], self.field.options.damage);
        if me.fate != Fate::Up || me.is(Status::NO_HEALING) {
            return;
        }
        let (lacking, profile) = (me.maximum - me.hit_points, me.profile);
        let modifier = profile.block.abilities.modifier(Ability::Constitution);
        let (spent, mut count, mut regained) = (self.field.stamina[id.index()].dice_spent, 0, 0);
        for &sides in profile.hit_dice.iter().skip(spent.into()) {
            let die = Formula { count: 1, sides, modifier };
            if lacking - regained < die.average().max(1) {
                break;
            }
            regained += self.table.settle(die, rolling).max(self.field.ruleset.least_of_a_hit_die);
            count += 1;
        }
        if count > 0 {
            regained += song.map_or(0, |song| self.table.settle(song, rolling));
            self.field.stamina[id.index()].dice_spent += count;
            self.table.see(Event::SpendsHitDice { id, count });
            self.heal(id, id, regained);
        }
    }

    fn renew_on_a_rest(&mut self, id: Id, is_long: bool) {
        let profile = self.field[id].profile;
        for level in 1..=9 {
            self.field.regain(
                id,
                Supply::slot(level),
                if is_long { u8::MAX } else { profile.block.pact_slots(level) },
            );
        }
        for (index, pool) in (0..).zip(&profile.pools).filter(|(index, _)| !profile.is_consumable(*index)) {
            let uses = match pool.uses {
                Uses::PerDay(_) if !is_long => 0,
                Uses::PerDayAndRest(_, back) if !is_long => back,
                _ => u8::MAX,
            };
            self.field.regain(id, Supply::pool(index), uses);
        }
        self.field.set_strength_lost(id, 0);
    }

    /// Uses each feature that brings something back once a day, unless much of it would go to waste.
    fn recover(&mut self, id: Id, is_resting: bool) {
        let profile = self.field[id].profile;
        for (place, (name, recovery)) in profile.recoveries().enumerate().take(u32::BITS as usize) {
            let is_spent = self.field.stamina[id.index()].recoveries_spent & 1 << place != 0;
            let Some((slots, uses)) = self.gains_of(id, recovery, is_resting).filter(|_| !is_spent) else {
                continue;
            };
            (1..).zip(slots).for_each(|(level, count)| self.field.regain(id, Supply::slot(level), count));
            let pool = recovery.pool.as_ref().and_then(|pool| profile.pool_named(pool));
            pool.into_iter().for_each(|pool| self.field.regain(id, pool, uses));
            self.field.stamina[id.index()].recoveries_spent |= 1 << place;
            self.table.see(Event::Recovers { id, by: name, slots, uses });
        }
    }

    /// The slots by level, the highest first, and the uses that a recovery would give, if that is half of what it can.
    fn gains_of(&self, id: Id, recovery: &Recovery, is_resting: bool) -> Option<([u8; 5], u8)> {
        let (field, profile, mut slots) = (&*self.field, self.field[id].profile, [0; 5]);
        let (mut levels, mut pact) =
            if is_resting { (recovery.slot_levels, 0) } else { (0, recovery.pact_slots) };
        let pool = recovery.pool.as_ref().and_then(|pool| profile.pool_named(pool)).filter(|_| is_resting);
        let uses = pool.map_or(0, |pool| field.missing(id, pool).min(recovery.uses));
        let most = u32::from(levels) + u32::from(pact) + pool.map_or(0, |_| u32::from(recovery.uses));
        for level in (1..=HIGHEST_RECOVERED_SLOT).rev() {
            let missing = field.missing(id, Supply::slot(level));
            let by_levels = missing.min(levels / level);
            let by_pact = (missing - by_levels).min(pact).min(profile.block.pact_slots(level));
            (levels, pact) = (levels - by_levels * level, pact - by_pact);
            slots[usize::from(level) - 1] = by_levels + by_pact;
        }
        let wasted =
            u32::from(levels) + u32::from(pact) + pool.map_or(0, |_| u32::from(recovery.uses - uses));
        (most > 0 && 2 * wasted <= most && field[id].is_able()).then_some((slots, uses))
    }
}

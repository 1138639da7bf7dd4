//! Round after round, until the fight is over.

use highlander_dice::DiceSource;
use highlander_statblock::Uses;

use super::LiveFight;
use crate::field::Effect;
use crate::tables::Ends;
use crate::tactics::Chooser;
use crate::{Event, Fate, Finish, Id, Observer, Outcome, ROUND_LIMIT, Referee, Respite};

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    pub(super) fn run(&mut self, respite: Option<Respite>) -> Outcome {
        let mut finish = self.rounds();
        self.count_supplies();
        let winner = self.field.formation.everyone().first().map(|id| self.field[*id].home.into());
        if self.field.downed > 0 && finish != Finish::Stopped {
            self.tend_the_dying();
        }
        if let Some(respite) = respite.filter(|_| (finish, winner) == (Finish::Victory, Some(0))) {
            self.take_a_respite(respite);
        }
        if self.field.meter.has_run_out() {
            finish = Finish::Interrupted;
        }
        if !self.field.effects.is_empty() {
            self.cut_effects_short();
            if self.field.turn > 0 {
                self.leave_every_form();
            }
        }
        let winner = winner.filter(|_| finish == Finish::Victory);
        let outcome = Outcome { winner, rounds: self.field.round, finish };
        self.table.see(Event::Ends { outcome });
        outcome
    }

    fn cut_effects_short(&mut self) {
        for effect in self.field.ids().flat_map(|id| self.field.effects.borne_by(id)) {
            self.table.see(Event::EffectEnds {
                effect: effect.note(),
                rounds: self.field.round - effect.round,
                cut_short: true,
                armor_class: self.field[effect.bearer].armor_class,
            });
        }
    }

    #[inline]
    fn rounds(&mut self) -> Finish {
        loop {
            while !self.is_over() && !self.field.is_stopped() && self.field.place < self.field.order.count() {
                self.chooser.between_turns(self.field, self.fuel);
                self.take_turns();
            }
            let is_quiet = !self.field.is_lively && !self.is_over() && !self.field.is_stopped();
            let lull = if is_quiet { self.after_a_quiet_round() } else { None };
            return match self.field.formation.sides_left {
                0 => Finish::Wipeout,
                1 => Finish::Victory,
                _ if self.fuel == 0 => Finish::Runaway,
                _ if self.field.is_stopped() => Finish::Stopped,
                _ if let Some(finish) = lull => finish,
                _ if self.field.turn_limit == u32::MAX && !self.field.may_be_decided() => Finish::Stalemate,
                _ if self.field.round >= ROUND_LIMIT => Finish::TimeUp,
                _ => {
                    self.table.open_round(self.field);
                    continue;
                }
            };
        }
    }

    #[cold]
    fn after_a_quiet_round(&mut self) -> Option<Finish> {
        if self.field.is_placed(Id(0)) {
            return self.weigh_the_lull();
        }
        self.is_hopeless().then_some(Finish::Stalemate)
    }

    /// After a round in which nothing happened: whether anything could in the next.
    #[cold]
    pub(super) fn is_hopeless(&self) -> bool {
        let field = &*self.field;
        let is_recharging = |id: &Id| {
            let (profile, lacks) = (field[*id].profile, field[*id].lacks);
            let spent = (lacks & profile.renewed_by_round).pools();
            spent.into_iter().any(|pool| matches!(profile.pools[usize::from(pool)].uses, Uses::Recharge(_)))
        };
        let may_pass = |effect: &Effect<'p>| effect.rule.can_pass() || effect.ends(Ends::STANDS);
        let was_surprised = field.round == 1 && field.ids().any(|id| field.terms(id).surprised);
        let is_dying = field.ids().any(|id| field[id].fate == Fate::Down);
        !was_surprised
            && !is_dying
            && !field.effects.iter().any(may_pass)
            && !field.formation.everyone().iter().any(is_recharging)
    }
}

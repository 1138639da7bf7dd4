//! The rules. One loop runs every fight, for any dice, observer and referee.

mod aftermath;
mod arena;
mod arrivals;
mod attack;
mod casting;
mod damage;
mod deeds;
mod displacement;
mod effects;
mod forms;
mod life;
mod map_turn;
mod movement;
mod perform;
mod plain_turns;
mod respite;
mod resuming;
mod save;
mod steps;
mod struggle;
mod table;
mod triggers;
mod turn;
mod upkeep;
mod volley;
mod zones;

use highlander_dice::DiceSource;
use highlander_statblock::Uses;

pub use arena::Arena;

use crate::field::{About, Choice, Decision, Effect, Field};
use crate::tables::Ends;
use crate::tactics::Chooser;
use crate::{Event, Fate, Id, Observer, Referee, Respite, Strike};
use table::Table;

/// A fight that lasts this many rounds is a draw.
pub const ROUND_LIMIT: u32 = 100;

/// How many triggers, called moves and repeated steps a fight can have for each creature that it has room
/// for. Real fights use a hundredth of it; it stops a homebrew rule that feeds itself.
const FUEL_PER_CREATURE: u32 = 10_000;

/// How deep steps can nest and triggers set off triggers: so much, and more for each creature, since each can
/// counter the Counterspell before it, or die of a neighbour's death throes.
const DEEPEST_CHAIN: u16 = 120;
const CHAIN_PER_CREATURE: u16 = 4;

/// A thread's stack that is enough for the deepest chain, even in a debug build.
#[doc(hidden)]
pub const STACK: usize = 16 << 20;

/// The most effects that can be in play at once.
const MOST_EFFECTS: usize = 20_000;

/// How a fight came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The index of the side that won; `None` for a draw.
    pub winner: Option<usize>,
    /// The round in which it ended.
    pub rounds: u32,
    /// Why it ended.
    pub finish: Finish,
}

/// Why a fight ended. All but the first are draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Finish {
    /// One side is left standing.
    Victory,
    /// No side is.
    Wipeout,
    /// Nobody can do anything to anybody, and nothing will change that.
    Stalemate,
    /// It reached the [`ROUND_LIMIT`].
    TimeUp,
    /// Rules set each other off without end.
    Runaway,
    /// It reached the turn limit of its options.
    Stopped,
    /// Its arena [cut it short](Arena::until). Nothing that it reported is a result.
    Interrupted,
    /// On a map, they keep moving and nobody gets any nearer.
    Chase,
}

#[inline(always)]
fn headroom(field: &Field<'_>) -> u16 {
    DEEPEST_CHAIN + CHAIN_PER_CREATURE * field.room as u16
}

/// A fight in progress: the rules, at work on a field.
struct LiveFight<'f, 'p, D, O, R, C> {
    field: &'f mut Field<'p>,
    table: Table<'f, D, O, R>,
    chooser: C,
    fuel: u32,
    /// How much deeper steps can nest.
    headroom: u16,
    /// The last blow has been struck.
    is_decided: bool,
}

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    fn run(&mut self, respite: Option<Respite>) -> Outcome {
        let mut finish = self.rounds();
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

    #[inline]
    fn is_over(&self) -> bool {
        self.field.formation.sides_left <= 1 || self.fuel == 0 || self.is_decided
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
    fn is_hopeless(&self) -> bool {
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

    /// Puts a decision to whoever chooses.
    #[inline(always)]
    fn decide(&mut self, by: Id, focus: Option<Id>, about: About<'_, 'p>) -> Choice {
        let choice = self.chooser.choose(self.field, Decision { by, focus, about }, self.table.dice);
        if self.chooser.has_left() {
            self.fuel = 0;
        }
        choice
    }

    /// The same, where the answer is a move and its target.
    #[inline(always)]
    fn pick_move(&mut self, by: Id, focus: Option<Id>, about: About<'_, 'p>) -> Option<Strike<'p>> {
        let Choice::Use { using, target } = self.decide(by, focus, about) else { return None };
        Some(Strike { user: by, target, using: self.field[by].profile.move_at(using) })
    }

    /// Runs something that a rule has set off, unless the fight has run away.
    #[inline(always)]
    fn chained(&mut self, consequence: impl FnOnce(&mut Self)) {
        self.fuel = self.fuel.saturating_sub(1);
        self.nested(consequence);
    }

    /// Goes one level deeper, if the stack has room for that.
    #[inline(always)]
    fn nested(&mut self, inside: impl FnOnce(&mut Self)) {
        if self.headroom == 0 {
            self.fuel = 0;
        } else if self.fuel > 0 {
            self.headroom -= 1;
            inside(self);
            self.headroom += 1;
        }
    }

    /// Counts work. When the arena will have no more of it, the fight unwinds as one that has run away does.
    #[inline]
    fn spend(&mut self, work: usize) {
        if !self.field.meter.spend(work) {
            self.fuel = 0;
        }
    }
}

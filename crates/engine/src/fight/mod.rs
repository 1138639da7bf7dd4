//! The rules. One loop runs every fight, for any dice, observer and referee.

mod arrivals;
mod attack;
mod calm;
mod damage;
mod deeds;
mod effects;
mod life;
mod perform;
mod save;
mod steps;
mod struggle;
mod table;
mod triggers;
mod turn;
mod volley;

use highlander_dice::DiceSource;
use highlander_statblock::Uses;

use crate::field::{DEEPEST_CHAIN, Effect, Field};
use crate::tables::Ends;
use crate::{Event, Fair, Fate, Id, Lineup, Observer, Referee, Standing};
use table::Table;

/// A fight that lasts this many rounds is a draw.
pub const ROUND_LIMIT: u32 = 100;

/// How many triggers, called moves and repeated steps a fight can have for each creature that it has room
/// for. Real fights use a hundredth of it; it stops a homebrew rule that feeds itself.
const FUEL_PER_CREATURE: u32 = 10_000;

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
}

/// Where fights are held. It keeps its memory, so that only its first and largest fights allocate.
#[derive(Debug, Default)]
pub struct Arena<'p> {
    field: Option<Box<Field<'p>>>,
}

impl<'p> Arena<'p> {
    /// An empty arena.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fights until one side is left.
    #[inline(always)]
    pub fn fight(
        &mut self,
        lineup: &Lineup<'p>,
        dice: &mut impl DiceSource,
        observer: impl Observer<'p>,
    ) -> Outcome {
        self.fight_with(lineup, dice, observer, Fair)
    }

    /// The same, under a referee who may make wrong calls.
    #[inline(always)]
    pub fn fight_with(
        &mut self,
        lineup: &Lineup<'p>,
        dice: &mut impl DiceSource,
        mut observer: impl Observer<'p>,
        referee: impl Referee,
    ) -> Outcome {
        let Some((_, first)) = lineup.entrants.first() else {
            self.field = None;
            let outcome = Outcome { winner: None, rounds: 0, finish: Finish::Wipeout };
            observer.see(Event::Ends { outcome });
            return outcome;
        };
        let field = self.field.get_or_insert_with(|| Field::new(first.profile));
        let table = Table { dice, observer, referee };
        Fight { field, table, fuel: 0, chain: 0 }.run(lineup)
    }

    /// Each creature of the last fight, as that left it.
    #[inline]
    pub fn standings(&self) -> impl ExactSizeIterator<Item = Standing<'p>> {
        let entered = self.field.as_deref().map_or(&[][..], |field| &field.creatures[..field.entered.into()]);
        entered.iter().enumerate().map(|(index, creature)| creature.standing(Id(index as u8)))
    }
}

struct Fight<'f, 'p, D, O, R> {
    field: &'f mut Field<'p>,
    table: Table<'f, D, O, R>,
    fuel: u32,
    chain: u8,
}

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee> Fight<'_, 'p, D, O, R> {
    fn run(&mut self, lineup: &Lineup<'p>) -> Outcome {
        self.take_the_field(lineup);
        let finish = self.rounds();
        if finish != Finish::Stopped {
            self.settle_the_dying();
        }
        for effect in &self.field.effects {
            self.table.see(Event::EffectEnds {
                effect: effect.note(),
                rounds: self.field.round - effect.round,
                cut_short: true,
            });
        }
        let winner = self.field.roster.everyone().first().filter(|_| finish == Finish::Victory);
        let winner = winner.map(|id| self.field[*id].home.into());
        let outcome = Outcome { winner, rounds: self.field.round, finish };
        self.table.see(Event::Ends { outcome });
        outcome
    }

    #[inline]
    fn rounds(&mut self) -> Finish {
        loop {
            self.table.open_round(self.field);
            while !self.is_over() && !self.field.is_stopped() && self.field.place < self.field.order.count() {
                self.take_turns();
            }
            return match self.field.roster.sides_left {
                0 => Finish::Wipeout,
                1 => Finish::Victory,
                _ if self.fuel == 0 => Finish::Runaway,
                _ if self.field.is_stopped() => Finish::Stopped,
                _ if !self.field.is_lively && self.is_hopeless() => Finish::Stalemate,
                _ if self.field.round >= ROUND_LIMIT => Finish::TimeUp,
                _ => continue,
            };
        }
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.field.roster.sides_left <= 1 || self.fuel == 0
    }

    /// After a round in which nothing happened: whether anything could in the next.
    #[cold]
    fn is_hopeless(&self) -> bool {
        let field = &*self.field;
        let is_recharging = |id: &Id| {
            let pools = field[*id].profile.pools.iter().zip(field[*id].used);
            pools.into_iter().any(|(pool, used)| used > 0 && matches!(pool.uses, Uses::Recharge(_)))
        };
        let may_pass = |effect: &Effect<'p>| effect.rule.can_pass() || effect.ends(Ends::STANDS);
        let was_surprised = field.round == 1 && field.ids().any(|id| field.terms(id).surprised);
        let is_dying = field.ids().any(|id| field[id].fate == Fate::Down);
        !was_surprised
            && !is_dying
            && !field.effects.iter().any(may_pass)
            && !field.roster.everyone().iter().any(is_recharging)
    }

    /// Runs something that a rule has set off, unless the fight has run away.
    fn chained(&mut self, consequence: impl FnOnce(&mut Self)) {
        self.fuel = if self.chain < DEEPEST_CHAIN { self.fuel.saturating_sub(1) } else { 0 };
        if self.fuel > 0 {
            self.chain += 1;
            consequence(self);
            self.chain -= 1;
        }
    }
}

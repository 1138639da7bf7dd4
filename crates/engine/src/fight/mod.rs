//! The rules. One loop runs every fight, for any dice, observer and referee.

mod arrivals;
mod attack;
mod damage;
mod deeds;
mod effects;
mod life;
mod perform;
mod rolls;
mod save;
mod steps;
mod struggle;
mod triggers;
mod turn;
mod volley;

use highlander_dice::DiceSource;
use highlander_statblock::Uses;

use crate::field::Field;
use crate::tables::Ends;
use crate::{Event, Fair, Id, Lineup, Observer, Referee, Standing};
use rolls::Table;

/// A fight that lasts this many rounds is a draw.
pub const ROUND_LIMIT: u32 = 100;

/// How many triggers, called moves and repeated steps a fight can have for each creature that it has room
/// for. Real fights use a hundredth of it; it stops a homebrew rule that feeds itself.
const FUEL_PER_CREATURE: u32 = 10_000;
/// How deep triggers can set off triggers, for the same reason.
const DEEPEST_CHAIN: u8 = 24;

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
    field: Field<'p>,
}

impl<'p> Arena<'p> {
    /// An empty arena.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fights until one side is left.
    #[inline]
    pub fn fight(
        &mut self,
        lineup: &Lineup<'p>,
        dice: impl DiceSource,
        observer: impl Observer<'p>,
    ) -> Outcome {
        self.fight_with(lineup, dice, observer, Fair)
    }

    /// The same, under a referee who may make wrong calls.
    #[inline]
    pub fn fight_with(
        &mut self,
        lineup: &Lineup<'p>,
        dice: impl DiceSource,
        observer: impl Observer<'p>,
        referee: impl Referee,
    ) -> Outcome {
        let table = Table { dice, observer };
        Fight { field: &mut self.field, table, referee, fuel: 0, chain: 0, is_lively: false }.run(lineup)
    }

    /// Each creature of the last fight, as that left it.
    #[inline]
    pub fn standings(&self) -> impl ExactSizeIterator<Item = Standing<'p>> {
        self.field.creatures.iter().enumerate().map(|(index, creature)| creature.standing(Id(index as u8)))
    }
}

struct Fight<'f, 'p, D, O, R> {
    field: &'f mut Field<'p>,
    table: Table<D, O>,
    referee: R,
    fuel: u32,
    chain: u8,
    /// Someone has acted, or been hurt, in this round.
    is_lively: bool,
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
        let winner = self.field.roster.last_side().filter(|_| finish == Finish::Victory);
        let outcome = Outcome { winner, rounds: self.field.round, finish };
        self.table.see(Event::Ends { outcome });
        outcome
    }

    #[inline]
    fn rounds(&mut self) -> Finish {
        let turn_limit = self.field.options.turn_limit.unwrap_or(u32::MAX);
        loop {
            self.field.round += 1;
            self.field.place = 0;
            self.is_lively = false;
            self.table.see(Event::Round { number: self.field.round });
            while let Some(&id) = self.field.order.get(self.field.place) {
                if self.is_over() || self.field.turn >= turn_limit {
                    break;
                }
                self.turn(id);
                self.field.place += 1;
            }
            return match self.field.roster.sides_left {
                0 => Finish::Wipeout,
                1 => Finish::Victory,
                _ if self.fuel == 0 => Finish::Runaway,
                _ if self.field.turn >= turn_limit => Finish::Stopped,
                _ if !self.is_lively && self.is_hopeless() => Finish::Stalemate,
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
        let may_pass =
            |effect: &crate::field::Effect<'p>| effect.rule.can_pass() || effect.ends(Ends::STANDS);
        let was_surprised = field.round == 1 && field.sides.iter().any(|side| side.surprised);
        let is_dying = field.creatures.iter().any(|creature| creature.fate == crate::Fate::Down);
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

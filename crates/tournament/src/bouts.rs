//! The fights of many line-ups. Threads take small batches from one queue of all the runs, so a slow pair
//! holds nobody up, and only integers are kept, so how they were shared cannot change the result.

use std::mem;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use highlander_dice::Stream;
use highlander_engine::{Arena, Entrant, Finish, Lineup, LineupError, Options, Outcome, Side};
use highlander_runs::{Blows, Effort, Ground, Worker};
use sha2::{Digest, Sha256};

use crate::score::Score;
use crate::{Error, Terms, admission, invalid};

/// Some runs of a fight between two sides.
pub(crate) struct Bout<'p> {
    pub(crate) sides: [&'p [Entrant<'p>]; 2],
    pub(crate) seed: u64,
    pub(crate) runs: Range<u64>,
}

/// Dice of its own keep a pair's luck apart from every other's, and its result the same in any field.
pub(crate) fn seed_of(seed: u64, first: &str, second: &str) -> u64 {
    let hash = Sha256::digest(format!("{seed} {first} {second}"));
    hash.iter().take(8).fold(0, |word, byte| word << 8 | u64::from(*byte)) >> 11
}

/// What is kept of a bout's runs.
pub(crate) trait Count: Clone + Default + Send {
    fn of(outcome: Outcome, blows: &Blows) -> Self;
    fn add(&mut self, other: &Self);
}

impl Count for Score {
    #[inline]
    fn of(outcome: Outcome, blows: &Blows) -> Self {
        Self {
            wins: [0, 1].map(|side| u64::from(outcome.winner == Some(side))),
            draws: outcome.winner.is_none().into(),
            chases: (outcome.finish == Finish::Chase).into(),
            rounds: outcome.rounds.into(),
            damage: blows.dealt,
        }
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        for side in 0..2 {
            self.wins[side] = self.wins[side].saturating_add(other.wins[side]);
            self.damage[side] = self.damage[side].saturating_add(other.damage[side]);
        }
        self.draws = self.draws.saturating_add(other.draws);
        self.chases = self.chases.saturating_add(other.chases);
        self.rounds = self.rounds.saturating_add(other.rounds);
    }
}

/// Fights each bout, and gives the count of each.
pub(crate) fn fight<C: Count>(
    bouts: &[Bout],
    terms: Terms,
    ground: &Ground,
    effort: &Effort,
) -> Result<Vec<C>, Error> {
    let mut total = 0;
    let ends = bouts.iter().map(|bout| {
        total += bout.runs.end - bout.runs.start;
        total
    });
    let card = Card {
        bouts,
        ground,
        misfit: Mutex::new(None),
        ends: ends.collect(),
        counts: Mutex::new(vec![C::default(); bouts.len()]),
    };

    let (mut options, mut side) = (Options::default(), Side::default());
    (options.edition, options.hit_points, options.damage) =
        (terms.edition, terms.hit_points.0, terms.damage.0);
    side.selector = terms.selector.map(|selector| selector.0);
    let creatures = bouts.first().map_or(2, |bout| bout.sides[0].len() + bout.sides[1].len());
    effort.share(0..total, creatures, || Steward {
        card: &card,
        side,
        lineup: Lineup::new(options),
        arena: effort.arena(),
        blows: Blows::default(),
        bout: 0,
        end: 0,
        is_placed: false,
        count: C::default(),
    })?;
    if let Some((_, error)) = card.misfit.into_inner().unwrap_or_else(PoisonError::into_inner) {
        return invalid(admission::reason(&error, ground));
    }
    Ok(card.counts.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// All the bouts, with their runs numbered straight through.
struct Card<'p, C> {
    bouts: &'p [Bout<'p>],
    ground: &'p Ground,
    /// The first bout whose sides could not take their places.
    misfit: Mutex<Option<(usize, LineupError)>>,
    /// The number at which each bout's runs end.
    ends: Vec<u64>,
    counts: Mutex<Vec<C>>,
}

/// One thread's part. It holds the count of one bout only, so more threads need no more memory.
struct Steward<'c, 'p, C> {
    card: &'c Card<'p, C>,
    side: Side,
    lineup: Lineup<'p>,
    arena: Arena<'p>,
    blows: Blows,
    bout: usize,
    end: u64,
    is_placed: bool,
    count: C,
}

impl<C: Count> Steward<'_, '_, C> {
    fn post(&mut self) {
        let mut counts = self.card.counts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(count) = counts.get_mut(self.bout) {
            count.add(&mem::take(&mut self.count));
        }
    }

    fn move_on_to(&mut self, number: u64) {
        self.post();
        self.bout = self.card.ends.partition_point(|end| *end <= number);
        self.end = self.card.ends[self.bout];
        self.lineup.clear();
        for members in self.card.bouts[self.bout].sides {
            let added = self.lineup.add_side(self.side, members.iter().copied());
            debug_assert!(added.is_ok(), "a side is a monster or a party");
        }
        let placed = self.card.ground.place(&mut self.lineup);
        self.is_placed = placed.is_ok();
        if let Err(error) = placed {
            let mut misfit = self.card.misfit.lock().unwrap_or_else(PoisonError::into_inner);
            if misfit.as_ref().is_none_or(|(first, _)| self.bout < *first) {
                *misfit = Some((self.bout, error));
            }
        }
    }
}

impl<C: Count> Worker for Steward<'_, '_, C> {
    type Count = ();

    fn run(&mut self, number: u64) {
        if number >= self.end {
            self.move_on_to(number);
        }
        if !self.is_placed {
            return;
        }
        let bout = &self.card.bouts[self.bout];
        let dice = Stream::new(bout.seed, bout.runs.end - (self.end - number));
        let outcome = self.blows.watch(&mut self.arena, &self.lineup, dice);
        self.count.add(&C::of(outcome, &self.blows));
    }

    fn finish(mut self) {
        self.post();
    }

    fn merge((): &mut (), (): &()) {}
}

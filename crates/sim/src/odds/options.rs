//! The options of the creature whose turn it is, by the win chance that each gives.
//!
//! A search keeps the best target and slot of each move. Those are then fought on fresh dice, so that the search's luck
//! does not flatter them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use highlander_dice::Stream;
use highlander_engine::{Choice, Opening};
use highlander_runs::{Blows, SideTally};
use serde::Serialize;
use utoipa::ToSchema;

use super::Chance;
use crate::{Effort, Matchup, Stopped};

const MOST_RANKED: usize = 10;
/// Of one move and slot.
const MOST_TARGETS: usize = 12;
/// The runs that one round of a search shares among its candidates, and the fewest that any gets.
const RUNS_A_ROUND: u64 = 1200;
const FEWEST_RUNS: u64 = 40;
const RUNS_OF_A_MOVE: u64 = 600;
const MOST_RUNS: u64 = 10_000;
/// The search has dice of its own.
const SEARCH: u64 = 0x5ea4_c400_0000_0000;

/// What the creature whose turn it is could do with it.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Options {
    /// Its name.
    pub creature: String,
    /// The index of its side.
    pub side: usize,
    /// How many ways to use an action or a bonus action were tried.
    pub tried: usize,
    /// How many fights each of those below had.
    pub runs: u64,
    /// The best way to use each of its ten best moves, the best first.
    pub ranked: Vec<RankedOption>,
}

/// One way to start a turn. Tactics see to the rest of it.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct RankedOption {
    /// The whole of it in words.
    #[schema(example = "Fireball (level 3) on Troll 1")]
    pub text: String,
    /// The feature, or the effect that it tries to end.
    pub name: String,
    /// The level of the slot that it spends.
    pub slot: Option<u8>,
    /// It takes the bonus action.
    pub bonus_action: bool,
    /// Whom it is aimed at, unless that is nobody in particular.
    pub target: Option<String>,
    /// Its side wins.
    pub wins: Chance,
    /// A character of its side is dead at the end; null if it has none.
    pub someone_dies: Option<Chance>,
}

struct Trial<'m> {
    matchup: &'m Matchup,
    actor: usize,
}

impl Options {
    pub(super) fn of(
        matchup: &Matchup,
        actor: usize,
        seed: u64,
        runs: u64,
        effort: &Effort,
    ) -> Result<Self, Stopped> {
        let (trial, runs, mut moves) = (Trial { matchup, actor }, runs.min(MOST_RUNS), BTreeMap::new());
        let openings = trial.openings(seed, effort);
        for opening in &openings {
            moves.entry((opening.name, opening.is_a_bonus_action)).or_insert_with(Vec::new).push(*opening);
        }
        let moves: Vec<_> = moves.into_values().collect();
        effort.expect(
            moves.len() as u64 * (2 * RUNS_A_ROUND + RUNS_OF_A_MOVE)
                + moves.len().min(MOST_RANKED) as u64 * runs,
        );
        let mut best = effort.each(&moves, |ways, effort| trial.best_of(ways, seed ^ SEARCH, effort))?;
        best.sort_by_key(|(_, merit)| std::cmp::Reverse(*merit));
        best.truncate(MOST_RANKED);
        let tallies = effort.each(&best, |(it, _), effort| trial.fight(it.choice, seed, 0..runs, effort))?;
        let mut ranked: Vec<_> =
            best.iter().zip(tallies).map(|((it, _), tally)| trial.ranked(it, &tally, runs)).collect();
        ranked.sort_by_key(|it| (std::cmp::Reverse(it.wins.count), it.someone_dies.map(|it| it.count)));
        let member = &matchup.members[actor];
        Ok(Self { creature: member.label.clone(), side: member.side, tried: openings.len(), runs, ranked })
    }
}

impl<'m> Trial<'m> {
    /// In the pit, one of several namesakes that are alike in every way stands for them all.
    fn openings(&self, seed: u64, effort: &Effort<'m>) -> Vec<Opening<'m>> {
        let (members, mut lineup, mut arena) = (&self.matchup.members, self.matchup.lineup(), effort.arena());
        lineup.options.turn_limit = Some(0);
        Blows::default().watch(&mut arena, &lineup, Stream::new(seed, 0));
        let first_alike = |place: usize| {
            let own = members.get(place).filter(|_| lineup.map().is_none() && place != self.actor)?;
            members.iter().position(|it| {
                Arc::ptr_eq(&it.entry, &own.entry)
                    && (it.side, it.back_rank, it.hit_points, &it.straits)
                        == (own.side, own.back_rank, own.hit_points, &own.straits)
            })
        };
        let (mut openings, mut seen) = (arena.openings(self.actor), BTreeMap::new());
        openings.retain(|it| {
            let using = if let Choice::Use { using, .. } = it.choice { Some(using) } else { None };
            let targets: &mut BTreeSet<_> = seen.entry((it.name, using)).or_default();
            let target = it.target.map(|id| first_alike(id.index()).unwrap_or(id.index()));
            targets.len() < MOST_TARGETS && targets.insert(target)
        });
        openings
    }

    /// Drops the worse half of the ways to use one move until one is left, and gives its merit. Of equals, the lower
    /// slot stays.
    fn best_of(
        &self,
        ways: &[Opening<'m>],
        seed: u64,
        effort: &Effort,
    ) -> Result<(Opening<'m>, i64), Stopped> {
        let merit = |way: &Opening<'_>, runs| {
            let tally = self.fight(way.choice, seed, runs, effort)?;
            Ok(2 * tally.wins.cast_signed() - tally.any_loss.cast_signed())
        };
        let (mut left, mut fought) = (Vec::from_iter(ways.iter().map(|way| (*way, 0))), 0);
        while left.len() > 1 {
            let runs = fought..fought + (RUNS_A_ROUND / left.len() as u64).max(FEWEST_RUNS);
            for (way, sum) in &mut left {
                *sum += merit(way, runs.clone())?;
            }
            left.sort_by_key(|(way, sum)| (std::cmp::Reverse(*sum), way.slot));
            left.truncate(left.len().div_ceil(2));
            fought = runs.end;
        }
        // These runs are the same for every move, and none of its search.
        Ok((left[0].0, merit(&left[0].0, u64::from(u32::MAX)..u64::from(u32::MAX) + RUNS_OF_A_MOVE)?))
    }

    fn fight(
        &self,
        choice: Choice,
        seed: u64,
        runs: std::ops::Range<u64>,
        effort: &Effort,
    ) -> Result<SideTally, Stopped> {
        let mut matchup = self.matchup.clone();
        matchup.members[self.actor].straits.bidding = Some(choice);
        Ok(matchup.tally(seed, runs, effort)?.sides[matchup.members[self.actor].side])
    }

    fn ranked(&self, it: &Opening<'_>, tally: &SideTally, runs: u64) -> RankedOption {
        let members = &self.matchup.members;
        let target =
            it.target.map(|id| members.get(id.index()).map_or("a summoned creature", |it| &it.label));
        let side = members[self.actor].side;
        let mut text = match it.choice {
            Choice::Escape { .. } => format!("Try to end {}", it.name),
            _ => it.name.to_owned(),
        };
        let costs = it.slot.map(|level| format!("level {level}")).into_iter();
        let costs: Vec<_> = costs.chain(it.is_a_bonus_action.then(|| "bonus action".to_owned())).collect();
        if !costs.is_empty() {
            text += &format!(" ({})", costs.join(", "));
        }
        text.extend(target.map(|target| format!(" on {target}")));
        RankedOption {
            text,
            name: it.name.to_owned(),
            slot: it.slot,
            bonus_action: it.is_a_bonus_action,
            target: target.map(str::to_owned),
            wins: Chance::new(tally.wins, runs),
            someone_dies: (self.matchup.members_of(side).any(|it| it.is_character()))
                .then(|| Chance::new(tally.someone_dies, runs)),
        }
    }
}

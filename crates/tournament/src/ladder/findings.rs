//! What stands out in a ladder.

use highlander_sim::odds::Chance;
use serde::Serialize;

use super::Rung;
use crate::Tournament;
use crate::score::{Score, between};
use crate::stats::stride;

/// How many of each kind are listed, at most.
const LISTED: usize = 10;
/// A stride this long is far: CR 1 fighting like 2, or 5 like 8.
const FAR: f64 = 0.4;

/// What stands out, the most striking first. Monsters are given by slug.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// Those that deal the most damage in a round.
    pub most_lethal: Vec<String>,
    /// Those that deal the least.
    pub least_lethal: Vec<String>,
    /// Those that fight far above their printed challenge rating.
    pub above_their_rating: Vec<String>,
    /// Those that fight far below it.
    pub below_their_rating: Vec<String>,
    /// The pairs that go most against the ladder, with no monster twice in the same part.
    pub upsets: Vec<Upset>,
}

/// A monster that wins most of its fights, beyond doubt, against one that is rated higher.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Upset {
    /// The slug of the one that is rated lower.
    pub winner: String,
    /// The slug of the one that is rated higher.
    pub loser: String,
    /// How many of their fights the winner won.
    pub wins: u64,
    /// How much lower it is rated.
    pub rating_gap: f64,
    /// With `seed`, the sides that give these same fights in `simulate` and `fight`.
    pub sides: [String; 2],
    /// The pair's seed.
    pub seed: u64,
}

impl Findings {
    pub(super) fn new(tournament: &Tournament, ladder: &[Rung], scores: &[Score]) -> Self {
        let leaders = |most: usize, merit: &dyn Fn(&Rung) -> Option<f64>| {
            let mut found: Vec<_> = ladder.iter().filter_map(|rung| Some((merit(rung)?, rung))).collect();
            found.sort_by(|a, b| b.0.total_cmp(&a.0));
            found.iter().take(most).map(|(_, rung)| rung.slug.clone()).collect()
        };
        let gap = |rung: &Rung| Some(stride(rung.challenge_rating, rung.fights_like?));
        let half = LISTED.min(ladder.len() / 2);
        Self {
            most_lethal: leaders(half, &|rung| Some(rung.damage_per_round)),
            least_lethal: leaders(half, &|rung| Some(-rung.damage_per_round)),
            above_their_rating: leaders(LISTED, &|rung| gap(rung).filter(|gap| *gap > FAR)),
            below_their_rating: leaders(LISTED, &|rung| Some(-gap(rung)?).filter(|gap| *gap > FAR)),
            upsets: upsets(tournament, ladder, scores),
        }
    }
}

fn upsets(tournament: &Tournament, ladder: &[Rung], scores: &[Score]) -> Vec<Upset> {
    let mut found = Vec::new();
    for (place, winner) in ladder.iter().enumerate() {
        for loser in ladder[..place].iter().filter(|loser| loser.rating > winner.rating) {
            let wins = between(scores, winner.entry, loser.entry).map_or(0, |score| score.wins[0]);
            if Chance::new(wins, tournament.runs).ci95[0] > 0.5 {
                found.push((loser.rating - winner.rating, winner, loser, wins));
            }
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut upsets: Vec<Upset> = Vec::new();
    for (gap, winner, loser, wins) in found {
        if upsets.len() < LISTED && upsets.iter().all(|it| it.winner != winner.slug && it.loser != loser.slug)
        {
            let [first, second] = if winner.entry < loser.entry { [winner, loser] } else { [loser, winner] };
            upsets.push(Upset {
                winner: winner.slug.clone(),
                loser: loser.slug.clone(),
                wins,
                rating_gap: crate::rounded(gap, 1),
                sides: [first.slug.clone(), second.slug.clone()],
                seed: tournament.seed_of(first.entry, second.entry),
            });
        }
    }
    upsets
}

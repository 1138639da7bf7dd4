//! Bradley and Terry's model: a player takes `1 / (1 + exp(other − own))` of the points against another.
//!
//! A pair counts as one match however many runs it had, so more runs sharpen the ratings without moving them.

use super::Estimate;
use super::cholesky::Cholesky;
use crate::score::{Score, pairs};

/// Elo points in one unit of strength.
pub(crate) const ELO: f64 = 400.0 / std::f64::consts::LN_10;

/// Each player also draws this much of a match with a player of strength 0. It keeps the unbeaten finite, and
/// ties together groups that never take a point from each other.
const ANCHOR: f64 = 0.02;
const MOST_STEPS: usize = 200;
const CLOSE_ENOUGH: f64 = 1e-7;

/// The scores of every pair of some players, in the order of [`pairs`].
#[derive(Clone, Copy)]
pub(crate) struct Results<'s> {
    pub(crate) players: usize,
    pub(crate) scores: &'s [Score],
}

impl Results<'_> {
    /// The likeliest strengths, by Newton's method from a first guess.
    pub(crate) fn strengths(self, mut strengths: Vec<f64>) -> Vec<f64> {
        let mut likelihood = self.log_likelihood(&strengths);
        for _ in 0..MOST_STEPS {
            let mut step = self.curvature(&strengths).solve(self.slope(&strengths));
            // Far from the top a whole step can overshoot.
            loop {
                let tried: Vec<_> = strengths.iter().zip(&step).map(|(at, step)| at + step).collect();
                if !step.iter().any(|step| step.abs() > CLOSE_ENOUGH) {
                    return tried;
                }
                let reached = self.log_likelihood(&tried);
                if reached >= likelihood - 1e-9 {
                    (strengths, likelihood) = (tried, reached);
                    break;
                }
                step.iter_mut().for_each(|step| *step /= 2.0);
            }
        }
        strengths
    }

    /// Each strength less their mean, with the error that the dice leave in it.
    ///
    /// The error is the sandwich estimate, which holds even though monsters do not follow the model.
    pub(crate) fn estimates(self) -> Vec<Estimate> {
        let count = self.players as f64;
        let strengths = self.strengths(vec![0.0; self.players]);
        let (curvature, mean) = (self.curvature(&strengths), strengths.iter().sum::<f64>() / count);
        let noise: Vec<_> =
            self.each().map(|(a, b, score)| noise(score, strengths[a] - strengths[b])).collect();
        let estimate = |player: usize| {
            let mut contrast = vec![-1.0 / count; self.players];
            contrast[player] += 1.0;
            let sway = curvature.solve(contrast);
            let parts =
                pairs(self.players).zip(&noise).map(|((a, b), noise)| noise * (sway[a] - sway[b]).powi(2));
            Estimate { value: strengths[player] - mean, error: parts.sum::<f64>().sqrt() }
        };
        (0..self.players).map(estimate).collect()
    }

    fn each(&self) -> impl Iterator<Item = (usize, usize, &Score)> {
        pairs(self.players).zip(self.scores).map(|((a, b), score)| (a, b, score))
    }

    fn log_likelihood(self, strengths: &[f64]) -> f64 {
        // ln(1 + exp(lead)), without overflow.
        let of = |share: f64, lead: f64| share * lead - lead.max(0.0) - (-lead.abs()).exp().ln_1p();
        self.each().map(|(a, b, score)| of(score.share(), strengths[a] - strengths[b])).sum::<f64>()
            + strengths.iter().map(|own| ANCHOR * of(0.5, *own)).sum::<f64>()
    }

    fn slope(self, strengths: &[f64]) -> Vec<f64> {
        let mut slope: Vec<_> = strengths.iter().map(|own| ANCHOR * (0.5 - expected(*own))).collect();
        for (a, b, score) in self.each() {
            let surprise = score.share() - expected(strengths[a] - strengths[b]);
            slope[a] += surprise;
            slope[b] -= surprise;
        }
        slope
    }

    fn curvature(self, strengths: &[f64]) -> Cholesky {
        let mut rows: Vec<_> = (0..self.players).map(|player| vec![0.0; player + 1]).collect();
        for (player, own) in strengths.iter().enumerate() {
            rows[player][player] = ANCHOR * doubt(*own);
        }
        for (a, b) in pairs(self.players) {
            let doubt = doubt(strengths[a] - strengths[b]);
            rows[b][a] = -doubt;
            rows[a][a] += doubt;
            rows[b][b] += doubt;
        }
        Cholesky::new(rows)
    }
}

/// The strength of a newcomer that has these scores against players of known strengths.
pub(crate) fn placed(scores: &[Score], strengths: &[f64]) -> Estimate {
    let points = scores.iter().map(Score::share).sum::<f64>() + ANCHOR / 2.0;
    let over_all = |part: fn(f64) -> f64, own: f64| {
        strengths.iter().map(|other| part(own - other)).sum::<f64>() + ANCHOR * part(own)
    };
    let (mut low, mut high) = (-200.0, 200.0);
    while high - low > CLOSE_ENOUGH {
        let middle = f64::midpoint(low, high);
        *(if over_all(expected, middle) < points { &mut low } else { &mut high }) = middle;
    }
    let noise: f64 = scores.iter().zip(strengths).map(|(score, other)| noise(score, low - other)).sum();
    Estimate { value: low, error: noise.sqrt() / over_all(doubt, low) }
}

fn expected(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

fn doubt(lead: f64) -> f64 {
    let share = expected(-lead.abs());
    share * (1.0 - share)
}

/// The variance of a score's share. The model lends one run's worth, so that a clean sweep is not a certainty.
fn noise(score: &Score, lead: f64) -> f64 {
    (score.scatter() + doubt(lead)) / (score.runs() as f64).powi(2)
}

#[cfg(test)]
mod tests {
    use highlander_dice::{DiceSource, Stream};

    use super::*;
    use crate::stats::Z;

    fn score(wins: u64, losses: u64, draws: u64) -> Score {
        Score { wins: [wins, losses], draws, ..Score::default() }
    }

    fn values(players: usize, scores: &[Score]) -> Vec<f64> {
        Results { players, scores }.estimates().iter().map(|it| it.value).collect()
    }

    #[test]
    fn odds_of_two_to_one_are_a_lead_of_ln_2() {
        // Strengths 4, 2 and 1 give exactly these odds. The anchor takes a hundredth or so off.
        let found = values(3, &[score(200, 100, 0), score(400, 100, 0), score(20, 10, 0)]);
        let lead = 2_f64.ln();
        assert!(found.iter().zip([lead, 0.0, -lead]).all(|(a, b)| (a - b).abs() < 0.01), "{found:?}");
    }

    #[test]
    fn two_draws_are_a_win_and_a_loss() {
        assert_eq!(values(2, &[score(6, 2, 2)]), values(2, &[score(7, 3, 0)]));
        assert_eq!(values(3, &[score(0, 0, 5); 3]), [0.0; 3]);
    }

    #[test]
    fn a_strict_pecking_order_is_finite_and_in_order() {
        let found = values(40, &[score(9, 0, 0); 40 * 39 / 2]);
        assert!(found.iter().all(|it| it.is_finite()) && found.is_sorted_by(|a, b| a > b), "{found:?}");
    }

    #[test]
    fn a_newcomer_is_placed_where_the_whole_fit_puts_it() {
        let scores = [score(7, 2, 1), score(9, 1, 0), score(4, 3, 3)];
        let strengths = Results { players: 3, scores: &scores }.strengths(vec![0.0; 3]);
        assert!((placed(&scores[..2], &strengths[1..]).value - strengths[0]).abs() < 1e-5);
    }

    /// The truth is the fit to the exact chances, which here go round in circles and include draws.
    #[test]
    fn intervals_cover_the_truth_nineteen_times_in_twenty() {
        const PLAYERS: usize = 8;
        let exact: Vec<_> = pairs(PLAYERS)
            .map(|(a, b)| if (a + b) % 5 == 0 { 10 } else { 45 + 5 * (b - a) as u64 })
            .map(|wins| score(wins, 85 - wins, 15))
            .collect();
        let truth = values(PLAYERS, &exact);
        let (mut dice, mut covered) = (Stream::new(1, 0), 0);
        for _ in 0..250 {
            let sample = exact.iter().map(|chances| {
                let rolls: Vec<_> = (0..40).map(|_| u64::from(dice.roll(100))).collect();
                let up_to = |limit| rolls.iter().filter(|roll| **roll <= limit).count() as u64;
                score(up_to(chances.wins[0]), up_to(85) - up_to(chances.wins[0]), 40 - up_to(85))
            });
            let found = Results { players: PLAYERS, scores: &sample.collect::<Vec<_>>() }.estimates();
            covered += found
                .iter()
                .zip(&truth)
                .filter(|(it, truth)| (it.value - *truth).abs() < Z * it.error)
                .count();
        }
        assert!((1860..=1950).contains(&covered), "{covered} of 2000");
    }
}

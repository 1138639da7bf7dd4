//! Reading a challenge rating off any measure of strength.

use super::quantile;

/// How far one challenge rating lies above another. From 0 to 1 is as far as from 5 to 11.
pub(crate) fn stride(from: f64, to: f64) -> f64 {
    ((1.0 + to) / (1.0 + from)).ln()
}

/// A rising line through the median strength of each printed challenge rating.
#[derive(Clone, Debug)]
pub(crate) struct Scale(Vec<Mark>);

#[derive(Clone, Copy, Debug)]
struct Mark {
    challenge: f64,
    strength: f64,
    monsters: f64,
}

impl Scale {
    /// From monsters' printed challenge ratings and strengths. There is none unless strength rises with them.
    pub(crate) fn new(mut monsters: Vec<(f64, f64)>) -> Option<Self> {
        monsters.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut marks: Vec<Mark> = Vec::new();
        for peers in monsters.chunk_by(|a, b| a.0 == b.0) {
            let strength = quantile(peers.iter().map(|peer| peer.1), 0.5);
            let mut mark = Mark { challenge: peers[0].0, strength, monsters: peers.len() as f64 };
            // A challenge rating that is no stronger than the one below shares a mark with it.
            while let Some(below) = marks.pop_if(|below| below.strength >= mark.strength) {
                let monsters = below.monsters + mark.monsters;
                let mean = |low: f64, high: f64| low + (high - low) * mark.monsters / monsters;
                let (challenge, strength) =
                    (mean(below.challenge, mark.challenge), mean(below.strength, mark.strength));
                mark = Mark { challenge, strength, monsters };
            }
            marks.push(mark);
        }
        (marks.len() > 1).then_some(Self(marks))
    }

    /// The challenge rating of this strength. Beyond either end of the scale, it is that end's.
    pub(crate) fn read(&self, strength: f64) -> f64 {
        let next = self.0.partition_point(|mark| mark.strength < strength).clamp(1, self.0.len() - 1);
        let (low, high) = (self.0[next - 1], self.0[next]);
        let along = ((strength - low.strength) / (high.strength - low.strength)).clamp(0.0, 1.0);
        low.challenge + (high.challenge - low.challenge) * along
    }

    /// Whether this is stronger than the scale's top.
    pub(crate) fn is_topped_by(&self, strength: f64) -> bool {
        self.0.iter().all(|mark| mark.strength < strength)
    }

    /// Each mark's challenge rating and strength.
    pub(crate) fn marks(&self) -> impl Iterator<Item = (f64, f64)> {
        self.0.iter().map(|mark| (mark.challenge, mark.strength))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_runs_through_the_medians_and_stops_at_the_ends() {
        let scale = Scale::new(vec![(1.0, 10.0), (3.0, 30.0), (1.0, 900.0), (1.0, 0.0)]).unwrap();
        assert_eq!([-5.0, 10.0, 15.0, 30.0, 99.0].map(|it| scale.read(it)), [1.0, 1.0, 1.5, 3.0, 3.0]);
    }

    #[test]
    fn challenge_ratings_that_are_out_of_order_are_pooled() {
        let scale = Scale::new(vec![(1.0, 0.0), (2.0, 30.0), (3.0, 10.0)]).unwrap();
        assert_eq!(scale.marks().collect::<Vec<_>>(), [(1.0, 0.0), (2.5, 20.0)]);
        assert!(Scale::new(vec![(2.0, 30.0), (3.0, 10.0)]).is_none());
    }
}

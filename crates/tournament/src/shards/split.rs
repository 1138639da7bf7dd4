//! Which fights belong to which shard. Stored shards depend on this, so it changes only with the format.

use std::ops::Range;

use crate::{Error, invalid};

const USUAL_FIGHTS: u64 = 1_000_000;
/// Slurm's arrays hold 1,001 tasks unless it is set otherwise.
const USUALLY_AT_MOST: u64 = 1000;
const MOST_SHARDS: u64 = 100_000;
/// Where line-ups are few, their runs are sliced until each shard has this many pieces.
const PIECES: u64 = 4;

/// Line-ups are dealt round the shards like cards, so that each gets its share of the slow ones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub(super) shards: u32,
    lineups: u64,
    runs: u64,
    /// How many pieces each line-up's runs are cut into.
    slices: u64,
}

impl Split {
    pub(super) fn new(lineups: usize, runs: u64, shards: Option<u32>) -> Result<Self, Error> {
        let (lineups, fights) = (lineups as u64, lineups as u64 * runs);
        let shards = shards.map_or(fights.div_ceil(USUAL_FIGHTS).min(USUALLY_AT_MOST), u64::from);
        let most = MOST_SHARDS.min(fights);
        if !(1..=most).contains(&shards) {
            return invalid(format!("`shards` must be from 1 to {most} for these {fights} fights"));
        }
        Ok(Self {
            shards: shards as u32,
            lineups,
            runs,
            slices: (PIECES * shards).div_ceil(lineups).min(runs),
        })
    }

    /// Each line-up of a shard, with its runs.
    pub(super) fn pieces(self, shard: u32) -> impl Iterator<Item = (usize, Range<u64>)> + Clone {
        let Self { shards, lineups, runs, slices } = self;
        (u64::from(shard)..lineups * slices).step_by(shards as usize).map(move |piece| {
            let slice = piece % slices;
            ((piece / slices) as usize, runs * slice / slices..runs * (slice + 1) / slices)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_run_is_in_exactly_one_shard_and_no_shard_is_empty() {
        for (lineups, runs) in [(1, 1), (1, 50), (3, 7), (45, 1), (45, 10)] {
            for shards in 1..=(lineups as u32 * runs as u32).min(60) {
                let split = Split::new(lineups, runs, Some(shards)).unwrap();
                let mut seen = vec![vec![0; runs as usize]; lineups];
                for shard in 0..shards {
                    assert!(split.pieces(shard).count() > 0);
                    split
                        .pieces(shard)
                        .for_each(|(lineup, runs)| runs.for_each(|run| seen[lineup][run as usize] += 1));
                }
                assert!(seen.iter().flatten().all(|times| *times == 1), "{split:?}");
            }
        }
    }
}

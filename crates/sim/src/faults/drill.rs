//! Which fights get the fault.

use highlander_dice::{DiceSource, Stream};

use super::Fault;
use crate::combat::Combat;

/// The lot has a stream of its own, so that a fight's dice are the same with the fault and without.
const SHARING: u64 = 2;

/// A fault, in some share of all combats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drill {
    fault: Fault,
    share: f64,
}

/// A number that is no share of fights.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("a fault's share of fights is from 0 to 1, such as 0.05 for one in twenty, not {0}")]
pub struct ShareError(f64);

impl Drill {
    /// `fault` in `share` of the combats, from 0 to 1.
    pub fn new(fault: Fault, share: f64) -> Result<Self, ShareError> {
        if (0.0..=1.0).contains(&share) { Ok(Self { fault, share }) } else { Err(ShareError(share)) }
    }

    /// Its fault.
    pub fn fault(self) -> Fault {
        self.fault
    }

    /// Its share.
    pub fn share(self) -> f64 {
        self.share
    }

    /// The fault that `combat` gets, if any. That depends only on its seed and its index.
    pub fn fault_for(self, combat: &Combat) -> Option<Fault> {
        let lot = || {
            let mut lots = Stream::for_purpose(combat.seed, combat.index, SHARING);
            (f64::from(lots.pick(10_000)) + f64::from(lots.pick(10_000)) / 1e4) / 1e4
        };
        (self.share == 1.0 || lot() < self.share).then_some(self.fault)
    }
}

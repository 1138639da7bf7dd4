//! Which fights get the fault.

use highlander_dice::{DiceSource, Stream, fresh_seed};
use highlander_faults::{Fault, MYSTERY};

use crate::Combat;

/// The lot has a stream of its own, so that a fight's dice are the same with the fault and without.
const SHARING: u64 = 2;

/// A fault, in some share of all combats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drill {
    fault: Fault,
    share: f64,
    is_mystery: bool,
}

/// A number that is no share of fights.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("a fault's share of fights is from 0 to 1, such as 0.05 for one in twenty, not {0}")]
pub struct ShareError(f64);

impl Drill {
    /// `fault` in `share` of the combats, from 0 to 1.
    pub fn new(fault: Fault, share: f64) -> Result<Self, ShareError> {
        if (0.0..=1.0).contains(&share) {
            Ok(Self { fault, share, is_mystery: false })
        } else {
            Err(ShareError(share))
        }
    }

    /// The same with a fault that is drawn at random, and not named. One instance's own metrics can show it.
    pub fn mystery(share: f64) -> Result<Self, ShareError> {
        let faults: Vec<_> = Fault::ALL
            .iter()
            .filter(|fault| **fault != Fault::FrailMonsters && !fault.needs_a_map())
            .collect();
        Self::new(*faults[(fresh_seed() % faults.len() as u64) as usize], share)
            .map(|drill| drill.hidden(true))
    }

    /// The same drill, with the name of its fault kept secret or told.
    #[must_use]
    pub fn hidden(self, is_mystery: bool) -> Self {
        Self { is_mystery, ..self }
    }

    /// Whether the name of its fault is kept secret.
    pub fn is_mystery(self) -> bool {
        self.is_mystery
    }

    /// The name of its fault, or `mystery`.
    pub fn name(self) -> &'static str {
        if self.is_mystery { MYSTERY } else { self.fault.name() }
    }

    /// Gives `combat` the fault, if it is in the drill's share.
    #[inline]
    pub fn strike(self, combat: &mut Combat) {
        combat.fault = self.fault_for(combat);
        combat.is_mystery = self.is_mystery && combat.fault.is_some();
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

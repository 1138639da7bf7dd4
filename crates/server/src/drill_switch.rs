//! The drill that is on, if any.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use highlander_sim::faults::{Drill, Fault};

/// Every new combat reads it, so it has no lock. One that starts during a switch may get the old fault at
/// the new share.
#[derive(Debug, Default)]
pub(crate) struct DrillSwitch {
    /// Twice a place in [`Fault::ALL`] or beyond them, and one more for a mystery.
    fault: AtomicUsize,
    share: AtomicU64,
}

impl DrillSwitch {
    pub(crate) fn new(drill: Option<Drill>) -> Self {
        let switch = Self::default();
        switch.set(drill);
        switch
    }

    pub(crate) fn set(&self, drill: Option<Drill>) {
        if let Some(drill) = drill {
            tracing::warn!(fault = %drill.name(), share = drill.share(), "a drill is on: fights will be wrong");
            self.share.store(drill.share().to_bits(), Relaxed);
        }
        let place = Fault::ALL.iter().position(|fault| Some(*fault) == drill.map(Drill::fault));
        let is_mystery = drill.is_some_and(Drill::is_mystery);
        self.fault.store(place.map_or(usize::MAX, |place| 2 * place + usize::from(is_mystery)), Relaxed);
    }

    #[inline]
    pub(crate) fn get(&self) -> Option<Drill> {
        let code = self.fault.load(Relaxed);
        let fault = Fault::ALL.get(code / 2)?;
        Drill::new(*fault, f64::from_bits(self.share.load(Relaxed)))
            .ok()
            .map(|drill| drill.hidden(code % 2 == 1))
    }
}

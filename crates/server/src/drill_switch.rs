//! The drill that is on, if any.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use highlander_sim::faults::{Drill, Fault};

/// Every new combat reads it, so it has no lock. One that starts during a switch may get the old fault at
/// the new share.
#[derive(Debug, Default)]
pub(crate) struct DrillSwitch {
    /// A place in [`Fault::ALL`], or one beyond them.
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
            tracing::warn!(fault = %drill.fault(), share = drill.share(), "a drill is on: fights will be wrong");
            self.share.store(drill.share().to_bits(), Relaxed);
        }
        let place = Fault::ALL.iter().position(|fault| Some(*fault) == drill.map(Drill::fault));
        self.fault.store(place.unwrap_or(usize::MAX), Relaxed);
    }

    #[inline]
    pub(crate) fn get(&self) -> Option<Drill> {
        let fault = Fault::ALL.get(self.fault.load(Relaxed))?;
        Drill::new(*fault, f64::from_bits(self.share.load(Relaxed))).ok()
    }
}

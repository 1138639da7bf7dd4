//! Counting a fight's work, so that it can be stopped from outside.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// What may cut the fights of an arena short.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leash<'p> {
    pub(crate) most_work: u64,
    pub(crate) is_stopped: &'p AtomicBool,
}

impl Default for Leash<'_> {
    fn default() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self { most_work: u64::MAX, is_stopped: &NEVER }
    }
}

/// The work of one fight. A unit is about one die, step or effect looked at. Tactics count theirs too.
#[derive(Debug)]
pub(crate) struct Meter<'p> {
    pub(crate) leash: Leash<'p>,
    /// Only one thread counts. A `Cell` would keep an arena from being shared once its fight is over.
    pub(crate) work: AtomicU64,
}

impl Meter<'_> {
    #[inline(always)]
    pub(crate) fn so_far(&self) -> u64 {
        self.work.load(Relaxed)
    }

    /// Counts some work, and says whether the fight may go on.
    #[inline(always)]
    pub(crate) fn spend(&self, work: usize) -> bool {
        self.count(work);
        !self.has_run_out()
    }

    #[inline(always)]
    pub(crate) fn count(&self, work: usize) {
        self.work.store(self.so_far() + work as u64, Relaxed);
    }

    /// For what is done only for an observer, since a fight has to go the same whoever watches.
    pub(crate) fn uncounted<T>(&self, work: impl FnOnce() -> T) -> T {
        let (before, result) = (self.so_far(), work());
        self.work.store(before, Relaxed);
        result
    }

    #[inline(always)]
    pub(crate) fn has_run_out(&self) -> bool {
        self.so_far() > self.leash.most_work || self.leash.is_stopped.load(Relaxed)
    }
}

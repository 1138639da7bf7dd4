//! Sharing runs between threads, watching their progress, and stopping them.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::{panic, thread};

use highlander_engine::{Arena, STACK};

/// How many creatures' fights a thread takes at a time: about a millisecond's worth.
const BATCH: u64 = 2048;

/// How hard to work on a simulation. Another thread can watch it, or stop it.
#[derive(Debug)]
pub struct Effort<'a> {
    threads: NonZeroUsize,
    done: AtomicU64,
    planned: AtomicU64,
    is_stopped: &'a AtomicBool,
}

/// The work was stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the simulation was stopped")]
pub struct Stopped;

/// One thread's part in a simulation.
#[doc(hidden)]
pub trait Worker {
    /// What it counts.
    type Count: Send;

    /// Does one run. A worker is given its runs in rising order.
    fn run(&mut self, index: u64);
    /// What its runs came to.
    fn finish(self) -> Self::Count;
    /// Adds another worker's count.
    fn merge(tally: &mut Self::Count, other: &Self::Count);
}

/// Every core.
impl Default for Effort<'_> {
    fn default() -> Self {
        Self::new(thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }
}

impl<'a> Effort<'a> {
    /// This many threads, of which the caller's is one.
    pub fn new(threads: NonZeroUsize) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self { threads, done: 0.into(), planned: 0.into(), is_stopped: &NEVER }
    }

    /// The runs that are done, and the runs that are expected in all.
    pub fn progress(&self) -> (u64, u64) {
        let done = self.done.load(Relaxed);
        (done, self.planned.load(Relaxed).max(done))
    }

    /// Once `is_stopped` is set, each thread stops, even in the middle of a fight.
    #[must_use]
    pub fn until(self, is_stopped: &'a AtomicBool) -> Self {
        Self { is_stopped, ..self }
    }

    /// An arena whose fights stop when this does.
    #[doc(hidden)]
    pub fn arena(&self) -> Arena<'a> {
        Arena::new().until(self.is_stopped)
    }

    /// Fails once it has been stopped, since a fight may then have been cut short.
    #[inline]
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Stopped> {
        if self.is_stopped.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    /// Says how many runs are still to come, for [`Effort::progress`].
    pub fn expect(&self, more_runs: u64) {
        self.planned.store(self.done.load(Relaxed).saturating_add(more_runs), Relaxed);
    }

    /// Does `job` for each of `items`, with one thread to each, and gives the results in their order.
    #[doc(hidden)]
    pub fn each<I: Sync, T: Clone + Send>(
        &self,
        items: &[I],
        job: impl Fn(&I, &Effort<'a>) -> Result<T, Stopped> + Sync,
    ) -> Result<Vec<T>, Stopped> {
        let job = |index: u64| {
            let alone = Self::new(NonZeroUsize::MIN).until(self.is_stopped);
            let done = job(&items[index as usize], &alone);
            self.done.fetch_add(alone.progress().0.saturating_sub(1), Relaxed);
            done
        };
        let mut done = self.share(0..items.len() as u64, BATCH as usize, || Jobber(&job, Vec::new()))?;
        done.sort_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, result)| result).collect()
    }

    /// Does each of `runs` once, between `creatures` creatures, with a worker from `hire` on each thread.
    #[doc(hidden)]
    pub fn share<W: Worker>(
        &self,
        runs: Range<u64>,
        creatures: usize,
        hire: impl Fn() -> W + Sync,
    ) -> Result<W::Count, Stopped> {
        let size = (BATCH / creatures.max(1) as u64).max(1);
        let (batches, next) = (runs.end.saturating_sub(runs.start).div_ceil(size), AtomicU64::new(0));
        let work = || {
            let mut worker = hire();
            while let Some(batch) = Some(next.fetch_add(1, Relaxed)).filter(|batch| *batch < batches) {
                let start = runs.start + batch * size;
                let end = start.saturating_add(size).min(runs.end);
                for index in start..end {
                    worker.run(index);
                    self.check()?;
                }
                self.done.fetch_add(end - start, Relaxed);
            }
            Ok(worker.finish())
        };
        thread::scope(|scope| {
            // If the system grants fewer threads, the others do their share.
            let helpers = (1..batches.min(self.threads.get() as u64))
                .map_while(|_| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).ok());
            let helpers: Vec<_> = helpers.collect();
            let mut tally = work()?;
            for helper in helpers {
                W::merge(&mut tally, &helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?);
            }
            Ok(tally)
        })
    }
}

/// A job, and what it has given for each index.
struct Jobber<F, T>(F, Vec<(u64, T)>);

impl<F: Fn(u64) -> T, T: Clone + Send> Worker for Jobber<F, T> {
    type Count = Vec<(u64, T)>;

    fn run(&mut self, index: u64) {
        self.1.push((index, self.0(index)));
    }

    fn finish(self) -> Self::Count {
        self.1
    }

    fn merge(done: &mut Self::Count, other: &Self::Count) {
        done.extend_from_slice(other);
    }
}

//! How much work one request can ask for.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use highlander_sim::Effort;

use crate::http::Problem;

/// For one line-up.
const MOST_RUNS: u64 = 10_000_000;
/// Creatures times runs, over all the line-ups of a request.
const BUDGET: u64 = 100_000_000;
/// Enough for the whole budget, unless its fights go on for dozens of rounds.
pub(super) const LONG_TIME_LIMIT: Duration = Duration::from_secs(600);

/// A request gets one thread, until it is `cancelled`.
pub(super) fn one_thread(cancelled: &AtomicBool) -> Effort<'_> {
    Effort::new(NonZeroUsize::MIN).until(cancelled)
}

pub(super) fn within_budget(command: &str, runs: u64, creatures: u64) -> Result<(), Problem> {
    let most = MOST_RUNS.min(BUDGET / creatures.max(1));
    if runs <= most {
        return Ok(());
    }
    Err(Problem::invalid(format!(
        "this could take {runs} runs; a request can have {MOST_RUNS} runs, and {BUDGET} for creatures times \
         runs. Set `runs` to {most} or fewer, or use `highlander {command}`, which has no budget"
    )))
}

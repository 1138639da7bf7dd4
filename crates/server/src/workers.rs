//! Long computations, kept off the threads that answer requests.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::Semaphore;

use crate::http::Problem;

/// The most jobs that wait for a worker.
const QUEUE: usize = 32;

/// The longest that a job takes, its wait included.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(30);

/// Runs a few jobs at once, with a short queue.
#[derive(Debug)]
pub(crate) struct Workers {
    admitted: Arc<Semaphore>,
    running: Arc<Semaphore>,
    time_limit: Duration,
}

impl Workers {
    pub(crate) fn for_each_core() -> Self {
        Self::new(std::thread::available_parallelism().map_or(1, NonZero::get), QUEUE, TIME_LIMIT)
    }

    pub(crate) fn one() -> Self {
        Self::new(1, QUEUE, TIME_LIMIT)
    }

    fn new(running: usize, waiting: usize, time_limit: Duration) -> Self {
        let permits = |count| Arc::new(Semaphore::new(count));
        Self { admitted: permits(running + waiting), running: permits(running), time_limit }
    }

    /// Runs `job` in its turn. Its flag is set once the client has left or the time is up: it should then
    /// return soon, with anything.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&AtomicBool) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        self.run_within(self.time_limit, job).await
    }

    /// The same, for a job that has a budget of its own and may take longer.
    pub(crate) async fn run_within<T: Send + 'static>(
        &self,
        limit: Duration,
        job: impl FnOnce(&AtomicBool) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let busy = || Problem::busy("every worker is busy and the queue is full; try again in a second");
        let admitted = self.admitted.clone().try_acquire_owned().map_err(|_| busy())?;
        let cancel = CancelOnDrop(Arc::default());
        let (cancelled, span) = (cancel.0.clone(), tracing::Span::current());
        let in_turn = async {
            let running = self.running.clone().acquire_owned().await.map_err(|_| busy())?;
            let work = move || {
                // The places are held until the work stops, which is later than when the client leaves.
                let _places = (admitted, running);
                span.in_scope(|| job(&cancelled))
            };
            tokio::task::spawn_blocking(work).await.map_err(Problem::internal)?
        };
        tokio::time::timeout(limit, in_turn).await.unwrap_or_else(|_| {
            Err(Problem::busy(format!("the work was not done in {limit:?}; ask for less, or try again")))
        })
    }
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use axum::response::IntoResponse;
    use futures_util::FutureExt;

    use super::*;

    fn until_cancelled(cancelled: &AtomicBool) -> Result<(), Problem> {
        while !cancelled.load(Ordering::Relaxed) {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }

    #[tokio::test]
    async fn a_full_queue_refuses_until_a_client_leaves() {
        let workers = Workers::new(1, 1, TIME_LIMIT);
        let mut jobs = [(); 2].map(|()| Box::pin(workers.run(until_cancelled)));
        assert!(jobs.iter_mut().all(|job| job.now_or_never().is_none()));

        let refusal = workers.run(|_| Ok(())).await.unwrap_err().into_response();
        assert_eq!(refusal.status(), 503);
        assert_eq!(refusal.headers()["retry-after"], "1");

        drop(jobs);
        assert_eq!(workers.run(|_| Ok(7)).await.unwrap(), 7);
    }

    #[tokio::test]
    async fn a_job_that_overruns_is_cancelled() {
        let workers = Workers::new(1, 0, Duration::from_millis(20));
        assert_eq!(workers.run(until_cancelled).await.unwrap_err().into_response().status(), 503);
        let _freed = workers.running.acquire().await.unwrap();
    }

    #[tokio::test]
    async fn a_job_that_panics_frees_its_worker() {
        let workers = Workers::new(1, 0, TIME_LIMIT);
        let failure = workers.run::<()>(|_| panic!("on purpose")).await.unwrap_err();
        assert_eq!(failure.into_response().status(), 500);
        assert_eq!(workers.run(|_| Ok(7)).await.unwrap(), 7);
    }
}

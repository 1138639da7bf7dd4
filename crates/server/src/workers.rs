//! Long computations, kept off the threads that answer requests.

use std::io;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use highlander_statblock::allowance;
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinHandle;

use crate::http::Problem;

/// The most jobs that wait for a worker.
pub(crate) const QUEUE: usize = 32;

/// The longest that a job takes, its wait included.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(30);

/// How long a job that may be long keeps a worker from the short ones.
const TRIAL: Duration = Duration::from_millis(500);

const A_DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// The most features that one job can write out and compile.
const MOST_FEATURES: isize = 30_000;

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// Runs a few jobs at once, with a queue.
#[derive(Debug)]
pub(crate) struct Workers {
    size: usize,
    admitted: Arc<Semaphore>,
    running: Arc<Semaphore>,
    time_limit: Duration,
    /// Without it, a job takes any of the server's threads.
    own_thread: Option<OwnThread>,
}

/// A runtime that is there for its one blocking thread.
#[derive(Debug)]
struct OwnThread(Option<Runtime>);

/// A plain drop would wait for the thread, which an async task may not do.
impl Drop for OwnThread {
    fn drop(&mut self) {
        if let Some(runtime) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}

/// A job that is running. Dropping it tells the job to stop.
struct Started<T> {
    /// Its places among the admitted and the running. The job holds them too, until it has really stopped.
    places: Arc<Mutex<[OwnedSemaphorePermit; 2]>>,
    result: JoinHandle<Result<T, Problem>>,
    _cancel: CancelOnDrop,
}

impl Workers {
    pub(crate) fn for_each_core(waiting: usize) -> Self {
        Self::new(cores(), waiting, TIME_LIMIT)
    }

    /// One worker that is always the same thread. The allocator keeps for each thread the most that it has ever
    /// used, so a large job that went from thread to thread would cost its memory many times over.
    pub(crate) fn one() -> io::Result<Self> {
        let own = Builder::new_current_thread().max_blocking_threads(1).thread_keep_alive(A_DAY).build()?;
        Ok(Self { own_thread: Some(OwnThread(Some(own))), ..Self::new(1, QUEUE, TIME_LIMIT) })
    }

    fn new(running: usize, waiting: usize, time_limit: Duration) -> Self {
        let permits = |count: usize| Arc::new(Semaphore::new(count.min(Semaphore::MAX_PERMITS)));
        let admitted = permits(running.saturating_add(waiting));
        Self { size: running, admitted, running: permits(running), time_limit, own_thread: None }
    }

    /// How many jobs are running, those too that have been told to stop and have yet to.
    pub(crate) fn busy(&self) -> usize {
        self.size - self.running.available_permits()
    }

    /// Runs `job` in its turn. Its flag is set once the client has left or the time is up: it should then
    /// return soon, with anything.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&AtomicBool) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        within(self.time_limit, async { self.start(job).await?.finish().await }).await
    }

    /// The same for a job that may be long. If it is, it moves to `slow`, so that short jobs never wait for
    /// long ones; and if it has to wait there, it starts again.
    pub(crate) async fn run_or_move<T: Send + 'static>(
        &self,
        slow: &Self,
        limit: Duration,
        job: impl Fn(&AtomicBool) -> Result<T, Problem> + Send + Sync + 'static,
    ) -> Result<T, Problem> {
        let job = Arc::new(job);
        let attempt = || {
            let job = job.clone();
            move |cancelled: &AtomicBool| job(cancelled)
        };
        within(limit, async {
            let mut started = self.start(attempt()).await?;
            if let Ok(result) = tokio::time::timeout(TRIAL, started.finish()).await {
                return result;
            }
            if !started.move_to(slow) {
                drop(started);
                started = slow.start(attempt()).await?;
            }
            started.finish().await
        })
        .await
    }

    async fn start<T: Send + 'static>(
        &self,
        job: impl FnOnce(&AtomicBool) -> Result<T, Problem> + Send + 'static,
    ) -> Result<Started<T>, Problem> {
        let busy = || Problem::busy("every worker is busy and the queue is full; try again in a second");
        let admitted = self.admitted.clone().try_acquire_owned().map_err(|_| busy())?;
        let running = self.running.clone().acquire_owned().await.map_err(|_| busy())?;
        let (places, cancel) = (Arc::new(Mutex::new([admitted, running])), CancelOnDrop(Arc::default()));
        let (held, cancelled, span) = (places.clone(), cancel.0.clone(), tracing::Span::current());
        let own = self.own_thread.as_ref().and_then(|it| it.0.as_ref());
        let result = own.map_or_else(Handle::current, |it| it.handle().clone()).spawn_blocking(move || {
            let _held = held;
            allowance::within(MOST_FEATURES, cancelled.clone(), || span.in_scope(|| job(&cancelled))).unwrap_or_else(|| {
                Err(Problem::invalid(format!(
                    "this would write out and compile over {MOST_FEATURES} features, with maps counted in; bring fewer \
                     monsters, spells, overrides or values of a sweep, or a smaller map, or use the command line, which has no such limit"
                )))
            })
        });
        Ok(Started { places, result, _cancel: cancel })
    }
}

impl<T> Started<T> {
    async fn finish(&mut self) -> Result<T, Problem> {
        (&mut self.result).await.map_err(Problem::internal)?
    }

    /// Takes a free worker's place among `others`, and gives up its own. Says whether there was one.
    fn move_to(&self, others: &Workers) -> bool {
        let free = |places: &Arc<Semaphore>| places.clone().try_acquire_owned().ok();
        let (Some(admitted), Some(running)) = (free(&others.admitted), free(&others.running)) else {
            return false;
        };
        *self.places.lock().unwrap_or_else(PoisonError::into_inner) = [admitted, running];
        true
    }
}

async fn within<T>(limit: Duration, work: impl Future<Output = Result<T, Problem>>) -> Result<T, Problem> {
    tokio::time::timeout(limit, work).await.unwrap_or_else(|_| {
        Err(Problem::busy(format!("the work was not done in {limit:?}; ask for less, or try again")))
    })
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
    async fn long_jobs_make_way_for_short_ones() {
        let [quick, slow] = [(); 2].map(|()| Workers::new(1, 2, TIME_LIMIT));
        let long = || quick.run_or_move(&slow, TIME_LIMIT, until_cancelled);
        tokio::select! {
            biased;
            _ = long() => panic!("it was cancelled"),
            _ = long() => panic!("it was cancelled"),
            short = quick.run(|_| Ok(7)) => assert_eq!(short.unwrap(), 7),
        }
    }

    #[tokio::test]
    async fn a_lone_worker_keeps_to_a_thread_that_no_other_job_takes() {
        let (lone, others) = (Workers::one().unwrap(), Workers::new(1, 0, TIME_LIMIT));
        let thread = |_: &_| Ok(std::thread::current().id());
        let first = lone.run(thread).await.unwrap();
        assert_ne!(others.run(thread).await.unwrap(), first);
        assert_eq!(lone.run(thread).await.unwrap(), first);
    }

    #[tokio::test]
    async fn a_job_that_panics_frees_its_worker() {
        let workers = Workers::new(1, 0, TIME_LIMIT);
        let failure = workers.run::<()>(|_| panic!("on purpose")).await.unwrap_err();
        assert_eq!(failure.into_response().status(), 500);
        assert_eq!(workers.run(|_| Ok(7)).await.unwrap(), 7);
    }
}

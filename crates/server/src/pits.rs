//! Where a client's combat is fought.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use highlander_engine::Arena;
use highlander_sim::Stopped;
use highlander_sim::combat::{Pit, Roster};
use highlander_statblock::Edition;

use crate::app::App;
use crate::http::Problem;

/// The [work](Arena::work) of a fight that, with its log, holds a thread for about a millisecond.
const CHEAP: u64 = 12_000;

self_cell::self_cell! {
    /// A pit that lasts from one request to the next, with its memory and what its auditor has read.
    struct KeptPit {
        owner: Arc<Roster>,
        #[not_covariant]
        dependent: Pit,
    }
}

thread_local! {
    /// By edition. A pit is taken out while it is in use, so a fight that panics leaves none behind.
    static KEPT: [Cell<Option<KeptPit>>; Edition::ALL.len()] = Default::default();
}

impl App {
    /// Most fights are over before a worker could be found, and run where the request is. One that takes more is
    /// interrupted, for which `fight` gives `None`, and starts again on a worker.
    pub(crate) async fn in_a_pit<T: Send + 'static>(
        self: &Arc<Self>,
        edition: Edition,
        fight: impl Fn(&Self, &mut Pit<'_>) -> Option<T> + Send + 'static,
    ) -> Result<T, Problem> {
        if let Some(done) = in_this_thread_s_pit(self.roster(Some(edition)), |pit| fight(self, pit)) {
            return Ok(done);
        }
        let app = self.clone();
        let job = move |cancelled: &AtomicBool| {
            let mut pit = Pit::around(app.roster(Some(edition)), Arena::new().until(cancelled));
            fight(&app, &mut pit).ok_or_else(|| Problem::busy(Stopped))
        };
        self.stagehands.run(job).await
    }
}

fn in_this_thread_s_pit<T>(roster: &Arc<Roster>, fight: impl FnOnce(&mut Pit<'_>) -> T) -> T {
    KEPT.with(|kept| {
        let place = &kept[roster.catalogue().edition() as usize];
        let mut pit =
            place.take().filter(|pit| Arc::ptr_eq(pit.borrow_owner(), roster)).unwrap_or_else(|| {
                KeptPit::new(roster.clone(), |roster| Pit::around(roster, Arena::new().limited_to(CHEAP)))
            });
        let done = pit.with_dependent_mut(|_, pit| fight(pit));
        place.set(Some(pit));
        done
    })
}

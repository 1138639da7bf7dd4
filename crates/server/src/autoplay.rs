//! Fights without a client.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use highlander_engine::{Arena, Finish, STACK};
use highlander_metrics::{Draw, Observations};
use highlander_sim::combat::{Cast, Combat, Pit, Roster};
use highlander_sim::fresh_seed;
use prometheus::{Gauge, IntCounter, Registry};

use crate::app::App;
use crate::sampler::Sampler;
use crate::workers::cores;
use crate::{AuditShare, Error, Rate};

/// How often a thread publishes its tally.
const CHUNK: Duration = Duration::from_millis(100);

/// How many fights pass between looks at the clock.
const STRIDE: u64 = 64;

/// The fights a second that call for one more thread: few enough for a slow machine.
const RATE_OF_A_THREAD: f64 = 20_000.0;

/// The threads that fight. Dropping it stops them, even in the middle of a fight.
#[derive(Debug, Default)]
pub(crate) struct Autoplay {
    stop: Arc<AtomicBool>,
    threads: Vec<JoinHandle<()>>,
}

impl Autoplay {
    pub(crate) fn start(app: &Arc<App>) -> Result<Self, Error> {
        let rate = app.settings.autoplay.map_or(0.0, |rate| rate.0);
        let counters = Counters::new(&app.registry, rate)?;
        let threads = ((rate / RATE_OF_A_THREAD).ceil() as usize).min(cores());
        let mut autoplay = Self::default();
        for _ in 0..threads {
            let (app, stop, counters) = (app.clone(), autoplay.stop.clone(), counters.clone());
            let work = move || play(&app, Pace::new(rate / threads as f64), &stop, &counters);
            autoplay
                .threads
                .push(thread::Builder::new().name("autoplay".into()).stack_size(STACK).spawn(work)?);
        }
        Ok(autoplay)
    }
}

impl Drop for Autoplay {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        for thread in self.threads.drain(..) {
            thread.thread().unpark();
            // Its panics are caught and logged.
            let _ = thread.join();
        }
    }
}

#[derive(Clone)]
struct Counters {
    fights: IntCounter,
    panics: IntCounter,
}

impl Counters {
    fn new(registry: &Registry, rate: f64) -> prometheus::Result<Self> {
        let fights = IntCounter::new("highlander_autoplay_fights_total", "Fights that no client asked for.")?;
        let panics =
            IntCounter::new("highlander_autoplay_panics_total", "Fights of autoplay that panicked.")?;
        let wanted = Gauge::new("highlander_autoplay_rate", "The fights a second that autoplay aims for.")?;
        wanted.set(rate);
        registry.register(Box::new(fights.clone()))?;
        registry.register(Box::new(panics.clone()))?;
        registry.register(Box::new(wanted))?;
        Ok(Self { fights, panics })
    }
}

fn play(app: &App, pace: Pace, stop: &AtomicBool, counters: &Counters) {
    keep_playing(pace, stop, counters, || Player::new(app, stop), Player::chunk);
}

/// A panic loses the chunk that it is in, and its player.
fn keep_playing<P>(
    mut pace: Pace,
    stop: &AtomicBool,
    Counters { fights, panics }: &Counters,
    hire: impl Fn() -> P,
    chunk: impl Fn(&mut P, u64, Instant) -> u64,
) {
    let mut player = hire();
    let mut last = Instant::now();
    while !stop.load(Ordering::Relaxed) {
        let now = Instant::now();
        let due = pace.due_after(now - std::mem::replace(&mut last, now));
        match catch_unwind(AssertUnwindSafe(|| chunk(&mut player, due, now + CHUNK))) {
            Ok(played) => {
                fights.inc_by(played);
                pace.played(played);
            }
            Err(_) => {
                panics.inc();
                player = hire();
            }
        }
        thread::park_timeout(CHUNK.saturating_sub(now.elapsed()));
    }
}

struct Player<'p> {
    app: &'p App,
    roster: &'p Roster,
    pit: Pit<'p>,
    tally: Observations<'p>,
    sampler: Sampler,
    /// The latest.
    combat: Combat,
}

impl<'p> Player<'p> {
    fn new(app: &'p App, stop: &'p AtomicBool) -> Self {
        let (edition, roster) = (app.settings.edition, app.roster(None));
        let combat = Combat::new(edition, fresh_seed(), Cast::ANY);
        let pit = Pit::around(roster, Arena::new().until(stop));
        let is_flat_out = app.settings.autoplay == Some(Rate(f64::INFINITY));
        let sampler = Sampler::new(app.settings.audit.or((!is_flat_out).then_some(AuditShare::ALL)));
        Self { app, roster, pit, tally: Observations::new(edition, Draw::Random), sampler, combat }
    }

    /// Plays `due` fights, or as many as there is time for, and publishes them. Only the first is traced.
    fn chunk(&mut self, due: u64, deadline: Instant) -> u64 {
        let Self { app, roster, pit, tally, sampler, combat } = self;
        let (start, mut played, mut audited, mut auditing) = (Instant::now(), 0, 0, Duration::ZERO);
        while played < due && (played % STRIDE != STRIDE - 1 || Instant::now() < deadline) {
            *combat = app.new_combat(combat.edition, Cast::ANY, combat.seed, combat.index + 1);
            // At a distance that a map only just has, some draws find no places. The next chunk draws again.
            if pit.check(combat).is_err() {
                break;
            }
            let trace = if played == 0 { app.trace(combat, roster) } else { app.untraced(combat, roster) };
            let outcome = if sampler.takes_the_next() {
                let (start, outcome) = (Instant::now(), pit.audit(combat, &mut *tally));
                tally.audited(pit.auditor());
                (audited, auditing) = (audited + 1, auditing + start.elapsed());
                outcome
            } else {
                pit.fight_by(combat, tally, Observations::watch)
            };
            // The service is stopping, and nobody will scrape it again.
            if outcome.finish == Finish::Interrupted {
                return 0;
            }
            tally.close(pit.lineup(), &outcome, || combat.id(roster).to_string());
            trace.end(pit, &outcome);
            played += 1;
        }
        sampler.note([played as u32, audited], [start.elapsed(), auditing]);
        if played > 0 {
            app.metrics.publish(tally);
        }
        played
    }
}

/// Keeps to a rate, and makes up for a pause of a second at most.
struct Pace {
    rate: f64,
    owed: f64,
}

impl Pace {
    /// The first fight is due at once.
    fn new(rate: f64) -> Self {
        Self { rate: rate.min(1e12), owed: 1.0 }
    }

    fn due_after(&mut self, time: Duration) -> u64 {
        self.owed = (self.owed + self.rate * time.as_secs_f64()).min(self.rate + 1.0);
        self.owed as u64
    }

    fn played(&mut self, fights: u64) {
        self.owed -= fights as f64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fights_in(rate: f64, steps: u32, step: Duration) -> u64 {
        let mut pace = Pace::new(rate);
        let mut play = |_| {
            let due = pace.due_after(step);
            pace.played(due);
            due
        };
        (0..steps).map(&mut play).sum()
    }

    #[test]
    fn the_pace_is_the_rate_however_low() {
        let eighth = Duration::from_millis(125);
        assert_eq!(fights_in(100.0, 80, eighth), 1 + 1000);
        assert_eq!(fights_in(0.5, 80, eighth), 1 + 5);
    }

    #[test]
    fn a_long_pause_is_not_made_up_for() {
        assert_eq!(fights_in(100.0, 1, Duration::from_secs(3600)), 1 + 100);
    }

    #[test]
    fn a_panic_is_counted_and_play_goes_on() {
        let (counters, stop) = (Counters::new(&Registry::new(), 1.0).unwrap(), AtomicBool::new(false));
        let chunk = |(): &mut (), due, _| {
            assert!(counters.panics.get() > 0, "on purpose");
            stop.store(true, Ordering::Relaxed);
            due
        };
        keep_playing(Pace::new(1e-9), &stop, &counters, || (), chunk);
        assert_eq!((counters.panics.get(), counters.fights.get()), (1, 1));
    }
}

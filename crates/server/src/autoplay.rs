//! Fights without a client.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use highlander_metrics::{Draw, Tally};
use highlander_sim::combat::{Cast, Combat, Pit, Roster};
use highlander_sim::fresh_seed;
use prometheus::IntCounter;

use crate::Error;
use crate::app::App;

/// How often a thread publishes its tally.
const CHUNK: Duration = Duration::from_millis(100);

/// How many fights pass between looks at the clock.
const STRIDE: u64 = 64;

/// The fights a second that call for one more thread: few enough for a slow machine.
const RATE_OF_A_THREAD: f64 = 20_000.0;

/// How many fights a second autoplay aims for: a number, or `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate(f64);

impl FromStr for Rate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<f64>() {
            Ok(rate) if rate.is_finite() && rate >= 0.0 => Ok(Self(rate)),
            _ if text.eq_ignore_ascii_case("max") => Ok(Self(f64::INFINITY)),
            _ => Err("write a number of fights a second, such as 100 or 0.5, or `max`"),
        }
    }
}

/// The threads that fight. Dropping it stops them, with every fight published.
#[derive(Debug, Default)]
pub(crate) struct Autoplay {
    stop: Arc<AtomicBool>,
    threads: Vec<JoinHandle<()>>,
}

impl Autoplay {
    pub(crate) fn start(app: &Arc<App>) -> Result<Self, Error> {
        let fights = IntCounter::new("highlander_autoplay_fights_total", "Fights that no client asked for.")?;
        app.registry.register(Box::new(fights.clone()))?;
        let rate = app.settings.autoplay.map_or(0.0, |rate| rate.0);
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let threads = ((rate / RATE_OF_A_THREAD).ceil() as usize).min(cores);
        let mut autoplay = Self::default();
        for _ in 0..threads {
            let (app, stop, fights) = (app.clone(), autoplay.stop.clone(), fights.clone());
            let work = move || play(&app, Pace::new(rate / threads as f64), &stop, &fights);
            autoplay.threads.push(thread::Builder::new().name("autoplay".into()).spawn(work)?);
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

fn play(app: &App, mut pace: Pace, stop: &AtomicBool, fights: &IntCounter) {
    let mut player = Player::new(app);
    let mut last = Instant::now();
    while !stop.load(Ordering::Relaxed) {
        let now = Instant::now();
        let due = pace.due_after(now - std::mem::replace(&mut last, now));
        match catch_unwind(AssertUnwindSafe(|| player.chunk(due, now + CHUNK))) {
            Ok(played) => {
                fights.inc_by(played);
                pace.played(played);
            }
            Err(_) => {
                tracing::error!(id = %player.combat.id(player.roster), "autoplay lost a chunk of fights");
                player = Player::new(app);
            }
        }
        thread::park_timeout(CHUNK.saturating_sub(now.elapsed()));
    }
}

struct Player<'p> {
    app: &'p App,
    roster: &'p Roster,
    pit: Pit<'p>,
    tally: Tally<'p>,
    /// The latest.
    combat: Combat,
}

impl<'p> Player<'p> {
    fn new(app: &'p App) -> Self {
        let (edition, roster) = (app.settings.edition, app.roster(None));
        let combat = Combat::new(edition, fresh_seed(), Cast::ANY);
        Self { app, roster, pit: Pit::new(roster), tally: Tally::new(edition, Draw::Random), combat }
    }

    /// Plays `due` fights, or as many as there is time for, and publishes them. Only the first is traced.
    fn chunk(&mut self, due: u64, deadline: Instant) -> u64 {
        let Self { app, roster, pit, tally, combat } = self;
        let mut played = 0;
        while played < due && (played % STRIDE != STRIDE - 1 || Instant::now() < deadline) {
            *combat = app.new_combat(combat.edition, Cast::ANY, combat.seed, combat.index + 1);
            let bout = (played == 0).then(|| app.bout(combat, roster));
            let outcome = pit.fight(combat, &mut *tally);
            tally.close(pit.lineup(), &outcome, || combat.id(roster).to_string());
            if let Some(bout) = bout {
                bout.end(pit, &outcome);
            }
            played += 1;
        }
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
    fn a_rate_is_a_number_or_max() {
        assert_eq!("MAX".parse(), Ok(Rate(f64::INFINITY)));
        assert!(["-1", "NaN", "inf", "fast", ""].iter().all(|text| text.parse::<Rate>().is_err()));
    }
}

//! The one collector, behind which all tallies are merged.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Instant, SystemTime};

use highlander_statblock::Edition;
use prometheus::core::{Collector, Desc};
use prometheus::proto::MetricFamily;

use crate::families::Sheet;
use crate::ledger::{Ledger, Minute};
use crate::tally::Topic;
use crate::{Format, Observations, exposition};

type Ledgers = BTreeMap<Edition, Box<Ledger>>;

/// The combat metrics of a process. Register a clone with a [`prometheus::Registry`].
#[derive(Clone, Debug)]
pub struct Metrics(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    ledgers: Mutex<Ledgers>,
    started: Instant,
    start_time: SystemTime,
    /// What the registry knows this collector by.
    description: Option<Desc>,
}

impl Metrics {
    /// Metrics in which the series of `edition` start at 0. Another edition's appear with its first fight.
    pub fn new(edition: Edition) -> Self {
        let description = Desc::new("highlander_combat".into(), "Fights.".into(), Vec::new(), HashMap::new());
        Self(Arc::new(Shared {
            ledgers: Mutex::new(Ledgers::from([(edition, Ledger::blank())])),
            started: Instant::now(),
            start_time: SystemTime::now(),
            description: description.ok(),
        }))
    }

    /// Moves a tally's fights into the metrics, all at once: a scrape sees all of them or none.
    pub fn publish(&self, tally: &mut Observations) {
        self.add(tally);
        tally.clear();
    }

    /// The same for a tally that will not be used again.
    #[doc(hidden)]
    pub fn add(&self, tally: &Observations) {
        self.ledgers().entry(tally.edition).or_insert_with(Ledger::blank).add(tally, self.minute());
    }

    /// Writes what a registry has gathered. In OpenMetrics, our series get their exemplars.
    pub fn render(&self, families: &[MetricFamily], format: Format) -> String {
        match format {
            Format::Text => exposition::text(families),
            Format::OpenMetrics => {
                let mut sheet = Sheet::default();
                self.snapshot().iter().for_each(|(edition, ledger)| sheet.write_own(*edition, ledger));
                exposition::open_metrics(families, &sheet.exemplars)
            }
        }
    }

    /// The replay id of a recent fight on one of the [`topics`](Self::topics).
    pub fn sample(&self, edition: Edition, topic: &str) -> Option<String> {
        Some(self.ledgers().get(&edition)?.exemplars.get(Topic::named(topic)?)?.replay_id.clone())
    }

    /// What there can be a sample of: `random`, `draw`, and each value of the labels `roll`, `anomaly`, `ending` and `law`.
    pub fn topics() -> impl Iterator<Item = &'static str> {
        Topic::with_names().map(|(name, _)| name)
    }

    /// A copy, so that no fight waits while a scrape is written.
    fn snapshot(&self) -> Ledgers {
        self.ledgers().clone()
    }

    fn ledgers(&self) -> MutexGuard<'_, Ledgers> {
        self.0.ledgers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn minute(&self) -> Minute {
        (self.0.started.elapsed().as_secs() / 60) as Minute
    }
}

impl Collector for Metrics {
    fn desc(&self) -> Vec<&Desc> {
        self.0.description.iter().collect()
    }

    fn collect(&self) -> Vec<MetricFamily> {
        let mut sheet = Sheet::default();
        let since_epoch = self.0.start_time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        sheet.write_start_time(since_epoch.as_secs_f64());
        self.snapshot().iter().for_each(|(edition, ledger)| sheet.write(*edition, ledger, self.minute()));
        sheet.families()
    }
}

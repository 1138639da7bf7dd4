//! Fights, as their metrics show them.

use highlander_metrics::{Draw, Metrics, Observations};
use highlander_sim::combat::{Cast, Combat, Pit, Roster};
use prometheus::core::Collector;
use prometheus::proto::{Metric, MetricFamily};

/// Each label that is named must have one of the values beside it.
pub(crate) type Filter<'f> = &'f [(&'f str, &'f [&'f str])];

/// The metrics of some fights. Several scrapes add up, as several instances do.
#[derive(Clone, Default)]
pub(crate) struct Scrape(pub(crate) Vec<MetricFamily>);

impl Scrape {
    /// Runs these fights of seed 1, as `/combat/any` draws them.
    pub(crate) fn of(roster: &Roster, indices: std::ops::Range<u64>) -> Self {
        let edition = roster.catalogue().edition();
        let (metrics, mut pit) = (Metrics::new(edition), Pit::new(roster));
        let mut tally = Observations::new(edition, Draw::Random);
        let mut combat = Combat::new(edition, 1, Cast::ANY);
        for index in indices {
            combat.index = index;
            let outcome = pit.fight(&combat, &mut tally);
            tally.close(pit.lineup(), &outcome, String::new);
        }
        metrics.publish(&mut tally);
        Self(metrics.collect().into_iter().filter(|family| !family.name().starts_with("attacker")).collect())
    }

    pub(crate) fn count(&self, family: &str, filter: Filter) -> f64 {
        self.series(family, filter).map(|series| series.get_summary().sample_count() as f64).sum()
    }

    pub(crate) fn mean(&self, family: &str, filter: Filter) -> f64 {
        let sum: f64 = self.series(family, filter).map(|series| series.get_summary().sample_sum()).sum();
        sum / self.count(family, filter)
    }

    fn series(&self, family: &str, filter: Filter) -> impl Iterator<Item = &Metric> {
        let families = self.0.iter().filter(move |it| it.name() == family);
        families.flat_map(MetricFamily::get_metric).filter(move |series| {
            let has = |name, values: &[&str]| {
                series.get_label().iter().any(|label| label.name() == name && values.contains(&label.value()))
            };
            filter.iter().all(|(name, values)| has(*name, values))
        })
    }
}

//! From totals to the `prometheus` crate's metric families.

mod inherited;
mod maps;
mod own;

use std::collections::BTreeMap;
use std::sync::Arc;

use highlander_statblock::Edition;
use prometheus::proto::{self, LabelPair, Metric, MetricFamily, MetricType};

use crate::ledger::{Ledger, Minute};
use crate::tally::{Exemplar, Histogram, Scale};

/// A family's name and help.
type Family = (&'static str, &'static str);
type Labels<'l> = &'l [(&'static str, &'l str)];

/// One scrape, as it is being written.
#[derive(Default)]
pub(crate) struct Sheet {
    families: BTreeMap<&'static str, MetricFamily>,
    /// The label that the series now being written get beside their own.
    edition: Option<Edition>,
    /// By the text of their series, as in `name{label="value"}`.
    pub(crate) exemplars: BTreeMap<String, Arc<Exemplar>>,
}

impl Sheet {
    pub(crate) fn write(&mut self, edition: Edition, ledger: &Ledger, now: Minute) {
        // The default edition's series are Monster Combat's to the letter.
        self.edition = Some(edition).filter(|edition| *edition != Edition::default());
        inherited::write(self, ledger, now);
        self.write_own(edition, ledger);
    }

    /// Only the `highlander_` families, which are all that have exemplars.
    pub(crate) fn write_own(&mut self, edition: Edition, ledger: &Ledger) {
        self.edition = Some(edition);
        own::write(self, ledger);
        maps::write(self, ledger);
    }

    pub(crate) fn write_start_time(&mut self, seconds: f64) {
        self.edition = None;
        self.gauge(own::START_TIME, &[], seconds);
    }

    pub(crate) fn families(self) -> Vec<MetricFamily> {
        self.families.into_values().collect()
    }

    fn counter(&mut self, family: Family, labels: Labels, value: f64) {
        let mut counter = proto::Counter::default();
        counter.set_value(value);
        self.add(family, MetricType::COUNTER, labels, |metric| metric.set_counter(counter));
    }

    fn gauge(&mut self, family: Family, labels: Labels, value: f64) {
        let mut gauge = proto::Gauge::default();
        gauge.set_value(value);
        self.add(family, MetricType::GAUGE, labels, |metric| metric.set_gauge(gauge));
    }

    fn summary(&mut self, family: Family, labels: Labels, count: u64, sum: u64) {
        let mut summary = proto::Summary::default();
        summary.set_sample_count(count);
        summary.set_sample_sum(sum as f64);
        self.add(family, MetricType::SUMMARY, labels, |metric| metric.set_summary(summary));
    }

    fn histogram<const N: usize>(&mut self, family: Family, scale: &Scale, counts: &Histogram<N>) {
        let buckets = scale.bounds.iter().enumerate().map(|(index, bound)| {
            let mut bucket = proto::Bucket::default();
            bucket.set_upper_bound(f64::from(*bound));
            bucket.set_cumulative_count(counts.buckets[..=index].iter().sum());
            bucket
        });
        let mut histogram = proto::Histogram::default();
        histogram.set_bucket(buckets.collect());
        histogram.set_sample_count(counts.buckets.iter().sum());
        histogram.set_sample_sum(counts.sum as f64);
        self.add(family, MetricType::HISTOGRAM, &[], |metric| metric.set_histogram(histogram));
    }

    /// Gives a series of our own its exemplar. Their label values need no escaping.
    fn exemplar(&mut self, name: &str, labels: Labels, exemplar: Option<&Arc<Exemplar>>) {
        if let Some(exemplar) = exemplar {
            let labels: Vec<_> =
                self.labels(labels).map(|(name, value)| format!("{name}=\"{value}\"")).collect();
            self.exemplars.insert(format!("{name}{{{}}}", labels.join(",")), exemplar.clone());
        }
    }

    fn labels<'l>(&self, labels: Labels<'l>) -> impl Iterator<Item = (&'static str, &'l str)> + use<'l> {
        self.edition.map(|edition| ("edition", edition.word())).into_iter().chain(labels.iter().copied())
    }

    fn add(
        &mut self,
        (name, help): Family,
        kind: MetricType,
        labels: Labels,
        fill: impl FnOnce(&mut Metric),
    ) {
        let pairs = self.labels(labels).map(|(name, value)| {
            let mut pair = LabelPair::default();
            pair.set_name(name.to_owned());
            pair.set_value(value.to_owned());
            pair
        });
        let mut metric = Metric::from_label(pairs.collect());
        fill(&mut metric);
        let family = self.families.entry(name).or_insert_with(|| {
            let mut family = MetricFamily::default();
            family.set_name(name.to_owned());
            family.set_help(help.to_owned());
            family.set_field_type(kind);
            family
        });
        family.mut_metric().push(metric);
    }
}

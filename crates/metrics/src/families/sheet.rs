//! One scrape's series, in the `prometheus` crate's types.

use std::collections::BTreeMap;
use std::sync::Arc;

use highlander_statblock::Edition;
use prometheus::proto::{self, LabelPair, Metric, MetricFamily, MetricType};

use crate::tally::{Exemplar, Histogram, Scale};

/// A family's name and help.
pub(super) type Family = (&'static str, &'static str);
pub(super) type Labels<'l> = &'l [(&'static str, &'l str)];

/// One scrape, as it is being written.
#[derive(Default)]
pub(crate) struct Sheet {
    families: BTreeMap<&'static str, MetricFamily>,
    /// The label that the series now being written get beside their own.
    pub(super) edition: Option<Edition>,
    /// By the text of their series, as in `name{label="value"}`.
    pub(crate) exemplars: BTreeMap<String, Arc<Exemplar>>,
}

impl Sheet {
    pub(crate) fn families(self) -> Vec<MetricFamily> {
        self.families.into_values().collect()
    }

    pub(super) fn counter(&mut self, family: Family, labels: Labels, value: f64) {
        let mut counter = proto::Counter::default();
        counter.set_value(value);
        self.add(family, MetricType::COUNTER, labels, |metric| metric.set_counter(counter));
    }

    pub(super) fn gauge(&mut self, family: Family, labels: Labels, value: f64) {
        let mut gauge = proto::Gauge::default();
        gauge.set_value(value);
        self.add(family, MetricType::GAUGE, labels, |metric| metric.set_gauge(gauge));
    }

    pub(super) fn summary(&mut self, family: Family, labels: Labels, count: u64, sum: u64) {
        let mut summary = proto::Summary::default();
        summary.set_sample_count(count);
        summary.set_sample_sum(sum as f64);
        self.add(family, MetricType::SUMMARY, labels, |metric| metric.set_summary(summary));
    }

    pub(super) fn histogram<const N: usize>(&mut self, family: Family, scale: &Scale, counts: &Histogram<N>) {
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
    pub(super) fn exemplar(&mut self, name: &str, labels: Labels, exemplar: Option<&Arc<Exemplar>>) {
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

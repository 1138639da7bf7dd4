//! The `process_*` families.

use prometheus::core::{Collector, Desc};
use prometheus::process_collector::ProcessCollector;
use prometheus::proto::{Counter, MetricFamily};

/// The `prometheus` crate's collector, but for its processor time: that is in whole seconds, whose rate is a
/// square wave.
pub(crate) struct Process(ProcessCollector);

impl Process {
    pub(crate) fn new() -> Self {
        Self(ProcessCollector::for_self())
    }
}

impl Collector for Process {
    fn desc(&self) -> Vec<&Desc> {
        self.0.desc()
    }

    fn collect(&self) -> Vec<MetricFamily> {
        let mut families = self.0.collect();
        let family = families.iter_mut().find(|family| family.name() == "process_cpu_seconds_total");
        if let Some(metric) = family.and_then(|family| family.mut_metric().first_mut())
            && let Ok(stat) = procfs::process::Process::myself().and_then(|process| process.stat())
        {
            let mut counter = Counter::default();
            counter.set_value((stat.utime + stat.stime) as f64 / procfs::ticks_per_second() as f64);
            metric.set_counter(counter);
        }
        families
    }
}

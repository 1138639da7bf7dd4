//! The metrics of requests and connections.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use axum::http::Method;
use prometheus::{Histogram, HistogramOpts, HistogramVec, IntCounter, IntGauge, Registry};

const SECONDS: [f64; 10] = [0.0001, 0.0005, 0.001, 0.005, 0.025, 0.1, 0.5, 1.0, 5.0, 30.0];

/// The most sets of labels that name a route, which keeps these series under 2,000. It takes a client who
/// tries every way to fail on every route to use them up; later ones have `other` as method and path.
const MOST_LABEL_SETS: usize = 130;

#[derive(Debug)]
pub(crate) struct Traffic {
    pub(crate) connections: IntGauge,
    pub(crate) busy_workers: IntGauge,
    pub(crate) turned_away: IntCounter,
    /// Unlike the histogram's series of each status, it is there before the first.
    failures: IntCounter,
    durations: HistogramVec,
    seen: Mutex<Seen>,
}

/// For each path, the histogram of each method and status.
type Seen = BTreeMap<String, Vec<((&'static str, u16), Histogram)>>;

impl Traffic {
    pub(crate) fn new(registry: &Registry) -> prometheus::Result<Self> {
        let help = "Time from a request's head to its reply. Status 499 is a client who left before it.";
        let durations = HistogramOpts::new("http_request_duration_seconds", help).buckets(SECONDS.into());
        let traffic = Self {
            connections: IntGauge::new("highlander_http_connections", "Open connections.")?,
            busy_workers: IntGauge::new("highlander_busy_workers", "Calculations that are running.")?,
            turned_away: IntCounter::new(
                "highlander_http_refused_connections_total",
                "Connections that were refused because too many were open.",
            )?,
            failures: IntCounter::new(
                "highlander_http_server_errors_total",
                "Replies with a status of 500 or more.",
            )?,
            durations: HistogramVec::new(durations, &["method", "path", "status"])?,
            seen: Mutex::default(),
        };
        registry.register(Box::new(traffic.connections.clone()))?;
        registry.register(Box::new(traffic.turned_away.clone()))?;
        registry.register(Box::new(traffic.durations.clone()))?;
        registry.register(Box::new(traffic.failures.clone()))?;
        registry.register(Box::new(traffic.busy_workers.clone()))?;
        Ok(traffic)
    }

    /// The label of a method, which a client could otherwise make up.
    pub(crate) fn method_label(method: &Method) -> &'static str {
        ["GET", "POST", "HEAD", "PUT", "DELETE"].into_iter().find(|known| method == *known).unwrap_or("other")
    }

    /// `path` is a route's template.
    pub(crate) fn observe(&self, method: &'static str, path: &str, status: u16, took: Duration) {
        if status >= 500 {
            self.failures.inc();
        }
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let known = seen.get(path).into_iter().flatten().find(|(labels, _)| *labels == (method, status));
        if let Some((_, histogram)) = known {
            return histogram.observe(took.as_secs_f64());
        }
        let has_room = seen.values().map(Vec::len).sum::<usize>() < MOST_LABEL_SETS;
        let [method_label, path_label] = if has_room { [method, path] } else { ["other"; 2] };
        let histogram = self.durations.with_label_values(&[method_label, path_label, &status.to_string()]);
        histogram.observe(took.as_secs_f64());
        seen.entry(path.to_owned()).or_default().push(((method, status), histogram));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn series_are_capped_and_no_request_is_lost() {
        let registry = Registry::new();
        let traffic = Traffic::new(&registry).unwrap();
        let statuses = [200, 204, 303, 304, 400, 403, 404, 405, 408, 409, 413, 422, 499, 500, 503];
        for route in 0..50 {
            for status in statuses {
                traffic.observe("GET", &format!("/route-{route}"), status, Duration::ZERO);
            }
        }
        let text = prometheus::TextEncoder.encode_to_string(&registry.gather()).unwrap();
        assert!(text.lines().filter(|line| !line.starts_with('#')).count() < 1900);
        let counts = text.lines().filter(|line| line.starts_with("http_request_duration_seconds_count"));
        assert_eq!(
            counts.map(|line| line.rsplit_once(' ').unwrap().1.parse::<u32>().unwrap()).sum::<u32>(),
            750
        );
    }
}

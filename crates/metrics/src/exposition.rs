//! The two text formats of a scrape.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use prometheus::TextEncoder;
use prometheus::proto::{MetricFamily, MetricType};

use crate::tally::Exemplar;

/// OpenMetrics allows an exemplar this many characters of labels, and a longer one fails the scrape.
const LONGEST_EXEMPLAR: usize = 128;
const EXEMPLAR_LABEL: &str = "replay_id";

/// How a scrape is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Prometheus's text format 0.0.4, which has no exemplars.
    #[default]
    Text,
    /// OpenMetrics 1.0.
    OpenMetrics,
}

/// The highest `q` that a header such as `Accept` gives one item, if it names it.
#[doc(hidden)]
pub fn weight(list: &str, wanted: &str) -> Option<f32> {
    let weights = list.split(',').map(|item| item.split(';').map(str::trim)).filter_map(|mut parts| {
        let is_named = parts.next()?.eq_ignore_ascii_case(wanted);
        is_named.then(|| parts.find_map(|part| part.strip_prefix("q=")?.parse().ok()).unwrap_or(1.0))
    });
    weights.reduce(f32::max)
}

impl Format {
    /// The format that an `Accept` header prefers.
    pub fn accepted(accept: &str) -> Self {
        let weight = |media_type| weight(accept, media_type).unwrap_or(0.0);
        let open_metrics = weight("application/openmetrics-text");
        if open_metrics > 0.0 && open_metrics >= weight("text/plain") {
            Self::OpenMetrics
        } else {
            Self::Text
        }
    }

    /// The reply's `Content-Type`.
    pub fn content_type(self) -> &'static str {
        match self {
            Self::Text => "text/plain; version=0.0.4; charset=utf-8",
            Self::OpenMetrics => "application/openmetrics-text; version=1.0.0; charset=utf-8",
        }
    }
}

pub(crate) fn text(families: &[MetricFamily]) -> String {
    let mut text = String::new();
    for family in families {
        // The encoder refuses only a family with no name or no series, and there is nothing to write of that.
        TextEncoder.encode_utf8(std::slice::from_ref(family), &mut text).ok();
    }
    text
}

/// The `prometheus` crate writes only format 0.0.4, whose samples OpenMetrics shares.
pub(crate) fn open_metrics(families: &[MetricFamily], exemplars: &BTreeMap<String, Arc<Exemplar>>) -> String {
    let mut out = String::new();
    for family in families {
        let (name, kind) = (family.name(), family.get_field_type());
        let stem = name.strip_suffix("_total").filter(|_| kind == MetricType::COUNTER).unwrap_or(name);
        let may_have_exemplars = matches!(kind, MetricType::COUNTER | MetricType::HISTOGRAM);
        for line in text(std::slice::from_ref(family)).split_terminator('\n') {
            if line.starts_with('#') {
                out += &line.replacen(name, stem, 1).replace('"', "\\\"");
            } else {
                out += line;
                let series = line.rsplit_once(' ').filter(|_| may_have_exemplars);
                if let Some(exemplar) = series.and_then(|(series, _)| exemplars.get(series)) {
                    write_exemplar(&mut out, exemplar, kind);
                }
            }
            out.push('\n');
        }
    }
    out + "# EOF\n"
}

fn write_exemplar(out: &mut String, Exemplar { replay_id, rounds, .. }: &Exemplar, kind: MetricType) {
    let is_plain = replay_id.bytes().all(|byte| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\\'));
    if is_plain && (1..=LONGEST_EXEMPLAR - EXEMPLAR_LABEL.len()).contains(&replay_id.len()) {
        let value = if kind == MetricType::HISTOGRAM { *rounds } else { 1 };
        write!(out, " # {{{EXEMPLAR_LABEL}=\"{replay_id}\"}} {value}").ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_accept_header_chooses_the_format() {
        let prometheus = "application/openmetrics-text;version=1.0.0,application/openmetrics-text;\
                          version=0.0.1;q=0.75,text/plain;version=0.0.4;q=0.5,*/*;q=0.1";
        assert_eq!(Format::accepted(prometheus), Format::OpenMetrics);
        for accept in
            ["", "*/*", "application/openmetrics-text; q=0", "application/openmetrics-text;q=0.2,text/plain"]
        {
            assert_eq!(Format::accepted(accept), Format::Text, "{accept}");
        }
    }

    #[test]
    fn an_exemplar_that_would_fail_the_scrape_is_left_out() {
        let written = |replay_id: &str| {
            let mut out = String::new();
            write_exemplar(
                &mut out,
                &Exemplar { replay_id: replay_id.into(), rounds: 7, combatants: 2 },
                MetricType::HISTOGRAM,
            );
            out
        };
        assert_eq!(written("abc"), " # {replay_id=\"abc\"} 7");
        assert_ne!(written(&"a".repeat(119)), "");
        assert_eq!([written(&"a".repeat(120)), written("a\"b"), written("")], ["", "", ""]);
    }
}

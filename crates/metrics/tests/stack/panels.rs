//! One panel of `grafana/dashboards.toml`, as Grafana's JSON. The head of that file explains the fields.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

pub(crate) const DATA_SOURCE: &str = "highlander-prometheus";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Panel {
    pub(crate) title: String,
    look_for: String,
    unit: String,
    #[serde(default = "half_a_row")]
    pub(crate) size: (u32, u32),
    #[serde(default)]
    exemplars: bool,
    #[serde(default)]
    limits: Vec<f64>,
    axis: Option<(f64, f64)>,
    decimals: Option<u8>,
    #[serde(default)]
    colors: Vec<(f64, Color)>,
    #[serde(default)]
    words: BTreeMap<String, String>,
    if_empty: Option<String>,
    link: Option<(String, String)>,
    lines: Option<toml::Table>,
    stack: Option<toml::Table>,
    bars: Option<toml::Table>,
    columns: Option<toml::Table>,
    buckets: Option<toml::Table>,
    tiles: Option<toml::Table>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Lines,
    Stack,
    Bars,
    Columns,
    Buckets,
    Tiles,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Color {
    Plain,
    Good,
    Doubtful,
    Bad,
}

impl Color {
    /// Good is dark and bad is bright, so that they differ in more than hue.
    fn name(self) -> &'static str {
        match self {
            Self::Plain => "#3d424d",
            Self::Good => "#1c4a2c",
            Self::Doubtful => "#b35f00",
            Self::Bad => "#e02f44",
        }
    }
}

fn half_a_row() -> (u32, u32) {
    (12, 8)
}

pub(crate) fn data_source() -> Value {
    json!({ "type": "prometheus", "uid": DATA_SOURCE })
}

/// `base` is the colour below the first step.
fn thresholds(base: &str, steps: impl Iterator<Item = (f64, &'static str)>) -> Value {
    let mut all = vec![json!({ "color": base, "value": null })];
    all.extend(steps.map(|(value, color)| json!({ "color": color, "value": value })));
    json!({ "mode": "absolute", "steps": all })
}

fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    object
}

impl Panel {
    /// All but its id and its place.
    pub(crate) fn to_json(&self) -> Value {
        let (kind, queries) = self.queries();
        let mut field = without_nulls(json!({
            "unit": self.unit,
            "decimals": self.decimals,
            "noValue": self.if_empty,
            "links": self.link.as_ref().map(|(title, url)| json!([{ "title": title, "url": url, "targetBlank": true }])),
        }));
        let (plugin, options) = match kind {
            Kind::Lines | Kind::Stack => ("timeseries", self.graph(kind, &mut field)),
            Kind::Bars | Kind::Columns | Kind::Buckets => ("bargauge", self.gauge(kind, &mut field)),
            Kind::Tiles => ("stat", self.stat(queries, &mut field)),
        };
        let targets = ('A'..).zip(queries).map(|(id, (legend, query))| self.target(kind, id, legend, query));
        json!({
            "type": plugin,
            "title": self.title,
            "description": self.look_for,
            "datasource": data_source(),
            "fieldConfig": { "defaults": field, "overrides": [] },
            "options": options,
            "targets": targets.collect::<Vec<_>>(),
        })
    }

    fn queries(&self) -> (Kind, &toml::Table) {
        let kinds = [
            (Kind::Lines, &self.lines),
            (Kind::Stack, &self.stack),
            (Kind::Bars, &self.bars),
            (Kind::Columns, &self.columns),
            (Kind::Buckets, &self.buckets),
            (Kind::Tiles, &self.tiles),
        ];
        let mut given = kinds.into_iter().filter_map(|(kind, queries)| Some((kind, queries.as_ref()?)));
        let (Some(only), None) = (given.next(), given.next()) else {
            panic!("`{}` needs one of lines, stack, bars, columns, buckets and tiles", self.title);
        };
        only
    }

    fn shows_only_trouble(&self) -> bool {
        self.if_empty.as_deref() == Some("None")
    }

    fn graph(&self, kind: Kind, field: &mut Value) -> Value {
        // The classic palette starts with green, which is no colour for trouble.
        let palette = if self.shows_only_trouble() { "palette-colorblind" } else { "palette-classic" };
        field["color"] = json!({ "mode": palette });
        field["custom"] = without_nulls(json!({
            "lineWidth": 1,
            "showPoints": "never",
            "axisSoftMin": self.axis.map_or(0.0, |(low, _)| low),
            "axisSoftMax": self.axis.map(|(_, high)| high),
        }));
        if kind == Kind::Stack {
            field["custom"]["stacking"] = json!({ "mode": "normal", "group": "A" });
            field["custom"]["drawStyle"] = json!("bars");
            field["custom"]["barWidthFactor"] = json!(1);
            field["custom"]["lineWidth"] = json!(0);
            field["custom"]["fillOpacity"] = json!(70);
        }
        if !self.limits.is_empty() {
            field["thresholds"] = thresholds("transparent", self.limits.iter().map(|&limit| (limit, "red")));
            field["custom"]["thresholdsStyle"] = json!({ "mode": "dashed" });
        }
        json!({
            "legend": { "showLegend": true, "displayMode": "list", "placement": "bottom", "calcs": [] },
            "tooltip": { "mode": "multi", "sort": "desc" },
        })
    }

    fn gauge(&self, kind: Kind, field: &mut Value) -> Value {
        field["min"] = json!(0);
        if let Some((low, high)) = self.axis {
            (field["min"], field["max"]) = (json!(low), json!(high));
        }
        let color = if self.shows_only_trouble() { Color::Bad.name() } else { "blue" };
        field["color"] = json!({ "mode": "fixed", "fixedColor": color });
        json!({
            "orientation": if kind == Kind::Bars { "horizontal" } else { "vertical" },
            "displayMode": "basic",
            "valueMode": "text",
            "sizing": "manual",
            "minVizWidth": 8,
            "minVizHeight": 16,
            "maxVizHeight": 32,
            "namePlacement": if kind == Kind::Bars { "left" } else { "auto" },
            "text": { "titleSize": 12, "valueSize": 13 },
            "reduceOptions": { "calcs": ["lastNotNull"], "values": false },
        })
    }

    fn stat(&self, queries: &toml::Table, field: &mut Value) -> Value {
        let steps = self.colors.iter().map(|&(from, color)| (from, color.name()));
        field["color"] = json!({ "mode": "thresholds" });
        field["thresholds"] = thresholds(Color::Plain.name(), steps);
        let words: Map<_, _> =
            self.words.iter().map(|(value, word)| (value.clone(), json!({ "text": word }))).collect();
        field["mappings"] = json!([{ "type": "value", "options": words }]);
        let are_many = queries.keys().any(|legend| legend.contains("{{"));
        json!({
            "orientation": "auto",
            "colorMode": "background_solid",
            "graphMode": "none",
            "justifyMode": "center",
            "wideLayout": false,
            "textMode": if are_many { "value_and_name" } else { "value" },
            "text": if are_many { json!({ "titleSize": 13, "valueSize": 14 }) } else { json!({ "valueSize": 28 }) },
            "reduceOptions": { "calcs": ["lastNotNull"], "values": false },
        })
    }

    fn target(&self, kind: Kind, id: char, legend: &str, query: &toml::Value) -> Value {
        let expression = (query.as_str().unwrap())
            .replace("$scope", r#"$hosts, edition=~"$edition""#)
            .replace("$hosts", r#"job="highlander", instance=~"$instance""#);
        // Only a range query comes sorted by name, and `@ end()` makes each of its points the present.
        let is_instant = kind == Kind::Bars || (kind == Kind::Tiles && !expression.contains("@ end()"));
        json!({
            "refId": id,
            "datasource": data_source(),
            "expr": expression,
            "legendFormat": legend,
            // Grafana takes the differences of cumulative buckets only in a range query.
            "format": if kind == Kind::Buckets { "heatmap" } else { "time_series" },
            "instant": is_instant,
            "range": !is_instant,
            "exemplar": self.exemplars,
        })
    }
}

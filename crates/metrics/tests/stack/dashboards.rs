//! Makes Grafana's JSON from `grafana/dashboards.toml`.

use serde::Deserialize;
use serde_json::{Value, json};

pub(crate) const DATA_SOURCE: &str = "highlander-prometheus";
const WIDTH: usize = 12;
const HEIGHT: usize = 9;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Source {
    pub(crate) dashboard: Vec<Dashboard>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dashboard {
    pub(crate) uid: String,
    title: String,
    about: String,
    panel: Vec<Panel>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Panel {
    title: String,
    look_for: String,
    unit: String,
    #[serde(default)]
    exemplars: bool,
    /// Values at which a dashed line is drawn.
    #[serde(default)]
    limits: Vec<i32>,
    lines: Option<toml::Table>,
    bars: Option<toml::Table>,
    buckets: Option<toml::Table>,
}

fn data_source() -> Value {
    json!({ "type": "prometheus", "uid": DATA_SOURCE })
}

impl Dashboard {
    pub(crate) fn to_json(&self) -> Value {
        json!({
            "uid": format!("highlander-{}", self.uid),
            "title": format!("Highlander: {}", self.title),
            "description": self.about,
            "tags": ["highlander"],
            "schemaVersion": 39,
            "graphTooltip": 1,
            "refresh": "5s",
            "time": { "from": "now-15m", "to": "now" },
            "links": [{ "type": "dashboards", "tags": ["highlander"], "includeVars": true, "keepTime": true }],
            "templating": { "list": variables() },
            "panels": self.panel.iter().enumerate().map(|(index, panel)| panel.to_json(index)).collect::<Vec<_>>(),
        })
    }
}

fn variables() -> Value {
    json!([
        {
            "name": "instance", "label": "Instance", "type": "query", "datasource": data_source(),
            "query": "label_values(up{job=\"highlander\"}, instance)", "refresh": 2,
            "multi": true, "includeAll": true, "allValue": ".*", "current": { "text": "All", "value": "$__all" },
        },
        {
            // The inherited families have no edition label for 2014.
            "name": "edition", "label": "Edition", "type": "custom",
            "query": "Both : .*, 2014 : (2014)?, 2024 : 2024", "current": { "text": "Both", "value": ".*" },
        },
    ])
}

impl Panel {
    fn to_json(&self, index: usize) -> Value {
        let queries = match (&self.lines, &self.bars, &self.buckets) {
            (Some(queries), None, None) | (None, Some(queries), None) | (None, None, Some(queries)) => {
                queries
            }
            _ => panic!("`{}` needs one of lines, bars and buckets", self.title),
        };
        let mut panel = json!({
            "id": index + 1,
            "title": self.title,
            "description": self.look_for,
            "gridPos": { "x": index % 2 * WIDTH, "y": index / 2 * HEIGHT, "w": WIDTH, "h": HEIGHT },
            "datasource": data_source(),
            "fieldConfig": { "defaults": { "unit": self.unit }, "overrides": [] },
            "targets": ('A'..).zip(queries).map(|(id, (legend, query))| self.target(id, legend, query)).collect::<Vec<_>>(),
        });
        let defaults = &mut panel["fieldConfig"]["defaults"];
        if self.lines.is_some() {
            if !self.limits.is_empty() {
                let limits = self.limits.iter().map(|limit| json!({ "color": "red", "value": limit }));
                let steps: Vec<_> =
                    [json!({ "color": "transparent", "value": null })].into_iter().chain(limits).collect();
                defaults["thresholds"] = json!({ "mode": "absolute", "steps": steps });
                defaults["custom"] = json!({ "thresholdsStyle": { "mode": "dashed" } });
            }
            panel["type"] = json!("timeseries");
            panel["options"] = json!({ "tooltip": { "mode": "multi", "sort": "desc" } });
        } else {
            defaults["min"] = json!(0);
            defaults["color"] = json!({ "mode": "fixed", "fixedColor": "blue" });
            panel["type"] = json!("bargauge");
            panel["options"] = json!({
                "orientation": if self.bars.is_some() { "horizontal" } else { "vertical" },
                "displayMode": "basic",
                "reduceOptions": { "calcs": ["lastNotNull"], "values": false },
            });
        }
        panel
    }

    fn target(&self, id: char, legend: &str, query: &toml::Value) -> Value {
        let expression = (query.as_str().unwrap())
            .replace("$scope", r#"$hosts, edition=~"$edition""#)
            .replace("$hosts", r#"job="highlander", instance=~"$instance""#);
        json!({
            "refId": id,
            "datasource": data_source(),
            "expr": expression,
            "legendFormat": legend,
            // Grafana takes the differences of cumulative buckets only in a range query.
            "format": if self.buckets.is_some() { "heatmap" } else { "time_series" },
            "instant": self.bars.is_some(),
            "range": self.bars.is_none(),
            "exemplar": self.exemplars,
        })
    }
}

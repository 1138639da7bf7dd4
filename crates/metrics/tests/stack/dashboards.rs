//! Makes Grafana's JSON from `grafana/dashboards.toml`.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::panels::{Panel, data_source};

const COLUMNS: u32 = 24;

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
            "panels": self.panels(),
        })
    }

    /// Panels fill each row from the left.
    fn panels(&self) -> Vec<Value> {
        let (mut x, mut y) = (0, 0);
        let mut panels = Vec::new();
        for (id, panel) in (1..).zip(&self.panel) {
            let (w, h) = panel.size;
            assert!(x + w <= COLUMNS, "`{}` does not fit its row", panel.title);
            assert!(x == 0 || self.panel[id - 2].size.1 == h, "`{}` is not as high as its row", panel.title);
            let mut json = panel.to_json();
            json["id"] = json!(id);
            json["gridPos"] = json!({ "x": x, "y": y, "w": w, "h": h });
            panels.push(json);
            (x, y) = if x + w == COLUMNS { (0, y + h) } else { (x + w, y) };
        }
        assert_eq!(x, 0, "the last row of {} has a gap", self.title);
        panels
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

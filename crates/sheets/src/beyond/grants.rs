//! The features that a character has reached.

use serde_json::Value;

use super::ids::id;
use crate::json::{Loose, within_limit};
use crate::sheet::{Names, Origin, names};

/// A class feature, a species' trait, a feat, or an option that was chosen in one of those.
#[derive(Clone)]
pub(super) struct Grant {
    /// `class`, `race` or `feat`: ids are unique only in a group.
    group: &'static str,
    id: Option<u64>,
    pub(super) names: Names,
    pub(super) origin: Origin,
    /// It is a feature in its own right, and no mere bookkeeping.
    pub(super) is_shown: bool,
    /// It has been reached, and is no passing state such as a rage.
    pub(super) is_in_force: bool,
    /// The level in its class, or else the character's.
    pub(super) level: i32,
    pub(super) is_of_a_later_class: bool,
}

pub(super) fn find<'g>(grants: &'g [Grant], group: &str, component: &Value) -> Option<&'g Grant> {
    let component = id(component)?;
    grants.iter().find(|grant| grant.id == Some(component) && grant.group == group)
}

pub(super) fn grants(record: &Value, classes: &[&Value], level: i32) -> Result<Vec<Grant>, String> {
    let grant = |group, entry: &Value, level| {
        let definition = &entry["definition"];
        let is_in_force = definition["requiredLevel"].number().is_none_or(|needed| needed <= level);
        let is_hidden = definition["categories"]
            .each()
            .any(|it| ["__DISGUISE_FEAT", "__INITIAL_ASI"].contains(&it["tagName"].text()));
        Grant {
            group,
            id: id(&definition["id"]),
            names: names([definition["name"].name()]),
            origin: match group {
                "feat" => Origin::Feat,
                "race" => Origin::Species,
                _ => Origin::Other,
            },
            is_shown: is_in_force && !is_hidden && !definition["hideInSheet"].is_set(),
            is_in_force,
            level,
            is_of_a_later_class: false,
        }
    };
    let mut all: Vec<_> =
        record.at("race.racialTraits").each().map(|entry| grant("race", entry, level)).collect();
    all.extend(record["feats"].each().map(|entry| grant("feat", entry, level)));
    for (index, class) in classes.iter().enumerate() {
        let features = class["classFeatures"]
            .each()
            .map(|entry| grant("class", entry, class["level"].number().unwrap_or(0)));
        all.extend(features.map(|grant| Grant { is_of_a_later_class: index > 0, ..grant }));
    }
    within_limit(all.len() + record["options"].each().flat_map(Loose::each).count(), "features")?;
    for group in ["race", "class", "feat"] {
        for entry in record["options"][group].each() {
            let mut option = grant(group, entry, level);
            let parent = find(&all, group, &entry["componentId"]);
            let is_switch = option.names.iter().any(|name| name.starts_with("Activate "));
            option.is_in_force = !is_switch && parent.is_none_or(|parent| parent.is_in_force);
            option.is_shown = option.is_in_force && (group == "class" || parent.is_none_or(|it| it.is_shown));
            if let (Some(parent), Some(own)) = (parent, option.names.first()) {
                option.names =
                    vec![parent.names.first().map_or(own.clone(), |parent| format!("{parent}: {own}"))];
                option.level = parent.level;
            }
            all.push(option);
        }
    }
    Ok(all)
}

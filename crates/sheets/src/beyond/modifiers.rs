//! The features that a character has reached, and the modifiers that they and its items give it.

use serde_json::Value;

use super::{ability, gear, id};
use crate::json::{Loose, MOST, within_limit};
use crate::sheet::{Names, Origin, Sheet, names};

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
    level: i32,
    is_of_a_later_class: bool,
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

pub(super) struct Modifier<'a> {
    pub(super) record: &'a Value,
    pub(super) subtype: &'a str,
    pub(super) source: Names,
    /// The level in the class that gives it, or else the character's; `None` if that is not known.
    pub(super) level: Option<i32>,
}

impl Modifier<'_> {
    pub(super) fn value(&self) -> Option<i32> {
        self.record["value"].number().or(self.record["fixedValue"].number()).filter(|_| self.dice().is_none())
    }

    pub(super) fn dice(&self) -> Option<String> {
        let dice = self.record.get("dice").unwrap_or(&self.record["die"]);
        Some(format!("{}d{}", dice["diceCount"].number()?, dice["diceValue"].number()?))
    }

    /// Its value, with any ability's modifier or proficiency bonus that it adds.
    pub(super) fn amount(&self, sheet: &Sheet) -> i32 {
        let adds_proficiency = self.record["bonusTypes"].each().any(|kind| *kind == 1);
        self.value().unwrap_or(0)
            + ability(&self.record["statId"]).map_or(0, |ability| sheet.modifier(ability))
            + i32::from(adds_proficiency) * sheet.proficiency()
    }

    /// The words that say when it applies.
    pub(super) fn restriction(&self) -> &str {
        self.record["restriction"].text().trim()
    }

    pub(super) fn is_from(&self, name: &str) -> bool {
        self.source.iter().any(|own| own.split(':').next() == Some(name))
    }
}

pub(super) struct Modifiers<'a>(Vec<Modifier<'a>>);

impl<'a> Modifiers<'a> {
    pub(super) fn of(record: &'a Value, grants: &[Grant]) -> Result<Self, String> {
        let granted =
            record["inventory"].each().flat_map(|item| item.at("definition.grantedModifiers").each());
        within_limit(record["modifiers"].each().flat_map(Loose::each).chain(granted).count(), "modifiers")?;
        let mut all = Vec::new();
        for group in ["race", "class", "background", "feat"] {
            for record in record["modifiers"][group].each() {
                let grant = find(grants, group, &record["componentId"]);
                let is_for_the_first_class =
                    record["type"] == "proficiency" && record["availableToMulticlass"] == false;
                if grant
                    .is_none_or(|it| it.is_in_force && !(it.is_of_a_later_class && is_for_the_first_class))
                {
                    let source = grant.map(|it| it.names.clone()).unwrap_or_default();
                    all.push(Modifier {
                        record,
                        subtype: record["subType"].text(),
                        source,
                        level: grant.map(|it| it.level),
                    });
                }
            }
        }
        // The list under `modifiers.item` has those of potions and of what is not worn, too.
        for item in record["inventory"].each().filter(|item| gear::is_in_force(item)) {
            let is_weapon = item.at("definition.filterType") == "Weapon";
            let is_the_weapons_own =
                |it: &Modifier<'_>| is_weapon && (it.subtype == "magic" || it.record["type"] == "damage");
            all.extend(Self::of_item(item).0.into_iter().filter(|it| !is_the_weapons_own(it)));
        }
        Ok(Self(all))
    }

    pub(super) fn of_item(item: &'a Value) -> Self {
        let source = names([item.at("definition.name").name()]);
        let granted = item.at("definition.grantedModifiers").each();
        Self(
            granted
                .map(|record| Modifier {
                    record,
                    subtype: record["subType"].text(),
                    source: source.clone(),
                    level: None,
                })
                .collect(),
        )
    }

    pub(super) fn of_type(&self, kind: &str) -> impl Iterator<Item = &Modifier<'a>> {
        self.0.iter().filter(move |modifier| modifier.record["type"] == kind)
    }

    pub(super) fn each(&self, kind: &str, subtype: &str) -> impl Iterator<Item = &Modifier<'a>> {
        self.of_type(kind).filter(move |modifier| modifier.subtype == subtype)
    }

    pub(super) fn has(&self, kind: &str, subtype: &str) -> bool {
        self.each(kind, subtype).next().is_some()
    }

    /// The highest that anything sets it to.
    pub(super) fn set(&self, subtype: &str) -> Option<i32> {
        self.each("set", subtype).chain(self.each("set-base", subtype)).filter_map(Modifier::value).max()
    }

    /// The sum of the bonuses that always apply. The aura is left out, since it is modelled as one.
    pub(super) fn bonus(&self, subtype: &str, sheet: &Sheet) -> i32 {
        let always = self
            .each("bonus", subtype)
            .filter(|it| it.restriction().is_empty() && !it.is_from("Aura of Protection"));
        always.map(|modifier| modifier.amount(sheet)).sum::<i32>().clamp(-MOST, MOST)
    }
}

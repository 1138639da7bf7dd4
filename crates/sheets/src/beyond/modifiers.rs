//! The modifiers that a character's features and items give it.

use serde_json::Value;

use super::grants::{Grant, find};
use super::ids::ability;
use super::inventory::is_in_force;
use crate::json::{Loose, MOST, within_limit};
use crate::sheet::{Names, Sheet, names};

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
        let adds_proficiency = self.record["bonusTypes"].each().any(|kind| kind.number() == Some(1));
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
        for item in record["inventory"].each().filter(|item| is_in_force(item)) {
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

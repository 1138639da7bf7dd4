//! An actor's figures, and the formulas that refer to them.

use highlander_statblock::Formula;
use serde_json::Value;

use crate::formats::loose::{Loose, modifier, proficiency};

#[derive(Clone, Copy)]
pub(super) struct Actor<'v> {
    pub(super) record: &'v Value,
    pub(super) system: &'v Value,
    pub(super) proficiency: i64,
}

/// The fields of an actor or an item. Before Foundry 10 they were its `data`.
pub(super) fn system(document: &Value) -> &Value {
    document.any(&["system", "data"])
}

/// The value at `attributes.ac.flat`.
pub(super) fn at<'v>(value: &'v Value, path: &str) -> &'v Value {
    path.split('.').fold(value, |value, key| &value[key])
}

impl<'v> Actor<'v> {
    pub(super) fn of(record: &'v Value) -> Self {
        let system = system(record);
        Self { record, system, proficiency: proficiency(&at(system, "details.cr").text()) }
    }

    pub(super) fn get(self, path: &str) -> &'v Value {
        at(self.system, path)
    }

    pub(super) fn items(self) -> &'v [Value] {
        self.record["items"].items()
    }

    /// Of `str` and the like, or of `spellcasting`.
    pub(super) fn modifier(self, ability: &str) -> i64 {
        let ability = if ability == "spellcasting" {
            self.get("attributes.spellcasting").text()
        } else {
            ability.to_owned()
        };
        modifier(self.system["abilities"][ability]["value"].whole())
    }

    pub(super) fn dc(self, ability: &str) -> i64 {
        8 + self.proficiency + self.modifier(ability)
    }

    pub(super) fn skill(self, key: &str) -> i64 {
        let skill = &self.system["skills"][key];
        let times = skill["value"].text().parse().unwrap_or(0.0_f64).clamp(0.0, 2.0);
        self.modifier(&skill["ability"].text())
            + (times * self.proficiency as f64) as i64
            + self.bonus(at(skill, "bonuses.check"))
    }

    /// The figure that `@path` stands for.
    pub(super) fn figure(self, path: &str) -> Option<i64> {
        match path.split('.').collect::<Vec<_>>()[..] {
            ["prof"] | ["attributes", "prof"] => Some(self.proficiency),
            ["abilities", ability, "mod"] => Some(self.modifier(ability)),
            ["abilities", ability, "dc"] => Some(self.dc(ability)),
            ["abilities", ability, "attack"] => Some(self.dc(ability) - 8),
            ["attributes", "spell", "dc"] | ["attributes", "spelldc"] => Some(self.dc("spellcasting")),
            ["attributes", "spell", "attack"] => Some(self.dc("spellcasting") - 8),
            ["attributes", "spell", "mod"] => Some(self.modifier("spellcasting")),
            ["skills", skill, "passive"] => Some(10 + self.skill(skill)),
            _ => self.get(path).small(),
        }
    }

    /// A formula that has no dice, or else 0.
    pub(super) fn bonus(self, formula: &Value) -> i64 {
        // A skill's bonus that named a skill would never be worked out.
        let formula = Some(formula.text()).filter(|formula| !formula.contains("@skills"));
        formula.and_then(|formula| self.sum(&formula, 0)?.parse().ok()).unwrap_or(0)
    }

    /// `2d6 + @mod + 1` as `2d6+5`, where `@mod` is `modifier`. `None` for more than sums and products.
    pub(super) fn sum(self, formula: &str, modifier: i64) -> Option<String> {
        let (mut dice, mut flat) = (Vec::new(), 0_i64);
        for term in formula.replace('-', "+-").split('+').map(str::trim).filter(|term| !term.is_empty()) {
            if term.parse::<Formula>().is_ok_and(|dice| dice.count > 0) {
                dice.push(term.to_owned());
                continue;
            }
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |term| (-1, term));
            let product = term.split('*').map(str::trim).try_fold(sign, |product: i64, factor| {
                product.checked_mul(match factor.strip_prefix('@') {
                    Some("mod") => modifier,
                    Some(path) => self.figure(path)?,
                    None => factor.parse().ok()?,
                })
            });
            flat = flat.checked_add(product?).filter(|flat| flat.unsigned_abs() < 1 << 16)?;
        }
        Some(match (dice.join("+"), flat) {
            (dice, flat) if dice.is_empty() => flat.to_string(),
            (dice, 0) => dice,
            (dice, flat) => format!("{dice}{flat:+}"),
        })
    }
}

//! An actor's fields as Foundry shows them: with its effects applied and its formulas worked out.

use std::cell::RefCell;
use std::collections::BTreeMap;

use highlander_statblock::{Ability, slug};
use serde_json::Value;

use super::changes::{Change, Mode, changes};
use super::effects::{self, Effect};
use super::formula::{self, Sum};
use super::item::{Item, system};
use crate::json::{Loose, within_limit};
use crate::sheet::{Names, Sheet};

pub(super) struct Actor<'a> {
    pub(super) record: &'a Value,
    pub(super) system: &'a Value,
    pub(super) items: Vec<Item<'a>>,
    pub(super) effects: Vec<Effect<'a>>,
    changes: Vec<Change>,
    /// What a formula can refer to, as far as it has been worked out.
    references: RefCell<BTreeMap<String, String>>,
    warnings: RefCell<Vec<String>>,
}

impl<'a> Actor<'a> {
    pub(super) fn of(record: &'a Value) -> Result<Self, String> {
        let records: Vec<_> = record["items"].each().collect();
        within_limit(records.len(), "items")?;
        let effects = || records.iter().chain([&record]).flat_map(|owner| owner["effects"].each());
        within_limit(effects().count(), "effects")?;
        within_limit(effects().flat_map(changes).count(), "changes in its effects")?;

        let powers = records.iter().filter(|item| item["type"] == "spell" || item["type"] == "feat");
        let powers: Vec<_> = powers.map(|item| item["_id"].text()).collect();
        let items: Vec<_> = records.iter().map(|item| Item::of(item, &powers)).collect();
        let effects = effects::in_force(record, &items);
        let mut changes: Vec<_> = effects.iter().flat_map(|it| Change::all(it.record, &it.source)).collect();
        changes.sort_by_key(|change| change.mode);
        let (references, warnings) = Default::default();
        Ok(Self { record, system: system(record), items, effects, changes, references, warnings })
    }

    pub(super) fn each(&self, kind: &str) -> impl Iterator<Item = &Item<'a>> {
        self.items.iter().filter(move |item| item.is(kind))
    }

    pub(super) fn define(&self, reference: &str, value: impl ToString) {
        self.references.borrow_mut().insert(reference.to_owned(), value.to_string());
    }

    /// `@classes.monk.levels`, and each `@scale.monk.die` of a class, subclass or species at this level.
    pub(super) fn define_level(&self, owner: &Item<'_>, level: i32) {
        let identifier = owner.identifier();
        self.define(&format!("classes.{identifier}.levels"), level);
        for scale in owner.advancements("ScaleValue") {
            let steps = scale.at("configuration.scale");
            let Some(step) = (0..=level).rev().find_map(|reached| steps.get(reached.to_string())) else {
                continue;
            };
            let name = Some(scale.at("configuration.identifier").text()).filter(|it| !it.is_empty());
            let key = format!("scale.{identifier}.{}", slug(name.unwrap_or(scale["title"].text())));
            if let Some(faces) = step["faces"].number().or(step["die"].number()) {
                let count = step["number"].number().or(step["n"].number()).map(|count| count.to_string());
                self.define(&key, format!("{}d{faces}", count.unwrap_or_default()));
                self.define(&format!("{key}.die"), format!("d{faces}"));
            } else if let Some(value) = step["value"].number() {
                self.define(&key, value);
                self.define(&format!("{key}.value"), value);
            }
        }
    }

    pub(super) fn define_scores(&self, sheet: &Sheet) {
        for &ability in Ability::ALL {
            self.define(&format!("abilities.{ability}.value"), sheet.scores.score(ability));
            self.define(&format!("abilities.{ability}.mod"), sheet.modifier(ability));
        }
    }

    /// Works out a formula. One that cannot be is 0, with a warning about `what`.
    pub(super) fn sum(&self, formula: &str, what: &str) -> Sum {
        let sum = formula::evaluate(formula, &|key| self.references.borrow().get(key).cloned());
        sum.unwrap_or_else(|| {
            self.warn(format!(
                "the formula `{}` for {what} is not understood, and is left out",
                Value::from(formula).name()
            ));
            Sum::default()
        })
    }

    /// The same for a field that can hold no dice.
    pub(super) fn flat(&self, field: &Value, what: &str) -> i32 {
        field.number().unwrap_or_else(|| {
            let sum = self.sum(field.text(), what);
            if !sum.dice.is_empty() {
                self.warn(format!("the dice that are added to {what} are left out"));
            }
            sum.flat
        })
    }

    fn changes_to(&self, key: &str) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |change| change.key == key)
    }

    /// `own`, after the changes to `key`.
    pub(super) fn changed(&self, key: &str, own: i32) -> i32 {
        self.changes_to(key).fold(own, |own, change| {
            let worked_out = || self.flat(&change.value.as_str().into(), &format!("`{key}`")).into();
            change.mode.apply(own, change.value.trim().parse().unwrap_or_else(|_| worked_out()))
        })
    }

    pub(super) fn number(&self, key: &str) -> i32 {
        self.changed(key, self.flat(self.system.at(key), &format!("`{key}`")))
    }

    /// A number that is usually null, and then is derived.
    pub(super) fn fixed(&self, key: &str) -> Option<i32> {
        let is_overridden = self.changes_to(key).any(|change| change.mode == Mode::Override);
        (is_overridden || self.system.at(key).number().is_some()).then(|| self.number(key))
    }

    /// Every value that a field of text is given, its own first.
    pub(super) fn texts(&self, key: &str) -> Vec<&str> {
        let given = self.changes_to(key).map(|change| change.value.as_str());
        [self.system.at(key).text()].into_iter().chain(given).filter(|text| !text.is_empty()).collect()
    }

    pub(super) fn words(&self, key: &str) -> Vec<String> {
        let mut words = self.system.at(key).words();
        for change in self.changes_to(key) {
            match change.value.starts_with('-') {
                true => words.retain(|word| *word != slug(&change.value)),
                false => words.push(slug(&change.value)),
            }
        }
        words
    }

    pub(super) fn flag(&self, name: &str) -> bool {
        let mut changes = self.changes.iter().filter(|it| it.key.strip_prefix("flags.dnd5e.") == Some(name));
        self.record["flags"]["dnd5e"][name].is_set()
            || changes.any(|it| Value::from(it.value.as_str()).is_set())
    }

    /// The parts of a bonus, each with its source. What the player typed in has none.
    pub(super) fn terms(&self, key: &str) -> Vec<(Names, Sum)> {
        let own = self.system.at(key);
        let own = (Names::new(), own.number().map_or_else(|| own.text().to_owned(), |it| it.to_string()));
        let given = self.changes_to(key).map(|change| (change.source.clone(), change.value.clone()));
        [own]
            .into_iter()
            .chain(given)
            .map(|(source, text)| (source, self.sum(&text, &format!("`{key}`"))))
            .collect()
    }

    pub(super) fn warn(&self, warning: String) {
        self.warnings.borrow_mut().push(warning);
    }

    pub(super) fn into_warnings(self) -> Vec<String> {
        self.warnings.into_inner()
    }
}

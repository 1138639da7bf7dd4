//! The short ways in which a species, a feat or an item is written, spelled out as features.

use highlander_statblock::{Edition, Section};
use toml::{Table, Value, toml};

/// `rules` are those of the entry called `name`, of which there are `count`.
pub(crate) fn spell_out(rules: &mut Table, name: &str, count: u32, edition: Edition) {
    for key in ["inert", "unmodelled"] {
        if let Some(reason) = rules.remove(key) {
            add(rules, Section::Trait, Table::from_iter([(key.to_owned(), reason)]));
        }
    }
    if let Some(Value::Table(draught)) = rules.remove("potion") {
        let uses = format!("{count}/day");
        let mut potion = toml! { uses = uses target = "self" };
        potion.extend(draught);
        if let Value::Array(tags) = potion.entry("tags").or_insert_with(|| Value::Array(Vec::new())) {
            tags.push("consumable".into());
        }
        add(rules, if edition == Edition::E2014 { Section::Action } else { Section::BonusAction }, potion);
    }
    let charges = rules.remove("charges").and_then(|charges| charges.as_integer());
    for section in Section::ALL {
        let features = rules.get_mut(section.word()).and_then(Value::as_array_mut).into_iter().flatten();
        for feature in features.filter_map(Value::as_table_mut) {
            if !feature.contains_key("like") {
                feature.entry("name").or_insert(name.into());
            }
            if let Some(charges) = charges.filter(|_| feature.contains_key("spends")) {
                let uses = format!("{}/day", (charges * i64::from(count)).min(u8::MAX.into()));
                feature.extend(toml! { pool = name uses = uses });
            }
        }
    }
}

fn add(rules: &mut Table, section: Section, feature: Table) {
    if let Value::Array(features) = rules.entry(section.word()).or_insert(Value::Array(Vec::new())) {
        features.push(feature.into());
    }
}

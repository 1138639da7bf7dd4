//! Open5e, versions 1 and 2, as fixtures and as replies of its API.

use std::collections::{HashMap, HashSet};

use highlander_statblock::Section;
use serde_json::Value;

use super::loose::{ABILITIES, Loose};
use crate::raw::{Claims, Entry, Raw, append};

/// Of version 2.
pub(super) const KEYS: &str = "traits actions resistances_and_immunities damage_vulnerabilities_display \
    damage_resistances_display damage_immunities_display";

/// Version 1. A fixture holds each list as JSON in a string.
pub(super) fn first(record: &Value) -> Result<Raw, String> {
    let field = |key: &str| record[key].text();
    let nested =
        |key: &str| match record[format!("{key}_json")].as_str().filter(|json| !json.trim().is_empty()) {
            Some(json) => serde_json::from_str(json)
                .map_err(|error| format!("in `{}`: `{key}_json` is broken: {error}", field("name"))),
            None => Ok(record[key].clone()),
        };
    let mut raw = Raw {
        name: field("name"),
        source: field("document__title"),
        kind: record.kind(),
        armor_class: format!("{} ({})", field("armor_class"), field("armor_desc")),
        hit_points: format!("{} ({})", field("hit_points"), field("hit_dice")),
        speed: nested("speed")?.pairs(),
        scores: ABILITIES.map(|ability| record[ability].whole()),
        saves: bonuses(ABILITIES.map(|ability| (ability, &record[format!("{ability}_save")]))),
        skills: nested("skills")?.pairs(),
        senses: field("senses"),
        challenge: field("challenge_rating"),
        legendary: field("legendary_desc"),
        ..record.defences()
    };
    for (key, section) in super::loose::SECTIONS {
        for feature in nested(key)?.items() {
            let dice = feature["damage_dice"].text();
            let claims = Claims {
                attack_bonus: feature["attack_bonus"].whole(),
                dice: vec![dice],
                ..Claims::default()
            };
            raw.entries.push(Entry {
                claims,
                ..Entry::new(section, &feature["name"].text(), &feature["desc"].text())
            });
        }
    }
    Ok(raw)
}

fn bonuses<'v>(bonuses: impl IntoIterator<Item = (&'v str, &'v Value)>) -> String {
    let given = bonuses.into_iter().filter_map(|(name, bonus)| Some(format!("{name} {}", bonus.whole()?)));
    given.collect::<Vec<_>>().join(", ")
}

/// The rows of version 2's fixtures that belong to another row, by its key.
#[derive(Default)]
pub(super) struct Tables(HashMap<String, Vec<Value>>);

fn key(text: &str) -> String {
    text.trim().to_lowercase()
}

/// The complaint, if `row` belongs to a row that is not among `keys`.
pub(super) fn orphan(row: &Value, keys: &HashSet<String>) -> Option<String> {
    let parent = row["fields"]["parent"].as_str().filter(|parent| !keys.contains(&key(parent)))?;
    Some(format!("`{}` belongs to `{parent}`, which is not in this file", row["fields"]["name"].text()))
}

/// The keys of the rows of a file that has creatures in it.
pub(super) fn keys(rows: impl Iterator<Item = Value>) -> Option<HashSet<String>> {
    let mut has_creatures = false;
    let keys = rows
        .inspect(|row| has_creatures |= row["model"] == "api_v2.creature")
        .map(|row| key(&row["pk"].text()))
        .collect();
    has_creatures.then_some(keys)
}

impl Tables {
    pub(super) fn file(&mut self, row: Value) {
        if let Some(parent) = row["fields"]["parent"].as_str() {
            self.0.entry(key(parent)).or_default().push(row);
        }
    }

    fn children<'t>(&'t self, row: &Value, model: &'t str) -> impl Iterator<Item = &'t Value> + use<'t> {
        self.0.get(&key(&row["pk"].text())).into_iter().flatten().filter(move |child| child["model"] == model)
    }

    /// A creature's fixture row, with its actions and traits inside it as the API has them.
    pub(super) fn joined(&self, row: &Value) -> Result<Value, String> {
        let mut creature = row["fields"].as_object().cloned().unwrap_or_default();
        if self.0.is_empty() {
            let name = row["fields"]["name"].text();
            return Err(format!(
                "in `{name}`: its actions are in CreatureAction.json, which must be beside Creature.json"
            ));
        }
        let fields = |row: &Value| row["fields"].clone();
        let actions = self.children(row, "api_v2.creatureaction").map(|action| {
            let mut with_attacks = action["fields"].as_object().cloned().unwrap_or_default();
            with_attacks.insert(
                "attacks".into(),
                self.children(action, "api_v2.creatureactionattack").map(fields).collect(),
            );
            Value::Object(with_attacks)
        });
        creature.insert("actions".into(), actions.collect());
        creature.insert("traits".into(), self.children(row, "api_v2.creaturetrait").map(fields).collect());
        Ok(creature.into())
    }
}

/// Version 2. The API groups what a fixture has flat: `ability_scores.wisdom` for `ability_score_wisdom`.
pub(super) fn second(record: &Value) -> Raw {
    let field = |key: &str| record[key].text();
    let grouped = |group: &str, flat: &str, key: &str| {
        record[group].get(key).unwrap_or(&record[format!("{flat}{key}")])
    };
    let defence = |key: &str| {
        let [shown, listed] =
            [&format!("{key}_display"), key].map(|key| grouped("resistances_and_immunities", "", key).text());
        if shown.is_empty() { listed } else { shown }
    };
    let flat = record.as_object().into_iter().flatten();
    let skills = flat.filter_map(|(key, bonus)| Some((key.strip_prefix("skill_bonus_")?, bonus)));
    let speeds = ["walk", "burrow", "climb", "fly", "swim"].map(|key| (key, grouped("speed", "", key)));
    let senses = ["blindsight", "darkvision", "tremorsense", "truesight"]
        .map(|key| (key, &record[format!("{key}_range")]));
    let mut raw = Raw {
        name: field("name"),
        source: record["document"]["name"].text(),
        kind: record.kind(),
        armor_class: format!("{} ({})", field("armor_class"), field("armor_detail")),
        initiative: field("initiative_bonus"),
        hit_points: format!("{} ({})", field("hit_points"), field("hit_dice")),
        speed: bonuses(speeds) + if *grouped("speed", "", "hover") == true { " hover" } else { "" },
        scores: ABILITIES.map(|ability| grouped("ability_scores", "ability_score_", ability).whole()),
        saves: bonuses(
            ABILITIES.map(|ability| (ability, grouped("saving_throws", "saving_throw_", ability))),
        ),
        skills: record["skill_bonuses"].pairs() + &bonuses(skills),
        vulnerabilities: defence("damage_vulnerabilities"),
        resistances: defence("damage_resistances"),
        immunities: format!("{}; {}", defence("damage_immunities"), defence("condition_immunities")),
        senses: bonuses(senses),
        challenge: record
            .any(&["challenge_rating", "challenge_rating_text", "challenge_rating_decimal"])
            .text(),
        ..Raw::default()
    };
    for (name, value) in
        speeds.iter().chain(&senses).filter(|(_, value)| !value.is_null() && value.whole().is_none())
    {
        raw.warnings.push(format!("its `{name}` is {value}, which is not a number of feet; 0 is used"));
    }
    let traits = record["traits"].items().iter();
    raw.entries.extend(
        traits
            .map(|row| Entry::new(Section::Trait, &row["name"].text(), &without_links(&row["desc"].text()))),
    );
    let mut actions: Vec<_> = record["actions"].items().iter().collect();
    actions.sort_by_key(|action| action["order_in_statblock"].whole());
    raw.entries.extend(actions.into_iter().map(action));
    raw
}

fn action(row: &Value) -> Entry {
    let section = match row["action_type"].text().as_str() {
        "BONUS_ACTION" => Section::BonusAction,
        "REACTION" => Section::Reaction,
        "LEGENDARY_ACTION" => Section::LegendaryAction,
        _ => Section::Action,
    };
    let [kind, figure] = [("type", "uses_type"), ("param", "uses_param")]
        .map(|(key, flat)| row["usage_limits"].get(key).unwrap_or(&row[flat]).text());
    let mut limits = match kind.as_str() {
        "PER_DAY" => format!("{figure}/Day"),
        "RECHARGE" | "RECHARGE_ON_ROLL" => format!("Recharge {figure}"),
        "RECHARGE_AFTER_REST" => "1/Rest".to_owned(),
        _ => kind,
    };
    append(&mut limits, "; ", &row["limited_to_form"].text());
    if let Some(cost @ 2..) =
        row["legendary_action_cost"].whole().filter(|_| section == Section::LegendaryAction)
    {
        append(&mut limits, "; ", &format!("Costs {cost} Actions"));
    }
    let attack = &row["attacks"][0];
    let dice = format!("{}{}", attack["damage_die_count"].text(), attack["damage_die_type"].text());
    let claims = Claims { attack_bonus: attack["to_hit_mod"].whole(), dice: vec![dice], ..Claims::default() };
    Entry {
        claims,
        ..Entry::limited(section, &row["name"].text(), &limits, &without_links(&row["desc"].text()))
    }
}

/// Some texts have the remains of links in them: `Sphere [Area of Effect]|XPHB|Sphere`.
fn without_links(text: &str) -> String {
    let mut pieces = text.split("|XPHB");
    let mut clean = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        if let Some(open) = clean.rfind(" [").filter(|_| clean.ends_with(']')) {
            clean.truncate(open);
        }
        // The words after the last bar say again what the words before the first have said.
        let echoes = |word: &&str| clean.rsplit(' ').take(3).any(|said| said.get(..3) == word.get(..3));
        let shown = piece
            .strip_prefix('|')
            .unwrap_or_default()
            .split(|c: char| !c.is_alphabetic())
            .take_while(echoes);
        let length: usize = shown.map(|word| word.len() + 1).sum();
        clean.push_str(piece.get(length..).unwrap_or(piece));
    }
    clean
}

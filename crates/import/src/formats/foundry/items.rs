//! An actor's items, as the features of a stat block.

use std::collections::BTreeMap;

use highlander_statblock::Section;
use serde_json::Value;

use super::activity::{Activity, activities};
use super::actor::{Actor, at, system};
use super::enrichers::Enricher;
use crate::formats::loose::Loose;
use crate::raw::{Entry, Raw, append};
use crate::text::markup::plain;
use crate::text::word::among;

/// Items that are no feature, unless they can be used.
const GEAR: &str = "equipment loot tool container backpack consumable class subclass background race";

pub(super) fn read(actor: Actor, raw: &mut Raw) {
    let mut items: Vec<_> = actor.items().iter().filter(|item| item["type"] != "spell").collect();
    items.sort_by_key(|item| item["sort"].whole());
    let mut lair = String::new();
    for item in items {
        let activities = activities(actor, item);
        // A check is what its victim rolls to get free.
        let own = activities.iter().find(|it| it.fields["type"] != "check").or(activities.first());
        let activation = own.map_or(&Value::Null, |own| own.get("activation"));
        if among(GEAR, &item["type"].text()) && activation["type"].text().is_empty() {
            continue;
        }
        let text = text(actor, item, &activities, raw);
        let is_trait = system(item)["properties"].items().iter().any(|property| property == "trait");
        let section = match activation["type"].text().as_str() {
            _ if ["Lair Actions", "Regional Effects"].contains(&item.text().as_str()) => {
                raw.set_aside(&item.text(), &text);
                continue;
            }
            "lair" => {
                append(&mut lair, "\n", &format!("{}. {text}", item.text()));
                continue;
            }
            "mythic" => {
                raw.set_aside(&format!("Mythic Action: {}", item.text()), &text);
                continue;
            }
            _ if item.text() == "Legendary Actions" => Section::LegendaryAction,
            _ if is_trait => Section::Trait,
            "action" => Section::Action,
            "bonus" => Section::BonusAction,
            "legendary" => Section::LegendaryAction,
            kind if kind.starts_with("reaction") => Section::Reaction,
            _ if item.text() == "Multiattack" || item["type"] == "weapon" => Section::Action,
            _ => Section::Trait,
        };
        let mut limits = limits(actor, item, &activities);
        if let Some(cost @ 2..) =
            activation.any(&["value", "cost"]).small().filter(|_| section == Section::LegendaryAction)
        {
            append(&mut limits, "; ", &format!("Costs {cost} Actions"));
        }
        // Some names have their limits in them already.
        let is_said = item.text().contains('(') && item.text().contains(char::is_numeric);
        raw.entries.push(Entry::limited(section, &item.text(), if is_said { "" } else { &limits }, &text));
    }
    raw.set_aside("Lair Actions", &lair);
    unlisted_spells(actor, raw);
}

fn text(actor: Actor, item: &Value, activities: &[Activity], raw: &mut Raw) -> String {
    let whole = at(system(item), "description.value").text();
    // What is outside a secret section retells it for the players.
    let secret = whole.split_once("<section class=\"secret\"").and_then(|(before, rest)| {
        let inside = rest.split_once('>')?.1.split("</section>").next()?;
        (before.is_empty() && !inside.contains("Foundry Note") && !plain(inside).is_empty()).then_some(inside)
    });
    let rules = secret.unwrap_or(&whole).split("Foundry Note").next().unwrap_or_default();
    let (text, unknown) = Enricher { actor, activities }.text(rules);
    raw.warnings
        .extend(unknown.iter().map(|tag| format!("in `{}`, `{tag}` could not be worked out", item.text())));
    // A weapon from the list of equipment has its rolls in its fields alone.
    let is_said =
        ["to hit", "attack roll", "attack:"].iter().any(|words| text.to_lowercase().contains(words));
    let attack = activities.first().filter(|first| first.is_attack() && !is_said && item["type"] == "weapon");
    let line = attack.and_then(|attack| {
        Some(format!("{}. Hit: {} damage. ", attack.attack_line()?, attack.damage(false)?))
    });
    line.unwrap_or_default() + &text
}

/// "Recharge 5", "3/Day".
fn limits(actor: Actor, item: &Value, activities: &[Activity]) -> String {
    if let Some(lowest @ 1..) = at(system(item), "recharge.value").small() {
        return format!("Recharge {lowest}");
    }
    if let Some(uses @ 1..) =
        actor.get("resources.legres.max").small().filter(|_| item.text() == "Legendary Resistance")
    {
        let in_lair = actor.get("resources.lair.value") == true && actor.get("source.rules") == "2024";
        return if in_lair {
            format!("{uses}/Day, or {}/Day in Lair", uses + 1)
        } else {
            format!("{uses}/Day")
        };
    }
    let only = activities.first().filter(|_| activities.len() == 1 && !item.text().contains("Spellcasting"));
    let mut all = std::iter::once(&system(item)["uses"]).chain(only.map(|only| only.get("uses")));
    let Some((uses, most)) =
        all.find_map(|uses| Some((uses, actor.bonus(&uses["max"]))).filter(|it| it.1 > 0))
    else {
        return String::new();
    };
    let recovery = &uses["recovery"][0];
    match recovery["period"].as_str().or(uses["per"].as_str()) {
        Some("recharge") => format!("Recharge {}", recovery["formula"].small().unwrap_or(6)),
        Some("sr") => format!("{most}/Rest"),
        Some("turn") => format!("{most}/Turn"),
        Some("turnStart" | "turnEnd") => format!("{most}/Round"),
        _ => format!("{most}/Day"),
    }
}

/// Adds a list of the spells that no feature's text names.
fn unlisted_spells(actor: Actor, raw: &mut Raw) {
    let said = raw.entries.iter().map(|entry| entry.text.to_lowercase()).collect::<String>();
    let mut rows = BTreeMap::<String, String>::new();
    let spells = actor
        .items()
        .iter()
        .filter(|item| item["type"] == "spell" && at(item, "flags.dnd5e.cachedFor").is_null());
    for spell in spells.filter(|spell| !said.contains(&spell.text().to_lowercase())) {
        let own = system(spell);
        let method = own["method"].text() + &at(own, "preparation.mode").text();
        let row = match (own["level"].small().unwrap_or(0), actor.bonus(at(own, "uses.max"))) {
            (_, uses @ 1..) => format!("{uses}/day each"),
            (level @ 1.., _) if method != "atwill" && method != "innate" => {
                let slots = &actor.system["spells"][format!("spell{level}")];
                let count = ["override", "max", "value"].iter().find_map(|key| slots[key].small());
                format!("level {level} ({} slots)", count.unwrap_or(0))
            }
            _ => "At will".to_owned(),
        };
        append(rows.entry(row).or_default(), ", ", &spell.text());
    }
    if !rows.is_empty() {
        let rows: String = rows.iter().map(|(row, spells)| format!("\n{row}: {spells}")).collect();
        let text = format!("Spell save DC {}.{rows}", actor.dc("spellcasting"));
        raw.entries.push(Entry::new(Section::Trait, "Spellcasting", &text));
    }
}

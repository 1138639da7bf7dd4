//! Spell slots, and the spells that are ready to cast.

use highlander_statblock::{Edition, slug};
use serde_json::Value;

use super::actor::Actor;
use super::classes::casting;
use super::item::Item;
use crate::json::Loose;
use crate::sheet::{self, Payment, Sheet, Spell, names, word};
use crate::slots::{self, Caster};

pub(super) fn read(actor: &Actor<'_>, classes: &[&Item<'_>], sheet: &mut Sheet) {
    read_slots(actor, classes, sheet);
    // A spell that an item or a feature casts is copied among the actor's own.
    for item in actor.each("spell").filter(|item| item.record.at("flags.dnd5e.cachedFor").is_null()) {
        let class = item.first_text(&["sourceClass", "sourceItem"]).trim_start_matches("class:");
        let spell = |payment| Spell {
            names: item.names(),
            level: item.system["level"].number().unwrap_or(0),
            payment,
            class: Some(slug(class)).filter(|class| !class.is_empty()),
            ability: word(item.system["ability"].text()),
        };
        sheet.spells.extend(payments(actor, item, sheet.edition).into_iter().map(spell));
    }
    for item in actor.each("consumable").filter(|item| item.subtype() == "scroll" && item.count() > 0) {
        match scroll(actor, item) {
            Some(spell) => sheet.spells.push(spell),
            None => sheet.items.push(sheet::Item { names: item.names(), count: item.count() }),
        }
    }
}

fn read_slots(actor: &Actor<'_>, classes: &[&Item<'_>], sheet: &mut Sheet) {
    let (mut casters, mut pact_level) = (Vec::new(), 0);
    for (item, class) in classes.iter().zip(&sheet.classes) {
        let (divisor, rounds_up) = match casting(actor, item).map(|casting| casting["progression"].text()) {
            Some("full") => (1, false),
            Some("half") => (2, sheet.edition == Some(Edition::E2024)),
            Some("artificer") => (2, true),
            Some("third") => (3, false),
            Some("pact") => {
                pact_level += class.level;
                continue;
            }
            _ => continue,
        };
        casters.push(Caster { level: class.level, divisor, rounds_up });
    }
    let count = |key: &str, derived: u8| {
        let count = actor.fixed(&format!("spells.{key}.override")).unwrap_or(derived.into());
        u8::try_from(count.max(0)).unwrap_or(u8::MAX)
    };
    let derived = slots::of(&casters).into_iter().chain([0; 9]);
    sheet.slots =
        (1..=9).zip(derived).map(|(level, derived)| count(&format!("spell{level}"), derived)).collect();
    sheet.pact_slots = slots::pact(pact_level).map(|(derived, level)| (count("pact", derived), level));
}

fn payments(actor: &Actor<'_>, item: &Item<'_>, edition: Option<Edition>) -> Vec<Payment> {
    let system = &item.system;
    let method = item.first_text(&["method", "preparation.mode"]);
    let uses = actor.flat(system.at("uses.max"), &format!("the uses of `{}`", item.name));
    let comes_back = system.at("uses.recovery").each().any(|it| it["type"] != "loseAll")
        || !system.at("uses.per").text().is_empty();
    let free = (uses > 0 && comes_back).then_some(Payment::Daily(uses));
    let is_prepared = system["prepared"].is_set() || system.at("preparation.prepared").is_set();
    // In the 2014 rules most classes know their spells, and their players do not tick them.
    let prepares = |class: &Item<'_>| {
        ["cleric", "druid", "paladin", "wizard", "artificer"].contains(&class.identifier().as_str())
    };
    let knows_all = edition == Some(Edition::E2014) && !actor.each("class").any(prepares);
    match method {
        _ if !system["level"].is_set() => vec![Payment::Slot],
        "atwill" | "innate" => vec![free.unwrap_or(Payment::AtWill)],
        "ritual" => Vec::new(),
        _ if is_prepared || knows_all || ["always", "pact"].contains(&method) => {
            free.into_iter().chain([Payment::Slot]).collect()
        }
        _ => free.into_iter().collect(),
    }
}

/// `Spell Scroll: Hex`.
fn scroll(actor: &Actor<'_>, item: &Item<'_>) -> Option<Spell> {
    let id = item.record["_id"].text();
    let copy = actor
        .each("spell")
        .find(|spell| !id.is_empty() && spell.record.at("flags.dnd5e.cachedFor").text().contains(id));
    let cast = item.system["activities"].each().find(|it| it["type"] == "cast").unwrap_or(&Value::Null);
    let level = cast.at("spell.level").number().or(copy.and_then(|spell| spell.system["level"].number()));
    let level = level.or(item.record.at("flags.dnd5e.spellLevel.value").number())?;
    let named = item.name.split_once(':').map(|(_, spell)| names([spell.trim().to_owned()]));
    let payment = Payment::Scrolls(item.count());
    Some(Spell { names: copy.map(Item::names).or(named)?, level, payment, class: None, ability: None })
}

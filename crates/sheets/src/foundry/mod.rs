//! Foundry VTT's actors of the type `character`, in the dnd5e system from version 1.5.

mod actor;
mod effects;
mod formula;
mod gear;
mod item;
mod numbers;
mod spells;

use highlander_statblock::{Edition, Size, slug};
use serde_json::Value;

use crate::json::Loose;
use crate::sheet::{Class, Feature, Origin, Sheet, in_range, names, word};
use actor::Actor;
use item::Item;

pub(crate) fn read(record: &Value) -> Result<Sheet, String> {
    let systems = [record.at("_stats.systemId"), record.at("flags.exportSource.system")];
    if let Some(system) = systems.map(Loose::name).iter().find(|it| !["", "dnd5e"].contains(&it.as_str())) {
        return Err(format!("it is for the game system `{system}`; only dnd5e is read"));
    }
    let actor = Actor::of(record)?;
    let mut classes: Vec<_> = actor.each("class").collect();
    classes.sort_by_key(|class| class.record["_id"] != *actor.system.at("details.originalClass"));
    let read = classes.iter().map(|item| class(&actor, item)).collect::<Result<_, _>>()?;
    let mut sheet = Sheet::of(record["name"].name(), read)?;
    let is_2024 = classes.iter().any(|class| class.system.at("source.rules").number() == Some(2024));
    sheet.edition = Some(if is_2024 { Edition::E2024 } else { Edition::E2014 });

    actor.define("details.level", sheet.level());
    actor.define("prof", sheet.proficiency());
    actor.define("attributes.prof", sheet.proficiency());
    actor.each("race").for_each(|species| actor.define_level(species, sheet.level()));
    sheet.set_scores(|ability| actor.fixed(&format!("abilities.{ability}.value")))?;
    actor.define_scores(&sheet);

    species(&actor, &mut sheet);
    features(&actor, &mut sheet);
    sheet.hints = hints(&actor);
    gear::read(&actor, &mut sheet);
    numbers::read(&actor, &classes, &mut sheet)?;
    spells::read(&actor, &classes, &mut sheet);
    sheet.warnings = actor.into_warnings();
    Ok(sheet)
}

fn subclass<'s, 'a>(actor: &'s Actor<'a>, class: &Item<'_>) -> Option<&'s Item<'a>> {
    let identifier = class.identifier();
    actor.each("subclass").find(|subclass| slug(subclass.system["classIdentifier"].text()) == identifier)
}

/// How a class casts, which its subclass can decide.
fn casting<'s>(actor: &'s Actor<'_>, class: &'s Item<'_>) -> Option<&'s Value> {
    let both = subclass(actor, class).into_iter().chain([class]).map(|item| &item.system["spellcasting"]);
    both.into_iter().find(|casting| !["", "none"].contains(&casting["progression"].text()))
}

fn class(actor: &Actor<'_>, item: &Item<'_>) -> Result<Class, String> {
    let level = item.system["levels"].number().unwrap_or(1);
    let level: u8 = in_range(level, 20, &format!("level as `{}`", item.name))?;
    let subclass = subclass(actor, item);
    subclass.into_iter().chain([item]).for_each(|owner| actor.define_level(owner, level.into()));
    Ok(Class {
        names: names(item.names().into_iter().chain([item.system["identifier"].name()])),
        level,
        subclass: subclass.map_or_else(|| names([item.system["subclass"].name()]), Item::names),
        ability: casting(actor, item).and_then(|casting| word(casting["ability"].text())),
    })
}

fn species(actor: &Actor<'_>, sheet: &mut Sheet) {
    let item = actor.each("race").next();
    sheet.species = item.map_or_else(|| names([actor.system.at("details.race").name()]), Item::names);
    sheet.creature_type = item.and_then(|item| word(item.system.at("type.value").text()));
    sheet.alignment = names([actor.system.at("details.alignment").name()]).pop();
    let sizes = ["tiny", "sm", "med", "lg", "huge", "grg"].into_iter().zip(Size::ALL);
    let size = actor.texts("traits.size").pop();
    sheet.size = sizes.into_iter().find(|(key, _)| Some(*key) == size).map(|(_, size)| *size);
}

fn features(actor: &Actor<'_>, sheet: &mut Sheet) {
    for item in actor.each("feat") {
        let origin = match item.subtype() {
            "feat" => Origin::Feat,
            "race" => Origin::Species,
            "background" => Origin::Background,
            _ if item.name.starts_with("Background") => Origin::Background,
            _ => Origin::Other,
        };
        sheet.features.push(Feature { names: item.names(), origin });
    }
    // An effect that the player made is a feature of its own, unless it only changes numbers.
    for effect in actor.effects.iter().filter(|effect| effect.is_loose) {
        if !effects::changes(effect.record).all(|change| numbers::takes(change["key"].text())) {
            sheet.features.push(Feature { names: effect.source.clone(), origin: Origin::Other });
        }
    }
}

/// Foundry has no field for most choices. They show in the one activity or effect that a player has kept.
fn hints(actor: &Actor<'_>) -> Vec<String> {
    let mut hints = Vec::new();
    for item in actor.each("feat") {
        if let [only] = item.system["activities"].each().take(2).collect::<Vec<_>>()[..] {
            hints.push(format!("{}: {}", item.name, only["name"].name()));
        }
    }
    hints.extend(actor.effects.iter().map(|effect| effects::name(effect.record)));
    for advancement in actor.each("subclass").flat_map(|item| item.advancements("Trait")) {
        let resisted = advancement.at("value.chosen").words().into_iter();
        let resisted =
            resisted.filter_map(|key| Some(format!("Elemental Affinity: {}", key.strip_prefix("dr-")?)));
        hints.extend(resisted.take(1));
    }
    hints
}

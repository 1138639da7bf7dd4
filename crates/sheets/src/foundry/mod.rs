//! Foundry VTT's actors of the type `character`, in the dnd5e system from version 1.5.

mod actor;
mod changes;
mod classes;
mod effects;
mod formula;
mod gear;
mod item;
mod numbers;
mod spells;

use highlander_statblock::{Edition, Size};
use serde_json::Value;

use crate::json::Loose;
use crate::sheet::{Feature, Origin, Sheet, names, word};
use actor::Actor;
use classes::class;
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
        if !changes::changes(effect.record).all(|change| numbers::takes(change["key"].text())) {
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

//! An actor's classes, with their subclasses.

use highlander_statblock::slug;
use serde_json::Value;

use super::actor::Actor;
use super::item::Item;
use crate::json::Loose;
use crate::sheet::{Class, in_range, names, word};

fn subclass<'s, 'a>(actor: &'s Actor<'a>, class: &Item<'_>) -> Option<&'s Item<'a>> {
    let identifier = class.identifier();
    actor.each("subclass").find(|subclass| slug(subclass.system["classIdentifier"].text()) == identifier)
}

/// How a class casts, which its subclass can decide.
pub(super) fn casting<'s>(actor: &'s Actor<'_>, class: &'s Item<'_>) -> Option<&'s Value> {
    let both = subclass(actor, class).into_iter().chain([class]).map(|item| &item.system["spellcasting"]);
    both.into_iter().find(|casting| !["", "none"].contains(&casting["progression"].text()))
}

pub(super) fn class(actor: &Actor<'_>, item: &Item<'_>) -> Result<Class, String> {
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

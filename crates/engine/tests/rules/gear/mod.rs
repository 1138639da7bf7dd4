//! Species, feats, weapons, armor and magic items, against their text in each SRD.

mod feats;
mod items;
mod magic_weapons;
mod on_a_map;
mod species;
mod wands;
mod weapons;

pub(crate) use highlander_statblock::Edition;

pub(crate) use crate::harness::*;

/// A fighter of level 1 with nothing but `keys`: Strength +3, Dexterity and Constitution +2, and 100 hit points.
fn hero(edition: Edition, keys: &str) -> Sheet {
    built(edition, &format!("class = 'fighter 1'\nwithout = ['Second Wind']\n{}", bare(keys)))
}

/// The same at any level, in a class that has no features and no training.
fn veteran(edition: Edition, level: u8, keys: &str) -> Sheet {
    built(edition, &format!("class = 'nobody {level}'\n{}", bare(keys)))
}

fn bare(keys: &str) -> String {
    let usual =
        ["sheet = true", "scores = { str = 16, dex = 14, con = 14 }", "hit_points = 100", "masteries = []"];
    let is_given = |line: &str| keys.lines().any(|own| own.split(' ').next() == line.split(' ').next());
    usual.into_iter().filter(|line| !is_given(line)).chain([keys]).collect::<Vec<_>>().join("\n")
}

/// It makes no attack of its own.
fn idle(sheet: Sheet) -> Sheet {
    sheet.edit(|block| block.actions.retain(|it| it.name.as_str() != "Unarmed Strike"))
}

/// An [`idle`] [`hero`] with this item.
fn bearer(edition: Edition, item: &str) -> Sheet {
    idle(hero(edition, &format!("items = [{item:?}]")))
}

/// A [`hero`] with this weapon in one hand, and a shield.
fn wielder(edition: Edition, weapon: &str) -> Sheet {
    idle(hero(edition, &format!("weapon = {weapon:?}\narmor = 'shield'")))
}

fn ox_of(creature_type: &str) -> Sheet {
    sheet(&format!("hit_points = 1000\ntype = '{creature_type}'"))
}

/// An [`ox`] with one action, `Strike`, that has these keys.
fn foe(keys: &str) -> Sheet {
    sheet(&format!("hit_points = 1000\n[[action]]\nname = 'Strike'\n{keys}"))
}

/// Whether `sheet` makes this save with advantage, when it fails with a 1 and passes with a 20.
fn has_advantage(sheet: Sheet, keys: &str) -> bool {
    duel(foe(keys), sheet).d20s([1, 20]).one_turn().saves() == [true]
}

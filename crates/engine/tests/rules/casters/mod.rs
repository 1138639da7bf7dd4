//! The features of the bard, cleric, druid, sorcerer, warlock and wizard, against their text in each SRD.

mod bard;
mod cleric;
mod druid;
mod invocations;
mod play;
mod sorcerer;
mod warlock;
mod wizard;

use highlander_statblock::{Edition, Name, Section};

use crate::harness::*;

/// A character of `class` (`bard 5`) with AC 10, 100 hit points, +3 in each ability of the mind and +0 in the rest.
/// So its DC is 11 plus its proficiency bonus. `keys` are more of its file, and of its features and spells it has
/// only those in `kept`.
fn caster(edition: Edition, class: &str, keys: &str, kept: &[&str]) -> Sheet {
    let is_kept = |name: &Name| kept.iter().any(|it| Name::new(it) == *name);
    whole(edition, class, &format!("armor_class = 10\nhit_points = 100\n{keys}")).edit(|block| {
        for section in Section::ALL {
            block
                .section_mut(*section)
                .retain(|it| is_kept(&it.name) || it.like.as_ref().is_some_and(is_kept));
        }
        for list in &mut block.spellcasting {
            let known = [&mut list.prepared, &mut list.at_will].into_iter().chain(list.daily.values_mut());
            known.for_each(|spells| spells.retain(|it| is_kept(it.name())));
        }
    })
}

/// The same with its own AC and hit points, no armor, and all that it has.
fn whole(edition: Edition, class: &str, keys: &str) -> Sheet {
    let scores = "scores = { str = 10, dex = 10, con = 10, int = 16, wis = 16, cha = 16 }";
    built(edition, &format!("class = '{class}'\n{scores}\nfeats = []\narmor = []\n{keys}"))
}

/// A creature of this type that strikes at +0 for 1 fire damage.
fn one_of(creature_type: &str) -> Sheet {
    attacker("+0", "1 fire").typed(creature_type)
}

/// The level at which each casting of a spell was made.
fn levels(log: &Log, spell: &str) -> Vec<u8> {
    each!(log, Event::Uses { strike, .. } if strike.using.name() == spell => strike.using.cast_at().unwrap())
}

/// Whether a spell is on one of its lists.
fn knows(sheet: &Sheet, spell: &str) -> bool {
    sheet.block.spellcasting.iter().flat_map(|list| &list.prepared).any(|it| *it.name() == Name::new(spell))
}

/// It starts the fight by wasting the whole of a pool, before its other traits fire.
fn spent(sheet: Sheet, pool: &str) -> Sheet {
    let mut sheet = sheet.with(
        "[[trait]]\nname = 'Waste'\nwhen = 'fight start'\ntarget = 'self'\ndo = ['1 temporary hit points']",
    );
    let block = &sheet.block;
    let checked = highlander_statblock::Checked::new(
        block.clone(),
        highlander_bestiary::library(block.edition.unwrap()).unwrap(),
    )
    .unwrap();
    let (_, owner) = checked.features().iter().find(|(_, it)| it.pool == Some(Name::new(pool))).unwrap();
    let uses = owner.uses.unwrap();
    let mut waste = sheet.block.traits.pop().unwrap();
    (waste.pool, waste.uses) = (owner.pool.clone(), Some(uses));
    waste.spends = uses.to_string().split('/').next().unwrap().parse().ok();
    sheet.block.traits.insert(0, waste);
    sheet
}

//! The features of the six martial classes and the weapon masteries, against their text in each SRD.

mod barbarian;
mod fighter;
mod masteries;
mod monk;
mod paladin;
mod ranger;
mod rogue;
mod styles;

use highlander_bestiary::library;
pub(crate) use highlander_statblock::Edition;
use highlander_statblock::{Checked, Name, Pick, Section, Slot};

pub(crate) use crate::harness::*;

/// A standard build (`monk 5`) with only the features and spells named, and no weapon mastery.
fn hero(edition: Edition, class: &str, kept: &[&str]) -> Sheet {
    hero_with(edition, class, "masteries = []", kept)
}

/// The same, with these keys of a character file.
fn hero_with(edition: Edition, class: &str, keys: &str, kept: &[&str]) -> Sheet {
    let whole = built(edition, &format!("class = '{class}'\n{keys}")).block;
    let mut block = Checked::new(whole, library(edition).unwrap()).unwrap().written_out();
    let kept: Vec<_> = kept.iter().map(|name| Name::new(name)).collect();
    for name in &kept {
        assert!(block.features().any(|(_, it)| it.name == *name), "{edition} {class} has no {name}");
    }
    for section in Section::ALL {
        block.section_mut(*section).retain(|it| kept.contains(&it.name));
    }
    let has = |pick: &Pick| !matches!(pick, Pick::Named(name) if !kept.contains(name));
    for action in block.section_mut(Section::Action) {
        action.multiattack.retain(|routine| routine.0.iter().flat_map(Slot::picks).all(has));
    }
    Sheet { block, ..dummy() }
}

fn ox_with(keys: &str) -> Sheet {
    sheet(&format!("hit_points = 1000\n{keys}"))
}

/// The same, twice a turn.
fn flailer(damage: &str) -> Sheet {
    bruiser(damage).with("[[action]]\nname = 'Flurry'\nmultiattack = ['2 Strike']")
}

fn sniper(damage: &str) -> Sheet {
    ox_with(&format!(
        "[[action]]\nname = 'Shot'\nattack = 'ranged weapon +30'\nrange = 100\nhit = ['{damage}']"
    ))
}

/// It forces this save each turn, and a failure is paralysis for a moment.
fn gazer(save: &str) -> Sheet {
    ox_with(&format!(
        "[[action]]\nname = 'Gaze'\nrange = 100\nsave = '{save}'\n\
         fail = ['30 psychic', {{ effect = ['paralyzed'], until = ['end of this turn'] }}]\n\
         success = ['1 psychic']"
    ))
}

/// It gives every enemy these conditions for good, once and with no save.
fn curser(conditions: &[&str]) -> Sheet {
    let steps: Vec<_> =
        conditions.iter().map(|it| format!("{{ effect = ['{it}'], until = ['1 h'] }}")).collect();
    ox_with(&format!(
        "[[action]]\nname = 'Curse'\nuses = '1/day'\ntarget = 'every enemy'\ndo = ['1 psychic', {}]",
        steps.join(", ")
    ))
}

/// It grapples the first enemy before the fight starts.
fn holder(dc: u8) -> Sheet {
    ox_with(&format!(
        "[[trait]]\nname = 'Hold'\nwhen = 'fight start'\ntarget = 'every enemy'\n\
         do = [{{ effect = ['grappled'], until = ['escape {dc}'], on = [{{ when = 'turn end', do = ['1 fire'] }}] }}]"
    ))
}

impl Log {
    fn save_bonuses(&self) -> Vec<i32> {
        each!(self, Event::Save { roll, .. } => roll.bonus)
    }

    /// The names of the effects that `who` was given, in order.
    fn given(&self, who: usize) -> Vec<String> {
        each!(self, Event::EffectStarts { effect, .. } if effect.bearer.index() == who => effect.name.to_string())
    }

    fn was_given(&self, who: usize, effect: &str) -> bool {
        self.given(who).iter().any(|name| name == effect)
    }

    /// How many squares `who` moved or was moved.
    fn squares(&self, who: usize) -> usize {
        each!(self, Event::Steps { id, .. } if id.index() == who => ()).len()
    }
}

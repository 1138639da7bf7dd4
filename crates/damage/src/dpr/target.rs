//! What a target does about damage: its defences and its saving throws.

use highlander_statblock::{
    Ability, Checked, DamageType, Defence, Feature, Modifier, Roll, Section, Trigger,
};

use super::routine::{D20, Make, Save};

/// Where damage comes from.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Weapon(Make),
    Spell,
}

/// A monster, or a dummy with nothing but a bonus to saves.
pub(super) struct Target<'a> {
    monster: Option<&'a Checked>,
    save_bonus: Option<i32>,
    /// Its stat block's defences, and those of its traits that always hold.
    modifiers: Vec<Modifier>,
}

impl<'a> Target<'a> {
    pub(super) fn new(monster: Option<&'a Checked>, save_bonus: Option<i32>) -> Self {
        let mut modifiers = Vec::new();
        if let Some(monster) = monster {
            let block = monster.block();
            modifiers.extend(block.immunities.iter().copied().map(Modifier::Immune));
            modifiers.extend(block.resistances.iter().copied().map(Modifier::Resists));
            modifiers.extend(block.vulnerabilities.iter().copied().map(Modifier::Vulnerable));
            let steady = monster.features().iter().filter(|(_, feature)| is_steady(feature));
            modifiers.extend(steady.flat_map(|(_, feature)| &feature.passive).filter(|&&m| is_counted(m)));
        }
        Self { monster, save_bonus, modifiers }
    }

    /// What is left of `damage`. Resistance comes before vulnerability, and neither stacks.
    pub(super) fn takes(&self, damage_type: DamageType, source: Source) -> impl Fn(i32) -> i32 {
        let (mut immune, mut resists, mut vulnerable) = (false, false, false);
        for &modifier in &self.modifiers {
            match modifier {
                Modifier::Immune(defence) => immune |= covers(defence, damage_type, source),
                Modifier::Resists(defence) => resists |= covers(defence, damage_type, source),
                Modifier::Vulnerable(defence) => vulnerable |= covers(defence, damage_type, source),
                Modifier::Absorbs(absorbed) => immune |= absorbed == damage_type,
                _ => {}
            }
        }
        move |damage| {
            if immune { 0 } else { damage.max(0) / (1 + i32::from(resists)) * (1 + i32::from(vulnerable)) }
        }
    }

    /// The chance that it makes `save`. A natural 20 or 1 is nothing special here.
    pub(super) fn saves(&self, save: &Save, source: Source) -> f64 {
        let own = self.monster.map(|monster| monster.block().save(save.ability));
        let applies = |roll| match roll {
            Roll::Saves => true,
            Roll::SavesOf(ability) => ability == save.ability,
            Roll::SavesAgainstMagic | Roll::SavesAgainstSpells => matches!(source, Source::Spell),
            Roll::SavesAgainstPoison => {
                save.damage.iter().any(|part| part.damage_type == Some(DamageType::Poison))
            }
            _ => false,
        };
        let advantage =
            self.modifiers.iter().any(|&m| matches!(m, Modifier::Advantage(roll) if applies(roll)));
        D20::new(advantage, false, 2).face().at_least(save.dc - self.save_bonus.or(own).unwrap_or(0))
    }

    pub(super) fn evades(&self, save: &Save) -> bool {
        save.ability == Ability::Dexterity && self.modifiers.contains(&Modifier::Evasion)
    }

    /// The defences that are counted, in the words of a monster file.
    pub(super) fn defences(&self) -> Vec<String> {
        self.modifiers.iter().filter(|&&modifier| is_counted(modifier)).map(Modifier::to_string).collect()
    }

    /// Its traits and reactions that are not counted, though they might change the result.
    pub(super) fn unmodelled(&self) -> Vec<String> {
        let features = self.monster.into_iter().flat_map(Checked::features);
        let missed = features.filter(|(section, feature)| {
            let settled = |&modifier: &Modifier| {
                is_offensive(modifier)
                    || (is_steady(feature)
                        && is_counted(modifier)
                        && !matches!(modifier, Modifier::Absorbs(_)))
            };
            let acts =
                feature.is_active() && !matches!(feature.when, Some(Trigger::Hitting | Trigger::Death));
            let matters = feature.unmodelled.is_some() || acts || !feature.passive.iter().all(settled);
            matches!(section, Section::Trait | Section::Reaction) && feature.inert.is_none() && matters
        });
        let mut names: Vec<_> = missed.map(|(_, feature)| feature.name.to_string()).collect();
        names.extend(
            self.modifiers.iter().filter(|&&modifier| !is_counted(modifier)).map(Modifier::to_string),
        );
        names.sort();
        names.dedup();
        names
    }
}

fn is_steady(feature: &Feature) -> bool {
    feature.requires.is_empty() && feature.unless.is_empty()
}

fn is_counted(modifier: Modifier) -> bool {
    use {Defence::*, Modifier::*, Roll::*};
    match modifier {
        Immune(defence) | Resists(defence) | Vulnerable(defence) => matches!(
            defence,
            Always(_) | Nonmagical(_) | NonmagicalAttacks(_) | Unsilvered(_) | NotAdamantine(_) | Spells(_)
        ),
        Advantage(roll) => {
            matches!(roll, Saves | SavesOf(_) | SavesAgainstMagic | SavesAgainstSpells | SavesAgainstPoison)
        }
        _ => matches!(modifier, Absorbs(_) | Evasion),
    }
}

/// It bears only on the monster's own attacks.
fn is_offensive(modifier: Modifier) -> bool {
    use {Modifier::*, Roll::*};
    matches!(
        modifier,
        Advantage(Attacks | MeleeAttacks)
            | Disadvantage(Attacks | MeleeAttacks)
            | MagicWeapons
            | CriticalOn(_)
    )
}

fn covers(defence: Defence, damage_type: DamageType, source: Source) -> bool {
    let plain =
        if let Source::Weapon(make) = source { Some(make).filter(|make| !make.magical) } else { None };
    let (types, applies) = match defence {
        Defence::Always(types) => (types, true),
        Defence::Nonmagical(types) | Defence::NonmagicalAttacks(types) => (types, plain.is_some()),
        Defence::Unsilvered(types) => (types, plain.is_some_and(|make| !make.silvered)),
        Defence::NotAdamantine(types) => (types, plain.is_some_and(|make| !make.adamantine)),
        Defence::Spells(types) => (types, matches!(source, Source::Spell)),
        // The rest ask what a build does not say, such as its alignment.
        _ => return false,
    };
    applies && types.contains(damage_type)
}

//! The target: its traits, its level and its hit points.

use std::collections::BTreeSet;

use highlander_calculator::{Refusal, Word, require, within};
use highlander_dice::{Distribution, Expression};

use crate::NethackRequest;
use crate::hero::Hero;
use crate::tables::{Artifact, Monster, same_name, tables};
use crate::terms::{Size, Trait, Version};

/// Above this, a base level is a named demon's way of giving its hit points.
const HIGHEST_LEVEL: i32 = 49;
const MOST_HIT_POINTS: i32 = 1500;

pub(crate) struct Target {
    pub(crate) name: String,
    pub(crate) species: Option<&'static Monster>,
    pub(crate) size: Size,
    pub(crate) ac: i32,
    pub(crate) base_level: i32,
    pub(crate) level: i32,
    pub(crate) magic_resistance: i32,
    pub(crate) traits: BTreeSet<Trait>,
    pub(crate) hit_dice: String,
    pub(crate) hit_points: Distribution,
}

impl Target {
    pub(crate) fn new(
        request: &NethackRequest,
        hero: &Hero,
        artifact: Option<&Artifact>,
        version: Version,
    ) -> Result<Self, Refusal> {
        let (name, size, species) = find(request.target.as_deref().unwrap_or("small"))?;
        let traits = traits(request, species, hero, artifact, version)?;
        let own = |field: fn(&Monster) -> i32, otherwise| species.map_or(otherwise, field);
        let resistance =
            if traits.contains(&Trait::ResistsMagic) { 100 } else { own(|monster| monster.mr, 0) };
        let base_level =
            within("target_level", request.target_level, own(|monster| monster.level, 10), 0..=127)?;
        let difficulty =
            request.difficulty.map(|depth| within("difficulty", Some(depth), 0, 1..=100)).transpose()?;
        let level = match difficulty.filter(|_| !species.is_some_and(|monster| monster.fixed_level)) {
            _ if base_level > HIGHEST_LEVEL => 2 * (base_level - 6) / 4,
            Some(difficulty) => adjusted(base_level, difficulty, hero.level),
            None => base_level,
        };
        let (hit_dice, hit_points) = hit_points(request, species, &traits, base_level, level)?;
        Ok(Self {
            name,
            species,
            size,
            ac: within("target_ac", request.target_ac, own(|monster| monster.ac, 10), -60..=30)?,
            base_level,
            level,
            magic_resistance: within(
                "target_magic_resistance",
                request.target_magic_resistance,
                resistance,
                0..=100,
            )?,
            traits,
            hit_dice,
            hit_points,
        })
    }

    pub(crate) fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    pub(crate) fn is_any(&self, wanted: &[Trait]) -> bool {
        wanted.iter().any(|&wanted| self.is(wanted))
    }

    pub(crate) fn is_large(&self) -> bool {
        self.size >= Size::Large
    }

    pub(crate) fn hates_blessings(&self) -> bool {
        self.is_any(&[Trait::Undead, Trait::Demon, Trait::ShiftedVampire])
    }

    /// Whether the artifact's dice apply, magic resistance aside.
    pub(crate) fn provokes(&self, artifact: &Artifact) -> bool {
        artifact.against.is_none_or(|kind| self.is(kind)) && artifact.unless.is_none_or(|ward| !self.is(ward))
    }
}

fn find(name: &str) -> Result<(String, Size, Option<&'static Monster>), Refusal> {
    if let Ok(size) = Size::read(name) {
        return Ok((format!("a {size} target"), size, None));
    }
    let monsters = &tables()?.monsters;
    require!(
        Trait::read(name).is_err() || monsters.keys().any(|known| same_name(known, name)),
        "`{name}` is a trait and not one monster: give it as `target_is`, and a size as the `target`"
    );
    let (name, monster) = monsters.iter().find(|(known, _)| same_name(known, name)).ok_or_else(|| {
        let unknown =
            Refusal::unknown("target", name, monsters.keys().map(String::as_str).chain(Size::words()));
        Refusal::new(format_args!(
            "{unknown}. Any monster can be described by its size, level, AC and traits"
        ))
    })?;
    Ok((name.clone(), monster.size, Some(monster)))
}

fn traits(
    request: &NethackRequest,
    species: Option<&Monster>,
    hero: &Hero,
    artifact: Option<&Artifact>,
    version: Version,
) -> Result<BTreeSet<Trait>, Refusal> {
    let mut traits = BTreeSet::from_iter(request.target_is.iter().copied());
    require!(
        version == Version::V36 || !traits.contains(&Trait::ShiftedVampire),
        "vampires shift shape only in 3.6"
    );
    if let Some(species) = species {
        traits.extend(&species.is);
        traits.extend((species.resists_cold_in_3_6 && version == Version::V36).then_some(Trait::ResistsCold));
        // The role's own quest artifact takes the hero's alignment.
        let own = artifact.is_some_and(|artifact| artifact.quest.is_some_and(|role| hero.is(role)));
        let side = artifact
            .and_then(|artifact| artifact.alignment)
            .map(|side| hero.alignment.filter(|_| own).unwrap_or(side));
        traits.extend(side.is_some_and(|side| side != species.alignment).then_some(Trait::OtherAlignment));
    }
    let implied: Vec<Trait> = traits.iter().flat_map(|given| given.implies()).copied().collect();
    traits.extend(implied);
    Ok(traits)
}

/// The level at which a monster is generated.
fn adjusted(base: i32, difficulty: i32, hero_level: i32) -> i32 {
    let for_depth = if difficulty < base { -1 } else { (difficulty - base) / 5 };
    (base + for_depth + (hero_level - base).max(0) / 4).clamp(0, (3 * base / 2).min(HIGHEST_LEVEL))
}

/// Its hit dice, in words, and their total.
fn hit_points(
    request: &NethackRequest,
    species: Option<&Monster>,
    traits: &BTreeSet<Trait>,
    base_level: i32,
    level: i32,
) -> Result<(String, Distribution), Refusal> {
    let is = |wanted| traits.contains(&wanted);
    let given = request.target_hit_points.as_ref().map(|dice| dice.0.clone());
    let given = given.or_else(|| Some(species?.hit_points.as_ref()?.0.to_string()));
    let (dice, tripled) = match given {
        Some(dice) => (dice, false),
        None if base_level > HIGHEST_LEVEL => ((2 * (base_level - 6)).to_string(), false),
        None if level == 0 => ("1d4".to_owned(), false),
        None if is(Trait::AdultDragon) && is(Trait::InEndgame) => ((8 * level).to_string(), false),
        None if is(Trait::AdultDragon) => (format!("{level}d4+{}", 4 * level), false),
        None => (format!("{level}d8"), is(Trait::Elemental) && is(Trait::OnOwnPlane)),
    };
    let dice: Expression = dice.parse().map_err(|error| Refusal::new(error).at("`target_hit_points`"))?;
    let total = (dice.steps() < 2e6).then(|| dice.distribution().ok()).flatten();
    match total.filter(|total| total.min() > 0 && total.max() <= MOST_HIT_POINTS) {
        Some(total) if tripled => Ok((format!("3 × {dice}"), total.map(|rolled| 3 * rolled))),
        Some(total) => Ok((dice.to_string(), total)),
        None => {
            Err(Refusal::new(format_args!("`target_hit_points` must always come to 1 to {MOST_HIT_POINTS}")))
        }
    }
}

//! A build, checked: the dice that each of its attacks rolls.

use std::ops::RangeInclusive;

use highlander_calculator::{Notation, Refusal, require, within};
use highlander_dice::{Distribution, Expression, Formula};
use highlander_statblock::{Ability, DamageType, Edition, Phrase};

use super::{Build, OnSave, PowerAttack};

/// No part of a hit may reach further from zero than this.
const MOST_DAMAGE: i32 = 2000;
const MOST_PARTS: usize = 10;
const CRITICAL_DICE: RangeInclusive<i32> = 0..=20;

pub(super) struct Routine {
    pub(super) name: String,
    pub(super) attacks: Option<Attacks>,
    pub(super) save: Option<Save>,
}

pub(super) struct Attacks {
    pub(super) count: i32,
    pub(super) weapon: Weapon,
    /// The attacks that the bonus action may always be spent on.
    pub(super) bonus: Vec<Weapon>,
    pub(super) after_critical: bool,
    pub(super) d20: D20,
    pub(super) to_hit: i32,
    pub(super) extra_to_hit: Option<Part>,
    pub(super) critical_on: i32,
    pub(super) extra_critical_dice: i32,
    pub(super) power_attack: PowerAttack,
    pub(super) every_hit: Vec<Part>,
    pub(super) first_hit: Vec<Part>,
    pub(super) critical_hit: Vec<Part>,
    pub(super) make: Make,
}

pub(super) struct Weapon {
    pub(super) name: &'static str,
    /// With the ability modifier, where it counts.
    pub(super) dice: Formula,
    pub(super) damage_type: DamageType,
    pub(super) great_weapon_fighting: Option<Edition>,
}

/// What a monster's defences ask of a weapon.
#[derive(Clone, Copy, Default)]
pub(super) struct Make {
    pub(super) magical: bool,
    pub(super) silvered: bool,
    pub(super) adamantine: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum D20 {
    One,
    HighestOf(u32),
    LowerOfTwo,
}

/// Damage beside the weapon's.
pub(super) struct Part {
    pub(super) notation: Expression,
    /// The dice alone, which a critical hit rolls again.
    pub(super) dice: Distribution,
    pub(super) flat: i32,
    /// `None` is the type of the weapon that hits.
    pub(super) damage_type: Option<DamageType>,
}

pub(super) struct Save {
    pub(super) dc: i32,
    pub(super) ability: Ability,
    pub(super) damage: Vec<Part>,
    pub(super) on_save: OnSave,
    pub(super) on_hit: bool,
}

impl Routine {
    /// A refusal gives the build's `number`, since builds can share a name.
    pub(super) fn new(build: &Build, number: usize, edition: Edition) -> Result<Self, Refusal> {
        let dice = build.weapon.as_ref().or(build.save_damage.as_ref());
        let name =
            build.name.clone().filter(|name| !name.trim().is_empty()).or(dice.map(|dice| dice.0.clone()));
        let checked = |name: &Option<String>| {
            require!(dice.is_some(), "give it a `weapon` or `save_damage`");
            let attacks =
                build.weapon.as_ref().map(|weapon| Attacks::new(build, weapon, edition)).transpose()?;
            let bonus_attack = build.off_hand.is_some() || build.polearm == Some(true);
            require!(
                attacks.is_some() || !(bonus_attack || build.save_on_hit == Some(true)),
                "`off_hand`, `polearm` and `save_on_hit` need a `weapon`"
            );
            Ok(Self { name: name.clone().unwrap_or_default(), attacks, save: Save::new(build)? })
        };
        checked(&name).map_err(|refusal: Refusal| match &name {
            Some(name) => refusal.at(format_args!("build {number}, `{name}`")),
            None => refusal.at(format_args!("build {number}")),
        })
    }

    /// Reads a build's bonuses alone, so that a slip in those for every build is not laid at the first one's door.
    pub(super) fn check_bonuses(build: &Build) -> Result<(), Refusal> {
        Part::to_hit(build)?;
        Part::list("extra_damage", build.extra_damage.as_ref())?;
        Part::list("once_per_turn", build.once_per_turn.as_ref())?;
        Part::list("critical_damage", build.critical_damage.as_ref())?;
        within("extra_critical_dice", build.extra_critical_dice, 0, CRITICAL_DICE).map(drop)
    }
}

impl Attacks {
    fn new(build: &Build, weapon: &Notation, edition: Edition) -> Result<Self, Refusal> {
        let has = |option: Option<bool>| option == Some(true);
        let modifier = within("modifier", build.modifier, 0, -10..=30)?;
        let proficiency = within("proficiency", build.proficiency, 2, 0..=20)?;
        let great_weapon_fighting =
            has(build.great_weapon_fighting).then(|| build.edition.unwrap_or(edition));

        let mut bonus = Vec::new();
        if let Some(off_hand) = &build.off_hand {
            // A penalty counts even without the fighting style.
            let modifier = if has(build.two_weapon_fighting) { modifier } else { modifier.min(0) };
            bonus.push(Weapon::new("off hand", off_hand, modifier, None).map_err(|no| no.at("`off_hand`"))?);
        }
        if has(build.polearm) {
            bonus.push(Weapon::new(
                "polearm's end",
                &"1d4 bludgeoning".into(),
                modifier,
                great_weapon_fighting,
            )?);
        }
        Ok(Self {
            count: within("attacks", build.attacks, 1, 1..=20)?,
            weapon: Weapon::new("weapon", weapon, modifier, great_weapon_fighting)
                .map_err(|no| no.at("`weapon`"))?,
            bonus,
            after_critical: has(build.attack_after_critical),
            d20: D20::new(
                has(build.advantage),
                has(build.disadvantage),
                2 + u32::from(has(build.elven_accuracy)),
            ),
            to_hit: within("to_hit", build.to_hit, modifier + proficiency, -20..=50)?,
            extra_to_hit: Part::to_hit(build)?,
            critical_on: within("critical_on", build.critical_on, 20, 2..=20)?,
            extra_critical_dice: within("extra_critical_dice", build.extra_critical_dice, 0, CRITICAL_DICE)?,
            power_attack: build.power_attack.unwrap_or(PowerAttack::Never),
            every_hit: Part::list("extra_damage", build.extra_damage.as_ref())?,
            first_hit: Part::list("once_per_turn", build.once_per_turn.as_ref())?,
            critical_hit: Part::list("critical_damage", build.critical_damage.as_ref())?,
            make: Make {
                magical: has(build.magical),
                silvered: has(build.silvered),
                adamantine: has(build.adamantine),
            },
        })
    }
}

impl Weapon {
    fn new(
        name: &'static str,
        text: &Notation,
        modifier: i32,
        style: Option<Edition>,
    ) -> Result<Self, Refusal> {
        let (dice, damage_type) = split_type(&text.0)?;
        let mut dice: Formula = dice.parse().map_err(|_| {
            Refusal::new(format_args!(
                "`{dice}` is not like `2d6` or `1d8+1`; other dice go in `extra_damage`"
            ))
        })?;
        require!(
            dice.sides <= 100 && dice.max() <= MOST_DAMAGE && dice.modifier >= -MOST_DAMAGE,
            "`{dice}` is past the limit of d100 and {MOST_DAMAGE} damage"
        );
        dice.modifier += modifier;
        Ok(Self {
            name,
            dice,
            damage_type: damage_type.unwrap_or(DamageType::Slashing),
            great_weapon_fighting: style,
        })
    }

    pub(super) fn die(&self) -> Distribution {
        let die = Distribution::die(self.dice.sides);
        match self.great_weapon_fighting {
            _ if self.dice.count == 0 => Distribution::constant(0),
            Some(Edition::E2014) => die.rerolled(|face| face <= 2),
            Some(_) => die.map(|face| face.max(3)),
            None => die,
        }
    }
}

impl D20 {
    /// `dice` is how many advantage rolls.
    pub(super) fn new(advantage: bool, disadvantage: bool, dice: u32) -> Self {
        match (advantage, disadvantage) {
            (true, false) => Self::HighestOf(dice),
            (false, true) => Self::LowerOfTwo,
            _ => Self::One,
        }
    }

    pub(super) fn face(self) -> Distribution {
        let die = Distribution::die(20);
        match self {
            Self::One => die,
            Self::HighestOf(dice) => die.highest(1, dice),
            Self::LowerOfTwo => die.lowest(1, 2),
        }
    }
}

impl Part {
    fn to_hit(build: &Build) -> Result<Option<Self>, Refusal> {
        let part = build.extra_to_hit.as_ref().map(|dice| Self::new(&dice.0, None));
        part.transpose().map_err(|no| no.at("`extra_to_hit`"))
    }

    fn list(field: &str, text: Option<&Notation>) -> Result<Vec<Self>, Refusal> {
        let parts: Vec<_> = text.into_iter().flat_map(|text| text.0.split(',')).collect();
        require!(parts.len() <= MOST_PARTS, "`{field}` has more than the limit of {MOST_PARTS} parts");
        let read = |part| split_type(part).and_then(|(dice, damage_type)| Self::new(dice, damage_type));
        parts.into_iter().map(|part| read(part).map_err(|no| no.at(format_args!("`{field}`")))).collect()
    }

    fn new(dice: &str, damage_type: Option<DamageType>) -> Result<Self, Refusal> {
        let notation: Expression = dice.parse().map_err(Refusal::new)?;
        let total = (notation.steps() < 2e6).then(|| notation.distribution().ok()).flatten();
        let total = total.filter(|total| total.min() >= -MOST_DAMAGE && total.max() <= MOST_DAMAGE);
        let total = total
            .ok_or_else(|| Refusal::new(format_args!("`{notation}` is past the limit of {MOST_DAMAGE}")))?;
        let flat = notation.constant();
        require!(flat.abs() <= MOST_DAMAGE, "`{notation}` is past the limit of {MOST_DAMAGE}");
        Ok(Self { notation, dice: total.shifted(-flat), flat, damage_type })
    }

    pub(super) fn total(&self) -> Distribution {
        self.dice.clone().shifted(self.flat)
    }
}

/// `2d6 fire` as its dice and its type. No word of dice notation is a lone run of four letters.
fn split_type(text: &str) -> Result<(&str, Option<DamageType>), Refusal> {
    match text.trim().rsplit_once(char::is_whitespace) {
        Some((dice, word)) if word.len() > 3 && word.chars().all(char::is_alphabetic) => {
            Ok((dice, Some(DamageType::read(word).map_err(Refusal::new)?)))
        }
        _ => Ok((text.trim(), None)),
    }
}

impl Save {
    fn new(build: &Build) -> Result<Option<Self>, Refusal> {
        let (dc, damage) = (build.save_dc.is_some(), build.save_damage.is_some());
        let details =
            build.save_ability.is_some() || build.on_save.is_some() || build.save_on_hit == Some(true);
        if !(dc || damage || details) {
            return Ok(None);
        }
        require!(dc && damage, "a save needs both `save_dc` and `save_damage`");
        Ok(Some(Self {
            dc: within("save_dc", build.save_dc, 0, 1..=50)?,
            ability: build.save_ability.unwrap_or(Ability::Dexterity),
            damage: Part::list("save_damage", build.save_damage.as_ref())?,
            on_save: build.on_save.unwrap_or(OnSave::Half),
            on_hit: build.save_on_hit == Some(true),
        }))
    }
}

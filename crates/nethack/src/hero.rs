//! The hero.

use std::fmt;

use highlander_calculator::{Notation, Refusal, require, within};
use highlander_dice::Distribution;

use crate::NethackRequest;
use crate::terms::{Alignment, Gloves, Load, Race, Role, Speed, Version};

/// The movement points that an action costs.
pub(crate) const ACTION: i32 = 12;

/// A score, and the hundredths between 18 and 19: 18/** is `Strength(18, 100)`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Strength(pub(crate) u8, pub(crate) u8);

pub(crate) struct Hero {
    pub(crate) role: Option<Role>,
    pub(crate) race: Race,
    pub(crate) alignment: Option<Alignment>,
    pub(crate) level: i32,
    pub(crate) strength: Strength,
    pub(crate) dexterity: i32,
    pub(crate) luck: i32,
    pub(crate) speed: Speed,
    pub(crate) load: Load,
    pub(crate) increase_damage: i32,
    pub(crate) increase_accuracy: i32,
    pub(crate) gloves: Option<Gloves>,
    pub(crate) blessed_gloves: bool,
    pub(crate) silver_ring: bool,
    pub(crate) body_armor: bool,
    pub(crate) shield: bool,
    pub(crate) trapped: bool,
    pub(crate) confused: bool,
    pub(crate) stunned: bool,
    pub(crate) fumbling: bool,
}

impl Strength {
    pub(crate) const OF_POWER: Self = Self(25, 0);

    fn read(Notation(text): &Notation) -> Result<Self, Refusal> {
        let read = match text.trim().split_once('/') {
            Some(("18", "**")) => Some(Self(18, 100)),
            Some(("18", part)) => {
                part.parse().ok().filter(|part| (1..=100).contains(part)).map(|part| Self(18, part))
            }
            _ => {
                text.trim().parse().ok().filter(|score| (3..=25).contains(score)).map(|score| Self(score, 0))
            }
        };
        read.ok_or_else(|| {
            Refusal::new(format_args!("`strength` is `{text}`, but runs from 3 to 25, by 18/01 to 18/**"))
        })
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(score, 0) => write!(f, "{score}"),
            Self(score, 100) => write!(f, "{score}/**"),
            Self(score, part) => write!(f, "{score}/{part:02}"),
        }
    }
}

impl Hero {
    pub(crate) fn new(request: &NethackRequest, version: Version) -> Result<Self, Refusal> {
        let &NethackRequest { role, alignment, blessed_gloves, silver_ring, body_armor, shield, .. } =
            request;
        let (race, load) = (request.race.unwrap_or(Race::Human), request.load.unwrap_or(Load::Unencumbered));
        require!(
            race != Race::Vampire || matches!(version, Version::DynaHack | Version::UnNetHack),
            "only DynaHack and UnNetHack have vampire heroes"
        );
        require!(load < Load::Overtaxed, "an overtaxed hero cannot attack");
        require!(alignment != Some(Alignment::Unaligned), "a hero is lawful, neutral or chaotic");
        let gloves = request.gloves.or(blessed_gloves.then_some(Gloves::Plain));
        let own_strength = request.strength.as_ref().map_or(Ok(Strength(10, 0)), Strength::read)?;
        Ok(Self {
            role,
            race,
            alignment,
            level: within("level", request.level, 1, 1..=30)?,
            strength: if gloves == Some(Gloves::Power) { Strength::OF_POWER } else { own_strength },
            dexterity: within("dexterity", request.dexterity, 10, 3..=25)?,
            luck: within("luck", request.luck, 0, -13..=13)?,
            speed: request.speed.unwrap_or(Speed::Normal),
            load,
            increase_damage: within("increase_damage", request.increase_damage, 0, -99..=99)?,
            increase_accuracy: within("increase_accuracy", request.increase_accuracy, 0, -99..=99)?,
            gloves,
            blessed_gloves,
            silver_ring,
            body_armor,
            shield,
            trapped: request.trapped,
            confused: request.confused,
            stunned: request.stunned,
            fumbling: request.fumbling || gloves == Some(Gloves::Fumbling),
        })
    }

    pub(crate) fn is(&self, role: Role) -> bool {
        self.role == Some(role)
    }

    /// The most Strength that the race has without gauntlets or rings.
    pub(crate) fn natural_strength(&self) -> Strength {
        match self.race {
            Race::Vampire => Strength(19, 0),
            Race::Human | Race::Dwarf => Strength(18, 100),
            Race::Gnome | Race::Orc => Strength(18, 50),
            Race::Elf => Strength(18, 0),
        }
    }

    /// The movement points gained in a turn.
    pub(crate) fn movement(&self, version: Version) -> Distribution {
        let thirds = match (self.speed, version) {
            (Speed::Normal, _) => [12, 12, 12],
            (Speed::Fast, Version::V36) => [12, 12, 24],
            (Speed::VeryFast, Version::V36) => [12, 24, 24],
            (Speed::Fast, _) => [12, 18, 18],
            (Speed::VeryFast, _) => [18, 18, 24],
        };
        let quarters_lost = self.load as i32;
        Distribution::weighted(thirds.map(|gain| (gain - gain * quarters_lost / 4, 1.0)))
    }

    /// The points left over from earlier turns: in the long run, each that can occur is as likely.
    pub(crate) fn spare_movement(&self, version: Version) -> Distribution {
        let gains = self.movement(version);
        let divides = |step: i32| ACTION % step == 0 && gains.iter().all(|(gain, _)| gain % step == 0);
        let step = (1..=ACTION).rfind(|&step| divides(step)).unwrap_or(1);
        Distribution::weighted((0..ACTION).step_by(step as usize).map(|spare| (spare, 1.0)))
    }

    pub(crate) fn actions_per_turn(&self, version: Version) -> Distribution {
        self.spare_movement(version).plus(&self.movement(version)).map(|points| points / ACTION)
    }
}

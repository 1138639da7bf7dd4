//! The chance to hit. Low rolls of the d20 are the good ones, and none hits or misses by itself.

use highlander_dice::Distribution;

use crate::loadout::Hand;
use crate::situation::Situation;
use crate::tables::{Kind, Make, Special};
use crate::terms::{Gloves, Mode, Race, Role, Skill, Trait};

/// One hand's attack roll.
pub(crate) struct Aim {
    /// What adds up to the highest roll that hits.
    pub(crate) terms: Vec<(&'static str, i32)>,
    /// What artifacts add, rolled afresh for each attack.
    pub(crate) artifact_dice: Distribution,
    /// The chance that each roll from 1 to 20 hits.
    hits_on: [f64; 20],
}

impl Aim {
    pub(crate) fn chance(&self) -> f64 {
        self.hits_on.iter().sum::<f64>() / 20.0
    }

    /// The roll, given that it hit.
    pub(crate) fn roll(&self) -> Distribution {
        if self.chance() > 0.0 {
            Distribution::weighted((1..).zip(self.hits_on))
        } else {
            Distribution::die(20)
        }
    }
}

fn bonus(applies: bool, amount: i32) -> i32 {
    if applies { amount } else { 0 }
}

impl Situation {
    pub(crate) fn aim(&self, hand: &Hand) -> Aim {
        let Self { hero, target, .. } = self;
        let mut terms = vec![
            ("experience level", hero.level),
            ("target's AC", target.ac),
            ("Luck", hero.luck),
            ("Dexterity", self.dexterity_to_hit()),
            ("rings", hero.increase_accuracy),
            ("enchantment", hand.enchantment),
            ("weapon", hand.weapon.map_or(0, |weapon| weapon.to_hit)),
            (
                "blessing",
                bonus(hand.blessed && hand.kind() != Some(Kind::Stone) && target.hates_blessings(), 2),
            ),
            ("weapon against its kind", self.weapon_against_kind(hand)),
            ("elf against orc", bonus(hero.race == Race::Elf && target.is(Trait::Orc), 1)),
            ("target asleep", bonus(target.is(Trait::Sleeping), 2)),
        ];
        terms.extend(if self.loadout.mode.is_melee() {
            self.melee_terms(hand)
        } else {
            self.missile_terms(hand)
        });
        terms.retain(|&(_, amount)| amount != 0);

        let launcher = self.loadout.launcher.iter().filter(|_| self.loadout.mode == Mode::Fired);
        let artifact_dice =
            launcher.fold(self.artifact_die(hand), |dice, launcher| dice.plus(&self.artifact_die(launcher)));
        let highest = artifact_dice.clone().shifted(terms.iter().map(|&(_, amount)| amount).sum());
        let certain = self.always_hit || target.is(Trait::Engulfing);
        let hits_on =
            std::array::from_fn(|roll| if certain { 1.0 } else { highest.at_least(roll as i32 + 1) });
        Aim { terms, artifact_dice, hits_on }
    }

    /// The game adds 1 and wants a total above the roll, which comes to the same as neither.
    fn melee_terms(&self, hand: &Hand) -> Vec<(&'static str, i32)> {
        let Self { hero, target, .. } = self;
        let monk = match hero.is(Role::Monk) {
            true if hero.body_armor => -20,
            monk => bonus(monk && hand.weapon.is_none() && !hero.shield, hero.level / 3 + 2),
        };
        vec![
            ("Strength", self.strength_to_hit()),
            ("skill", self.skill_to_hit(hand)),
            ("riding", self.riding_to_hit(hand)),
            ("beginner", bonus(hero.level <= 2, 1)),
            ("Monk", monk),
            ("load", bonus(hero.load as i32 > 0, 1 - 2 * hero.load as i32)),
            ("trapped", bonus(hero.trapped, -3)),
            ("target stunned", bonus(target.is(Trait::Stunned), 2)),
            ("target fleeing", bonus(target.is(Trait::Fleeing), 2)),
            ("target immobile", bonus(target.is(Trait::Immobile), 4)),
        ]
    }

    fn missile_terms(&self, hand: &Hand) -> Vec<(&'static str, i32)> {
        let Self { hero, target, loadout, .. } = self;
        let still = target.is(Trait::Immobile) || target.species.is_some_and(|species| species.speed == 0);
        let bow = loadout.launcher.as_ref().filter(|launcher| launcher.skill == Skill::Bow);
        let gauntlets = match hero.gloves {
            Some(Gloves::Power) => -2,
            Some(Gloves::Fumbling) => -3,
            _ => 0,
        };
        let mut terms = vec![
            ("not in melee", -1),
            ("distance", (3 - loadout.distance).max(-4)),
            ("target's size", [-2, -1, 0, 1, 2, 5][target.size as usize]),
            ("target immobile", bonus(still, 4)),
            ("gauntlets", bonus(bow.is_some(), gauntlets)),
        ];
        match &loadout.launcher {
            Some(launcher) if loadout.mode == Mode::Fired => {
                let (elf, samurai) = (hero.race == Race::Elf, hero.is(Role::Samurai));
                let own = (elf && launcher.make() == Some(Make::Elven))
                    || (samurai && launcher.make() == Some(Make::Japanese));
                terms.push(("launcher", launcher.enchantment - launcher.erosion));
                terms.push(("born archer", bonus(bow.is_some() && (elf || samurai), 1 + i32::from(own))));
            }
            _ if hand.is_ammunition() => return [terms, vec![("no launcher", -4)]].concat(),
            _ if loadout.mode == Mode::Applied && self.is_3_6() => {}
            _ => terms.push(("weapon's balance", hand.weapon.and_then(|weapon| weapon.thrown).unwrap_or(-2))),
        }
        terms.extend([("skill", self.skill_to_hit(hand)), ("riding", self.riding_to_hit(hand))]);
        terms
    }

    fn weapon_against_kind(&self, hand: &Hand) -> i32 {
        use Trait::*;
        let target = &self.target;
        match hand.skill {
            Skill::Spear | Skill::Javelin => {
                bonus(target.is_any(&[Xorn, Dragon, Jabberwock, Naga, GiantClass]), 2)
            }
            Skill::Trident if target.is(Swimmer) && target.is(InWater) => 4,
            Skill::Trident => bonus(target.is(Swimmer) && target.is_any(&[Eel, Snake]), 2),
            Skill::PickAxe => bonus(target.is(ThickSkin) && target.is(WallWalker), 2),
            _ => 0,
        }
    }

    fn artifact_die(&self, hand: &Hand) -> Distribution {
        let nothing = Distribution::constant(0);
        let sides = hand
            .artifact
            .filter(|artifact| self.target.provokes(artifact))
            .and_then(|artifact| artifact.to_hit);
        let Some(die) = sides.map(Distribution::die) else { return nothing };
        match hand.special() {
            Some(Special::HuntsElves) if self.is_3_6() && !self.target.is(Trait::Elf) => nothing,
            Some(Special::Bewitches) => {
                let resisted = f64::from(self.target.magic_resistance) / 100.0;
                Distribution::mix([(resisted, &nothing), (1.0 - resisted, &die)])
            }
            _ => die,
        }
    }
}

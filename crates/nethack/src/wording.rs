//! A situation in words: the hero and the attack as they were understood, and what the figures leave out.

use highlander_calculator::Refusal;

use crate::NethackRequest;
use crate::action::Action;
use crate::loadout::Hand;
use crate::situation::Situation;
use crate::tables::{Special, tables};
use crate::terms::{Gloves, Load, Mode, Rank, Skill, Speed, Trait, Version};

impl Hand {
    fn describe(&self) -> String {
        let marks = [(self.blessed, "blessed "), (self.poisoned, "poisoned ")];
        let marks: String = marks.iter().filter(|mark| mark.0).map(|mark| mark.1).collect();
        let enchantment = self.weapon.map(|_| format!("{:+} ", self.enchantment)).unwrap_or_default();
        let erosion =
            if self.erosion > 0 { format!(" with erosion {}", self.erosion) } else { String::new() };
        format!("{marks}{enchantment}{}{erosion}", self.name)
    }
}

impl Situation {
    pub(crate) fn describe_hero(&self) -> String {
        let hero = &self.hero;
        let role = hero.role.map_or("hero".to_owned(), |role| role.to_string());
        let mut parts = vec![
            format!("level {} {} {role}", hero.level, hero.race),
            format!("Strength {}, Dexterity {}, Luck {}", hero.strength, hero.dexterity, hero.luck),
        ];
        parts.extend((hero.speed != Speed::Normal).then(|| hero.speed.to_string()));
        parts.extend((hero.load != Load::Unencumbered).then(|| hero.load.to_string()));
        parts.extend(self.loadout.riding.map(|rank| format!("riding ({rank})")));
        parts.join(", ")
    }

    pub(crate) fn describe_attack(&self) -> String {
        let loadout = &self.loadout;
        let mut attack = format!("{} ({})", loadout.main.describe(), loadout.main.rank);
        attack.extend(loadout.off.as_ref().map(|off| format!(" and {} ({})", off.describe(), off.rank)));
        attack.extend(loadout.launcher.as_ref().map(|launcher| format!(" with a {}", launcher.describe())));
        attack.extend(loadout.mode.is_ranged().then(|| format!(" at distance {}", loadout.distance)));
        attack
    }

    pub(crate) fn notes(&self, request: &NethackRequest, action: &Action) -> Result<Vec<String>, Refusal> {
        let Self { hero, loadout, target, .. } = self;
        let mut notes = Vec::new();
        let mut note = |applies: bool, text: &str| notes.extend(applies.then(|| text.to_owned()));
        let variant = !matches!(self.version, Version::V343 | Version::V36);
        note(
            variant,
            "Only this variant's Strength, skill and riding bonuses are known; all else is as in 3.4.3.",
        );
        note(self.always_hit, "Every attack is assumed to hit.");
        let natural = hero.natural_strength();
        note(
            hero.strength > natural && hero.gloves != Some(Gloves::Power),
            &format!("Strength above {natural} takes gauntlets of power or a ring, for this race."),
        );
        for hand in [Some(&loadout.main), loadout.off.as_ref()].into_iter().flatten() {
            let limit =
                hero.role.map(|role| tables().map(|tables| tables.limit(role, hand.skill, self.version)));
            let gifted = limit.transpose()? == Some(Rank::Restricted) && hand.rank > Rank::Restricted;
            note(
                gifted,
                &format!(
                    "The {} skill is restricted until a god gives an artifact that uses it.",
                    hand.skill
                ),
            );
            note(
                !loadout.is_proper(hand),
                &format!("This is an improper use of the {}: it does 1d2.", hand.name),
            );
            note(
                hand.skill == Skill::Lance && loadout.riding.is_some() && loadout.mode.is_melee(),
                "Not counted: a joust stuns the target and may break the lance. A pushed target comes straight back.",
            );
        }
        note(
            loadout.main.poisoned && action.main.blow.instant_kill > 0.0,
            "Each missile is taken to be poisoned, though one hit in ten wipes a missile clean.",
        );
        let special = loadout.main.special();
        note(
            special == Some(Special::Cleaves)
                && self.is_3_6()
                && loadout.mode == Mode::Melee
                && !target.is(Trait::Grappling),
            "It also attacks the squares on both sides; the figures are for the target alone.",
        );
        note(
            special == Some(Special::Bewitches),
            match target.is(Trait::Clay) {
                true => {
                    "Not counted: the stun and the scare, and the cancellation that destroys a clay golem."
                }
                false => "Not counted: the stun and the scare, which make later attacks easier.",
            },
        );
        let armored =
            target.species.and_then(|species| species.armored_ac).filter(|_| request.target_ac.is_none());
        armored.inspect(|ac| {
            note(true, &format!("Its random armor, which brings it to about AC {ac}, is not counted."))
        });
        Ok(notes)
    }
}

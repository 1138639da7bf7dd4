//! The head of a character's stat block: hit points, armor class, saves, speed and senses.

use std::collections::BTreeMap;

use highlander_statblock::{Ability, Dice, Edition, Feature, Formula, Name, Problem, Size, StatBlock, slug};
use toml::{Table, toml};

use crate::gains::{Gains, is_trained, total};
use crate::gear::{Armor, Weight};
use crate::plan::Plan;
use crate::written::read;

/// A hit die for a class that the SRD lacks.
const USUAL_HIT_DIE: u8 = 8;

/// What disadvantage is worth on a check.
const DISADVANTAGE: i32 = 5;

impl Armor {
    fn training(&self) -> &'static str {
        match self.weight {
            Weight::Light => "light armor",
            Weight::Medium => "medium armor",
            Weight::Heavy => "heavy armor",
            Weight::Shield => "shield",
        }
    }
}

impl Plan<'_> {
    /// `block` has its level and scores.
    pub(crate) fn work_out(&self, block: &mut StatBlock, all: &[Gains]) -> Result<(), Problem> {
        let own = self.character;
        block.size = own.size.or(all.iter().find_map(|gains| gains.size)).unwrap_or(Size::Medium);
        block.creature_type = own.creature_type.unwrap_or(block.creature_type);
        block.tags = self.tags(all);
        block.hit_points = Dice(Formula::flat(own.hit_points.map_or(self.hit_points(block, all), i32::from)));
        block.hit_dice =
            self.hit_dice().map(|(sides, count)| Dice(Formula { count, sides, modifier: 0 })).collect();
        let dex = block.abilities.modifier(Ability::Dexterity);
        let base = self.base_armor_class(dex, all);
        let armor_class = (base + self.armor_bonus(block, all)).clamp(1, 255) as u8;
        block.armor_class = own.armor_class.unwrap_or(armor_class);
        // An AC that was given otherwise may have a spell in it already.
        if self.gear.suit.is_none() && base == 10 + dex && block.armor_class == armor_class {
            block.tags.push(Name::new("plain clothes"));
        }
        let initiative = total(all, |gains| gains.initiative_bonus);
        block.initiative = own.initiative.or((initiative != 0).then(|| narrow(dex + initiative)));
        block.saves = self.saves(block, all);
        block.skills = self.skills(block, all);
        block.speed = read("speed", in_feet(self.speeds(block, all)))?;
        let mut senses = greatest(all.iter().map(|gains| &gains.senses));
        senses.extend(own.senses.clone());
        block.senses = read("senses", in_feet(senses))?;
        block.resistances = joined(all, |gains| &gains.resistances, &own.resistances);
        block.immunities = joined(all, |gains| &gains.immunities, &own.immunities);
        block.vulnerabilities = joined(all, |gains| &gains.vulnerabilities, &own.vulnerabilities);
        block.condition_immunities =
            joined(all, |gains| &gains.condition_immunities, &own.condition_immunities);
        Ok(())
    }

    fn tags(&self, all: &[Gains]) -> Vec<Name> {
        let (suit, shield) = (self.gear.suit.as_ref(), self.gear.shield.as_ref());
        let gear = [
            ("armored", suit.is_some()),
            ("heavy armor", suit.is_some_and(|suit| suit.weight == Weight::Heavy)),
            ("metal armor", suit.is_some_and(|suit| suit.metal)),
            ("shield", shield.is_some()),
            ("metal weapon", self.gear.weapons.first().is_some_and(|arm| arm.weapon.is("metal"))),
        ];
        let gear = gear.into_iter().filter(|(_, is_so)| *is_so).map(|(tag, _)| tag);
        let more: Vec<_> =
            gear.chain(self.character.tags.iter().map(String::as_str)).map(Name::new).collect();
        joined(all, |gains| &gains.tags, &more)
    }

    /// The die and the level of each of its classes.
    fn hit_dice(&self) -> impl Iterator<Item = (u16, u16)> {
        let dice =
            self.careers.iter().map(|career| career.class.map_or(USUAL_HIT_DIE, |class| class.hit_die));
        dice.zip(&self.careers).map(|(die, career)| (die.into(), career.level.into()))
    }

    /// The whole die at its first level, and the average, rounded up, at each later one.
    fn hit_points(&self, block: &StatBlock, all: &[Gains]) -> i32 {
        let con = block.abilities.modifier(Ability::Constitution);
        let dice = self.hit_dice().flat_map(|(die, count)| std::iter::repeat_n(i32::from(die), count.into()));
        let rolls = dice.enumerate().map(|(index, die)| if index == 0 { die } else { die / 2 + 1 });
        rolls.map(|roll| (roll + con).max(1)).sum::<i32>() + total(all, |gains| gains.hit_point_bonus)
    }

    fn base_armor_class(&self, dex: i32, all: &[Gains]) -> i32 {
        match &self.gear.suit {
            Some(Armor { weight: Weight::Heavy, ac, .. }) => *ac,
            Some(Armor { weight: Weight::Medium, ac, .. }) => ac + dex.min(2),
            Some(Armor { ac, .. }) => ac + dex,
            None => {
                let allowed =
                    all.iter().filter(|it| self.gear.shield.is_none() || it.unarmored_shield != Some(false));
                allowed.filter_map(|gains| gains.unarmored).map(i32::from).fold(10 + dex, i32::max)
            }
        }
    }

    fn armor_bonus(&self, block: &StatBlock, all: &[Gains]) -> i32 {
        // In 2024 a shield does nothing for those who lack the training.
        let is_of_use = |_: &&Armor| self.book.edition == Edition::E2014 || is_trained(all, "shield");
        let shield = self.gear.shield.as_ref().filter(is_of_use).map_or(0, |shield| shield.ac);
        let has = |tag: &Name| block.tags.contains(tag);
        let in_force = all
            .iter()
            .filter(|it| it.armor_bonus_if.iter().all(has) && !it.armor_bonus_unless.iter().any(has));
        shield + total(in_force, |gains| gains.armor_bonus)
    }

    fn saves(&self, block: &StatBlock, all: &[Gains]) -> BTreeMap<Ability, i8> {
        let first = self.careers.first().and_then(|career| career.class).map(|class| class.saves.clone());
        let proficient = joined(
            all,
            |gains| &gains.saves,
            &[first.unwrap_or_default(), self.character.saving_throws.clone()].concat(),
        );
        let bonus = total(all, |gains| gains.save_bonus);
        let extras = Ability::ALL
            .iter()
            .map(|it| (*it, bonus + i32::from(proficient.contains(it)) * block.proficiency()));
        let saves = extras
            .filter(|(_, extra)| *extra != 0)
            .map(|(it, extra)| (it, narrow(block.abilities.modifier(it) + extra)));
        saves.chain(self.character.saves.clone()).collect()
    }

    fn skills(&self, block: &StatBlock, all: &[Gains]) -> BTreeMap<String, i8> {
        let proficient = all.iter().flat_map(|gains| &gains.skills).map(|skill| (skill, 1));
        let expert = all.iter().flat_map(|gains| &gains.expertise).map(|skill| (skill, 2));
        let is_noisy = self.gear.suit.as_ref().is_some_and(|suit| suit.noisy);
        // Noisy armor hinders those who lack the skill too.
        let stealth = "stealth".to_owned();
        let untrained = is_noisy.then_some((&stealth, 0)).into_iter();
        let skills = untrained.chain(proficient).chain(expert).map(|(skill, times)| {
            let noise = if is_noisy && skill == "stealth" { DISADVANTAGE } else { 0 };
            (
                skill.clone(),
                narrow(block.abilities.modifier(ability_of(skill)) + times * block.proficiency() - noise),
            )
        });
        skills
            .chain(self.character.skills.iter().map(|(skill, bonus)| (skill.to_lowercase(), *bonus)))
            .collect()
    }

    fn speeds(&self, block: &StatBlock, all: &[Gains]) -> BTreeMap<String, u16> {
        let mut speeds = greatest(all.iter().map(|gains| &gains.speed));
        let unhindered =
            all.iter().filter(|gains| !gains.speed_unless.iter().any(|tag| block.tags.contains(tag)));
        let is_weak = self.gear.suit.as_ref().is_some_and(|suit| block.abilities.str < suit.strength);
        let burden = if is_weak && !all.iter().any(|gains| gains.unburdened) { 10 } else { 0 };
        let walk = speeds.entry("walk".to_owned()).or_insert(30);
        *walk =
            (i32::from(*walk) + total(unhindered, |gains| gains.speed_bonus) - burden).clamp(0, 1000) as u16;
        speeds.extend(self.character.speed.clone());
        speeds
    }

    /// What it suffers for wearing what it has no training with. A sheet may have training that we cannot see.
    pub(crate) fn untrained(&self, all: &[Gains]) -> Result<Option<Feature>, Problem> {
        let shield = self.gear.shield.as_ref().filter(|_| self.book.edition == Edition::E2014);
        let lacks = self.gear.suit.iter().chain(shield).any(|armor| !is_trained(all, armor.training()));
        let hindrance = toml! {
            name = "Untrained in Armor"
            ruling = "All its attacks and checks count as using Strength or Dexterity."
            passive = [
                "disadvantage on attacks",
                "disadvantage on checks",
                "disadvantage on str saves",
                "disadvantage on dex saves",
                "no spells",
            ]
        };
        (lacks && !self.character.sheet).then(|| read("armor", hindrance)).transpose()
    }
}

fn narrow(number: i32) -> i8 {
    number.clamp(i8::MIN.into(), i8::MAX.into()) as i8
}

/// One list of them all and then `own`, with nothing twice.
fn joined<T: Clone + PartialEq>(all: &[Gains], list: fn(&Gains) -> &Vec<T>, own: &[T]) -> Vec<T> {
    let mut joined = Vec::new();
    for item in all.iter().flat_map(list).chain(own) {
        if !joined.contains(item) {
            joined.push(item.clone());
        }
    }
    joined
}

fn greatest<'g>(tables: impl Iterator<Item = &'g BTreeMap<String, u16>>) -> BTreeMap<String, u16> {
    let mut all = BTreeMap::new();
    for (name, feet) in tables.flatten() {
        all.entry(name.clone()).and_modify(|most: &mut u16| *most = (*most).max(*feet)).or_insert(*feet);
    }
    all
}

fn ability_of(skill: &str) -> Ability {
    match slug(skill).as_str() {
        "athletics" => Ability::Strength,
        "acrobatics" | "sleight-of-hand" | "stealth" => Ability::Dexterity,
        "arcana" | "history" | "investigation" | "nature" | "religion" => Ability::Intelligence,
        "deception" | "intimidation" | "performance" | "persuasion" => Ability::Charisma,
        _ => Ability::Wisdom,
    }
}

fn in_feet(distances: BTreeMap<String, u16>) -> Table {
    distances.into_iter().map(|(name, feet)| (name, i64::from(feet).into())).collect()
}

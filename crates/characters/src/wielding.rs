//! One weapon in a character's hands: its ability, its bonuses and its tags.

use highlander_statblock::{Ability, DamageType, Dice, Edition, Feature, Formula, Problem, StatBlock};
use toml::toml;

use crate::Weapon;
use crate::gains::{Gains, is_trained};
use crate::gear::Arm;
use crate::names::Words;
use crate::plan::Plan;
use crate::written::read;

pub(crate) const UNARMED: &str = "Unarmed Strike";

/// One weapon in this character's hands.
#[derive(Clone)]
pub(crate) struct Wielded {
    pub(crate) weapon: Weapon,
    pub(crate) tags: Vec<String>,
    /// That of the ability that it is used with.
    pub(crate) modifier: i32,
    pub(crate) to_hit: i32,
    /// What is added to its damage beside the modifier.
    pub(crate) enhancement: i32,
    /// In lower case, if it is in force.
    pub(crate) mastery: Option<String>,
}

impl Wielded {
    fn damage(&self, dice: Option<Dice>, with_modifier: bool) -> Option<String> {
        let (Dice(mut formula), kind) = (dice?, self.weapon.damage_type?);
        formula.modifier +=
            self.enhancement + if with_modifier { self.modifier } else { self.modifier.min(0) };
        if formula.count == 0 {
            formula.modifier = formula.modifier.max(0);
        }
        Some(format!("{formula} {kind}"))
    }

    pub(crate) fn attack(&self, name: &str, with_modifier: bool) -> Result<Feature, Problem> {
        let Self { weapon, .. } = self;
        let in_both_hands = weapon.versatile.filter(|_| self.tags.iter().any(|tag| tag == "two-handed"));
        let kind = if weapon.is("ranged") { "ranged" } else { "melee" };
        let (attack, tags) = (format!("{kind} weapon {:+}", self.to_hit), self.tags.clone());
        let hit = Vec::from_iter(self.damage(in_both_hands.or(weapon.dice), with_modifier));
        let mut rules = toml! { name = name tags = tags attack = attack hit = hit };
        if let (Some("graze"), 1.., Some(kind)) = (self.mastery.as_deref(), self.modifier, weapon.damage_type)
        {
            rules.insert("miss".to_owned(), vec![format!("{} {kind}", self.modifier)].into());
        }
        let mut feature: Feature = read(name, rules)?;
        feature.hit.extend(weapon.extra.clone());
        feature.reach = weapon.is("reach").then_some(10);
        // Its larger die is not for a throw.
        if in_both_hands.is_none() {
            (feature.range, feature.long_range) = (weapon.range, weapon.long_range);
        }
        Ok(feature)
    }
}

/// What the attacks are made from.
pub(crate) struct Hands<'h> {
    pub(crate) plan: &'h Plan<'h>,
    pub(crate) block: &'h StatBlock,
    pub(crate) all: &'h [Gains],
    pub(crate) martial_arts: Option<Dice>,
    pub(crate) mastered: Vec<Words>,
    pub(crate) pair: Option<[usize; 2]>,
}

impl Hands<'_> {
    pub(crate) fn wield(&self, index: usize, arm: &Arm) -> Wielded {
        let (mut weapon, scores) = (arm.weapon.clone(), self.block.abilities);
        weapon.name = pickable(&weapon.name);
        let is_first_melee =
            self.plan.gear.weapons.iter().position(|it| !it.weapon.is("ranged")) == Some(index);
        let bound = self.all.iter().filter(|_| is_first_melee);
        let art = self.martial_arts.filter(|_| self.is_a_monk_s(&weapon));
        let mut abilities = vec![if weapon.is("ranged") { Ability::Dexterity } else { Ability::Strength }];
        if weapon.is("finesse") || art.is_some() {
            abilities = vec![Ability::Dexterity, Ability::Strength];
        }
        let chosen = bound.clone().filter_map(|gains| gains.weapon_ability);
        let best = chosen.clone().chain(abilities).max_by_key(|ability| scores.modifier(*ability));
        let ability = weapon.ability.or(best).unwrap_or(Ability::Strength);

        let is_paired = self.pair.is_some_and(|pair| pair.contains(&index));
        let duels = self.plan.choices.iter().any(|choice| choice.entry.name == "Dueling");
        let has_both = weapon.versatile.is_some() && self.plan.gear.shield.is_none() && !is_paired && !duels;
        let grip = if has_both { "two-handed" } else { "one-handed" };
        for dice in [&mut weapon.dice, &mut weapon.versatile].into_iter().flatten() {
            *dice = art.filter(|art| art.0.max() > dice.0.max()).unwrap_or(*dice);
        }
        let mastery = weapon
            .mastery
            .as_ref()
            .filter(|_| self.mastered.contains(&kind_of(&weapon)))
            .map(|it| it.to_lowercase());
        let shot = self
            .all
            .iter()
            .filter(|_| weapon.is("ammunition"))
            .map(|it| it.ammunition_bonus)
            .max()
            .unwrap_or(0);
        let tags = [
            (grip, !is_paired && !weapon.is("two-handed")),
            ("strength", ability == Ability::Strength),
            ("dexterity", ability == Ability::Dexterity),
            ("monk weapon", art.is_some()),
            ("magical", weapon.magical || shot > 0),
        ];
        let tags = tags.into_iter().filter(|(_, is_so)| *is_so).map(|(tag, _)| tag.to_owned());
        let granted = bound.flat_map(|gains| gains.weapon_tags.clone());
        let own = weapon.properties.clone().into_iter().flatten().chain(arm.tags.clone());
        let tags = own.chain(tags).chain(granted).chain(mastery.clone()).collect();

        let is_proficient = weapon.proficient.unwrap_or(chosen.count() > 0 || self.is_proficient(&weapon));
        let (modifier, bonus) =
            (scores.modifier(ability), i32::from(weapon.bonus.unwrap_or(0)) + i32::from(shot));
        let to_hit = weapon
            .attack
            .map_or(modifier + bonus + i32::from(is_proficient) * self.block.proficiency(), i32::from);
        let enhancement = weapon.damage_bonus.map_or(bonus, |whole| i32::from(whole) - modifier);
        Wielded { weapon, tags, modifier, to_hit, enhancement, mastery }
    }

    fn is_proficient(&self, weapon: &Weapon) -> bool {
        let category = if weapon.is("martial") { "martial" } else { "simple" };
        let some =
            weapon.properties.iter().flatten().map(|property| format!("{property} {category} weapons"));
        let mut trainings = some.chain([format!("{category} weapons")]).chain(weapon.base.clone());
        weapon.base.is_none() || trainings.any(|training| is_trained(self.all, &training))
    }

    fn is_a_monk_s(&self, weapon: &Weapon) -> bool {
        let (is_simple, is_melee) = (!weapon.is("martial"), !weapon.is("ranged"));
        match self.plan.book.edition {
            Edition::E2014 => {
                weapon.base.as_deref() == Some("Shortsword")
                    || (is_simple && is_melee && !weapon.is("two-handed") && !weapon.is("heavy"))
            }
            _ => is_melee && (is_simple || weapon.is("light")),
        }
    }

    /// One strike for each type of damage that it can choose.
    pub(crate) fn unarmed(&self) -> Vec<Wielded> {
        let modifier = |ability| self.block.abilities.modifier(ability);
        let is_deft =
            self.martial_arts.is_some() && modifier(Ability::Dexterity) > modifier(Ability::Strength);
        let (ability, tag) =
            if is_deft { (Ability::Dexterity, "dexterity") } else { (Ability::Strength, "strength") };
        let granted = self.all.iter().flat_map(|gains| gains.unarmed_tags.clone());
        let tags: Vec<_> = ["unarmed", tag].map(str::to_owned).into_iter().chain(granted).collect();
        let kinds =
            self.all.iter().filter_map(|gains| gains.unarmed_type).take(1).chain([DamageType::Bludgeoning]);
        let dice = Some(self.martial_arts.unwrap_or(Dice(Formula::flat(1))));
        let (modifier, to_hit) = (modifier(ability), modifier(ability) + self.block.proficiency());
        kinds
            .map(|kind| Weapon { dice, damage_type: Some(kind), ..Weapon::named(UNARMED) })
            .map(|weapon| Wielded {
                weapon,
                tags: tags.clone(),
                modifier,
                to_hit,
                enhancement: 0,
                mastery: None,
            })
            .collect()
    }
}

pub(crate) fn kind_of(weapon: &Weapon) -> Words {
    Words::of(weapon.base.as_ref().unwrap_or(&weapon.name))
}

/// A name that a multiattack can call on: there a comma, an `or`, a `per` or a leading number means something.
fn pickable(name: &str) -> String {
    let words =
        name.split([' ', ',']).filter(|word| !["", "or", "per"].contains(&word.to_lowercase().as_str()));
    let (numbers, words): (Vec<_>, Vec<_>) =
        words.partition(|word| word.contains(|c: char| c.is_ascii_digit()));
    [if words.is_empty() { vec!["Weapon"] } else { words }, numbers].concat().join(" ")
}

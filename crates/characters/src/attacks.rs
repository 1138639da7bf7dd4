//! A character's weapons as attacks, and its Attack action.

use highlander_statblock::{
    Ability, DamageType, Dice, Edition, Feature, Formula, Name, Problem, Section, Size, StatBlock,
};
use toml::{Table, Value, toml};

use crate::Weapon;
use crate::gains::{Gains, is_trained};
use crate::gear::Arm;
use crate::names::{Words, title};
use crate::plan::Plan;
use crate::written::read;

const UNARMED: &str = "Unarmed Strike";

/// A Heavy weapon asks this much of its ability in 2024.
const HEAVY_SCORE: u8 = 13;

/// One weapon in this character's hands.
#[derive(Clone)]
struct Wielded {
    weapon: Weapon,
    tags: Vec<String>,
    /// That of the ability that it is used with.
    modifier: i32,
    to_hit: i32,
    /// What is added to its damage beside the modifier.
    enhancement: i32,
    /// In lower case, if it is in force.
    mastery: Option<String>,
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

    fn attack(&self, name: &str, with_modifier: bool) -> Result<Feature, Problem> {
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
struct Hands<'h> {
    plan: &'h Plan<'h>,
    block: &'h StatBlock,
    all: &'h [Gains],
    martial_arts: Option<Dice>,
    mastered: Vec<Words>,
    pair: Option<[usize; 2]>,
}

impl Plan<'_> {
    /// `block` has its numbers and its spells. True Strike leaves its list, to be cast with its own weapon.
    pub(crate) fn attacks(
        &self,
        block: &mut StatBlock,
        all: &[Gains],
    ) -> Result<Vec<(Section, Feature)>, Problem> {
        let is_free = self.gear.suit.is_none() && self.gear.shield.is_none();
        let martial_arts = all.iter().find_map(|gains| gains.martial_arts).filter(|_| is_free);
        let pair = self.gear.pair().filter(|_| self.gear.shield.is_none());
        let hands = Hands { plan: self, block, all, martial_arts, mastered: self.mastered(all)?, pair };
        let (mut features, true_strike) = (hands.features()?, hands.true_strike()?);
        if let Some(strike) = true_strike {
            block
                .spellcasting
                .iter_mut()
                .for_each(|list| list.prepared.retain(|it| *it.name() != strike.name));
            features.push((Section::Action, strike));
        }
        Ok(features)
    }

    fn mastered(&self, all: &[Gains]) -> Result<Vec<Words>, Problem> {
        let (own, shelf) = (self.character, self.book.shelf(crate::book::Kind::Weapon)?);
        if let Some(given) = own.masteries.as_ref().filter(|_| self.book.edition == Edition::E2024) {
            if let Some(name) = given.iter().find(|name| !own.sheet && shelf.find(name).is_none()) {
                return Err(crate::names::unknown("weapon", name, shelf.names()));
            }
            return Ok(given.iter().map(|name| Words::of(name)).collect());
        }
        let mut mastered = Vec::new();
        for kind in self.gear.weapons.iter().map(|arm| kind_of(&arm.weapon)) {
            if !mastered.contains(&kind) {
                mastered.push(kind);
            }
        }
        mastered.truncate(all.iter().map(|gains| usize::from(gains.masteries)).sum());
        Ok(mastered)
    }
}

fn kind_of(weapon: &Weapon) -> Words {
    Words::of(weapon.base.as_ref().unwrap_or(&weapon.name))
}

impl Hands<'_> {
    fn features(&self) -> Result<Vec<(Section, Feature)>, Problem> {
        let arms = self.plan.gear.weapons.iter().enumerate();
        let wielded: Vec<_> = arms.map(|(index, arm)| self.wield(index, arm)).collect();
        let (mut features, mut repeatable) = (Vec::<(Section, Feature)>::new(), Vec::new());
        for (index, it) in wielded.iter().enumerate() {
            let name = it.weapon.name.as_str();
            if features.iter().any(|(_, feature)| feature.name == Name::new(name)) {
                continue;
            }
            let is_hampered = self.plan.gear.shield.is_some() && it.weapon.is("two-handed");
            if is_hampered && index > 0 && !it.weapon.is("ranged") {
                let idle = toml! { name = name inert = "It needs both hands, and one holds a shield." };
                features.push((Section::Trait, read(name, idle)?));
                continue;
            }
            let mut attack = it.attack(name, true)?;
            attack.ruling = is_hampered.then(|| "It keeps its shield's AC while it uses this.".to_owned());
            features.push((Section::Action, attack));
            features.extend(self.mastery(it)?);
            repeatable.extend((!it.weapon.is("loading")).then_some(name));
        }
        let is_needed = self.martial_arts.is_some() || wielded.iter().all(|it| it.weapon.is("ranged"));
        for strike in self.unarmed() {
            features.push((
                if is_needed { Section::Action } else { Section::Part },
                strike.attack(UNARMED, true)?,
            ));
        }
        repeatable.extend((self.martial_arts.is_some() || wielded.is_empty()).then_some(UNARMED));
        let mut spells =
            self.block.spellcasting.iter().flat_map(|list| list.prepared.iter().chain(&list.at_will));
        repeatable.extend(spells.any(|it| *it.name() == Name::new("Shillelagh")).then_some("Shillelagh"));

        let mut nicks_after = None;
        if let Some([first, second]) = self.pair.map(|pair| pair.map(|index| &wielded[index])) {
            let nicks = |it: &Wielded| it.mastery.as_deref() == Some("nick");
            let (main, other) =
                if nicks(first) && !nicks(second) { (second, first) } else { (first, second) };
            features.push(self.off_hand(other, nicks(other))?);
            nicks_after = nicks(other).then_some(main.weapon.name.as_str());
        }
        features.extend(self.attack_action(&repeatable, nicks_after)?.map(|it| (Section::Action, it)));
        features.extend(self.too_heavy(&wielded)?.map(|it| (Section::Trait, it)));
        Ok(features)
    }

    fn wield(&self, index: usize, arm: &Arm) -> Wielded {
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
    fn unarmed(&self) -> Vec<Wielded> {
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

    /// The features that a weapon's mastery property needs. Graze and Nick change the attacks instead.
    fn mastery(&self, it: &Wielded) -> Result<Vec<(Section, Feature)>, Problem> {
        let Some(mastery) = it.mastery.as_deref() else { return Ok(Vec::new()) };
        let (like, name) = (title(mastery), it.weapon.name.as_str());
        let rules: Table = match mastery {
            "graze" | "nick" => return Ok(Vec::new()),
            "cleave" => {
                let second = format!("Cleaving {name}");
                let (asked, step) = (format!("it is named {name}"), format!("use {second}"));
                let rules = toml! {
                    name = "Cleave"
                    when = "hitting"
                    uses = "1/turn"
                    pool = "Cleave"
                    if = [asked, "it is melee"]
                    do = [{ to = "another enemy", do = [step] }]
                };
                return Ok(vec![
                    (Section::Trait, read(name, rules)?),
                    (Section::Part, it.attack(&second, false)?),
                ]);
            }
            "topple" => {
                let dc = 8 + it.modifier + self.block.proficiency();
                toml! { like = like with = { dc = dc } }
            }
            "slow" => toml! { like = "Slow Mastery" },
            _ => toml! { like = like },
        };
        Ok(vec![(Section::Trait, read(name, rules)?)])
    }

    fn off_hand(&self, other: &Wielded, nicks: bool) -> Result<(Section, Feature), Problem> {
        let name = if nicks { "Nick" } else { "Off-Hand Attack" };
        let mut attack = other.attack(name, self.all.iter().any(|gains| gains.off_hand_modifier))?;
        if nicks {
            attack.uses = Some(read(name, "1/turn")?);
            return Ok((Section::Part, attack));
        }
        attack.requires = read(name, vec!["self's last attack was tagged light"])?;
        Ok((Section::BonusAction, attack))
    }

    /// Extra Attack does not add up between classes.
    fn attack_action(&self, weapons: &[&str], nicks_after: Option<&str>) -> Result<Option<Feature>, Problem> {
        let count = self.all.iter().map(|gains| gains.attacks).fold(1, u8::max);
        let mut routines = Vec::new();
        for weapon in weapons {
            let nick = if nicks_after == Some(weapon) { ", Nick" } else { "" };
            if count > 1 || !nick.is_empty() {
                routines.push(format!("{count} {weapon}{nick}"));
            }
        }
        if let Some(weapon) = weapons.first().filter(|_| count > 1) {
            let others = self.all.iter().flat_map(|gains| &gains.in_place_of_an_attack);
            let others = others.filter(|name| !self.plan.is_unwanted(name.as_str()));
            routines.extend(others.map(|other| format!("{other}, {} {weapon}", count - 1)));
        }
        let name = if count > 1 { "Extra Attack" } else { "Attack" };
        let rules = Table::from_iter([
            ("name".to_owned(), name.into()),
            ("multiattack".to_owned(), Value::from(routines.clone())),
        ]);
        (!routines.is_empty()).then(|| read(name, rules)).transpose()
    }

    fn true_strike(&self) -> Result<Option<Feature>, Problem> {
        let name = Name::new("True Strike");
        let list =
            self.block.spellcasting.iter().find(|list| list.prepared.iter().any(|it| *it.name() == name));
        let list = list.filter(|_| self.plan.book.edition == Edition::E2024);
        let (Some(list), Some(arm)) = (list, self.plan.gear.weapons.first()) else { return Ok(None) };
        let Wielded { weapon, tags, .. } = self.wield(0, arm);
        let Some(dice) = weapon.dice.map(|dice| dice.to_string()) else { return Ok(None) };
        let (modifier, bonus) = (self.block.casting_modifier(list.ability), weapon.bonus.unwrap_or(0));
        let attack = modifier + self.block.proficiency();
        let mut with = toml! { dice = dice bonus = bonus mod = modifier attack = attack };
        let (like, distances) = match weapon.is("ranged") {
            true => ("True Strike", vec![("range", weapon.range), ("long_range", weapon.long_range)]),
            false => ("True Strike with a Melee Weapon", vec![("reach", weapon.is("reach").then_some(10))]),
        };
        with.extend(
            distances.into_iter().filter_map(|(key, feet)| Some((key.to_owned(), i64::from(feet?).into()))),
        );
        read("True Strike", toml! { name = "True Strike" like = like tags = tags with = with }).map(Some)
    }

    fn too_heavy(&self, wielded: &[Wielded]) -> Result<Option<Feature>, Problem> {
        let scores = self.block.abilities;
        let is_too_heavy = |weapon: &Weapon| match self.plan.book.edition {
            Edition::E2014 => matches!(self.block.size, Size::Tiny | Size::Small),
            _ => (if weapon.is("ranged") { scores.dex } else { scores.str }) < HEAVY_SCORE,
        };
        let heavy = wielded.iter().map(|it| &it.weapon).filter(|it| it.is("heavy") && is_too_heavy(it));
        let kinds: Vec<_> = heavy.map(|it| if it.is("ranged") { "ranged" } else { "melee" }).collect();
        let asked = format!("it is {}", kinds.join(" or "));
        let rules = toml! { name = "Heavy Weapon" if = ["it is tagged heavy", asked] passive = ["disadvantage on attacks"] };
        (!kinds.is_empty()).then(|| read("weapon", rules)).transpose()
    }
}

/// A name that a multiattack can call on: there a comma, an `or`, a `per` or a leading number means something.
fn pickable(name: &str) -> String {
    let words =
        name.split([' ', ',']).filter(|word| !["", "or", "per"].contains(&word.to_lowercase().as_str()));
    let (numbers, words): (Vec<_>, Vec<_>) =
        words.partition(|word| word.contains(|c: char| c.is_ascii_digit()));
    [if words.is_empty() { vec!["Weapon"] } else { words }, numbers].concat().join(" ")
}

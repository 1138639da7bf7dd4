//! A character's weapons as attacks, and its Attack action.

use highlander_statblock::{Edition, Feature, Name, Problem, Section, Size, StatBlock};
use toml::{Table, Value, toml};

use crate::Weapon;
use crate::book::Kind;
use crate::gains::Gains;
use crate::names::{Words, title, unknown};
use crate::plan::Plan;
use crate::wielding::{Hands, UNARMED, Wielded, kind_of};
use crate::written::read;

/// A Heavy weapon asks this much of its ability in 2024.
const HEAVY_SCORE: u8 = 13;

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
        let (own, shelf) = (self.character, self.book.shelf(Kind::Weapon)?);
        if let Some(given) = own.masteries.as_ref().filter(|_| self.book.edition == Edition::E2024) {
            if let Some(name) = given.iter().find(|name| !own.sheet && shelf.find(name).is_none()) {
                return Err(unknown("weapon", name, shelf.names()));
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

//! What a character wields, wears and carries.

use highlander_statblock::Problem;
use serde::Deserialize;

use crate::Weapon;
use crate::book::{Entry, Kind};
use crate::names::{counted, same, unknown};
use crate::plan::Plan;

/// How many of one item it can have.
const MOST_OF_AN_ITEM: u32 = 99;

#[derive(Default)]
pub(crate) struct Gear {
    /// The favourite first.
    pub(crate) weapons: Vec<Arm>,
    pub(crate) suit: Option<Armor>,
    pub(crate) shield: Option<Armor>,
    /// Each with how many there are.
    pub(crate) items: Vec<(&'static Entry, u32)>,
}

/// A weapon with nothing left to look up.
#[derive(Clone)]
pub(crate) struct Arm {
    pub(crate) weapon: Weapon,
    /// The plain weapon that it is, and the magic item.
    pub(crate) entries: Vec<&'static Entry>,
    pub(crate) tags: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Weight {
    Light,
    Medium,
    Heavy,
    Shield,
}

/// A row of the table of armor, or a suit or a shield that is worn.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Armor {
    pub(crate) weight: Weight,
    pub(crate) ac: i32,
    #[serde(default)]
    pub(crate) strength: u8,
    #[serde(default)]
    pub(crate) noisy: bool,
    #[serde(default)]
    pub(crate) metal: bool,
    #[serde(skip)]
    pub(crate) item: Option<&'static Entry>,
}

impl Gear {
    /// Where its first two melee weapons are, if they are light ones, to be used together.
    pub(crate) fn pair(&self) -> Option<[usize; 2]> {
        let mut melee = self.weapons.iter().enumerate().filter(|(_, it)| !it.weapon.is("ranged"));
        let mut light = || melee.next().filter(|(_, it)| it.weapon.is("light")).map(|(index, _)| index);
        Some([light()?, light()?])
    }

    /// Every entry that brings rules, with how many there are of it.
    pub(crate) fn entries(&self) -> Vec<(&'static Entry, u32)> {
        let worn = self.suit.iter().chain(&self.shield).filter_map(|armor| armor.item);
        let held = self.weapons.iter().flat_map(|arm| arm.entries.iter().copied());
        let mut all: Vec<(&'static Entry, u32)> = Vec::new();
        for (entry, count) in held.chain(worn).map(|entry| (entry, 1)).chain(self.items.iter().copied()) {
            match all.iter_mut().find(|(other, _)| std::ptr::eq(*other, entry)) {
                Some((_, so_far)) => *so_far = (*so_far + count).min(MOST_OF_AN_ITEM),
                None => all.push((entry, count)),
            }
        }
        all
    }

    fn wear(&mut self, armor: Armor) -> Option<Armor> {
        if armor.weight == Weight::Shield { &mut self.shield } else { &mut self.suit }.replace(armor)
    }
}

impl Plan<'_> {
    pub(crate) fn choose_gear(&mut self) -> Result<(), Problem> {
        let (character, usual) =
            (self.character, self.standards.first().map(|it| it.0.clone()).unwrap_or_default());
        for weapon in character.weapon.as_ref().or(usual.weapon.as_ref()).into_iter().flatten() {
            let (count, name) = counted(&weapon.name);
            if self.is_unwanted(name) {
                continue;
            }
            match self.arm(Weapon { name: name.to_owned(), ..weapon.clone() })? {
                Some(arm) => self.gear.weapons.extend(vec![arm; count.clamp(1, 2) as usize]),
                None => self.lacks_gear("a weapon", name, Kind::Weapon)?,
            }
        }
        for name in character.armor.as_ref().or(usual.armor.as_ref()).into_iter().flatten() {
            match self.armor(name)? {
                _ if self.is_unwanted(name)
                    || ["none", "no armor", "unarmored"].iter().any(|it| same(it, name)) => {}
                Some(armor) => {
                    if self.gear.wear(armor).is_some() && !character.sheet {
                        return Err(Problem::new(format!(
                            "`{name}` is one too many: it wears one suit and one shield"
                        )));
                    }
                }
                None => self.lacks_gear("armor", name, Kind::Armor)?,
            }
        }
        for text in character.items.as_ref().or(usual.items.as_ref()).into_iter().flatten() {
            self.carry(text)?;
        }
        self.free_a_hand()
    }

    /// The standard shield gives way to the weapons that were asked for.
    fn free_a_hand(&mut self) -> Result<(), Problem> {
        let Some(first) = self.gear.weapons.first().filter(|_| !self.character.sheet) else { return Ok(()) };
        let needs_both = first.weapon.is("two-handed");
        match (&self.gear.shield, &self.character.armor, &self.character.weapon) {
            (Some(_), Some(_), Some(_)) if needs_both && !first.weapon.is("ranged") => {
                let name = &first.weapon.name;
                return Err(Problem::new(format!("the {name} needs both hands, and `armor` has a shield")));
            }
            (Some(shield), None, weapons)
                if shield.item.is_none()
                    && (needs_both || (weapons.is_some() && self.gear.pair().is_some())) =>
            {
                self.gear.shield = None;
            }
            _ => {}
        }
        Ok(())
    }

    /// A person's weapon or armor has to be known, since its numbers are needed.
    fn lacks_gear(&mut self, kind: &'static str, name: &str, shelf: Kind) -> Result<(), Problem> {
        if self.character.sheet {
            return self.lacks(kind, name, []);
        }
        let key = kind.trim_start_matches("a ");
        let magic = self.book.shelf(Kind::Item)?.0.iter().filter(|it| it.rules.contains_key(key));
        let mut problem =
            unknown(key, name, self.book.shelf(shelf)?.names().chain(magic.map(|it| it.name.as_str())));
        if shelf == Kind::Weapon {
            problem.message +=
                " For one of your own, write a table with `name`, and `base` or `dice` and `type`";
        }
        Err(problem)
    }

    pub(crate) fn carry(&mut self, text: &str) -> Result<(), Problem> {
        let (count, name) = counted(text);
        if !(1..=MOST_OF_AN_ITEM).contains(&count) && !self.character.sheet {
            return Err(Problem::new(format!("in `{text}`: a count must be from 1 to {MOST_OF_AN_ITEM}")));
        }
        let shelf = self.book.shelf(Kind::Item)?;
        if self.is_unwanted(name) {
            return Ok(());
        }
        let item = shelf.find(name).filter(|it| !it.is_wielded_or_worn());
        let is_had = |found: &[&Entry]| {
            let had = self.gear.entries();
            found.iter().all(|it| had.iter().any(|(own, _)| std::ptr::eq(*own, *it)))
        };
        if let Some(item) = item {
            self.gear.items.push((item, count.clamp(1, MOST_OF_AN_ITEM)));
        } else if let Some(armor) = self.armor(name)? {
            // A sheet's `armor` has said what is worn, and only the magic in it is new.
            match (self.character.sheet, armor.item) {
                (true, Some(item)) if !is_had(&[item]) => self.gear.items.push((item, 1)),
                (true, _) => {}
                (false, _) => drop(self.gear.wear(armor)),
            }
        } else if let Some(arm) = self.arm(Weapon::named(name))? {
            // A magic weapon comes before the standard ones, in place of the plain one of its kind.
            if self.character.weapon.is_none() {
                let plain = self
                    .gear
                    .weapons
                    .iter()
                    .position(|it| it.weapon.base == arm.weapon.base && !it.weapon.magical);
                self.gear.weapons.insert(0, arm);
                plain.into_iter().for_each(|index| drop(self.gear.weapons.remove(index + 1)));
            } else if !(self.character.sheet && is_had(&arm.entries)) {
                self.gear.weapons.push(arm);
            }
        } else {
            let kinds = shelf.kinds_of(name);
            if !kinds.is_empty() && !self.character.sheet {
                return Err(Problem::new(format!("say which `{name}`: `{}`", kinds.join("`, `"))));
            }
            self.lacks("an item", name, shelf.names())?;
        }
        Ok(())
    }
}

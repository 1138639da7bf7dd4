//! What a character wields, wears and carries.

use serde::Deserialize;

use crate::Weapon;
use crate::book::Entry;

/// How many of one item it can have.
pub(crate) const MOST_OF_AN_ITEM: u32 = 99;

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

    pub(crate) fn wear(&mut self, armor: Armor) -> Option<Armor> {
        if armor.weight == Weight::Shield { &mut self.shield } else { &mut self.suit }.replace(armor)
    }
}

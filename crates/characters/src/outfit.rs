//! Gives a character its gear: what its file names, or else the standard build's.

use highlander_statblock::Problem;

use crate::Weapon;
use crate::book::{Entry, Kind};
use crate::gear::MOST_OF_AN_ITEM;
use crate::names::{Words, counted, same, unknown};
use crate::plan::Plan;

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
        // What has no rules is the same in every make: `Gray Bag of Tricks`.
        let is_idle = |it: &&Entry| it.rules.contains_key("inert") || it.rules.contains_key("unmodelled");
        let make = || shelf.among(&Words::of(name)).map(|(entry, _)| entry).filter(is_idle);
        let item = shelf.find(name).or_else(make).filter(|it| !it.is_wielded_or_worn());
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

//! What a character wields, wears and carries.

use highlander_statblock::Problem;
use serde::Deserialize;

use crate::Weapon;
use crate::book::{Entry, Kind};
use crate::names::{Words, counted, same, title, unknown};
use crate::plan::Plan;
use crate::written::read;

/// How many of one item it can have.
const MOST_OF_AN_ITEM: u32 = 99;

/// Metals that a defence can ask for.
const METALS: [&str; 2] = ["silvered", "adamantine"];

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

/// What a magic item's `armor` says.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Enchantment {
    base: Option<String>,
    /// It can be of any make, and `base` is only the usual one.
    any: bool,
    bonus: i8,
    /// It asks no Strength, and makes no noise.
    supple: bool,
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
        let item =
            shelf.find(name).filter(|it| !it.rules.contains_key("weapon") && !it.rules.contains_key("armor"));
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
            // A magic weapon takes the place of the standard one.
            let at = if self.character.weapon.is_none() { 0 } else { self.gear.weapons.len() };
            if !(self.character.sheet && is_had(&arm.entries)) {
                self.gear.weapons.insert(at, arm);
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

    /// Splits a name into a plain weapon or armor and the magic item that has `key`, and gives what is left.
    fn parts(&self, mut words: Words, kind: Kind, key: &str) -> Result<Parts, Problem> {
        let bonus = words.take_bonus();
        let (base, rest) =
            self.book.shelf(kind)?.among(&words).map_or((None, words.clone()), |(it, rest)| (Some(it), rest));
        if rest.is_empty() {
            return Ok(Parts { base, item: None, bonus, rest });
        }
        let mut items = self.book.shelf(Kind::Item)?.0.iter().filter(|it| it.rules.contains_key(key));
        let item =
            items.clone().find(|it| it.is_called(&words)).or_else(|| items.find(|it| it.is_called(&rest)));
        Ok(Parts { base, item, bonus, rest: if item.is_some() { Words::default() } else { rest } })
    }

    fn arm(&self, given: Weapon) -> Result<Option<Arm>, Problem> {
        let shelf = self.book.shelf(Kind::Weapon)?;
        let words = Words::of(&given.name);
        let metals: Vec<_> = METALS.into_iter().filter(|metal| words.includes(&Words::of(metal))).collect();
        let Parts { base, item, bonus, rest } =
            self.parts(words.without(&Words::of(&metals.join(" "))), Kind::Weapon, "weapon")?;
        let is_written = given.base.is_some() || given.dice.is_some();
        let row = |entry: &Entry| {
            entry.rules.get("weapon").map_or(Ok(Weapon::default()), |it| read("weapon", it.clone()))
        };
        let magic = item.map(row).transpose()?.unwrap_or_default();
        let named = match &given.base {
            Some(name) if shelf.find(name).is_none() && !self.character.sheet => {
                return Err(unknown("weapon", name, shelf.names()));
            }
            name => name.as_ref().and_then(|name| shelf.find(name)),
        };
        // `+1 weapon` is the one that it would have anyway.
        let usual =
            self.gear.weapons.first().and_then(|arm| arm.weapon.base.clone()).filter(|_| bonus.is_some());
        let base = named
            .or(base)
            .or_else(|| shelf.find(&magic.base.clone().or(usual).filter(|_| !is_written || item.is_some())?));
        if (base.is_none() && given.dice.is_none()) || !(rest.is_empty() || is_written) {
            return Ok(None);
        }
        let name = match (item, base) {
            _ if is_written && !given.name.is_empty() => title(&given.name),
            (Some(item), _) => item.name.clone(),
            (None, Some(base)) => {
                let plus = bonus.map(|bonus| format!("+{bonus}")).unwrap_or_default();
                title(&format!("{} {} {plus}", metals.join(" "), base.name))
            }
            (None, None) => "Weapon".to_owned(),
        };
        let bonus = given.bonus.or(bonus);
        let magical = given.magical || item.is_some() || bonus.is_some_and(|bonus| bonus != 0);
        let own = Weapon { name, base: base.map(|it| it.name.clone()), bonus, magical, ..given };
        let weapon = own.over(&magic).over(&base.map(row).transpose()?.unwrap_or_default());
        if weapon.dice.is_some() && weapon.damage_type.is_none() {
            return Err(Problem::new(format!("`{}` has `dice`, and needs their `type`", weapon.name)));
        }
        let entries: Vec<_> = base.into_iter().chain(item).collect();
        let tags =
            entries.iter().map(|it| it.name.to_lowercase()).chain(metals.into_iter().map(str::to_owned));
        Ok(Some(Arm { weapon, tags: tags.collect(), entries }))
    }

    fn armor(&self, name: &str) -> Result<Option<Armor>, Problem> {
        let Parts { base, item, bonus, rest } = self.parts(Words::of(name), Kind::Armor, "armor")?;
        let magic =
            item.and_then(|it| it.rules.get("armor")).map(|it| read("armor", it.clone())).transpose()?;
        let magic: Enchantment = magic.unwrap_or_default();
        let shelf = self.book.shelf(Kind::Armor)?;
        let row =
            |entry: &Entry| entry.rules.get("armor").map(|it| read::<Armor>("armor", it.clone())).transpose();
        // `+1 armor` and `adamantine armor` are the suit that it would wear anyway.
        let is_any = name.to_lowercase().contains("armo") && (item.is_some() || bonus.is_some());
        let worn = self.gear.suit.clone().filter(|_| is_any);
        let usual = magic.base.as_ref().and_then(|name| shelf.find(name)).map(row).transpose()?.flatten();
        let found = base.map(row).transpose()?.flatten().or(if magic.base.is_some() && !magic.any {
            usual
        } else {
            worn.or(usual)
        });
        let Some(mut armor) = found.filter(|_| rest.is_empty()) else { return Ok(None) };
        armor.ac += i32::from(bonus.unwrap_or(magic.bonus));
        if magic.supple {
            (armor.strength, armor.noisy) = (0, false);
        }
        Ok(Some(Armor { item, ..armor }))
    }
}

struct Parts {
    base: Option<&'static Entry>,
    item: Option<&'static Entry>,
    bonus: Option<i8>,
    rest: Words,
}

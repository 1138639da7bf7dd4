//! Finds the weapon or the armor that a name stands for, with any magic in it.

use highlander_statblock::Problem;
use serde::Deserialize;

use crate::Weapon;
use crate::book::{Entry, Kind};
use crate::gear::{Arm, Armor};
use crate::names::{Words, title, unknown};
use crate::plan::Plan;
use crate::written::read;

/// Metals that a defence can ask for.
const METALS: [&str; 2] = ["silvered", "adamantine"];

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

impl Plan<'_> {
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

    pub(crate) fn arm(&self, given: Weapon) -> Result<Option<Arm>, Problem> {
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
        let plain = base.map(row).transpose()?.unwrap_or_default();
        let mut weapon = own.over(&magic).over(&plain);
        // Nobody lists what a weapon is made of.
        let material = ["metal", "wooden"].into_iter().find(|it| plain.is(it) && !weapon.is(it));
        weapon.properties.get_or_insert_default().extend(material.map(str::to_owned));
        if weapon.dice.is_some() && weapon.damage_type.is_none() {
            return Err(Problem::new(format!("`{}` has `dice`, and needs their `type`", weapon.name)));
        }
        let entries: Vec<_> = base.into_iter().chain(item).collect();
        let tags =
            entries.iter().map(|it| it.name.to_lowercase()).chain(metals.into_iter().map(str::to_owned));
        Ok(Some(Arm { weapon, tags: tags.collect(), entries }))
    }

    pub(crate) fn armor(&self, name: &str) -> Result<Option<Armor>, Problem> {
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

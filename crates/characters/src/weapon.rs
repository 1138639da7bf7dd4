//! A weapon as a player gives it: by name, or in numbers.

use std::fmt;

use highlander_statblock::{Ability, DamageType, Dice, Step};
use serde::de::value::MapAccessDeserializer;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::written::table;

table! {
    /// A weapon. In a file, a name in quotes stands for a table with that `name` alone.
    #[serde(remote = "Self")]
    pub struct Weapon {
        /// `longsword`, `+1 greatsword`, `Flame Tongue longsword`, or a name of its own beside `base` or `dice`.
        pub name: String,
        /// The SRD weapon that it is, if its name does not say so. The keys below override that weapon's.
        pub base: Option<String>,
        /// Its magical bonus to attack and damage rolls.
        pub bonus: Option<i8>,
        /// It is magical, even without a bonus.
        pub magical: bool,
        /// Its damage dice, without a modifier.
        pub dice: Option<Dice>,
        /// Its dice in two hands, if it can be used either way.
        pub versatile: Option<Dice>,
        /// Their type.
        #[serde(rename = "type")]
        pub damage_type: Option<DamageType>,
        /// What else a hit does: `1d6 fire`.
        pub extra: Vec<Step>,
        /// The ability that it is used with; by default the best that its properties allow.
        pub ability: Option<Ability>,
        /// Whether the proficiency bonus is added; by default, as the classes say.
        pub proficient: Option<bool>,
        /// Its whole attack bonus, less what features such as Archery add.
        pub attack: Option<i8>,
        /// Its whole damage modifier, less what features such as Dueling and Rage add.
        pub damage_bonus: Option<i8>,
        /// `light`, `heavy`, `finesse`, `two-handed`, `thrown`, `reach`, `loading`, `ranged`, `martial`, and any tag.
        pub properties: Option<Vec<String>>,
        /// Its range in feet.
        pub range: Option<u16>,
        /// Its long range in feet.
        pub long_range: Option<u16>,
        /// Its mastery property, which is in force if `masteries` names the weapon.
        pub mastery: Option<String>,
    }
}

impl Weapon {
    /// The weapon of this name.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Itself, with what it leaves open taken from `under`.
    pub(crate) fn over(self, under: &Self) -> Self {
        let under = under.clone();
        Self {
            name: self.name,
            base: self.base.or(under.base),
            bonus: self.bonus.or(under.bonus),
            magical: self.magical || under.magical,
            versatile: self
                .versatile
                .or(under.versatile.filter(|_| self.dice.is_none_or(|it| Some(it) == under.dice))),
            dice: self.dice.or(under.dice),
            damage_type: self.damage_type.or(under.damage_type),
            extra: if self.extra.is_empty() { under.extra } else { self.extra },
            ability: self.ability.or(under.ability),
            proficient: self.proficient.or(under.proficient),
            attack: self.attack.or(under.attack),
            damage_bonus: self.damage_bonus.or(under.damage_bonus),
            properties: self.properties.or(under.properties),
            range: self.range.or(under.range),
            long_range: self.long_range.or(under.long_range),
            mastery: self.mastery.or(under.mastery),
        }
    }

    pub(crate) fn is(&self, property: &str) -> bool {
        self.properties.iter().flatten().any(|own| own.eq_ignore_ascii_case(property))
    }
}

impl Serialize for Weapon {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if *self == Self::named(&self.name) {
            return serializer.serialize_str(&self.name);
        }
        Self::serialize(self, serializer)
    }
}

// An untagged enum would hide the real error behind "did not match any variant".
impl<'de> Deserialize<'de> for Weapon {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> de::Visitor<'de> for Either {
            type Value = Weapon;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a weapon: a name in quotes, or a table")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<Weapon, E> {
                Ok(Weapon::named(name))
            }

            fn visit_map<M: de::MapAccess<'de>>(self, map: M) -> Result<Weapon, M::Error> {
                Weapon::deserialize(MapAccessDeserializer::new(map))
            }
        }

        deserializer.deserialize_any(Either)
    }
}

//! The numbers by which D&D Beyond refers to things.

use highlander_statblock::Ability;
use serde_json::Value;

use crate::json::Loose;

/// The one of `all` that has this id, if they are numbered from `first`.
pub(super) fn numbered<T: Copy>(all: &[T], id: &Value, first: i32) -> Option<T> {
    all.get(usize::try_from(id.number()? - first).ok()?).copied()
}

pub(super) fn ability(id: &Value) -> Option<Ability> {
    numbered(Ability::ALL, id, 1)
}

/// Ids are numbers in some places and strings in others.
pub(super) fn id(value: &Value) -> Option<u64> {
    value.as_f64().or_else(|| value.text().parse().ok()).map(|id| id as u64)
}

/// What a player can type over or add to, by its `typeId` in `characterValues`.
#[derive(Clone, Copy)]
pub(super) enum Custom {
    ArmorClass = 1,
    MagicArmorBonus = 2,
    OtherArmorBonus = 3,
    BaseArmor = 4,
    DamageBonus = 10,
    Damage = 11,
    AttackBonus = 12,
    Attack = 13,
    Silvered = 20,
    Adamantine = 21,
    PactWeapon = 28,
    HexWeapon = 29,
    Save = 38,
    OtherSaveBonus = 39,
    MagicSaveBonus = 40,
    SaveProficiency = 41,
}

impl Custom {
    /// Its value for the item or ability of this id, or for the character.
    pub(super) fn of(self, record: &Value, owner: Option<u64>) -> &Value {
        let mut values = record["characterValues"].each();
        let found = values.find(|it| {
            it["typeId"].number() == Some(self as i32) && (owner.is_none() || id(&it["valueId"]) == owner)
        });
        found.map_or(&Value::Null, |it| &it["value"])
    }
}

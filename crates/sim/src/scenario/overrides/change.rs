//! Reads the changes of an override.

use highlander_statblock::{Bonus, Modifier, Name, Roll};

use super::blocks::BlockChange;
use super::effects::EffectChange;
use super::numbers::{MOST_HIT_POINTS, Refusal, bonus, percentage, whole};
use super::sides::SideChange;
use super::straits::StraitsChange;
use crate::Named;

const CHANGES: &str = "`ac +2`, `to hit +1`, `damage +2`, `saves +1`, `magic weapon`, `magic weapon +1`, \
    `silvered weapon`, `hp 20`, `hp 50%`, `max hp 100`, `with FEATURE`, `without FEATURE`, `back rank`, \
    `front rank`, `surprised`, `lair`, `selector NAME`, `flees at 50%`, `sunlight`, `finish downed`, \
    `ground NAME`, `distance 60`, `slots 4/1/0`, `spent FEATURE`, `FEATURE 1 left`, `temp hp 8`, `poisoned`, \
    `under FEATURE by WHO`, `concentrating on SPELL`, `down 1/2`, `initiative 17`, `its turn`, `at 3,4` or \
    `arrives in round 3`";

pub(super) enum Change {
    Sunlight,
    FinishDowned,
    Ground(String),
    Distance(u32),
    /// At this share of a side's hit points if a side is named, and else of each creature's own.
    Flees(u8),
    EachFlees(u8),
    Side(SideChange),
    BackRank(bool),
    HitPoints(u32),
    HitPointPercent(u32),
    Block(BlockChange),
    Straits(StraitsChange),
    Effect(EffectChange),
}

impl Change {
    pub(super) fn read(text: &str) -> Result<Self, Refusal> {
        let mut spaced = text.to_lowercase().replace('_', " ");
        // `ac-2` is `ac -2`, but the hyphen of `finish-downed` is no sign.
        if let Some(sign) = spaced.find(['+', '-']).filter(|_| spaced.ends_with(|c: char| c.is_ascii_digit()))
        {
            spaced.insert(sign, ' ');
        }
        let (words, lower) =
            (Vec::from_iter(spaced.split_whitespace()), text.to_lowercase().replace(", ", ","));
        let plain: Vec<_> = lower.split_whitespace().collect();
        let passive = |modifier| Self::Block(BlockChange::Passive(modifier));
        let added =
            |number, roll| Ok::<_, Refusal>(passive(Modifier::Add(Bonus::flat(bonus(number)?), roll)));
        let rest = text.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim());
        let feature = || Name::new(rest);
        Ok(match words.as_slice() {
            ["sunlight"] => Self::Sunlight,
            ["finish", "downed"] | ["finish-downed"] => Self::FinishDowned,
            ["ground", _, ..] => Self::Ground(rest.to_owned()),
            ["distance", feet] | ["distance", feet, "feet" | "ft"] => Self::Distance(
                feet.parse()
                    .map_err(|_| format!("`{feet}` is not a distance; write feet, as in `distance 60`"))?,
            ),
            ["flees" | "flee", "at", share] => Self::Flees(percentage(share)?),
            ["each", "flees", "at", share] => Self::EachFlees(percentage(share)?),
            ["surprised"] => Self::Side(SideChange::Surprised),
            ["lair"] | ["in", "lair"] => Self::Side(SideChange::Lair),
            ["selector", name] => {
                let Named(selector) = name.parse().map_err(|error| format!("{error}"))?;
                Self::Side(SideChange::Selector(selector))
            }
            ["back", "rank"] => Self::BackRank(true),
            ["front", "rank"] => Self::BackRank(false),
            ["hp", amount] => match amount.strip_suffix('%') {
                Some(percent) => Self::HitPointPercent(whole(percent, 100)?),
                None => Self::HitPoints(whole(amount, MOST_HIT_POINTS)?),
            },
            ["max", "hp", amount] => Self::Block(BlockChange::MaxHitPoints(whole(amount, MOST_HIT_POINTS)?)),
            ["ac", number] => passive(Modifier::ArmorBonus(Bonus::flat(bonus(number)?))),
            ["to", "hit", number] | [number, "to", "hit"] => added(number, Roll::Attacks)?,
            ["damage", number] => added(number, Roll::WeaponDamage)?,
            ["saves", number] => added(number, Roll::Saves)?,
            ["magic", "weapon" | "weapons"] => passive(Modifier::MagicWeapons),
            ["magic", "weapon" | "weapons", number] => Self::Block(BlockChange::MagicWeapon(bonus(number)?)),
            ["silvered", "weapon" | "weapons"] => Self::Block(BlockChange::SilveredWeapon),
            ["with", _, ..] => Self::Block(BlockChange::With(feature())),
            ["without", _, ..] => Self::Block(BlockChange::Without(feature())),
            _ if let Some(change) = StraitsChange::read(&plain, text) => Self::Straits(change?),
            _ if let Some(change) = EffectChange::read(&plain) => Self::Effect(change?),
            _ => return Err(format!("`{text}` is not a change; write one like {CHANGES}")),
        })
    }
}

/// Commas part the changes of an override, but for the one in `at 3,4`.
pub(super) fn parts(changes: &str) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (comma, _) in changes.match_indices(',') {
        let before: Vec<_> = changes[start..comma].rsplit([' ', ':']).take(2).collect();
        if !matches!(before[..], [column, at] if at.eq_ignore_ascii_case("at") && column.parse::<i16>().is_ok())
        {
            parts.push(changes[start..comma].trim());
            start = comma + 1;
        }
    }
    parts.push(changes[start..].trim());
    parts
}

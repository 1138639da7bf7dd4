//! Overrides: `fighter: ac +2, magic weapon`, `side 2: surprised`, `sunlight`.

mod blocks;
mod effects;
mod straits;

use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_engine::Selector;
use highlander_runs::{Matchup, Member};
use highlander_statblock::{Bonus, Modifier, Name, Roll, nearest, slug};

pub(super) use effects::{Expected, missing};
pub(super) use straits::check;

use super::placing::Placing;
use super::{ScenarioError, invalid};
use crate::Named;
use blocks::BlockChange;
use effects::EffectChange;
use straits::StraitsChange;

/// Each one compiles stat blocks again, so a request cannot bring any number.
const MOST_CHANGES: usize = 64;
const LARGEST_BONUS: i32 = 100;
const MOST_HIT_POINTS: u32 = 1_000_000;

const CHANGES: &str = "`ac +2`, `to hit +1`, `damage +2`, `saves +1`, `magic weapon`, `magic weapon +1`, \
    `silvered weapon`, `hp 20`, `hp 50%`, `max hp 100`, `with FEATURE`, `without FEATURE`, `back rank`, \
    `front rank`, `surprised`, `lair`, `selector NAME`, `flees at 50%`, `sunlight`, `finish downed`, \
    `ground NAME`, `distance 60`, `slots 4/1/0`, `spent FEATURE`, `FEATURE 1 left`, `temp hp 8`, `poisoned`, \
    `under FEATURE by WHO`, `concentrating on SPELL`, `down 1/2`, `initiative 17`, `its turn`, `at 3,4` or \
    `arrives in round 3`";

/// What went wrong with one override.
type Refusal = String;

enum Change {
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

enum SideChange {
    Surprised,
    Lair,
    Selector(Selector),
}

/// Gives the effects that they are meant to start the fight with.
pub(super) fn apply(
    overrides: &[String],
    matchup: &mut Matchup,
    placing: &mut Placing<'_>,
    catalogue: &Catalogue,
) -> Result<Vec<Expected>, ScenarioError> {
    check_count(overrides)?;
    let each = overrides.iter().map(|text| {
        apply_one(text, matchup, placing, catalogue)
            .or_else(|refusal| invalid(format!("in `{text}`: {refusal}")))
    });
    Ok(each.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

pub(super) fn check_count(overrides: &[String]) -> Result<(), ScenarioError> {
    match overrides.iter().map(|text| parts(text).len()).sum::<usize>() {
        ..=MOST_CHANGES => Ok(()),
        _ => invalid(format!("a scenario can have {MOST_CHANGES} overrides at most")),
    }
}

/// A monster with changes to its stat block, each written as in an override; whom it is for can be left out.
pub fn changed(
    monster: Arc<Entry>,
    overrides: &[String],
    catalogue: &Catalogue,
) -> Result<Arc<Entry>, ScenarioError> {
    check_count(overrides)?;
    let mut members = [Member::new(monster, 0, false)];
    for text in overrides {
        let (who, changes) = text.rsplit_once(':').unwrap_or(("", text));
        let changed = parts(changes).into_iter().try_for_each(|written| match Change::read(written)? {
            _ if !["", members[0].entry.slug()].contains(&slug(who).as_str()) => {
                Err(format!("only {} can be changed", members[0].entry.name()))
            }
            Change::Block(change) => change.apply(&mut members, &[0], catalogue),
            _ => Err(format!("`{written}` is no change to a stat block, as `ac +2` or `max hp 100` is")),
        });
        changed.or_else(|refusal| invalid(format!("in `{text}`: {refusal}")))?;
    }
    let [member] = members;
    Ok(member.entry)
}

/// Commas part the changes of an override, but for the one in `at 3,4`.
fn parts(changes: &str) -> Vec<&str> {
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

fn apply_one(
    text: &str,
    matchup: &mut Matchup,
    placing: &mut Placing<'_>,
    catalogue: &Catalogue,
) -> Result<Vec<Expected>, Refusal> {
    let mut expected = Vec::new();
    let (who, changes) =
        text.rsplit_once(':').map_or((None, text), |(who, changes)| (Some(who.trim()), changes));
    let chosen = who.map(|who| choose(who, matchup, catalogue)).transpose()?;
    for written in parts(changes) {
        match (Change::read(written)?, &chosen) {
            (Change::Sunlight, None) => matchup.options.sunlight = true,
            (Change::FinishDowned, None) => matchup.options.finish_downed = true,
            (Change::Ground(given), None) => placing.move_to(&given)?,
            (Change::Distance(feet), None) => placing.distance = Some(feet),
            (Change::Sunlight | Change::FinishDowned | Change::Ground(_) | Change::Distance(_), Some(_)) => {
                return Err(format!("`{written}` holds for the whole fight; write it alone"));
            }
            (_, None) => {
                return Err(format!("say whom it is for, as in `troll: {written}` or `side 1: {written}`"));
            }
            (Change::Side(change), Some(chosen)) => change.apply(matchup, chosen, written)?,
            (Change::Block(change), Some(chosen)) => change.apply(&mut matchup.members, chosen, catalogue)?,
            (Change::Straits(change), Some(chosen)) => change.apply(matchup, chosen)?,
            (Change::Effect(change), Some(chosen)) => {
                expected.extend(change.apply(matchup, chosen, catalogue)?)
            }
            (Change::Flees(percent), Some(chosen)) if who.is_some_and(|who| is_a_side(who, matchup)) => {
                for place in chosen {
                    matchup.teams[matchup.members[*place].side].terms.flees_at = Some(percent);
                }
            }
            (Change::Flees(percent) | Change::EachFlees(percent), Some(chosen)) => {
                chosen.iter().for_each(|place| matchup.members[*place].flees_at = Some(percent));
            }
            (Change::BackRank(behind), Some(chosen)) => {
                chosen.iter().for_each(|place| matchup.members[*place].back_rank = behind);
            }
            (Change::HitPoints(start), Some(chosen)) => chosen.iter().try_for_each(|place| {
                let member = &mut matchup.members[*place];
                member.hit_points = Some(start);
                match member.entry.block().hit_points.0.max() {
                    most if start as i32 > most => {
                        Err(format!("{} has {most} hit points at most; `max hp` raises that", member.label))
                    }
                    _ => Ok(()),
                }
            })?,
            (Change::HitPointPercent(percent), Some(chosen)) => chosen.iter().for_each(|place| {
                let member = &mut matchup.members[*place];
                let average = u64::from(member.entry.block().hit_points.0.average().max(1).unsigned_abs());
                member.hit_points =
                    (percent < 100).then(|| (average * u64::from(percent) / 100).max(1) as u32);
            }),
        }
    }
    Ok(expected)
}

/// Whether `who` names a side, and not creatures. A side of one goblin is called `Goblin`, which is the creature.
fn is_a_side(who: &str, matchup: &Matchup) -> bool {
    let wanted = slug(who);
    let is_named = matchup.teams.iter().any(|team| slug(&team.name) == wanted)
        && matchup.members.iter().all(|member| member.entry.slug() != wanted);
    is_named
        || wanted == "party"
        || wanted.strip_prefix("side-").is_some_and(|it| it.parse::<usize>().is_ok())
}

/// The places of the creatures that `who` means: `troll`, `goblin 2`, `party`, `side 1` or `side 2 troll`.
fn choose(who: &str, matchup: &Matchup, catalogue: &Catalogue) -> Result<Vec<usize>, Refusal> {
    let wanted = slug(who);
    let numbered = wanted.strip_prefix("side-").map(|rest| rest.split_once('-').unwrap_or((rest, "")));
    let (side, name) = match numbered.and_then(|(number, name)| Some((number.parse::<usize>().ok()?, name))) {
        Some((number, name)) if (1..=matchup.teams.len()).contains(&number) => (Some(number - 1), name),
        Some(_) => return Err(format!("the sides are numbered from 1 to {}", matchup.teams.len())),
        None => (None, wanted.as_str()),
    };
    let singular = catalogue.find(name).ok();
    let is_meant = |member: &Member| {
        let own = member.entry.slug();
        let class =
            own.rsplit_once('-').filter(|(_, level)| level.parse::<u8>().is_ok()).map(|(class, _)| class);
        (name.is_empty() && side.is_some())
            || [own, &slug(&member.label), &slug(&matchup.teams[member.side].name)].contains(&name)
            || singular.as_ref().is_some_and(|entry| entry.slug() == own)
            || (member.is_character() && (name == "party" || class == Some(name)))
    };
    let present =
        || matchup.members.iter().enumerate().filter(|(_, it)| side.is_none_or(|side| it.side == side));
    let chosen: Vec<_> = present().filter(|(_, member)| is_meant(member)).map(|(place, _)| place).collect();
    if chosen.is_empty() {
        let near = nearest(name, present().map(|(_, member)| member.entry.slug())).join("` or `");
        return Err(format!(
            "`{who}` is nobody in this fight; did you mean `{near}`? `party` and `side 1` work too"
        ));
    }
    Ok(chosen)
}

impl Change {
    fn read(text: &str) -> Result<Self, Refusal> {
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

/// A sweep through `+{n}` gives `+-1`.
fn bonus(text: &str) -> Result<i32, Refusal> {
    let number =
        text.strip_prefix('+').or(text.starts_with('-').then_some(text)).and_then(|it| it.parse().ok());
    number.filter(|number| (-LARGEST_BONUS..=LARGEST_BONUS).contains(number)).ok_or_else(|| {
        format!("`{text}` is not a bonus; write one with its sign, from -{LARGEST_BONUS} to +{LARGEST_BONUS}")
    })
}

fn percentage(text: &str) -> Result<u8, Refusal> {
    let percent = text.strip_suffix('%').ok_or("write a share of the hit points, as in `flees at 50%`")?;
    Ok(whole(percent, 100)? as u8)
}

fn whole(text: &str, most: u32) -> Result<u32, Refusal> {
    let number = text.parse().ok().filter(|number| (1..=most).contains(number) && !text.starts_with('+'));
    number.ok_or_else(|| format!("`{text}` must be a whole number from 1 to {most}, without a sign"))
}

impl SideChange {
    fn apply(&self, matchup: &mut Matchup, chosen: &[usize], written: &str) -> Result<(), Refusal> {
        for side in chosen.iter().map(|place| matchup.members[*place].side) {
            if matchup
                .members
                .iter()
                .enumerate()
                .any(|(place, it)| it.side == side && !chosen.contains(&place))
            {
                return Err(format!("this holds for a whole side; write `side {}: {written}`", side + 1));
            }
            let terms = &mut matchup.teams[side].terms;
            match self {
                Self::Surprised => terms.surprised = true,
                Self::Lair => terms.in_lair = true,
                Self::Selector(selector) => terms.selector = Some(*selector),
            }
        }
        Ok(())
    }
}

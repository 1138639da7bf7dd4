//! Overrides: `fighter: ac +2, magic weapon`, `side 2: surprised`, `sunlight`.

mod blocks;
mod change;
mod effects;
mod numbers;
mod sides;
mod straits;
mod who;

use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_runs::{Matchup, Member};
use highlander_statblock::slug;

pub(super) use effects::missing;

use super::placing::Placing;
use super::{ScenarioError, invalid};
use change::{Change, parts};
use effects::Expected;
use numbers::Refusal;
use who::{choose, is_a_side};

/// Each one compiles stat blocks again, so a request cannot bring any number.
const MOST_CHANGES: usize = 64;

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

/// Puts the matchup on its ground, unless it cannot be fought there, and notes the `expected` effects that fail there.
pub(super) fn settle(
    matchup: &mut Matchup,
    placing: Placing<'_>,
    expected: &[Expected],
) -> Result<(), ScenarioError> {
    placing.put(matchup)?;
    straits::check(matchup).or_else(invalid)?;
    matchup.notes = missing(expected, matchup);
    Ok(())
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

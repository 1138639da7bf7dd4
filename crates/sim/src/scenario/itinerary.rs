//! A scenario read as a day: its first side is the party, and each of the others a fight or a rest.

use std::sync::Arc;

use highlander_bestiary::Catalogue;
use highlander_engine::{Respite, Side, Straits};
use highlander_runs::{Itinerary, Leg, Matchup, Member};
use highlander_statblock::slug;

use super::matchup::{label, muster};
use super::placing::Placing;
use super::{Scenario, ScenarioError, SideSpec, invalid, overrides};
use crate::grounds::Atlas;

const MOST_FIGHTS: usize = 30;
const MOST_STEPS: usize = 100;
const USUAL_HOLDING_BACK: u8 = 50;
/// The thrift of a party that holds back all that it can, with endless fights to come.
const MOST_THRIFT: f64 = 48.0;

/// A day, with how much its party holds back for later fights, in percent.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) itinerary: Itinerary,
    pub(crate) hold_back: u8,
    pub(crate) overrides: Vec<String>,
}

/// One fight as it is written.
struct Stage {
    enemies: SideSpec,
    respite: Respite,
    overrides: Vec<String>,
}

pub(super) fn resolve(
    scenario: &Scenario,
    catalogue: &Catalogue,
    atlas: &mut Atlas,
) -> Result<Plan, ScenarioError> {
    let Some((party, steps)) = scenario.sides.split_first() else { return invalid(NO_FIGHT) };
    overrides::check_count(&scenario.overrides)?;
    let (mut stages, mut hold_back, mut general) = (stages(steps)?, USUAL_HOLDING_BACK, Vec::new());
    for text in &scenario.overrides {
        match sort(text, &mut stages, &mut hold_back) {
            Ok(is_general) => general.extend(is_general.then(|| text.clone())),
            Err(refusal) => return invalid(format!("in `{text}`: {refusal}")),
        }
    }
    let mut fights = Vec::new();
    for (number, stage) in (1..).zip(&stages) {
        let fight = muster(scenario, &[party.clone(), stage.enemies.clone()], catalogue);
        fights.push(fight.or_else(|error| invalid(format!("in fight {number}: {error}")))?);
    }
    let mut placing = Placing::of(scenario, atlas)?;
    let notes = change_all(&general, &mut fights, &mut placing, catalogue)?;
    let mut legs = Vec::new();
    for (place, (stage, mut matchup)) in stages.iter().zip(fights).enumerate() {
        let (party, mut placing) = (Vec::from_iter(matchup.members_of(0).cloned()), placing.reborrow());
        let settled = overrides::apply(&stage.overrides, &mut matchup, &mut placing, catalogue)
            .and_then(|expected| overrides::settle(&mut matchup, placing, &expected))
            .and_then(|()| check_the_party(&party, &matchup, legs.first()));
        settled.or_else(|error| invalid(format!("in fight {}: {error}", place + 1)))?;
        matchup.notes.extend(notes.iter().cloned());
        pace(&mut matchup.teams[0].terms, &stages[place..], hold_back);
        let has_a_respite = place + 1 < stages.len() || stage.respite != Respite::default();
        legs.push(Leg { matchup, respite: has_a_respite.then_some(stage.respite) });
    }
    Ok(Plan { itinerary: Itinerary { legs }, hold_back, overrides: scenario.overrides.clone() })
}

const NO_FIGHT: &str = "a day needs a party and a fight, as in `party-5 \"2 troll\" short-rest ogre`";

fn stages(steps: &[SideSpec]) -> Result<Vec<Stage>, ScenarioError> {
    let mut stages: Vec<Stage> = Vec::new();
    for step in steps.iter().take(MOST_STEPS) {
        let word = if let SideSpec::Names(text) = step { slug(text) } else { String::new() };
        match (word.as_str(), stages.last_mut()) {
            ("no-rest", _) => {}
            ("short-rest" | "long-rest", None) => {
                return invalid("a day starts with a fight, and not with a rest");
            }
            ("short-rest", Some(last)) => last.respite.short_rests += 1,
            ("long-rest", Some(last)) => last.respite.long_rests += 1,
            ("rest", _) => return invalid("say which rest: `short-rest` or `long-rest`"),
            _ => stages.push(Stage {
                enemies: step.clone(),
                respite: Respite::default(),
                overrides: Vec::new(),
            }),
        }
    }
    match stages.len() {
        0 => invalid(NO_FIGHT),
        fights if fights > MOST_FIGHTS || steps.len() > MOST_STEPS => {
            invalid(format!("a day can have {MOST_FIGHTS} fights, and {MOST_STEPS} steps in all"))
        }
        _ => Ok(stages),
    }
}

/// Takes an override that is about the day, or about one of its fights. Says whether it is about neither.
fn sort(text: &str, stages: &mut [Stage], hold_back: &mut u8) -> Result<bool, String> {
    let (head, rest) = text.split_once(':').unwrap_or((text, ""));
    let (words, fights) = (slug(head), stages.len());
    let place = |number: &str| {
        let place = number.parse::<usize>().ok().and_then(|it| it.checked_sub(1)).filter(|it| *it < fights);
        place.ok_or_else(|| format!("the fights are numbered from 1 to {fights}"))
    };
    match words.split('-').collect::<Vec<_>>()[..] {
        ["hold" | "holds", "back", percent] => {
            let share = percent.parse().ok().filter(|it| *it <= 100 && !text.contains(" -"));
            *hold_back = share.ok_or("write a share from 0% to 100%")?;
        }
        ["fight", number] if !rest.trim().is_empty() => {
            stages[place(number)?].overrides.push(rest.trim().to_owned())
        }
        [length, "rest", "after", "fight", number] | [length, "rest", "after", number] => {
            let respite = &mut stages[place(number)?].respite;
            match length {
                "short" if *respite != Respite::default() => {
                    return Err("a rest follows that fight already".to_owned());
                }
                "short" => respite.short_rests = 1,
                "long" => *respite = Respite { short_rests: 0, long_rests: 1 },
                "no" if *respite == Respite::default() => return Err("no rest follows that fight".to_owned()),
                "no" => *respite = Respite::default(),
                _ => return Err("write `short rest`, `long rest` or `no rest`".to_owned()),
            }
        }
        _ => return Ok(true),
    }
    Ok(false)
}

/// Applies overrides as if the day were one fight against all its enemies. How the party stands holds for the first
/// fight alone. Gives the notes on effects that do not take hold.
fn change_all(
    texts: &[String],
    fights: &mut [Matchup],
    placing: &mut Placing<'_>,
    catalogue: &Catalogue,
) -> Result<Vec<String>, ScenarioError> {
    let mut all = fights[0].clone();
    (all.teams[1].name, all.teams[1].terms) = ("enemies".to_owned(), Side::default());
    all.members.extend(fights[1..].iter().flat_map(|fight| fight.members_of(1).cloned()));
    label(&mut all.members);
    let expected = overrides::apply(texts, &mut all, placing, catalogue)?;
    let party = all.members_of(0).count();
    let notes = if all.members.len() <= highlander_engine::MOST_CREATURES {
        overrides::missing(&expected, &all)
    } else {
        Vec::new()
    };
    let (mut enemies, given) = (all.members.split_off(party).into_iter(), all.teams[1].terms);
    for fight in fights {
        let count = fight.members.len() - party;
        fight.members = all.members.iter().cloned().chain(enemies.by_ref().take(count)).collect();
        label(&mut fight.members);
        (fight.options, fight.teams[0].terms) = (all.options, all.teams[0].terms);
        let own = &mut fight.teams[1].terms;
        (own.surprised, own.in_lair) = (own.surprised || given.surprised, own.in_lair || given.in_lair);
        (own.selector, own.flees_at) = (given.selector.or(own.selector), given.flees_at);
        all.members.iter_mut().for_each(|it| (it.hit_points, it.straits) = (None, Straits::default()));
    }
    Ok(notes)
}

/// What is carried over has to fit those whom it is carried to.
fn check_the_party(party: &[Member], fight: &Matchup, first: Option<&Leg>) -> Result<(), ScenarioError> {
    for (before, now) in party.iter().zip(&fight.members) {
        if !Arc::ptr_eq(&before.entry, &now.entry) {
            return invalid(format!(
                "this changes {}, who is the same all day; leave out the `fight N:`",
                now.label
            ));
        }
        if first.is_some() && now.hit_points.is_some() {
            return invalid(format!("{} has the hit points that the last fight left", now.label));
        }
    }
    match first.is_some_and(|first| first.matchup.ground.map().is_some() != fight.ground.map().is_some()) {
        true => invalid("a day is all in the pit or all on maps; give it a ground, such as `--ground room`"),
        false => Ok(()),
    }
}

/// The more fights there are before a rest brings a thing back, the dearer it is now. `stages` start with this fight.
fn pace(party: &mut Side, stages: &[Stage], hold_back: u8) {
    let thrift = |renews: fn(&Respite) -> bool| {
        let later = stages.iter().position(|it| renews(&it.respite)).unwrap_or(stages.len() - 1) as f64;
        (MOST_THRIFT * f64::from(hold_back) / 100.0 * later / (later + 2.0)).round() as u8
    };
    party.thrift = thrift(|it| it.long_rests > 0);
    party.thrift_until_a_rest = thrift(|it| *it != Respite::default());
}

//! Overrides that put a creature under an effect: `poisoned`, `concentrating on Bless`, `arrives in round 3`.
//!
//! Each becomes a trait of the effect's maker that fires at the start of the fight. So the rules and the auditor
//! follow it as they do any other.

use highlander_bestiary::Catalogue;
use highlander_engine::Fate;
use highlander_log::{Fight, Happening};
use highlander_runs::{Matchup, Member};
use highlander_statblock::{
    Ability, Amount, Block, Condition, Deed, Ending, Feature, Formula, Modifier, Name, StatBlock, Step,
    Target, Trigger, nearest,
};

use super::numbers::{Refusal, whole};
use super::who::choose;

/// A fight on a map is called off after so many rounds in which nothing happens.
const LATEST_ARRIVAL: u32 = 12;
const MOST_EXHAUSTION: u32 = 5;
/// In feet: further than any two creatures start apart.
const ANYWHERE: u16 = 2000;
const GIVEN: &str = "given";

pub(super) enum EffectChange {
    Condition {
        condition: Condition,
        count: u32,
        by: Option<String>,
        until: Vec<Ending>,
    },
    /// The chosen are its bearers.
    Under {
        feature: String,
        from: Option<String>,
    },
    /// The chosen are its makers.
    Concentrating {
        spell: String,
        on: Option<String>,
    },
    Arrives(u16),
}

/// An effect that somebody is to have when the fight starts.
pub(in crate::scenario) struct Expected {
    bearer: usize,
    name: Name,
}

impl EffectChange {
    /// `words` are in lower case.
    pub(super) fn read(words: &[&str]) -> Option<Result<Self, Refusal>> {
        let split = |words: &[&str], marks: &[&str]| match words.iter().rposition(|it| marks.contains(it)) {
            Some(place) => (words[..place].join(" "), Some(words[place + 1..].join(" "))),
            None => (words.join(" "), None),
        };
        Some(match words {
            ["arrives" | "arrive", "in" | "on", "round", round] => match whole(round, LATEST_ARRIVAL) {
                Ok(1) => Err("everyone is there in round 1; give a later one".to_owned()),
                round => round.map(|round| Self::Arrives(round as u16)),
            },
            ["exhaustion", level] => whole(level, MOST_EXHAUSTION).map(|count| Self::Condition {
                condition: Condition::Exhaustion,
                count,
                by: None,
                until: Vec::new(),
            }),
            ["under", rest @ ..] if !rest.is_empty() => {
                let (feature, from) = split(rest, &["by"]);
                Ok(Self::Under { feature, from })
            }
            ["concentrating", "on", rest @ ..] if !rest.is_empty() => {
                let (spell, on) = split(rest, &["on"]);
                Ok(Self::Concentrating { spell, on })
            }
            [condition, rest @ ..] => {
                let (condition, (by, until)) = (condition.parse().ok()?, split(rest, &["until", "for"]));
                let by = if by.is_empty() { None } else { Some(by.strip_prefix("by ")?.to_owned()) };
                let until = until.iter().flat_map(|it| it.split(" or ")).map(str::parse);
                let until = until.collect::<Result<_, _>>().map_err(|error| format!("{error}"));
                until.map(|until| Self::Condition { condition, count: 1, by, until })
            }
            [] => return None,
        })
    }

    pub(super) fn apply(
        &self,
        matchup: &mut Matchup,
        chosen: &[usize],
        catalogue: &Catalogue,
    ) -> Result<Vec<Expected>, Refusal> {
        let one = |who: &String, matchup: &Matchup| match choose(who, matchup, catalogue)?[..] {
            [only] => Ok(only),
            ref several => Err(format!(
                "`{who}` is {}; name one, such as `{}`",
                several.len(),
                matchup.members[several[0]].label
            )),
        };
        let mut expected = Vec::new();
        for &own in chosen {
            let (maker, bearers, feature) = match self {
                Self::Condition { condition, count, by, until } => {
                    let maker = by.as_ref().map(|who| one(who, matchup)).transpose()?;
                    let feature =
                        condition_of(*condition, *count, maker.map(|it| &matchup.members[it]), until)?;
                    (maker.unwrap_or(own), vec![own], feature)
                }
                Self::Under { feature, from } => {
                    let maker = from.as_ref().map_or(Ok(own), |who| one(who, matchup))?;
                    (maker, vec![own], lasting_part(&matchup.members[maker], feature)?)
                }
                Self::Concentrating { spell, on } => {
                    let feature = lasting_part(&matchup.members[own], spell)?;
                    if !feature.concentration {
                        return Err(format!("{} needs no concentration; write `under {0}`", feature.name));
                    }
                    let each =
                        on.iter().flat_map(|it| it.split(" and ")).map(|who| choose(who, matchup, catalogue));
                    let bearers = each.collect::<Result<Vec<_>, _>>()?.concat();
                    (own, if on.is_some() { bearers } else { vec![own] }, feature)
                }
                Self::Arrives(round) => (own, vec![own], absence(*round)),
            };
            for bearer in bearers {
                expected.extend(name_in_a_log(&feature).map(|name| Expected { bearer, name }));
                give(matchup, [maker, bearer], &feature, catalogue)?;
            }
        }
        Ok(expected)
    }
}

fn effect(modifiers: Vec<Modifier>, until: Vec<Ending>) -> Block {
    let mut block = Block::default();
    (block.effect, block.until) = (Some(modifiers), until);
    block
}

fn feature_of(name: &str, block: Block) -> Feature {
    let mut feature = Feature::named(name);
    (feature.target, feature.steps) = (Some(Target::Ally), vec![Step::Block(Box::new(block))]);
    feature
}

fn condition_of(
    condition: Condition,
    count: u32,
    by: Option<&Member>,
    until: &[Ending],
) -> Result<Feature, Refusal> {
    use Condition::*;
    let mut block = effect(vec![Modifier::Suffers(condition)], until.to_vec());
    match (condition, by) {
        (Charmed | Frightened | Grappled, None) => {
            return Err(format!("say by whom, as in `{condition} by ogre`"));
        }
        (Grappled, Some(holder)) if until.is_empty() => {
            let holder = holder.entry.block();
            let dc = 8 + holder.proficiency() + holder.abilities.modifier(Ability::Strength);
            block.until.push(Ending::Escape(dc.clamp(1, 30) as u8));
        }
        (Exhaustion, _) => block.count = Some(Amount::Rolled(Formula::flat(count as i32))),
        _ => {}
    }
    Ok(feature_of(condition.word(), block))
}

/// It is away until the start of its turn in that round.
fn absence(round: u16) -> Feature {
    let away = vec![Modifier::Away, Modifier::NoActions, Modifier::NoBonusActions, Modifier::NoReactions];
    let mut block = effect(away, vec![Ending::Rounds(round)]);
    block.effect.iter_mut().for_each(|it| it.push(Modifier::Suffers(Condition::Incapacitated)));
    feature_of("On the Way", block)
}

/// A feature of `maker`, as it is once it has been paid for and has taken hold: its effects and what it summons.
fn lasting_part(maker: &Member, written: &str) -> Result<Feature, Refusal> {
    let (name, level) =
        written.split_once(" at level ").map_or((written, None), |(name, level)| (name, Some(level)));
    let (name, level) = (Name::new(name), level.map(|level| whole(level, 9)).transpose()?);
    let is_own = |it: &&Feature| !it.tags.contains(&Name::new(GIVEN));
    let features = || maker.entry.checked().features().iter().map(|(_, it)| it).filter(is_own);
    let is_meant = |it: &&Feature| it.name == name && level.is_none_or(|level| it.spell == Some(level as u8));
    if !features().any(|it| is_meant(&it)) {
        let near = nearest(name.as_str(), features().map(|it| it.name.as_str()));
        let advice = near.first().map(|it| format!("; did you mean `{it}`? Say whose it is with `by`"));
        return Err(format!("{} has no `{written}`{}", maker.label, advice.unwrap_or_default()));
    }
    let parts = features().filter(is_meant).map(|own| {
        let rules = own.on_a_map.as_deref().filter(|_| !own.is_active()).unwrap_or(own);
        let mut part = Feature::named(own.name.as_str());
        (part.spell, part.concentration, part.tags) =
            (own.spell, own.concentration || rules.concentration, own.tags.clone());
        part.steps = [&rules.hit, &rules.fail, &rules.steps].into_iter().flat_map(|it| lasting(it)).collect();
        part.target = rules.target.or(own.target);
        part
    });
    let mut parts = parts.filter(|part| !part.steps.is_empty());
    parts.next().ok_or_else(|| format!("`{written}` leaves nothing on a creature that lasts"))
}

/// The steps that last, with every save among them failed.
fn lasting(steps: &[Step]) -> Vec<Step> {
    let kept = steps.iter().flat_map(|step| match step {
        Step::Deed(Deed::Impose(_) | Deed::Grapple(_) | Deed::Summon(..) | Deed::SummonHurt(..)) => {
            vec![step.clone()]
        }
        Step::Block(block) if block.effect.is_some() => vec![step.clone()],
        Step::Block(block) => {
            let mut inner = Block::default();
            (inner.to, inner.requires, inner.unless) =
                (block.to, block.requires.clone(), block.unless.clone());
            let lists = [&block.steps, &block.fail].into_iter().chain(block.choose.first());
            (inner.steps, inner.otherwise) =
                (lists.flat_map(|it| lasting(it)).collect(), lasting(&block.otherwise));
            if inner.steps.is_empty() { inner.otherwise } else { vec![Step::Block(Box::new(inner))] }
        }
        _ => Vec::new(),
    });
    kept.collect()
}

/// That of the effect which is sure to start if the feature takes hold, and is more than a mark.
fn name_in_a_log(feature: &Feature) -> Option<Name> {
    let Some(Step::Block(block)) = feature.steps.first() else { return None };
    let is_seen = !block.effect.as_ref()?.is_empty() || !block.on.is_empty();
    (is_seen && block.to.is_none()).then(|| block.name.clone().unwrap_or_else(|| feature.name.clone()))
}

fn give(
    matchup: &mut Matchup,
    [maker, bearer]: [usize; 2],
    feature: &Feature,
    catalogue: &Catalogue,
) -> Result<(), Refusal> {
    let (name, label) = (&feature.name, &matchup.members[maker].label);
    let is_for_enemies = !matches!(
        feature.target,
        Some(Target::Oneself | Target::Ally | Target::AnotherAlly | Target::Allies(_) | Target::EveryAlly)
    );
    let mut step = Block::default();
    step.steps.clone_from(&feature.steps);
    step.to = Some(match (maker == bearer, feature.target == Some(Target::Oneself)) {
        (true, _) if is_for_enemies => {
            return Err(format!("{name} is for an enemy; write `ogre: under {name} by {label}`, say"));
        }
        (true, _) => Target::Oneself,
        (false, true) => return Err(format!("{name} is for its own user; write `{label}: under {name}`")),
        _ if matchup.members[maker].side == matchup.members[bearer].side => Target::EveryAlly,
        _ => Target::EveryEnemy,
    });
    if maker != bearer {
        let tag = Name::new(&format!("number {}", bearer + 1));
        step.requires.push(format!("target is tagged {tag}").parse().map_err(|error| format!("{error}"))?);
        if !matchup.members[bearer].entry.block().tags.contains(&tag) {
            rewrite(&mut matchup.members[bearer], catalogue, |block| block.tags.push(tag))?;
        }
    }
    rewrite(&mut matchup.members[maker], catalogue, |block| {
        let is_given = |it: &Feature| it.name == *name && it.tags.contains(&Name::new(GIVEN));
        // A second trait of a spell would end the concentration of the first.
        if !block.traits.iter().any(is_given) {
            let mut given = feature.clone();
            (given.when, given.target, given.range) =
                (Some(Trigger::FightStart), Some(Target::Oneself), Some(ANYWHERE));
            given.steps.clear();
            given.tags.extend([GIVEN, "ongoing"].map(Name::new));
            block.traits.push(given);
        }
        let given = block.traits.iter_mut().find(|it| is_given(it));
        given.into_iter().for_each(|it| it.steps.push(Step::Block(Box::new(step.clone()))));
    })
}

fn rewrite(
    member: &mut Member,
    catalogue: &Catalogue,
    change: impl FnOnce(&mut StatBlock),
) -> Result<(), Refusal> {
    let mut block = member.entry.checked().written_out();
    block.edition = Some(member.entry.edition());
    change(&mut block);
    let prepared = catalogue.prepare([member.entry.changed_to(block)]).map_err(|error| error.to_string())?;
    prepared.into_iter().for_each(|entry| member.entry = entry);
    Ok(())
}

/// A sentence for each effect that its bearer does not have when the first turn comes.
pub(in crate::scenario) fn missing(expected: &[Expected], matchup: &Matchup) -> Vec<String> {
    if expected.is_empty() {
        return Vec::new();
    }
    let mut lineup = matchup.lineup();
    lineup.options.turn_limit = Some(0);
    let fight = Fight::run(&lineup, 0, 0);
    let has_it = |Expected { bearer, name: wanted }: &&Expected| {
        let is_it = |target: &usize, name: &str| target == bearer && Name::new(name) == *wanted;
        let last_word = fight.opening.iter().rev().find_map(|event| match &event.what {
            Happening::Effect { target, name, .. } if is_it(target, name) => Some(true),
            Happening::EffectEnd { target, name, .. } if is_it(target, name) => Some(false),
            _ => None,
        });
        last_word == Some(true) || matchup.members[*bearer].straits.fall.is_some_and(|it| it.fate != Fate::Up)
    };
    let lines = expected.iter().filter(|it| !has_it(it)).map(|Expected { bearer, name }| {
        format!(
            "An override changes nothing: `{name}` does not take hold on {}, which is proof against it, or out of its \
             maker's reach or sight.",
            matchup.members[*bearer].label
        )
    });
    lines.collect()
}

//! Each event in words.

use std::fmt::{self, Write};

use highlander_engine::Outcome;
use highlander_statblock::DamageType;

use crate::*;

pub(crate) fn line(event: &FightEvent<'_>, cast: &[Combatant<'_>]) -> String {
    let mut text = String::with_capacity(128);
    // Writing to a string cannot fail.
    let _ = Narrator { cast, text: &mut text }.tell(event);
    text
}

pub(crate) fn summary(outcome: Option<Outcome>, last: Option<&Round<'_>>, cast: &[Combatant<'_>]) -> String {
    let rounds = match outcome.map_or(0, |outcome| outcome.rounds) {
        1 => "1 round".to_owned(),
        rounds => format!("{rounds} rounds"),
    };
    let standing = last.map_or(&[][..], |round| &round.survivors);
    let Some(side) = outcome.and_then(|outcome| outcome.winner) else {
        let cause = outcome.map_or(DrawReason::TimeUp, |outcome| DrawReason::of(outcome.finish)).words();
        return format!("A draw after {rounds}: {cause}.");
    };
    let winners: Vec<_> = standing.iter().map(|it| it.health).filter(|it| cast[it.id].side == side).collect();
    match winners.as_slice() {
        [] => format!("Side {} wins in {rounds}.", side + 1),
        [Health { id, hit_points, max_hit_points, .. }] => format!(
            "There can be only one: {} wins in {rounds}, with {hit_points} of {max_hit_points} hit points left.",
            cast[*id].label
        ),
        _ => {
            let size = cast.iter().filter(|creature| creature.side == side).count();
            format!("Side {} wins in {rounds}, with {} of its {size} standing.", side + 1, winners.len())
        }
    }
}

struct Narrator<'a> {
    cast: &'a [Combatant<'a>],
    text: &'a mut String,
}

impl Narrator<'_> {
    fn tell(&mut self, event: &FightEvent<'_>) -> fmt::Result {
        self.happening(&event.what)?;
        match event.health {
            Some(health) if !matches!(event.what, Happening::State { .. }) => {
                write!(self.text, ". {} {health}", self.cast[health.id].label)
            }
            _ => Ok(()),
        }
    }

    fn happening(&mut self, what: &Happening<'_>) -> fmt::Result {
        let (cast, out) = (self.cast, &mut *self.text);
        let name = |id: &usize| &*cast[*id].label;
        match what {
            Happening::Attack { actor, target, action, roll, armor_class, outcome, foiled, damage } => {
                let verb = match outcome {
                    Verdict::CriticalMiss => "fumbles against",
                    Verdict::Miss if *foiled => "very nearly hits",
                    Verdict::Miss => "misses",
                    Verdict::Hit => verb(damage, false),
                    Verdict::CriticalHit => verb(damage, true),
                };
                out.extend([name(actor), " ", verb, " ", name(target), " with ", action]);
                write!(out, ": {roll} vs AC {armor_class}")?;
                write_damage(out, ", ", damage)
            }
            Happening::Save {
                actor,
                target,
                action,
                purpose,
                ability,
                roll,
                dc,
                saved,
                critical,
                rescued,
                damage,
            } => {
                let (actor, target) = (name(actor), name(target));
                match (*purpose, *saved) {
                    ("concentration", true) => write!(out, "{target} keeps concentrating"),
                    ("concentration", false) => write!(out, "{target} loses concentration"),
                    ("repeated", true) => write!(out, "{target} shakes off {actor}'s {action}"),
                    ("repeated", false) => write!(out, "{target} cannot shake off {actor}'s {action}"),
                    ("own", true) => write!(out, "{target} makes its {action} save"),
                    ("own", false) => write!(out, "{target} fails its {action} save"),
                    (_, true) if damage.is_empty() => write!(out, "{target} withstands {actor}'s {action}"),
                    (_, true) => write!(out, "{actor} grazes {target} with {action}"),
                    (_, false) if damage.is_empty() => {
                        write!(out, "{target} succumbs to {actor}'s {action}")
                    }
                    (_, false) => write!(out, "{actor} {} {target} with {action}", verb(damage, false)),
                }?;
                out.push_str(": ");
                out.extend(ability.chars().map(|letter| letter.to_ascii_uppercase()));
                match roll {
                    Some(roll) => write!(out, " save {roll} vs DC {dc}"),
                    None => write!(out, " save vs DC {dc}, without a roll"),
                }?;
                out.push_str(if *critical { ", a critical save" } else { "" });
                out.push_str(if *rescued { ", turned into a success" } else { "" });
                write_damage(out, ", ", damage)
            }
            Happening::Damage { actor, target, action, damage } => {
                match (actor == target, *action) {
                    (_, "") => write!(out, "{} is hurt", name(target)),
                    (true, _) => write!(out, "{} suffers from its {action}", name(target)),
                    (false, _) => {
                        write!(out, "{} {} {} with {action}", name(actor), verb(damage, false), name(target))
                    }
                }?;
                write_damage(out, ": ", damage)
            }
            Happening::Use { actor, action, section, spell_level, .. } => {
                let verb = match (*section, spell_level) {
                    ("reaction", _) => "reacts with",
                    ("legendary_action", _) => "takes a legendary action:",
                    (_, Some(_)) => "casts",
                    _ => "uses",
                };
                write!(out, "{} {verb} {action}", name(actor))?;
                spell_level.filter(|level| *level > 0).map_or(Ok(()), |level| write!(out, " (level {level})"))
            }
            Happening::Thwarted { actor, target, action, obstacle } => {
                let (actor, target) = (name(actor), name(target));
                match obstacle {
                    Obstacle::Cancelled => write!(out, "{actor}'s {action} comes to nothing"),
                    Obstacle::Unaffected => write!(out, "{target} is unaffected by {actor}'s {action}"),
                    Obstacle::Reflected => write!(out, "{target} turns {action} back on {actor}"),
                }
            }
            Happening::Heal { actor, target, action, amount } => {
                match actor == target {
                    true => write!(out, "{} regains {amount} hit point", name(target)),
                    false => write!(out, "{} heals {} for {amount} hit point", name(actor), name(target)),
                }?;
                out.push_str(if *amount == 1 { "" } else { "s" });
                action.map_or(Ok(()), |action| write!(out, " ({action})"))
            }
            Happening::Fortify { target } => write!(out, "{} gains temporary hit points", name(target)),
            Happening::Reshape { target, cause } => match cause {
                Reshaping::Drained => write!(out, "{}'s hit point maximum is drained", name(target)),
                Reshaping::Endures => write!(out, "{} refuses to fall", name(target)),
                Reshaping::Splits => write!(out, "{} splits in two", name(target)),
            },
            Happening::Weaken { target, strength } => {
                write!(out, "{}'s Strength falls to {strength}", name(target))
            }
            Happening::Effect { actor, target, name: effect, conditions, count, .. } => {
                match conditions.as_slice() {
                    [] if actor == target => write!(out, "{} has {effect}", name(target)),
                    [] => write!(out, "{} is under {}'s {effect}", name(target), name(actor)),
                    _ => write!(out, "{} is {}", name(target), Listed(conditions)),
                }?;
                if *count > 1 { write!(out, " (×{count})") } else { Ok(()) }
            }
            Happening::EffectEnd { target, name: effect, conditions, .. } => match conditions.as_slice() {
                [] => write!(out, "{effect} ends for {}", name(target)),
                ["prone"] => write!(out, "{} stands up", name(target)),
                _ => write!(out, "{} is no longer {}", name(target), Listed(conditions)),
            },
            Happening::Immune { target, conditions } => {
                write!(out, "{} cannot be {}", name(target), Listed(conditions))
            }
            Happening::Struggle { actor, target, name: effect, conditions, total, dc, freed } => {
                let (actor, friend) = (name(actor), (actor != target).then(|| name(target)));
                let is_asleep = conditions.iter().any(|it| matches!(*it, "unconscious" | "incapacitated"));
                match (friend, *freed) {
                    (Some(friend), _) if is_asleep => write!(out, "{actor} wakes {friend} from {effect}"),
                    (Some(friend), _) => write!(out, "{actor} rids {friend} of {effect}"),
                    (None, true) if dc.is_none() => write!(out, "{actor} spends its action to end {effect}"),
                    (None, true) => write!(out, "{actor} breaks free of {effect}"),
                    (None, false) => write!(out, "{actor} struggles in vain against {effect}"),
                }?;
                total.zip(*dc).map_or(Ok(()), |(total, dc)| write!(out, ": {total} vs DC {dc}"))
            }
            Happening::Check { actor, target, action, purpose, roll, dc, passed } => {
                let (actor, target) = (name(actor), name(target));
                match (*purpose, *passed) {
                    ("medicine", true) => write!(out, "{actor} gives {target} first aid: Medicine"),
                    ("medicine", false) => write!(out, "{actor} fails to stabilise {target}: Medicine"),
                    (_, true) => write!(out, "{actor}'s {action} overcomes a higher spell: spellcasting"),
                    (_, false) => {
                        write!(out, "{actor}'s {action} fails against a higher spell: spellcasting")
                    }
                }?;
                write!(out, " check {roll} vs DC {dc}")
            }
            Happening::Vanish { target } => write!(out, "Nothing is left of {}", name(target)),
            Happening::Aftermath {} => write!(out, "The fighting is over, and some are still dying"),
            Happening::DeathSave { actor, roll, successes, failures } => {
                write!(
                    out,
                    "{} makes a death save: {roll} vs DC 10, {successes} passed and {failures} failed",
                    name(actor)
                )
            }
            Happening::State { target, state, .. } => {
                let news = match state {
                    CreatureState::Up => "is back in the fight!",
                    CreatureState::Down => "goes down!",
                    CreatureState::Stable => "is stable",
                    CreatureState::Dead => "dies!",
                    CreatureState::Out => "is out of the fight!",
                };
                write!(out, "{} {news}", name(target))
            }
            Happening::Summon { actor, target: Some(target) } => {
                write!(out, "{} joins {}", name(target), name(actor))
            }
            Happening::Summon { actor, target: None } => {
                write!(out, "{} calls for help, but the pit is full", name(actor))
            }
            Happening::Recharge { actor, action, face, ready } => {
                let verb = if *ready { "recharges" } else { "does not recharge" };
                write!(out, "{}'s {action} {verb}: rolled {face}", name(actor))
            }
            Happening::LostTurn { actor, surprised: true, .. } => {
                write!(out, "{} is caught by surprise", name(actor))
            }
            Happening::LostTurn { actor, conditions, .. } => match conditions.as_slice() {
                [] => write!(out, "{} cannot act", name(actor)),
                _ => write!(out, "{} is {}, and cannot act", name(actor), Listed(conditions)),
            },
            Happening::Idle { actor } => write!(out, "{} finds nothing worth doing", name(actor)),
        }
    }
}

/// `11 slashing (2d6+4) + 3 fire (2d6 = 7, resistant)`.
fn write_damage(out: &mut String, lead: &str, parts: &[DamagePart]) -> fmt::Result {
    for (place, DamagePart { damage_type, dice, rolled, taken, defence }) in parts.iter().enumerate() {
        write!(out, "{}{taken} {}", if place == 0 { lead } else { " + " }, damage_type.word())?;
        match (dice, taken == rolled) {
            (None, true) => continue,
            (None, false) => write!(out, " (of {rolled}"),
            (Some(dice), true) => write!(out, " ({dice}"),
            (Some(dice), false) => write!(out, " ({dice} = {rolled}"),
        }?;
        out.extend(defence.iter().flat_map(|defence| [", ", defence]));
        out.push(')');
    }
    Ok(())
}

/// What a blow does, by its heaviest part.
fn verb(parts: &[DamagePart], critical: bool) -> &'static str {
    let verbs = match parts.iter().max_by_key(|part| part.taken) {
        None => return "hits",
        Some(DamagePart { taken: 0, .. }) => return "leaves no mark on",
        Some(part) => match part.damage_type {
            DamageType::Acid => ["corrodes", "dissolves"],
            DamageType::Bludgeoning => ["batters", "crushes"],
            DamageType::Cold => ["chills", "freezes"],
            DamageType::Fire => ["burns", "incinerates"],
            DamageType::Force => ["blasts", "shatters"],
            DamageType::Lightning => ["shocks", "electrifies"],
            DamageType::Necrotic => ["withers", "blights"],
            DamageType::Piercing => ["pierces", "skewers"],
            DamageType::Poison => ["sickens", "envenoms"],
            DamageType::Psychic => ["torments", "unhinges"],
            DamageType::Radiant => ["sears", "smites"],
            DamageType::Slashing => ["slashes", "cleaves"],
            DamageType::Thunder => ["rattles", "pulverizes"],
            _ => ["wounds", "ravages"],
        },
    };
    verbs[usize::from(critical)]
}

/// `grappled and restrained`.
struct Listed<'a>(&'a [&'static str]);

impl fmt::Display for Listed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, condition) in self.0.iter().enumerate() {
            f.write_str(match place {
                0 => "",
                _ if place + 1 == self.0.len() => " and ",
                _ => ", ",
            })?;
            f.write_str(if *condition == "exhaustion" { "exhausted" } else { condition })?;
        }
        Ok(())
    }
}

/// `14+7=21 (advantage, not 3)`.
impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.total - i32::from(self.natural) {
            0 => write!(f, "{}", self.natural),
            bonus => write!(f, "{}{bonus:+}={}", self.natural, self.total),
        }?;
        self.edge.zip(self.dropped).map_or(Ok(()), |(edge, dropped)| write!(f, " ({edge}, not {dropped})"))
    }
}

/// `48/59`, or `48/59 +5` with temporary hit points.
impl fmt::Display for Health {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.hit_points, self.max_hit_points)?;
        if self.temporary > 0 { write!(f, " +{}", self.temporary) } else { Ok(()) }
    }
}

//! Lowering facts onto the few questions that the engine asks.

use highlander_statblock::{Fact, Quality, Requirement, Save, Size, State, Who};

use crate::tables::{Fork, Guard, Measure, Nature, Qualities, Question, SaveRule, Status, squares};
use crate::{Edge, Fate};

/// A fact as questions and the words between them.
enum Logic {
    Ask(Who, Question),
    Not(Box<Logic>),
    Any(Vec<Logic>),
    All(Vec<Logic>),
}

impl std::ops::Not for Logic {
    type Output = Self;

    fn not(self) -> Self {
        if let Self::Not(inner) = self { *inner } else { Self::Not(Box::new(self)) }
    }
}

pub(super) fn guard(requires: &[Requirement], unless: &[Requirement]) -> Guard {
    let met = |requirement: &Requirement| any(requirement.0.iter().map(fact));
    let unmet = |requirement| match met(requirement) {
        Logic::Any(parts) => parts.into_iter().map(|part| !part).collect(),
        only => vec![!only],
    };
    chart(requires.iter().map(met).chain(unless.iter().flat_map(unmet)))
}

/// The part of an `if` that asks only about the target's size, type and tags, which no fight changes.
pub(super) fn lasting_part(requires: &[Requirement]) -> Guard {
    let is_lasting = |state: &State| {
        matches!(state, State::AtMost(_) | State::AtLeast(_) | State::Type(_) | State::Tagged(_))
    };
    let lasts =
        |fact: &Fact| matches!(fact, Fact::Is(Who::Target, states) if states.0.iter().all(is_lasting));
    guard(&requires.iter().filter(|any| any.0.iter().all(lasts)).cloned().collect::<Vec<_>>(), &[])
}

fn chart(parts: impl IntoIterator<Item = Logic>) -> Guard {
    let (mut guard, mut forks) = (Guard::default(), Vec::new());
    let mut parts: Vec<_> = parts.into_iter().collect();
    guard.is_open = parts.is_empty();
    parts.retain(|part| !takes_off_the_chart(&mut guard, part));
    let start = lay_out(Logic::All(parts), Guard::ALLOWED, Guard::REFUSED, &mut forks);
    Guard { start, forks: forks.into(), ..guard }
}

fn takes_off_the_chart(guard: &mut Guard, part: &Logic) -> bool {
    match part {
        Logic::Ask(Who::Oneself, Question::Sees(Who::Target)) => guard.needs_sight = true,
        Logic::Ask(Who::Target, Question::IsOf(nature)) => {
            let Some(family) = [Nature::TYPES, Nature::SIZES].into_iter().find(|it| it.contains(*nature))
            else {
                return false;
            };
            guard.ruled_out |= family - *nature;
        }
        Logic::Not(inner) => {
            let Logic::Ask(Who::Target, Question::IsOf(nature)) = **inner else { return false };
            guard.ruled_out |= nature;
        }
        Logic::Ask(_, Question::ItIs(wanted))
            if guard.qualities == Qualities::A_MOVE && !wanted.intersects(Qualities::PASSING) =>
        {
            guard.qualities = *wanted;
        }
        _ => return false,
    }
    true
}

/// Adds the forks of `logic`, which go on to `yes` or `no`, and gives the one to start at.
fn lay_out(logic: Logic, yes: u32, no: u32, forks: &mut Vec<Fork>) -> u32 {
    match logic {
        Logic::Ask(who, question) => {
            forks.push(Fork { who, question, yes, no });
            forks.len() as u32 - 1
        }
        Logic::Not(inner) => lay_out(*inner, no, yes, forks),
        Logic::Any(parts) => parts.into_iter().rfold(no, |next, part| lay_out(part, yes, next, forks)),
        Logic::All(parts) => parts.into_iter().rfold(yes, |next, part| lay_out(part, next, no, forks)),
    }
}

/// Neighbours that ask about the same word of bits become one question.
fn any(parts: impl Iterator<Item = Logic>) -> Logic {
    let mut merged = Vec::new();
    for part in parts {
        match (merged.last_mut(), &part) {
            (Some(Logic::Ask(one, last)), Logic::Ask(other, next)) if one == other => match (last, next) {
                (Question::Is(last), Question::Is(next)) => *last |= *next,
                (Question::IsOf(last), Question::IsOf(next)) => *last |= *next,
                (Question::ItIs(last), Question::ItIs(next)) => *last |= *next,
                _ => merged.push(part),
            },
            _ => merged.push(part),
        }
    }
    <[_; 1]>::try_from(merged).map_or_else(Logic::Any, |[only]| only)
}

fn at_most(who: Who, measure: Measure, most: impl Into<i32>) -> Logic {
    Logic::Ask(who, Question::AtMost(measure, most.into()))
}

#[deny(clippy::wildcard_enum_match_arm)]
fn fact(fact: &Fact) -> Logic {
    let own = |question| Logic::Ask(Who::Oneself, question);
    let is = |who: &Who, states: &[State]| any(states.iter().map(|it| state(*who, it)));
    let it_is = |qualities: &[Quality]| any(qualities.iter().map(quality).map(own));
    match fact {
        Fact::Is(who, states) => is(who, &states.0),
        Fact::IsNot(who, states) => !is(who, &states.0),
        Fact::ItIs(qualities) => it_is(&qualities.0),
        Fact::ItIsNot(qualities) => !it_is(&qualities.0),
        Fact::HitPointsAtMost(who, most) => at_most(*who, Measure::HitPoints, *most),
        Fact::ArmorClassAtMost(who, most) => at_most(*who, Measure::ArmorClass, *most),
        Fact::ScoreAtMost(who, ability, most) => at_most(*who, Measure::Score(*ability), *most),
        Fact::ChallengeAtMost(who, most) => at_most(*who, Measure::Challenge, *most),
        Fact::Has(who, least, name) => !at_most(*who, Measure::Count(name.clone()), i32::from(*least) - 1),
        Fact::HasUses(least, name) => {
            !at_most(Who::Oneself, Measure::Uses(name.clone()), i32::from(*least) - 1)
        }
        Fact::HasMoved => own(Question::HasMoved),
        Fact::DamageAtMost(most) => at_most(Who::Oneself, Measure::Damage, *most),
        Fact::FirstRound => at_most(Who::Oneself, Measure::Round, 1),
        Fact::Sees(who, whom) => Logic::Ask(*who, Question::Sees(*whom)),
        Fact::HasAttacked => own(Question::HasAttacked(Guard::default())),
        Fact::HasAttackedWith(qualities) => own(Question::HasAttacked(chart([it_is(&qualities.0)]))),
        Fact::AllyNear => own(Question::HasAllyNear),
        Fact::Charges(feet) => own(Question::Charges(squares(*feet))),
        Fact::Averts(gaze) => Logic::Ask(Who::Target, Question::Averts(save(gaze))),
        Fact::DamageIs(types) => own(Question::DamageIs(*types)),
        Fact::SaveAgainst(any) => {
            own(Question::SaveIsAgainst(any.0.iter().copied().map(Status::of).collect()))
        }
        Fact::KillsOutright => own(Question::KillsOutright),
        Fact::Sunlight => own(Question::InSunlight),
        Fact::InLair => own(Question::InLair),
        _ => Logic::Any(Vec::new()),
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn state(who: Who, state: &State) -> Logic {
    let ask = |question| Logic::Ask(who, question);
    let sized = |fits: &dyn Fn(Size) -> bool| {
        ask(Question::IsOf(Size::ALL.iter().copied().filter(|it| fits(*it)).map(Nature::of_size).collect()))
    };
    match state {
        State::Suffering(condition) => ask(Question::Is(Status::of(*condition))),
        State::Concentrating => ask(Question::Is(Status::CONCENTRATING)),
        State::Transformed => ask(Question::Is(Status::TRANSFORMED)),
        State::Holding => ask(Question::Is(Status::HOLDING)),
        State::SufferingFrom(condition, source) => ask(Question::Owes(Status::of(*condition), *source)),
        State::SwallowedBy(source) => ask(Question::Owes(Status::SWALLOWED, *source)),
        State::HeldBy(source) => ask(Question::Owes(Status::HELD, *source)),
        State::Type(creature_type) => ask(Question::IsOf(Nature::of(*creature_type))),
        State::Spellcaster => ask(Question::IsOf(Nature::SPELLCASTER)),
        State::Undeceived => {
            Logic::Any(vec![ask(Question::Is(Status::BLINDSIGHT)), ask(Question::IsOf(Nature::TRUESIGHT))])
        }
        State::AtMost(most) => sized(&|size| size <= *most),
        State::AtLeast(least) => sized(&|size| size >= *least),
        State::Bloodied => at_most(who, Measure::HitPointsOverHalf, 0),
        State::Hurt => !at_most(who, Measure::HitPointsLost, 0),
        State::Down => at_most(who, Measure::HitPoints, 0),
        State::Unopposed => at_most(who, Measure::Enemies, 0),
        State::Under(name) => !at_most(who, Measure::Count(name.clone()), 0),
        State::UnderFrom(name, source) => ask(Question::Under(name.clone(), *source)),
        State::Proof(condition) => ask(Question::Proof(Status::of(*condition))),
        State::Same(other) => ask(Question::Same(*other)),
        State::Tagged(tag) => ask(Question::Tagged(tag.clone())),
        State::Within(feet) => ask(Question::IsWithin(squares(*feet))),
        State::Dead => ask(Question::Fares(Fate::Dead)),
        State::Surprised => Logic::All(vec![
            ask(Question::WasSurprised),
            !ask(Question::HasActed),
            !ask(Question::IsSummoned),
        ]),
        State::YetToAct => Logic::All(vec![!ask(Question::HasActed), !ask(Question::IsActing)]),
        State::Acting => ask(Question::IsActing),
        State::Summoned => ask(Question::IsSummoned),
        State::InWater => ask(Question::IsInWater),
        State::Full => ask(Question::IsSwallowing),
        _ => Logic::Any(Vec::new()),
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn quality(quality: &Quality) -> Question {
    Question::ItIs(match quality {
        Quality::Attack => Qualities::MELEE | Qualities::RANGED,
        Quality::Melee => Qualities::MELEE,
        Quality::Ranged => Qualities::RANGED,
        Quality::Weapon => Qualities::WEAPON,
        Quality::Spell => Qualities::SPELL,
        Quality::SpellUpTo(most) => (0..=*most).map(Qualities::spell_of).collect(),
        Quality::Magical => Qualities::MAGICAL,
        Quality::Line => Qualities::LINE,
        Quality::Hit => Qualities::HIT,
        Quality::Critical => Qualities::CRITICAL,
        Quality::WithAdvantage => Qualities::ADVANTAGE,
        Quality::WithDisadvantage => Qualities::DISADVANTAGE,
        Quality::Natural20 => Qualities::NATURAL_20,
        Quality::AtOne => Qualities::AT_ONE,
        Quality::Save => Qualities::SAVE,
        Quality::Dealing(types) => return Question::ItDeals(*types),
        Quality::Tagged(tag) => return Question::ItIsTagged(tag.clone()),
        Quality::Named(name) => return Question::ItIsNamed(name.clone()),
        _ => Qualities::empty(),
    })
}

/// Every form of a saving throw is one save with modifiers.
#[deny(clippy::wildcard_enum_match_arm)]
pub(super) fn save(save: &Save) -> SaveRule {
    let (abilities, dc) = save.terms();
    let plain = SaveRule::plain(abilities, dc.into());
    let unusual = SaveRule { is_plain: false, ..plain };
    match save {
        Save::Plain(..) => plain,
        Save::WithAdvantage(..) => SaveRule { edge: Edge::Advantage, ..unusual },
        Save::WithDisadvantage(..) => SaveRule { edge: Edge::Disadvantage, ..unusual },
        Save::HardFor(_, _, types) => {
            SaveRule { hard_for: types.0.iter().copied().map(Nature::of).collect(), ..unusual }
        }
        Save::PlusDamage(..) => SaveRule { adds_the_damage: true, ..unusual },
        _ => plain,
    }
}

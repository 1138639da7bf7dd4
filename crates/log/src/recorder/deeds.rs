//! The use of a feature, and the damage that comes of it.

use highlander_engine::{Event, Strike, Via};
use highlander_statblock::{Section, Trigger};

use super::restate::parties;
use super::scribe::Scribe;
use crate::events::{FightEvent, Happening, Health};

impl<'p> Scribe<'p> {
    /// A use gets a line only if it says something that the lines after it do not.
    pub(super) fn note_use(&mut self, strike: Strike<'p>, later: &[Event<'p>]) {
        let Strike { user, using, .. } = strike;
        if using.is_attack() {
            // An earlier blow's dice may have come to the same total.
            self.rolls.retain(|roll| roll.0 != user);
        }
        let next = later.iter().find(|event| !is_bookkeeping(event));
        let is_costly = using.cast_at().is_some()
            || matches!(using.section(), Section::Reaction | Section::LegendaryAction);
        let is_chosen = using.trigger().is_none() && using.section() != Section::Part;
        let is_told = match next {
            Some(Event::Healed { by, .. }) if *by == user && !is_costly => {
                self.remedy = Some(using.name());
                false
            }
            _ if using.is_attack() || using.is_multiattack() => {
                using.cast_at().is_some_and(|level| level > 0) || using.section() == Section::LegendaryAction
            }
            _ if is_costly || is_chosen => true,
            Some(Event::DamageRoll { .. }) => using.trigger() == Some(Trigger::Hitting),
            _ if matches!(using.trigger(), Some(Trigger::Casting | Trigger::Missing)) => true,
            Some(Event::Save { roll, .. }) => roll.rescued,
            Some(Event::Attack { roll, .. }) => roll.foiled,
            Some(Event::Uses { strike: next, .. }) => {
                next.user == user
                    && next.using.trigger().is_none()
                    && using.trigger() != Some(Trigger::TurnStart)
            }
            Some(
                Event::Fortified { .. }
                | Event::Reshaped { .. }
                | Event::Enters { .. }
                | Event::Cancelled { .. }
                | Event::Check { .. }
                | Event::Steps { .. }
                | Event::Provokes { .. },
            ) => true,
            _ => false,
        };
        if is_told {
            let (actor, target, action) = parties(strike);
            let (section, spell_level) = (using.section().word(), using.cast_at());
            self.write(Happening::Use { actor, target, action, section, spell_level }, None);
        }
    }

    /// Gives a blow's damage to the roll that led to it, or else a line of its own.
    pub(super) fn land(&mut self, strike: Strike<'p>, via: Via, health: Health) {
        let mut parts = Vec::with_capacity(self.parts.len());
        parts.extend(self.parts.extract_if(.., |(target, _)| *target == strike.target).map(|(_, part)| part));
        parts.sort_by_key(|part| -part.taken);
        let parties = parties(strike);
        // A health bar must move in the order of the events, so the search stops at the target's last change.
        let unhurt =
            self.events.iter_mut().rev().take_while(|event| event.health.is_none_or(|it| it.id != health.id));
        for FightEvent { what, health: left, breach, .. } in unhurt {
            if let (Happening::Attack { actor, target, action, damage, .. }, Via::Attack(_))
            | (Happening::Save { actor, target, action, damage, .. }, Via::FailedSave | Via::MadeSave) =
                (what, via)
                && (*actor, *target, *action) == parties
            {
                (*damage, *left) = (parts, Some(health));
                *breach = breach.take().or(self.breach.take());
                return;
            }
        }
        let (actor, target, action) = parties;
        self.write(Happening::Damage { actor, target, action, damage: parts }, Some(health));
    }
}

pub(super) fn is_bookkeeping(event: &Event<'_>) -> bool {
    matches!(event, Event::EffectStarts { effect, .. } | Event::EffectEnds { effect, .. } if effect.is_mark)
        || matches!(event, Event::Covers { .. })
}

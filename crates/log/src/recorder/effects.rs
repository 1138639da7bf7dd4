//! The start and the end of an effect.

use highlander_engine::{EffectNote, Event};

use super::scribe::{Scribe, afflictions};
use crate::events::{CreatureState, Happening};

impl<'p> Scribe<'p> {
    /// An effect that someone else renews stays under its first maker, so that its end matches its start.
    fn as_first_noted(&self, mut effect: EffectNote<'p>) -> EffectNote<'p> {
        let is_twin = |known: &&EffectNote<'p>| {
            (known.name, known.bearer, known.conditions) == (effect.name, effect.bearer, effect.conditions)
        };
        if !self.effects.iter().any(|known| is_same(known, &effect)) {
            effect.source = self.effects.iter().find(is_twin).map_or(effect.source, |known| known.source);
        }
        effect
    }

    pub(super) fn note_effect(&mut self, effect: EffectNote<'p>, renewed: bool, armor_class: i32) {
        let effect = if renewed { self.as_first_noted(effect) } else { effect };
        match self.effects.iter_mut().find(|known| is_same(known, &effect)) {
            Some(known) if known.count == effect.count => return,
            Some(known) => *known = effect,
            None => self.effects.push(effect),
        }
        let EffectNote { name, bearer, source, count, .. } = effect;
        let (actor, target, conditions) = (source.index(), bearer.index(), afflictions(&effect).collect());
        self.write(
            Happening::Effect { actor, target, name: name.as_str(), conditions, count, armor_class },
            None,
        );
    }

    pub(super) fn note_end(
        &mut self,
        effect: EffectNote<'p>,
        cut_short: bool,
        armor_class: i32,
        later: &[Event<'p>],
    ) {
        let effect = self.as_first_noted(effect);
        let target = effect.bearer.index();
        // The last round's survivors keep what they had when the fight ended.
        let is_last = |event: &Event<'_>| matches!(event, Event::EffectEnds { .. } | Event::Ends { .. });
        if cut_short && self.bodies[target].state == CreatureState::Up && later.iter().all(is_last) {
            return;
        }
        if let Some(place) = self.effects.iter().position(|known| is_same(known, &effect)) {
            self.effects.remove(place);
        }
        if !cut_short {
            let (actor, name, conditions) =
                (effect.source.index(), effect.name.as_str(), afflictions(&effect).collect());
            self.write(Happening::EffectEnd { actor, target, name, conditions, armor_class }, None);
        }
    }
}

fn is_same(one: &EffectNote<'_>, other: &EffectNote<'_>) -> bool {
    (one.name, one.bearer, one.source, one.conditions)
        == (other.name, other.bearer, other.source, other.conditions)
}

//! What each of the engine's events adds to a log.

use highlander_engine::{Event, Id, Lineup, Selector, Susceptibility};
use highlander_ground::Space;
use highlander_statblock::Name;

use super::restate::restated;
use super::scribe::{Body, Scribe};
use crate::events::{CreatureState, DamagePart, Happening, Health, Reshaping};
use crate::fight::Combatant;

impl<'p> Scribe<'p> {
    pub(super) fn note(&mut self, event: &Event<'p>, later: &[Event<'p>], lineup: &Lineup<'p>) {
        match *event {
            Event::Enters { id, profile, side, hit_points, maximum, summoner, .. } => {
                let (ours, summoner) = (id.index(), summoner.map(Id::index));
                let chosen = lineup.sides().get(side).and_then(|side| side.selector);
                self.cast.push(Combatant {
                    id: ours,
                    name: profile.name(),
                    label: profile.name().into(),
                    slug: profile.slug(),
                    side,
                    size: profile.block().size.word(),
                    challenge_rating: profile.block().challenge_rating.value(),
                    level: profile.block().level,
                    armor_class: profile.armor_class(),
                    hit_points,
                    max_hit_points: maximum,
                    initiative: None,
                    selector: chosen.unwrap_or_else(|| Selector::usual_for(profile)).name(),
                    summoner,
                    position: None,
                    space: None,
                });
                let health = Health { id: ours, hit_points, max_hit_points: maximum, temporary: 0 };
                self.bodies.push(Body { health, state: CreatureState::Up, space: Space::default() });
                if let Some(actor) = summoner {
                    self.write(Happening::Summon { actor, target: Some(ours) }, Some(health));
                }
            }
            Event::Initiative { id, total, .. } => {
                let id = id.index();
                self.cast[id].initiative = Some(total);
            }
            Event::Round { number, .. } => {
                self.close_round();
                self.round = number;
            }
            Event::Respite { .. } => {
                self.close_round();
                self.is_in_a_respite = true;
            }
            Event::Turn { .. } => {
                self.rolls.clear();
                self.is_moving = false;
            }
            Event::Uses { strike, .. } => self.note_use(strike, later),
            Event::DamageRoll { user, mut dice, damage_type, critical, plain: true, total, .. } => {
                dice.count = dice.count.saturating_mul(1 + u16::from(critical));
                // A homebrew attack can have thousands of parts, and each looks back for its roll.
                self.rolls.drain(..self.rolls.len().saturating_sub(32));
                self.rolls.extend((dice.count > 0).then_some((user, damage_type, total, dice)));
            }
            Event::Damage { strike, damage_type, rolled, taken, susceptibility, .. } => {
                let wanted = (strike.user, damage_type, rolled);
                let roll = self.rolls.iter().rfind(|roll| (roll.0, roll.1, roll.2) == wanted);
                let (dice, defence) = (roll.map(|roll| roll.3), defence(susceptibility));
                self.parts.push((strike.target, DamagePart { damage_type, dice, rolled, taken, defence }));
            }
            Event::Wounded { strike, via, hit_points, temporary, .. } => {
                let health = self.change(strike.target, |health| Health { hit_points, temporary, ..health });
                self.land(strike, via, health);
            }
            Event::Healed { id, by, amount, hit_points, .. } => {
                let (health, action) =
                    (self.change(id, |health| Health { hit_points, ..health }), self.remedy.take());
                if amount > 0 {
                    self.write(
                        Happening::Heal { actor: by.index(), target: health.id, action, amount },
                        Some(health),
                    );
                }
            }
            Event::Fortified { id, temporary, .. } => {
                let health = self.change(id, |health| Health { temporary, ..health });
                let target = health.id;
                let fades = Happening::Reshape { target, cause: Reshaping::Fades };
                self.write(if temporary > 0 { Happening::Fortify { target } } else { fades }, Some(health));
            }
            Event::Reshaped { id, hit_points, maximum, .. } => {
                let cause = match later.first() {
                    Some(Event::Enters { .. }) => Reshaping::Splits,
                    _ if hit_points > self.bodies[id.index()].health.hit_points => Reshaping::Endures,
                    _ => Reshaping::Drained,
                };
                let health =
                    self.change(id, |health| Health { hit_points, max_hit_points: maximum, ..health });
                self.write(Happening::Reshape { target: health.id, cause }, Some(health));
            }
            Event::Transforms { id, form, hit_points, maximum, .. } => {
                let health =
                    self.change(id, |health| Health { hit_points, max_hit_points: maximum, ..health });
                self.write(
                    Happening::Transform { target: health.id, form: form.map(Name::as_str) },
                    Some(health),
                );
            }
            Event::Becomes { id, fate, by, .. } => {
                let (actor, target, state) = (by.index(), id.index(), fate.into());
                let body = &mut self.bodies[target];
                let is_felled =
                    !matches!(state, CreatureState::Up | CreatureState::Fled) && body.health.hit_points != 0;
                body.state = state;
                if is_felled && self.round == 0 && by == id {
                    // It came to the fight so.
                    self.cast[target].hit_points = 0;
                }
                let health = is_felled.then(|| self.change(id, |health| Health { hit_points: 0, ..health }));
                self.write(Happening::State { actor, target, state }, health);
            }
            Event::EffectStarts { effect, renewed, armor_class, .. } if !effect.is_mark => {
                self.note_effect(effect, renewed, armor_class)
            }
            Event::EffectEnds { effect, cut_short, armor_class, .. } if !effect.is_mark => {
                self.note_end(effect, cut_short, armor_class, later)
            }
            _ => {
                if let Some(what) = restated(event) {
                    self.write(what, None);
                } else if let Some(map) = lineup.map() {
                    self.note_place(event, later, map);
                }
            }
        }
    }
}

fn defence(susceptibility: Susceptibility) -> Option<&'static str> {
    match susceptibility {
        Susceptibility::Resistant => Some("resistant"),
        Susceptibility::Vulnerable => Some("vulnerable"),
        Susceptibility::ResistantAndVulnerable => Some("resistant and vulnerable"),
        Susceptibility::Immune => Some("immune"),
        Susceptibility::Absorbed => Some("absorbed"),
        _ => None,
    }
}

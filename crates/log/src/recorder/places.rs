//! The events that say where things are on a map. Steps are gathered into moves.

use highlander_engine::{Event, Id, Motion};
use highlander_ground::{Map, Space};

use super::deeds::is_bookkeeping;
use super::scribe::Scribe;
use crate::events::{CreatureState, FightEvent, Happening};
use crate::ground::{Movement, NearestEnemy, Position, Shape, feet};

impl<'p> Scribe<'p> {
    pub(super) fn note_place(&mut self, event: &Event<'p>, later: &[Event<'p>], map: &Map) {
        match *event {
            Event::Placed { id, at, .. } => {
                let creature = &mut self.cast[id.index()];
                (creature.position, creature.space) = (Some(Position::of(at.corner)), Some(feet(at.span)));
                self.bodies[id.index()].space = at;
            }
            Event::Steps { id, to, motion, .. } => self.note_step(id, to, motion, map),
            Event::Covers { strike, area, .. } => {
                let catches = matches!(
                    later.iter().find(|event| !is_bookkeeping(event)),
                    Some(Event::Save { .. } | Event::DamageRoll { .. } | Event::EffectStarts { .. })
                );
                // An aura that catches nobody would have a line in every turn.
                if catches || strike.using.trigger().is_none() {
                    let (actor, action) = (strike.user.index(), strike.using.name());
                    self.write(Happening::Area { actor, action, area: Shape::of(area) }, None);
                }
            }
            Event::ZoneStarts { strike, area, serial: zone, .. } => {
                let (actor, action) = (strike.user.index(), strike.using.name());
                self.zones.push((zone, actor, action));
                self.write(Happening::Zone { actor, action, zone, area: Shape::of(area) }, None);
            }
            Event::ZoneEnds { serial, .. } => {
                if let Some(place) = self.zones.iter().position(|zone| zone.0 == serial) {
                    let (zone, actor, action) = self.zones.remove(place);
                    self.write(Happening::ZoneEnd { actor, action, zone }, None);
                }
            }
            _ => {}
        }
    }

    fn note_step(&mut self, id: Id, to: Space, motion: Motion, map: &Map) {
        let (actor, how) = (id.index(), Movement::of(motion));
        let from = std::mem::replace(&mut self.bodies[actor].space, to).corner;
        let goes_on = std::mem::replace(&mut self.is_moving, how != Movement::Teleported);
        let is_this_move = |last: &mut FightEvent<'_>| {
            goes_on
                && matches!(last.what, Happening::Move { actor: it, how: so, .. } if (it, so) == (actor, how))
        };
        let (mut path, mut far, breach) = match self.events.pop_if(is_this_move) {
            Some(FightEvent { what: Happening::Move { path, feet, .. }, breach, .. }) => (path, feet, breach),
            _ => (vec![Position::of(from)], 0, None),
        };
        self.breach = breach.or(self.breach.take());
        // A step may change only the room that it takes up.
        path.extend((to.corner != from).then(|| Position::of(to.corner)));
        far += feet(from.space().gap(to.corner.space()));
        let (space, height) = (feet(to.span), feet(to.corner.z - map.floor(to)));
        let nearest = self.nearest_enemy(actor);
        self.write(Happening::Move { actor, how, path, feet: far, space, height, nearest }, None);
    }

    fn nearest_enemy(&self, id: usize) -> Option<NearestEnemy> {
        let (side, here) = (self.cast[id].side, self.bodies[id].space);
        // A newcomer has no place until the creature that brought it has made room.
        let enemies = self.cast.iter().zip(&self.bodies).filter(|(other, body)| {
            other.side != side && other.position.is_some() && body.state == CreatureState::Up
        });
        enemies
            .map(|(other, body)| NearestEnemy { id: other.id, feet: feet(here.gap(body.space)) })
            .min_by_key(|enemy| enemy.feet)
    }
}

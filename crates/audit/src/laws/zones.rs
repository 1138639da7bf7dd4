//! Zones: whoever is in one bears its effect, for as long as its maker keeps it up.

use std::sync::LazyLock;

use highlander_engine::{Event, Id};
use highlander_ground::Area;
use highlander_statblock::{Block, Modifier, Trigger};

use super::Case;
use crate::Law;
use crate::books::{Books, Effect, Role, Scene, Zone};
use crate::tape::{Mark, Reading, due};

/// One more lifts the oldest.
const MOST_ZONES: usize = 64;

impl<'p> Case<'p> {
    pub(super) fn lay_zone(&mut self, scene: &Scene<'p>, block: &'p Block, area: Area) -> Reading {
        static BARE: LazyLock<Block> = LazyLock::new(Block::default);
        let (maker, using) = (scene.user, scene.using);
        if self.books.zones().len() >= MOST_ZONES {
            return Err(self.tape.give_up(Law::Area));
        }
        let started = self.start(scene, using.name(), &BARE, &block.until, Role::Upkeep)?;
        let Some(upkeep) = started.filter(|it| self.books.effect(*it).is_some()) else { return Ok(()) };
        due!(
            self.tape,
            Law::Area,
            Mark::Event(Event::ZoneStarts { area: it, serial, .. }) if (it, serial) == (area, upkeep),
            "{} was to stay where it was put",
            using.name()
        );
        let zone =
            Zone { area, maker, using, block, name: block.name.as_ref().unwrap_or(using.name()), upkeep };
        self.books.ground.iter_mut().for_each(|it| it.zones.push(zone));
        self.lift_zones()?;
        self.all_feel_zones()
    }

    /// What the start or the end of an effect does to where its parties are.
    #[inline(never)]
    pub(super) fn feel_on_a_map(&mut self, effect: &Effect<'p>) -> Reading {
        if effect.role == Role::Upkeep && self.lift_zones()? {
            self.all_feel_zones()?;
        }
        self.keep_footing(effect.bearer)?;
        if effect.has(Modifier::Attached) {
            self.keep_footing(effect.source)?;
        }
        let bears_on_zones = effect.role != Role::Zone
            && [Modifier::Away, Modifier::Swallowed, Modifier::Dominated]
                .into_iter()
                .any(|it| effect.has(it));
        if bears_on_zones && self.minds_zones() { self.all_feel_zones() } else { Ok(()) }
    }

    /// After something other than a move has changed where it is.
    pub(super) fn feel_zones_anew(&mut self, id: Id, has_moved: bool) -> Reading {
        if self.minds_zones() { self.feel_zones(id, has_moved) } else { Ok(()) }
    }

    /// Whether there are any zones, and the fight is still on.
    pub(super) fn minds_zones(&self) -> bool {
        self.books.minds_distance() && !self.books.zones().is_empty()
    }

    /// Reads the end of each zone that nothing keeps up, and says whether there were any.
    fn lift_zones(&mut self) -> Reading<bool> {
        let is_spent =
            |books: &Books<'p>, zone: &Zone<'p>| books.effects.iter().all(|it| it.serial != zone.upkeep);
        let before = self.books.zones().len();
        while let Some(&Zone { upkeep, name, .. }) =
            self.books.zones().iter().find(|it| is_spent(&self.books, it))
        {
            due!(self.tape, Law::EffectsEnd, Mark::Event(Event::ZoneEnds { serial, .. }) if serial == upkeep, "{name} was to lift");
            self.books.ground.iter_mut().for_each(|it| it.zones.retain(|it| it.upkeep != upkeep));
        }
        Ok(self.books.zones().len() < before)
    }

    fn all_feel_zones(&mut self) -> Reading {
        Vec::from_iter(self.books.ids()).into_iter().try_for_each(|id| self.feel_zones(id, false))
    }

    pub(super) fn feel_zones(&mut self, id: Id, has_moved: bool) -> Reading {
        let is_in = |books: &Books<'p>, zone: &Zone<'p>| {
            books.is_in_the_fray(id) && books.enfolds(zone, id, books.space(id))
        };
        let left_behind = |books: &Books<'p>| {
            let is_still_in = |effect: &Effect<'p>| {
                books.zones().iter().any(|it| it.name == effect.name && is_in(books, it))
            };
            books.borne_by(id).find(|it| it.role == Role::Zone && !is_still_in(it)).map(|it| it.serial)
        };
        while let Some(serial) = left_behind(&self.books) {
            self.end_effect(Law::EffectsEnd, serial)?;
        }
        let (mut place, mut has_entered) = (0, false);
        // Once the fight is over, nobody comes under a zone.
        while let Some(&zone) = self.books.zones().get(place).filter(|_| !self.books.is_hushed) {
            let (books, scene) = (&self.books, Scene::new(zone.maker, id, zone.using));
            let is_proof = Effect::essence(zone.block).is_some_and(|it| books.is_proof(id, it, &scene));
            if !is_proof
                && !books.borne_by(id).any(|it| it.role == Role::Zone && it.name == zone.name)
                && is_in(books, &zone)
            {
                self.start(&scene, zone.name, zone.block, &zone.block.until, Role::Zone)?;
                has_entered = true;
            }
            place += 1;
        }
        let turn = self.books.turn;
        if has_moved && has_entered && std::mem::replace(&mut self.books[id].body.entered_on, turn) != turn {
            self.moment_alone(Trigger::Entering, id)?;
        }
        if has_moved { self.moment_alone(Trigger::Stepping, id) } else { Ok(()) }
    }
}

//! Areas on a map, and the zones that some of them leave.

use highlander_dice::DiceSource;
use highlander_ground::Area;
use highlander_statblock::Trigger;

use super::LiveFight;
use crate::field::{Effect, Roles, Scene, Zone};
use crate::tables::{Spread, Status, ZoneRule};
use crate::tactics::Chooser;
use crate::{Event, Id, Observer, Referee};

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    /// Puts an area on the map, stacks up those that it catches, and has `settle` see to them.
    #[inline(always)]
    pub(super) fn in_an_area(
        &mut self,
        scene: &Scene<'p>,
        spread: &Spread,
        suits: impl Fn(&Self, Id) -> bool,
        settle: impl FnOnce(&mut Self, usize),
    ) -> Option<Area> {
        let (start, mut caught) = (self.field.caught.len(), std::mem::take(&mut self.field.caught));
        let area = self.field.place_area(spread, scene.roles).map(|(area, _)| area);
        if let Some(area) = area {
            caught.extend(self.field.caught_in(area, spread, scene.roles).filter(|id| suits(self, *id)));
            self.table.see(Event::Covers { strike: scene.strike(), area });
        }
        self.field.caught = caught;
        let outer = std::mem::replace(&mut self.field.board.area, area);
        settle(self, start);
        self.field.board.area = outer;
        area
    }

    /// What follows a move for several, once it has been settled on them all.
    #[inline(never)]
    pub(super) fn follow_through(&mut self, scene: &Scene<'p>, area: Option<Area>) {
        let Some(afterwards) = &scene.using.afterwards else { return };
        let mut own = Scene::new(Roles::new(scene.roles.user, scene.roles.user), scene.using);
        if let (Some(rule), Some(area)) = (&afterwards.zone, area) {
            self.lay_zone(&own, rule, area);
        }
        self.run_results(&mut own, &afterwards.steps);
    }

    fn lay_zone(&mut self, scene: &Scene<'p>, rule: &'p ZoneRule, area: Area) {
        let (maker, before) = (scene.roles.user, self.field.effects_made);
        if self.field.board.is_full_of_zones() {
            self.field.board.zones.remove(0);
        }
        self.apply(scene, &rule.upkeep);
        let upkeep = self.field.twin(&rule.upkeep, scene.roles).map(|it| it.serial).filter(|it| *it > before);
        if let Some(upkeep) = upkeep {
            let using = (!scene.using.is_of_a_form()).then_some(scene.using.index);
            self.field.board.zones.push(Zone { area, maker, using, upkeep });
            self.table.see(Event::ZoneStarts { strike: scene.strike(), area, serial: upkeep });
            self.lift_zones();
            self.field.ids().for_each(|id| self.feel_zones(id, false));
        }
    }

    /// What an effect's start or end does to where its parties are.
    #[inline(never)]
    pub(super) fn feel_on_a_map(&mut self, effect: &Effect<'p>) {
        if effect.rule.keeps_up_a_zone && self.lift_zones() {
            self.field.ids().for_each(|id| self.feel_zones(id, false));
        }
        self.keep_footing(effect.bearer);
        if effect.status.contains(Status::ATTACHED) {
            self.keep_footing(effect.source);
        }
        // These take a creature out of a zone, or bring it under one, where it stands. A zone's own would undo itself.
        let bears_on_zones = effect.status.intersects(Status::AWAY | Status::SWALLOWED | Status::DOMINATED);
        if bears_on_zones && !effect.rule.is_of_a_zone {
            self.field.ids().for_each(|id| self.feel_zones_anew(id, false));
        }
    }

    /// After something other than a move has changed where it is, or whether a zone can get at it.
    pub(super) fn feel_zones_anew(&mut self, id: Id, has_moved: bool) {
        if self.field.is_placed(id) && !self.field.board.zones.is_empty() && !self.is_decided {
            self.chained(|fight| fight.feel_zones(id, has_moved));
        }
    }

    /// Takes away the zones that nothing keeps up any more, and says whether there were any.
    fn lift_zones(&mut self) -> bool {
        let is_spent =
            |fight: &Self, zone: &Zone| !fight.field.borne_by(zone.maker).any(|it| it.serial == zone.upkeep);
        let before = self.field.board.zones.len();
        while let Some(place) = self.field.board.zones.iter().position(|zone| is_spent(self, zone)) {
            let serial = self.field.board.zones.remove(place).upkeep;
            self.table.see(Event::ZoneEnds { serial });
        }
        self.field.board.zones.len() < before
    }

    /// Gives it the effect of each zone that it is in, and of no other.
    #[inline(never)]
    pub(super) fn feel_zones(&mut self, id: Id, has_moved: bool) {
        self.spend(self.field.board.zones.len());
        let is_in = |fight: &Self, zone: &Zone| {
            !fight.field[id].is(Status::AWAY | Status::SWALLOWED)
                && fight.field.would_enfold(zone, id, fight.field.space(id))
        };
        let is_left_behind = |fight: &Self, effect: &Effect<'p>| {
            let mut own = fight.field.zones().filter(|(_, rule)| *rule.identity() == effect.rule.identity);
            effect.rule.is_of_a_zone && !own.any(|(zone, _)| is_in(fight, zone))
        };
        let stale =
            |fight: &Self| fight.field.borne_by(id).copied().find(|effect| is_left_behind(fight, effect));
        while let Some(effect) = stale(self) {
            self.end_effect(&effect);
        }
        let (mut place, mut has_entered) = (0, false);
        while let Some(&zone) = self.field.board.zones.get(place) {
            if let Some((using, rule)) = self.field.rule_of(&zone).filter(|_| is_in(self, &zone)) {
                let scene = Scene::new(Roles::new(zone.maker, id), using);
                let is_proof = self.field.proof(id, zone.maker, &scene).intersects(rule.within.essence);
                if !is_proof && !self.field.borne_by(id).any(|it| it.rule.identity == *rule.identity()) {
                    self.chained(|fight| fight.apply(&scene, &rule.within));
                    has_entered = true;
                }
            }
            place += 1;
        }
        if has_moved {
            let turn = self.field.turn;
            if has_entered && std::mem::replace(&mut self.field.board[id].entered_on, turn) != turn {
                self.fire_alone(Trigger::Entering, id);
            }
            self.fire_alone(Trigger::Stepping, id);
        }
    }
}

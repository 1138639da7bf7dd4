//! Who sees whom on a map, and who can hide.

use highlander_ground::{Cover, Heading, Light, Space, View};

use crate::field::Field;
use crate::tables::{Knacks, Status, squares};
use crate::{Fate, Id};

impl Field<'_> {
    /// Whether `viewer`, who is conscious, makes out `seen`.
    pub(crate) fn sees_on_a_map(&self, viewer: Id, seen: Id) -> bool {
        let (me, it) = (&self[viewer], &self[seen]);
        let is_plain = self.board.map.light(self.space(seen)) == Light::Bright
            && self.board.zones.is_empty()
            && !(me.status | it.status).intersects(Status::SIGHT - Status::PLACED);
        if is_plain {
            let view = self.board.map.view(self.space(viewer), self.space(seen));
            if (view.cover != Cover::Total && !view.is_obscured) || self.expects_a_clear_view(viewer) {
                return true;
            }
        }
        self.perceives(viewer, seen, self.space(seen), it.is(Status::HIDDEN))
    }

    /// Whether nothing on the map could keep either from seeing the other.
    #[inline(always)]
    pub(crate) fn are_in_the_clear(&self, one: Id, other: Id) -> bool {
        let (map, here, there) = (self.board.map, self.space(one), self.space(other));
        let is_open = |view: View| view.cover <= Cover::Half && !view.is_obscured;
        self.board.zones.is_empty()
            && map.light(here).min(map.light(there)) == Light::Bright
            && here.top().min(there.top()) >= 0
            && (!map.can_conceal()
                || map.is_clear_around(here, there)
                || (is_open(map.view(here, there)) && is_open(map.view(there, here))))
    }

    /// Whether `viewer` would make out `seen`, if that were at `there`.
    fn perceives(&self, viewer: Id, seen: Id, there: Space, is_hidden: bool) -> bool {
        let (me, it, here) = (&self[viewer], &self[seen], self.space(viewer));
        let (senses, is_moving) = (&me.profile.block.senses, self.expects_a_clear_view(viewer));
        let gap = (here.gap(there) - self.board.intent_of(viewer).map_or(0, |it| it.stride)).max(0);
        let view = if is_moving || gap == 0 { Default::default() } else { self.board.map.view(here, there) };
        if view.cover == Cover::Total {
            return false;
        }
        if me.is(Status::BLINDSIGHT) && gap <= squares(senses.blindsight) {
            return true;
        }
        let has = |sense| {
            (senses.truesight > 0 && gap <= squares(senses.truesight))
                || self.mobility(viewer).knacks.contains(sense)
        };
        let veils =
            me.status | it.status | if is_moving { Status::empty() } else { self.veils_between(here, there) };
        let is_dark = || {
            let darkvision = squares(senses.darkvision.max(self.mobility(viewer).darkvision));
            self.light_at(there) == Light::Dark && gap > darkvision.max(0) - i16::from(darkvision == 0)
        };
        !(me.is(Status::BLINDED)
            || is_hidden
            || view.is_obscured
            || veils.contains(Status::IN_FOG)
            || (it.is(Status::INVISIBLE) && !has(Knacks::SEES_INVISIBLE))
            || ((veils.contains(Status::IN_DARKNESS) || is_dark()) && !has(Knacks::SEES_IN_DARKNESS))
            || self.owes(viewer, Status::AVERTED, seen))
    }

    /// The fog and the darkness that lie between two spaces.
    fn veils_between(&self, here: Space, there: Space) -> Status {
        let veils = self
            .zones()
            .map(|(zone, rule)| (zone, rule.within.passives.status & (Status::IN_FOG | Status::IN_DARKNESS)));
        let between = veils.filter(|(zone, veil)| {
            !veil.is_empty() && zone.area.lies_between(here.nearest_to(there), there.nearest_to(here))
        });
        between.map(|(_, veil)| veil).collect()
    }

    /// The map's own light, or that of a creature that shines.
    fn light_at(&self, space: Space) -> Light {
        let light = self.board.map.light(space);
        if light == Light::Bright {
            return light;
        }
        let shed = |id: Id| match (squares(self.mobility(id).light), self.space(id).gap(space)) {
            (0, _) => Light::Dark,
            _ if self.cover_between(self.space(id), space) == Cover::Total => Light::Dark,
            (radius, gap) if gap <= radius => Light::Bright,
            (radius, gap) if gap <= 2 * radius => Light::Dim,
            _ => Light::Dark,
        };
        self.meter.count(self.formation.everyone().len() / 2);
        self.formation.everyone().iter().copied().map(shed).fold(light, Light::max)
    }

    /// The enemies of `id` who are in a state to notice it.
    pub(crate) fn lookouts(&self, id: Id) -> impl Iterator<Item = Id> {
        let is_awake =
            |foe: &Id| self[*foe].fate == Fate::Up && !self[*foe].is(Status::UNCONSCIOUS | Status::AWAY);
        self.formation.enemies(self[id].side).filter(is_awake)
    }

    /// Whether at `space` it would be out of every enemy's sight, or behind three-quarters cover from it.
    pub(crate) fn is_concealed_at(&self, id: Id, space: Space) -> bool {
        let is_in_shadow = self.mobility(id).knacks.contains(Knacks::HIDES_IN_SHADOWS)
            && self.light_at(space) != Light::Bright;
        self.lookouts(id).all(|foe| {
            let (senses, there) = (&self[foe].profile.block.senses, self.space(foe));
            let is_grounded = |space: Space| space.corner.z <= self.board.map.floor(space);
            let is_felt = senses.tremorsense > 0
                && there.gap(space) <= squares(senses.tremorsense)
                && is_grounded(space)
                && is_grounded(there);
            let is_heard = self[foe].is(Status::BLINDSIGHT) && there.gap(space) <= squares(senses.blindsight);
            let cover = self.cover_between(there, space);
            let is_in_the_open = cover < Cover::ThreeQuarters
                && self.board.zones.is_empty()
                && self.board.map.light(space) == Light::Bright
                && !self.board.map.view(there, space).is_obscured
                && !(self[id].status | self[foe].status)
                    .intersects(Status::SIGHT - Status::PLACED - Status::HIDDEN);
            self.meter.count(1);
            !is_in_the_open
                && !is_felt
                && (cover == Cover::Total
                    || (!is_heard
                        && (is_in_shadow
                            || cover == Cover::ThreeQuarters
                            || !self.perceives(foe, id, space, false))))
        })
    }

    /// A place within so many squares where it would be concealed.
    pub(crate) fn hiding_place(&self, id: Id, squares: i16) -> Option<Space> {
        let (map, here) = (self.board.map, self.space(id));
        let around =
            (1..=squares).flat_map(|steps| Heading::all().map(move |heading| (heading.step(), steps)));
        let places = around.map(|([east, south, _], steps)| here.shifted([east * steps, south * steps, 0]));
        let mut level = places.filter(|space| map.has_room(*space) && map.floor(*space) == here.corner.z);
        // In plain daylight it takes something close by, on the side of the nearest enemy.
        let nearest = self.lookouts(id).map(|foe| self.space(foe)).min_by_key(|there| there.gap(here))?;
        let is_plain = self.board.zones.is_empty() && map.light(here) == Light::Bright;
        let screen = Heading::between(here, nearest).step().map(|step| 2 * step);
        let is_screened = |space: Space| !is_plain || !map.is_clear_around(space, space.shifted(screen));
        level.find(|space| {
            is_screened(*space) && self.is_concealed_at(id, *space) && self.is_vacant(id, *space)
        })
    }

    /// What a Stealth check has to reach.
    pub(crate) fn hiding_dc(&self, id: Id) -> i32 {
        let keenest = || self.lookouts(id).map(|foe| self[foe].profile.passive_perception).max().unwrap_or(0);
        self.ruleset.hiding_dc.unwrap_or_else(keenest)
    }
}

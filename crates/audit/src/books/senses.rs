//! Cover, sight and hiding on a map.

use std::sync::atomic::Ordering::Relaxed;

use highlander_engine::Id;
use highlander_ground::{Cover, Light, Space};
use highlander_statblock::{Ability, Condition, Modifier};

use super::{Books, Role};
use crate::geometry::{Bounds, apart, facing, is_across, is_in_the_way, squares, takes_in};

/// The DC of hiding under the 2024 rules.
const HIDING_DC: i32 = 15;

impl Books<'_> {
    /// What the map and its barriers give.
    pub(crate) fn cover(&self, from: Space, to: Space) -> Bounds {
        if self.is_barred(from, to) { Bounds::TOTAL } else { self.tiles().bounds(from, to) }
    }

    fn is_barred(&self, from: Space, to: Space) -> bool {
        apart(from, to) > 0
            && self
                .zones_with(Modifier::Barrier)
                .any(|it| !takes_in(it.area, from) && !takes_in(it.area, to) && is_across(it.area, from, to))
    }

    /// Against an attack, a creature in the way that is not two sizes smaller gives half.
    pub(crate) fn cover_against(&self, user: Id, target: Id) -> Bounds {
        let (from, to) = (self.space(user), self.space(target));
        let screens = |id: Id| {
            ![user, target].contains(&id)
                && self.takes_up_room(id)
                && (self[id].size as usize + 2) > self[target].size as usize
                && is_in_the_way(self.space(id), facing(from, to))
        };
        let given = if apart(from, to) > 1 && self.ids().any(screens) { Cover::Half } else { Cover::None };
        let bounds = self.cover(from, to);
        Bounds { least: bounds.least.max(given), most: bounds.most.max(given), ..bounds }
    }

    /// Takes the map's word for what the auditor's own bounds cannot tell, only so that it can read on. That counts as
    /// a skipped check.
    fn hearsay(&self, from: Space, to: Space) -> (Cover, bool) {
        self.unchecked_views.fetch_add(1, Relaxed);
        let view = self.ground.as_ref().map(|it| it.map.view(from, to)).unwrap_or_default();
        (view.cover, view.is_obscured)
    }

    /// What `ask` finds, unless that rests on hearsay.
    pub(crate) fn for_sure<T>(&self, ask: impl FnOnce() -> T) -> Option<T> {
        let before = self.unchecked_views.load(Relaxed);
        Some(ask()).filter(|_| self.unchecked_views.swap(before, Relaxed) == before)
    }

    /// Whether no wall gives total cover.
    pub(super) fn is_unwalled(&self, from: Space, to: Space) -> bool {
        self.tiles().bounds(from, to).is_clear().unwrap_or_else(|| self.hearsay(from, to).0 < Cover::Total)
    }

    pub(crate) fn has_a_line(&self, id: Id, other: Id) -> bool {
        let (from, to) = (self.space(id), self.space(other));
        self.is_decided || (!self.is_barred(from, to) && self.is_unwalled(from, to))
    }

    pub(crate) fn is_hidden(&self, id: Id) -> bool {
        self.borne_by(id).any(|it| it.role == Role::Hiding)
    }

    pub(super) fn sees_on_a_map(&self, viewer: Id, seen: Id) -> bool {
        viewer == seen
            || (!self.is(viewer, Condition::Unconscious)
                && self.makes_out(viewer, seen, self.is_hidden(seen)))
    }

    fn senses_blindly(&self, viewer: Id, seen: Id) -> bool {
        self.has_blindsight(viewer) && self.gap(viewer, seen) <= squares(self[viewer].block.senses.blindsight)
    }

    fn makes_out(&self, viewer: Id, seen: Id, is_hidden: bool) -> bool {
        let (here, there, senses) = (self.space(viewer), self.space(seen), &self[viewer].block.senses);
        if self.senses_blindly(viewer, seen) {
            return self.is_unwalled(here, there);
        }
        let is_within = |feet: u16| feet > 0 && apart(here, there) <= squares(feet);
        let pierces = |sense| is_within(senses.truesight) || self.has(viewer, sense);
        let lies_between = |veil| {
            self.has(viewer, veil)
                || self.has(seen, veil)
                || self.zones_with(veil).any(|it| is_across(it.area, here, there))
        };
        let has_darkvision = is_within(senses.darkvision)
            || self
                .modifiers(viewer)
                .any(|(it, _)| matches!(it, Modifier::Darkvision(feet) if is_within(feet)));
        let is_dark =
            || lies_between(Modifier::InDarkness) || (!has_darkvision && self.light_on(seen) == Light::Dark);
        let is_unseen = is_hidden
            || self.is(viewer, Condition::Blinded)
            || lies_between(Modifier::InFog)
            || (self.is(seen, Condition::Invisible) && !pierces(Modifier::SeesInvisible))
            || (!pierces(Modifier::SeesInDarkness) && is_dark())
            || self.has_from(viewer, Modifier::Averted, seen);
        let is_in_view = || match self.tiles().bounds(here, there) {
            Bounds { least: Cover::Total, .. } => false,
            Bounds { most, may_be_obscured: false, .. } if most < Cover::Total => true,
            _ => matches!(self.hearsay(here, there), (cover, false) if cover < Cover::Total),
        };
        !is_unseen && is_in_view()
    }

    fn light_on(&self, id: Id) -> Light {
        let mut light = self.tiles().under(self.space(id)).map(|it| it.light).max().unwrap_or_default();
        if light == Light::Bright {
            return light;
        }
        for lamp in self.standing().map(|it| it.id) {
            for (modifier, _) in self.modifiers(lamp) {
                let (Modifier::Shines(feet), gap) = (modifier, self.gap(lamp, id)) else { continue };
                if gap <= 2 * squares(feet) && self.has_a_line(lamp, id) {
                    light = light.max(if gap <= squares(feet) { Light::Bright } else { Light::Dim });
                }
            }
        }
        light
    }

    /// Those who stand on other sides.
    pub(crate) fn enemies(&self, id: Id) -> impl Iterator<Item = Id> {
        self.standing().map(|it| it.id).filter(move |other| self.side(*other) != self.side(id))
    }

    fn lookouts(&self, id: Id) -> impl Iterator<Item = Id> {
        self.enemies(id).filter(|it| !self.is(*it, Condition::Unconscious) && !self.has(*it, Modifier::Away))
    }

    /// Whether no enemy feels it, or sees it with less than three-quarters cover.
    pub(crate) fn is_concealed(&self, id: Id) -> bool {
        let is_grounded = |it: Id| self.space(it).corner.z <= self.tiles().floor(self.space(it));
        let is_in_shadow = self.has(id, Modifier::HidesInShadows) && self.light_on(id) != Light::Bright;
        self.lookouts(id).all(|foe| {
            let (from, to, tremorsense) =
                (self.space(foe), self.space(id), self[foe].block.senses.tremorsense);
            let is_felt = tremorsense > 0
                && apart(from, to) <= squares(tremorsense)
                && is_grounded(foe)
                && is_grounded(id);
            let has_cover = |enough: Cover| match self.cover(from, to) {
                Bounds { least, most, .. } if least >= enough || most < enough => least >= enough,
                _ => self.hearsay(from, to).0 >= enough,
            };
            !is_felt
                && match self.senses_blindly(foe, id) {
                    true => has_cover(Cover::Total),
                    false => {
                        is_in_shadow || has_cover(Cover::ThreeQuarters) || !self.makes_out(foe, id, false)
                    }
                }
        })
    }

    pub(crate) fn hiding_dc(&self, id: Id) -> i32 {
        let passive = |foe: Id| 10 + self[foe].block.skill("perception", Ability::Wisdom);
        if self.is_revised() { HIDING_DC } else { self.lookouts(id).map(passive).max().unwrap_or(0) }
    }
}

//! Cover, sight and hiding on a map.

use std::sync::atomic::Ordering::Relaxed;

use highlander_engine::Id;
use highlander_ground::{Cover, Light, Space, View};
use highlander_statblock::{Ability, Condition, Modifier};

use super::{Books, Role};
use crate::geometry::{apart, facing, is_across, is_in_the_way, squares, takes_in};

/// The DC of hiding under the 2024 rules.
const HIDING_DC: i32 = 15;

impl Books<'_> {
    fn view(&self, from: Space, to: Space) -> View {
        let mut work = self.squares_looked_at.load(Relaxed);
        let view = self.tiles().view(from, to, &mut work);
        self.squares_looked_at.store(work, Relaxed);
        view
    }

    /// What the map and its barriers give.
    pub(crate) fn cover(&self, from: Space, to: Space) -> Cover {
        if self.is_barred(from, to) { Cover::Total } else { self.view(from, to).cover }
    }

    /// Whether that is less than total.
    pub(crate) fn is_clear(&self, from: Space, to: Space) -> bool {
        self.cover(from, to) < Cover::Total
    }

    fn is_barred(&self, from: Space, to: Space) -> bool {
        apart(from, to) > 0
            && self
                .zones_with(Modifier::Barrier)
                .any(|it| !takes_in(it.area, from) && !takes_in(it.area, to) && is_across(it.area, from, to))
    }

    /// Against an attack, a creature in the way that is not two sizes smaller gives half.
    pub(crate) fn cover_against(&self, user: Id, target: Id) -> Cover {
        let (from, to) = (self.space(user), self.space(target));
        let screens = |id: Id| {
            ![user, target].contains(&id)
                && self.takes_up_room(id)
                && (self[id].size as usize + 2) > self[target].size as usize
                && is_in_the_way(self.space(id), facing(from, to))
        };
        let given = if apart(from, to) > 1 && self.ids().any(screens) { Cover::Half } else { Cover::None };
        self.cover(from, to).max(given)
    }

    /// Whether no wall gives total cover.
    pub(super) fn is_unwalled(&self, from: Space, to: Space) -> bool {
        self.view(from, to).cover < Cover::Total
    }

    pub(crate) fn has_a_line(&self, id: Id, other: Id) -> bool {
        self.is_decided || self.is_clear(self.space(id), self.space(other))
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
        !is_unseen
            && matches!(self.view(here, there), View { cover, is_obscured: false } if cover < Cover::Total)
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
            let has_cover = |enough: Cover| self.cover(from, to) >= enough;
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

//! Areas on a map, and those that stay.

use highlander_engine::Id;
use highlander_ground::{Area, Space};
use highlander_statblock::Modifier;

use super::{Books, Outline, Zone};
use crate::geometry::{origin_of, takes_in};

impl<'p> Books<'p> {
    pub(crate) fn zones(&self) -> &[Zone<'p>] {
        self.ground.as_ref().map_or(&[], |it| &it.zones)
    }

    pub(super) fn zones_with(&self, modifier: Modifier) -> impl Iterator<Item = &Zone<'p>> {
        self.zones().iter().filter(move |it| it.block.effect.iter().flatten().any(|it| *it == modifier))
    }

    /// Whether `zone` would act on `id` at `space`.
    pub(crate) fn enfolds(&self, zone: &Zone<'p>, id: Id, space: Space) -> bool {
        (!zone.using.is_tagged("selective") || self.is_foe(zone.maker, id))
            && takes_in(zone.area, space)
            && self.is_unwalled(origin_of(zone.area), space)
    }

    /// Whether an area of `me` catches `id`.
    pub(crate) fn catches(&self, me: Id, outline: Outline, area: Area, id: Id) -> bool {
        let is_spared = match id == me {
            true => outline.range.is_none() || outline.is_selective,
            false => outline.is_selective && !self.is_foe(me, id),
        };
        let is_elsewhere = !(self.is_in_the_fray(me) && self.is_in_the_fray(id))
            && (id == me || !self.is_in_touch(me, id) || self.has_from(id, Modifier::Swallowed, me));
        !(is_spared || is_elsewhere || self[id].is_gone())
            && takes_in(area, self.space(id))
            && self.is_unwalled(origin_of(area), self.space(id))
    }
}

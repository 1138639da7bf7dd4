//! The zones that lie on a map, and whom they act on.

use highlander_ground::Space;

use super::Zone;
use crate::Id;
use crate::field::Field;
use crate::tables::{Move, ZoneRule};

impl<'p> Field<'p> {
    /// The move behind a zone, and its rule.
    #[inline(always)]
    pub(crate) fn rule_of(&self, zone: &Zone) -> Option<(&'p Move, &'p ZoneRule)> {
        let using = match zone.using {
            Some(index) => self.own_profile(zone.maker).move_at(index),
            None => self.borne_by(zone.maker).find(|it| it.serial == zone.upkeep)?.using,
        };
        Some((using, using.afterwards.as_ref()?.zone.as_ref()?))
    }

    /// Each zone with its rule.
    #[inline(always)]
    pub(crate) fn zones(&self) -> impl Iterator<Item = (&Zone, &'p ZoneRule)> {
        self.board.zones.iter().filter_map(|zone| Some((zone, self.rule_of(zone)?.1)))
    }

    /// Whether `zone` would act on `id` if that were at `space`.
    pub(crate) fn would_enfold(&self, zone: &Zone, id: Id, space: Space) -> bool {
        let spread = self.rule_of(zone).and_then(|(using, _)| using.extent.spread);
        let is_spared = spread.is_some_and(|it| it.spares_friends) && !self.is_foe(zone.maker, id);
        !is_spared && self.covers(&zone.area, space)
    }
}

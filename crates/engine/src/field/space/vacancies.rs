//! Where there is room for a creature that is summoned, let out, dragged or teleported.

use highlander_ground::{Cover, Space};
use highlander_statblock::Size;

use super::{least_span, span_of};
use crate::Id;
use crate::field::Field;
use crate::tables::Knacks;

/// No place is looked for further than so many squares from where it was wanted.
const FURTHEST: i16 = 16;

impl Field<'_> {
    /// Whether nobody but `id` is in `space`.
    pub(crate) fn is_vacant(&self, id: Id, space: Space) -> bool {
        self.meter.count(self.formation.everyone().len() / 4);
        let is_there =
            |other: &Id| *other != id && self.space(*other).gap(space) == 0 && self.takes_up_room(*other);
        !self.formation.everyone().iter().any(is_there)
    }

    /// Whether the walls around it leave room for one of this size, squeezed or not.
    pub(crate) fn has_room_to_grow(&self, id: Id, size: Size) -> bool {
        let span = least_span(size, Knacks::empty());
        let fits = |place: i16| {
            self.board
                .map
                .has_room(Space { span, ..self.space(id).shifted([-(place % span), -(place / span), 0]) })
        };
        !self.is_placed(id) || (0..span * span).any(fits)
    }

    /// The free space that is nearest to `wish`, that `suits`, and that no wall hides from `seen_from`. It is on the
    /// ground unless `may_hang`.
    pub(crate) fn vacancy(
        &self,
        id: Id,
        wish: Space,
        (seen_from, may_hang): (Space, bool),
        suits: impl Fn(Space) -> bool,
    ) -> Option<Space> {
        let suits = |space| suits(space) && self.is_in_sight_of(seen_from, space);
        self.vacancy_for(id, (self[id].size, self.mobility(id).knacks), wish, may_hang, &suits)
    }

    /// The free space that is nearest to where it is, whatever lies between.
    #[cold]
    pub(crate) fn vacancy_out_of_sight(&self, id: Id) -> Option<Space> {
        let body = (self[id].size, self.mobility(id).knacks);
        self.vacancy_for(id, body, self.space(id), self.is_aloft(id), &|_| true)
    }

    /// One that is under the ground looks from the surface.
    fn is_in_sight_of(&self, from: Space, space: Space) -> bool {
        self.cover_between(from.at_height(from.corner.z.max(self.board.map.floor(from))), space)
            != Cover::Total
    }

    /// Whether there is a place near `summoner` for one more creature, of this size and with these knacks.
    pub(crate) fn has_a_place_for(&self, body: (Size, Knacks), summoner: Id) -> bool {
        let there = self.space(summoner);
        self.vacancy_for(Id(self.entered), body, there, false, &|space| self.is_in_sight_of(there, space))
            .is_some()
    }

    fn vacancy_for(
        &self,
        id: Id,
        (size, knacks): (Size, Knacks),
        wish: Space,
        may_hang: bool,
        suits: &dyn Fn(Space) -> bool,
    ) -> Option<Space> {
        let map = self.board.map;

        let spans = least_span(size, knacks)..=span_of(size);
        let at = |(x, y): (i16, i16)| {
            let mut fits = spans.clone().rev().map(|span| Space { span, ..wish.shifted([x, y, 0]) });
            let space = fits.find(|space| map.has_room(*space))?;
            let level = if may_hang { wish.corner.z.min(map.headroom(space)) } else { 0 };
            Some(space.at_height(level.max(map.floor(space))))
        };
        let ring = |radius: i16| {
            let side =
                move |along: i16| [(along, -radius), (radius, along), (-along, radius), (-radius, -along)];
            (-radius..radius.max(1)).flat_map(side)
        };
        (0..=FURTHEST).find_map(|radius| {
            let free =
                ring(radius).filter_map(at).filter(|space| self.is_vacant(id, *space) && suits(*space));
            free.min_by_key(|space| {
                (-space.span, space.corner.space().straight_gap_squared(wish.corner.space()))
            })
        })
    }
}

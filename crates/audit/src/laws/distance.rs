//! Reach, range, a clear line, and what cover adds to a roll.

use highlander_ground::Cover;

use super::Case;
use crate::Law;
use crate::books::Scene;
use crate::geometry::{Bounds, origin_of};
use crate::tape::{Reading, require};

impl<'p> Case<'p> {
    /// Holds a target on a map to the distances of what is used on it. An area has a law of its own.
    #[inline(never)]
    pub(super) fn within_range(&mut self, scene: &Scene<'p>) -> Reading {
        let (books, Scene { user, target, using, .. }) = (&self.books, *scene);
        let Some(most) = using.farthest().filter(|_| user != target && using.outline().is_none()) else {
            return Ok(());
        };
        let (law, gap) = (if using.is_close() { Law::Reach } else { Law::Distance }, books.gap(user, target));
        require!(
            self.tape,
            law,
            gap <= most,
            "{} goes {} feet, and its target is {} away",
            using.name(),
            5 * i32::from(most),
            5 * i32::from(gap)
        );
        let is_clear = books.cover(books.space(user), books.space(target)).is_clear();
        self.tape.weigh(Law::Distance, is_clear, format_args!("{} has total cover", books.name(target)))
    }

    /// What cover adds to the armor class of the scene's target.
    pub(super) fn cover_from_an_attack(&mut self, scene: &Scene<'p>, claimed: i32) -> i32 {
        let bounds = self.books.cover_against(scene.user, scene.target);
        self.cover_bonus(Law::ArmorClass, scene, bounds, claimed)
    }

    /// What it adds to its Dexterity save.
    pub(super) fn cover_from_a_save(&mut self, scene: &Scene<'p>, claimed: i32) -> i32 {
        let books = &self.books;
        let area = books.ground.as_ref().and_then(|it| it.area).filter(|_| scene.using.outline().is_some());
        let bounds = books.cover(area.map_or(books.space(scene.user), origin_of), books.space(scene.target));
        self.cover_bonus(Law::SaveBonus, scene, bounds, claimed)
    }

    /// The bonus that was `claimed` if the bounds allow it, and otherwise the least that they do.
    fn cover_bonus(&mut self, law: Law, scene: &Scene<'p>, bounds: Bounds, claimed: i32) -> i32 {
        if scene.using.is_tagged("ignores cover") {
            return 0;
        }
        let [least, most] = [bounds.least, bounds.most].map(|it| match it {
            Cover::None => 0,
            Cover::Half => 2,
            Cover::ThreeQuarters | Cover::Total => 5,
        });
        if least != most {
            self.tape.abstain(law);
        }
        if [0, 2, 5].contains(&claimed) && (least..=most).contains(&claimed) { claimed } else { least }
    }
}

//! Reach, range, a clear line, and what cover adds to a roll.

use highlander_ground::Cover;

use super::Case;
use crate::Law;
use crate::books::Scene;
use crate::geometry::origin_of;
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
        let is_clear = books.is_clear(books.space(user), books.space(target));
        require!(self.tape, Law::Distance, is_clear, "{} has total cover", books.name(target));
        Ok(())
    }

    /// What cover adds to the armor class of the scene's target.
    pub(super) fn cover_from_an_attack(&self, scene: &Scene<'p>) -> i32 {
        bonus(scene, self.books.cover_against(scene.user, scene.target))
    }

    /// What it adds to its Dexterity save.
    pub(super) fn cover_from_a_save(&self, scene: &Scene<'p>) -> i32 {
        let books = &self.books;
        let area = books.ground.as_ref().and_then(|it| it.area).filter(|_| scene.using.outline().is_some());
        bonus(scene, books.cover(area.map_or(books.space(scene.user), origin_of), books.space(scene.target)))
    }
}

fn bonus(scene: &Scene<'_>, cover: Cover) -> i32 {
    match cover {
        _ if scene.using.is_tagged("ignores cover") => 0,
        Cover::None => 0,
        Cover::Half => 2,
        Cover::ThreeQuarters | Cover::Total => 5,
    }
}

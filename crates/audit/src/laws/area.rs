//! An area on a map: where it is put, and whom it catches.

use highlander_engine::{Beat, Event, Id};
use highlander_ground::{Area, Space};
use highlander_statblock::{Dice, Shape};

use super::Case;
use crate::Law;
use crate::books::{Books, Outline, Scene};
use crate::geometry::{apart, moved, origin_of, single};
use crate::tape::{Mark, Reading, require};

impl<'p> Case<'p> {
    /// Reads an area, and what it does to each in it that it `suits`.
    #[inline(never)]
    pub(super) fn placed_area(
        &mut self,
        scene: &Scene<'p>,
        (outline, pool): (Outline, Option<Dice>),
        suits: &dyn Fn(&Books<'p>, Id) -> bool,
        on_one: &mut dyn FnMut(&mut Self, Id) -> Reading,
    ) -> Reading<Option<Area>> {
        let (area, name) = (self.placement(scene, outline)?, scene.using.name());
        let books = &self.books;
        let is_caught =
            |id: &Id| area.is_some_and(|it| books.catches(scene.me, outline, it, *id)) && suits(books, *id);
        let caught = books.order_from(scene.target).filter(is_caught);
        let mut caught: Vec<_> = caught.map(|id| (books[id].hit_points, id)).collect();
        let mut left = i32::MAX;
        if let Some(pool) = pool {
            left = self.tape.roll(Law::Area, pool.0)?;
            caught.sort();
        }
        let outer = self.books.ground.as_mut().and_then(|it| std::mem::replace(&mut it.area, area));
        for (hit_points, id) in caught {
            if hit_points <= left {
                left -= pool.map_or(0, |_| hit_points);
                self.at(Law::Area, id, |case| on_one(case, id))?;
            }
        }
        self.books.ground.iter_mut().for_each(|it| it.area = outer);
        if let Mark::Beat(Beat::Aims(id)) = *self.tape.next() {
            return Err(self
                .tape
                .missed(Law::Area, format!("{name} does not catch {}", self.books.name(id))));
        }
        Ok(area)
    }

    fn placement(&mut self, scene: &Scene<'p>, outline: Outline) -> Reading<Option<Area>> {
        let (here, name) = (self.books.space(scene.me), scene.using.name());
        let Mark::Event(Event::Covers { area, .. }) = *self.tape.next() else {
            // One that nobody aimed may find no way to take in its target.
            let was_aimed = scene.using.when().is_none() && scene.using.outline().is_some();
            let is_due = was_aimed || outline.is_around_its_user();
            return if is_due {
                Err(self.tape.missed(Law::Area, format!("{name} was to be put somewhere")))
            } else {
                Ok(None)
            };
        };
        self.tape.pass();
        let Outline { shape, size, range, .. } = outline;
        let (is_as_written, point) = match area {
            Area::Around { space, radius } => {
                (outline.is_around_its_user() && (space, radius) == (here, size), space)
            }
            // Its centre is the corner of four squares.
            Area::Sphere { centre, radius } => (
                shape == Shape::Radius && range.is_some() && radius == size,
                Space { span: 2, ..moved(single(centre), [-1, -1, 0]) },
            ),
            Area::Cube(cube) => (shape == Shape::Cube && cube.span == size, cube),
            Area::Cone { from, length, .. } => (shape == Shape::Cone && length == size, single(from)),
            Area::Line { from, length, width, .. } => {
                (shape == Shape::Line && (length, width) == (size, outline.width), single(from))
            }
            Area::Wall { middle, length, .. } => (shape == Shape::Wall && length == size, single(middle)),
        };
        require!(self.tape, Law::Area, is_as_written, "{name} is a {} ft {shape}", 5 * size);
        let most = range.unwrap_or(matches!(shape, Shape::Cube | Shape::Wall).into());
        require!(
            self.tape,
            Law::Area,
            apart(here, point) <= most,
            "{name} was to start within {} feet",
            5 * i32::from(most)
        );
        if range.is_some() {
            let is_clear = self.books.is_clear(here, origin_of(area));
            require!(self.tape, Law::Area, is_clear, "no clear line leads to the point of {name}");
        }
        Ok(Some(area))
    }
}

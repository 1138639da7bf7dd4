//! Whom a feature may be aimed at, and whom an area catches.

use highlander_engine::{Beat, Event, Id, Via};
use highlander_statblock::{Deed, Ending, Modifier, Step, Target, Trigger};

use super::Case;
use crate::Law;
use crate::books::{Answer, Blow, Scene};
use crate::tape::{Mark, Reading, due, require};

impl<'p> Case<'p> {
    /// Holds a target that was chosen to the law.
    pub(super) fn target(&mut self, scene: &Scene<'p>) -> Reading {
        if self.books.minds_distance() {
            self.within_range(scene)?;
        }
        let (books, Scene { user, target, using, .. }) = (&self.books, *scene);
        let is_meant = books.is_meant_by(using.aim().unwrap_or(Target::Enemy), scene);
        let is_spared =
            || books[target].is_character() && books[target].is_down() && !books.options.finish_downed;
        let is_legal = is_meant
            && books.may_get_at(user, target, using)
            && books.suits(scene, target)
            && !(books.is_foe(user, target) && using.aim() != Some(Target::DownedEnemy) && is_spared());
        require!(
            self.tape,
            Law::Targets,
            is_legal,
            "{} cannot aim {} at this creature",
            books.name(user),
            using.name()
        );
        Ok(())
    }

    /// Reads a move on each that it comes to, and says whether it was an attack that hit.
    pub(super) fn on_its_targets(&mut self, scene: &mut Scene<'p>) -> Reading<bool> {
        let Scene { user, using, .. } = *scene;
        if using.when().is_none() && using.attack().is_none() && self.books.is_foe(user, scene.target) {
            self.end_at(user, &[Ending::Harms])?;
        }
        let mut has_hit = false;
        for time in 0..using.fresh().and_then(|it| it.times).unwrap_or(1) {
            if time > 0 && !self.aims_again(scene)? {
                break;
            }
            match using.room() {
                Some(room) if self.books.is_on_a_map() => self.several_on_a_map(scene, room)?,
                Some(room) => self.area(scene, room)?,
                None => {
                    has_hit = self.at(Law::Targets, scene.target, |case| case.on_one(scene, &mut None))?
                }
            }
        }
        Ok(has_hit)
    }

    /// A twinned spell may go on to one more of those that it could have been aimed at.
    pub(super) fn on_a_second(&mut self, &Scene { user, target, using, .. }: &Scene<'p>) -> Reading {
        let first = Scene::new(user, target, using);
        let open = self.books.open_to(&first).filter(|id| *id != target).collect();
        self.at_some_of(open, 1, |case, id| case.on_one(&mut first.at(id), &mut None).map(drop))
    }

    /// Whether another ray is due. When its target has dropped or changed sides, it may go to the next.
    fn aims_again(&mut self, scene: &mut Scene<'p>) -> Reading<bool> {
        let (books, Scene { user, using, .. }) = (&self.books, *scene);
        if books.is_over()
            || !books.is_able(user)
            || (using.attack().is_some() && books.is_out_of_attacks(user))
        {
            return Ok(false);
        }
        if using.aim().is_none_or(|aim| aim == Target::Enemy)
            && !books.foes(user).any(|foe| foe == scene.target)
        {
            let Mark::Beat(Beat::Aims(next)) = *self.tape.next() else { return Ok(false) };
            let is_foe = books.is_meant_by(Target::Enemy, &scene.at(next));
            require!(self.tape, Law::Targets, is_foe, "the rest of {} was to go to an enemy", using.name());
            scene.target = next;
        }
        Ok(books.reaches(user, scene.target, using))
    }

    /// A zone is laid, and the user moves, once the move has been settled on them all.
    #[inline(never)]
    fn several_on_a_map(&mut self, scene: &Scene<'p>, room: usize) -> Reading {
        let (Scene { user, using, .. }, mut shared) = (*scene, None);
        let mut own = Scene::new(user, user, using);
        if let Some(outline) = using.outline() {
            let area = self.placed_area(
                scene,
                (outline, using.fresh().and_then(|it| it.hit_point_pool)),
                &|books, id| books.suits(scene, id),
                &mut |case, id| case.on_one(&mut scene.at(id), &mut shared).map(drop),
            )?;
            if let Some((zone, area)) = using.fresh().and_then(|it| it.zone.as_deref()).zip(area) {
                self.lay_zone(&own, zone, area)?;
            }
        } else {
            self.area(scene, room)?;
        }
        for step in using.fresh().map_or(&[][..], |it| &it.steps) {
            if let Step::Deed(deed @ (Deed::Move(_) | Deed::Slip(_) | Deed::Advance(_))) = step {
                self.deed(&mut own, step, deed)?;
            }
        }
        Ok(())
    }

    fn area(&mut self, scene: &Scene<'p>, room: usize) -> Reading {
        let mut shared = None;
        let mut on_one = |case: &mut Self, id| case.on_one(&mut scene.at(id), &mut shared).map(drop);
        let mut caught: Vec<_> = self.books.open_to(scene).collect();
        if let Some(Target::Allies(_)) = scene.using.aim() {
            return self.at_some_of(caught, room, on_one);
        }
        caught.truncate(room);
        if let Some(pool) = scene.using.fresh().and_then(|it| it.hit_point_pool) {
            let mut left = self.tape.roll(Law::Areas, pool.0)?;
            caught.sort_by_key(|id| (self.books[*id].hit_points, *id));
            caught.retain(|id| {
                left -= self.books[*id].hit_points;
                left >= 0
            });
        }
        caught.into_iter().try_for_each(|id| self.at(Law::Areas, id, |case| on_one(case, id)))
    }

    /// Reads what is done to `id`, which is due to be the next target.
    pub(super) fn at<T>(
        &mut self,
        law: Law,
        id: Id,
        read: impl FnOnce(&mut Self) -> Reading<T>,
    ) -> Reading<T> {
        due!(self.tape, law, Mark::Beat(Beat::Aims(it)) if it == id, "{} was to be caught", self.books.name(id));
        let outcome = read(self)?;
        self.tape.close(Law::Steps)?;
        Ok(outcome)
    }

    /// The same for up to `room` of those who are `open`, as the user chooses.
    pub(super) fn at_some_of(
        &mut self,
        mut open: Vec<Id>,
        room: usize,
        mut read: impl FnMut(&mut Self, Id) -> Reading,
    ) -> Reading {
        for _ in 0..room {
            let Mark::Beat(Beat::Aims(id)) = *self.tape.next() else { break };
            if !open.contains(&id) {
                return Err(self.tape.missed(Law::Targets, "it cannot be aimed at this creature".to_owned()));
            }
            open.retain(|other| *other != id);
            self.at(Law::Targets, id, |case| read(case, id))?;
        }
        Ok(())
    }

    fn on_one(&mut self, scene: &mut Scene<'p>, shared: &mut Option<Blow>) -> Reading<bool> {
        let Scene { user, target, using, .. } = *scene;
        if using.is_tagged("unerring") {
            self.ask(
                Trigger::BeingHit,
                target,
                user,
                scene,
                Answer { needed: Some(0), ..Answer::default() },
            )?;
        }
        if let Some(ward) = self.books.ward(scene) {
            let is_sent_back = match ward {
                Modifier::Reflects(lowest) => self.tape.die(Law::Immunities, 6)? >= lowest.into(),
                _ => false,
            };
            due!(
                self.tape,
                Law::Immunities,
                Mark::Event(Event::Unaffected { strike, reflected, .. }) if scene.is(strike) && reflected == is_sent_back,
                "{} is proof against {}",
                self.books.name(target),
                using.name()
            );
            if !is_sent_back {
                return Ok(false);
            }
            scene.target = user;
        }
        let has_hit = match (using.attack(), using.fresh().and_then(|it| Some((it, it.save.as_ref()?)))) {
            (Some(attack), _) => self.attack(scene, attack)?,
            (None, Some((it, save))) => self
                .forced_save(scene, save, [&it.fail, &it.fail_by_5, &it.success], shared)
                .map(|()| false)?,
            (None, None) => false,
        };
        if !using.steps().is_empty() {
            scene.via = Via::NoRoll;
            let apart = &mut None;
            self.steps(scene, using.steps(), if using.has_a_roll() { apart } else { shared })?;
            self.land(scene)?;
        }
        scene.target = target;
        Ok(has_hit)
    }
}

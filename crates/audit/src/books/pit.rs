//! Sides, who can get at whom, and whom an aim means: by the rulings of the pit, unless there is a map.

use highlander_engine::{Fate, Id};
use highlander_statblock::{Condition, Modifier, Target};

use super::{Books, Move, Scene, is_hostile};

impl<'p> Books<'p> {
    /// The side that it fights for now.
    pub(crate) fn side(&self, id: Id) -> usize {
        self[id].stock.side
    }

    /// Whether `id` would strike `other`. A master may turn on its thralls.
    pub(crate) fn is_foe(&self, id: Id, other: Id) -> bool {
        let (side, its_side) = (self.side(id), self.side(other));
        let is_master = side == self[id].home && its_side != self[other].home;
        side != its_side || (id != other && (is_master || self.has(id, Modifier::Berserk)))
    }

    /// Its foes who stand.
    pub(crate) fn foes(&self, id: Id) -> impl Iterator<Item = Id> {
        self.standing().map(|it| it.id).filter(move |other| self.is_foe(id, *other))
    }

    /// The others who stand and fight for its side.
    pub(crate) fn comrades(&self, id: Id) -> impl Iterator<Item = Id> {
        self.standing()
            .map(|it| it.id)
            .filter(move |other| *other != id && self.side(*other) == self.side(id))
    }

    pub(crate) fn is_in_the_fray(&self, id: Id) -> bool {
        !self.has(id, Modifier::Away) && !self.has(id, Modifier::Swallowed)
    }

    pub(crate) fn has_ally_near(&self, id: Id, target: Id) -> bool {
        let is_near = |ally| !self.is_on_a_map() || (ally != target && self.gap(ally, target) <= 1);
        self.comrades(id).any(|ally| self.is_able(ally) && self.is_in_the_fray(ally) && is_near(ally))
    }

    /// Whether nothing stands between the two.
    pub(crate) fn is_open_to(&self, id: Id, other: Id) -> bool {
        self.is_in_touch(id, other) && (!self.is_on_a_map() || self.has_a_line(id, other))
    }

    /// Whether no effect keeps them apart.
    pub(crate) fn is_in_touch(&self, id: Id, other: Id) -> bool {
        let is_apart = |one: Id, two: Id| {
            self.has(one, Modifier::Away)
                || (self.has(one, Modifier::Swallowed) && !self.has_from(one, Modifier::Swallowed, two))
        };
        id == other
            || !(is_apart(id, other) || is_apart(other, id) || self.is_from(id, Condition::Charmed, other))
    }

    pub(crate) fn reaches(&self, id: Id, other: Id, using: Move<'p>) -> bool {
        self.may_get_at(id, other, using)
            && (!self.is_on_a_map() || (self.is_in_range(id, other, using) && self.has_a_line(id, other)))
    }

    /// The same, wherever on a map the two are.
    pub(crate) fn may_get_at(&self, id: Id, other: Id, using: Move<'p>) -> bool {
        let is_screened = self[other].is_in_back_rank
            && !self.is_on_a_map()
            && using.is_close()
            && self.side(id) != self.side(other)
            && self[id].block.speed.fly == 0
            && !self.holds(id, other)
            && self.comrades(other).any(|front| !self[front].is_in_back_rank && self.is_in_the_fray(front));
        !is_screened && self.is_in_touch(id, other) && !self.has_from(other, Modifier::Swallowed, id)
    }

    /// Whether the two are within 5 feet, when one uses `using` on the other.
    pub(crate) fn is_beside(&self, one: Id, other: Id, using: Move<'p>) -> bool {
        if self.is_on_a_map() {
            return self.gap(one, other) <= 1;
        }
        using.is_in_person() || self.holds(one, other) || self.holds(other, one)
    }

    /// Whether an enemy within 5 feet spoils its aim.
    pub(crate) fn is_harried(&self, id: Id) -> bool {
        let mut near = self.ids().filter(|other| match self.is_on_a_map() {
            true => self.gap(id, *other) <= 1 && self.is_foe(*other, id) && self.is_open_to(*other, id),
            false => self.holds(id, *other) || self.holds(*other, id),
        });
        near.any(|other| self.is_foe(other, id) && self.is_able(other) && self.sees(other, id))
    }

    pub(crate) fn has_a_run_at(&self, id: Id, other: Id) -> bool {
        self.acting == Some(id)
            && !self[id].engaged.contains(&other)
            && self.can_move(id)
            && !self.is(id, Condition::Prone)
            && !self.is_from(id, Condition::Frightened, other)
    }

    /// Everyone that `aim` can mean, in the order in which an area takes them.
    pub(crate) fn meant_by(&self, aim: Target, scene: &Scene<'p>) -> impl Iterator<Item = Id> + use<'_, 'p> {
        let Scene { user, me, target, .. } = *scene;
        let first = if is_hostile(aim) || aim == Target::AnotherEnemy { target } else { me };
        self.order_from(first).filter(move |id| self.fits(aim, [user, me, target], *id))
    }

    pub(crate) fn order_from(&self, first: Id) -> impl Iterator<Item = Id> + use<'_, 'p> {
        let (before, after) = self.order.split_at(self.order.iter().position(|id| *id == first).unwrap_or(0));
        after.iter().chain(before).copied()
    }

    /// Whether the scene's target is one of them.
    pub(crate) fn is_meant_by(&self, aim: Target, scene: &Scene<'p>) -> bool {
        let Scene { user, me, target, .. } = *scene;
        self.order.contains(&target) && self.fits(aim, [user, me, target], target)
    }

    fn fits(&self, aim: Target, [user, me, target]: [Id; 3], id: Id) -> bool {
        let it = &self[id];
        let is_ally = || !it.is_gone() && it.home == self[me].home && self.side(id) == self.side(me);
        match aim {
            _ if is_hostile(aim) => (it.is_up() || (id == target && it.is_down())) && self.is_foe(me, id),
            Target::Oneself => id == me,
            Target::Source => id == user,
            Target::Ally | Target::Allies(_) | Target::EveryAlly => is_ally(),
            Target::AnotherAlly => is_ally() && id != me,
            Target::DownedEnemy => it.is_down() && self.is_foe(me, id),
            Target::AnotherEnemy => {
                it.is_up()
                    && id != target
                    && self.is_foe(me, id)
                    && (!self.is_on_a_map() || self.gap(id, target) <= 1)
            }
            Target::Corpse => it.fate == Fate::Dead && !it.has_vanished,
            Target::Anyone => it.is_up() && id != me,
            _ => self.doubt(),
        }
    }

    /// Those of them that the scene's move can be used on.
    pub(crate) fn open_to(&self, scene: &Scene<'p>) -> impl Iterator<Item = Id> {
        let aim = scene.using.aim().unwrap_or(Target::Enemy);
        self.meant_by(aim, scene).filter(|id| self.may_be_used_on(scene, *id))
    }

    pub(crate) fn may_be_used_on(&self, scene: &Scene<'p>, target: Id) -> bool {
        self.reaches(scene.user, target, scene.using) && self.suits(scene, target)
    }

    /// Whether the scene's move is for such a target, if it gets there.
    pub(crate) fn suits(&self, scene: &Scene<'p>, target: Id) -> bool {
        let Scene { user, me, using, .. } = *scene;
        !self[user].grown_immune.contains(&(target, using.name()))
            && self.has_a_limb_for(user, target, using)
            && (!using.has_terms()
                || self.allow(using.terms(), &Scene { me, ..Scene::new(user, target, using) }))
    }

    pub(crate) fn has_a_limb_for(&self, user: Id, target: Id, using: Move<'p>) -> bool {
        let holds = || self.made_by(user).filter(|it| it.is_hold() && it.using.name() == using.name());
        let limbs = using.fresh().and_then(|it| it.limbs);
        limbs.is_none_or(|limbs| holds().count() < limbs.into() || holds().any(|it| it.bearer == target))
    }
}

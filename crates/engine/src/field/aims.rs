//! Whom a move or a step can mean.

use highlander_statblock::Target;

use super::{Field, Roles, Scene, pit};
use crate::tables::{Guard, Move, Status, is_for_enemies};
use crate::{Fate, Id};

impl<'p> Field<'p> {
    /// Whether `user` would strike `other`. A dominated creature is still its master's foe.
    #[inline(always)]
    pub(crate) fn is_foe(&self, user: Id, other: Id) -> bool {
        let (me, it) = (&self[user], &self[other]);
        me.side != it.side
            || (user != other && (me.is(Status::BERSERK) || (me.home == me.side && it.home != it.side)))
    }

    /// Whether an aim at enemies can mean `id`: a foe that stands, or the target itself if that is down.
    #[inline(always)]
    fn is_fair_game(&self, Roles { me, target, .. }: Roles, id: Id) -> bool {
        let fate = self[id].fate;
        (fate == Fate::Up || (id == target && fate.is_down())) && self.is_foe(me, id)
    }

    /// The standing foes of `roles.me`, from `roles.target` outwards. That one may be down.
    #[inline(always)]
    pub(crate) fn foes_from(&self, roles: Roles) -> impl Iterator<Item = Id> {
        let mut everyone = self.around(roles.target);
        std::iter::from_fn(
            #[inline(always)]
            move || loop {
                let id = everyone.next()?;
                if self.is_fair_game(roles, id) {
                    return Some(id);
                }
            },
        )
    }

    /// Everyone that `aim` could mean, from `roles.target` outwards.
    #[inline(always)]
    pub(crate) fn candidates(&self, aim: Target, roles: Roles) -> impl Iterator<Item = Id> {
        let me = &self[roles.me];
        let (first, is_hostile) = match aim {
            _ if is_for_enemies(aim) => (roles.target, true),
            Target::Source => (roles.user, false),
            Target::AnotherEnemy => (roles.target, false),
            _ => (roles.me, false),
        };
        let is_friendly =
            matches!(aim, Target::Ally | Target::AnotherAlly | Target::Allies(_) | Target::EveryAlly);
        let is_named = matches!(aim, Target::Oneself | Target::Source);
        let mut everyone = self.around(first).take(if is_named { 1 } else { usize::MAX });
        std::iter::from_fn(
            #[inline(always)]
            move || loop {
                let id = everyone.next()?;
                let (it, fate) = (&self[id], self[id].fate);
                let is_meant = if is_friendly {
                    it.home == me.home
                        && it.side == me.side
                        && !fate.is_gone()
                        && (id != roles.me || aim != Target::AnotherAlly)
                } else if is_hostile {
                    self.is_fair_game(roles, id)
                } else {
                    match aim {
                        Target::DownedEnemy => fate.is_down() && self.is_foe(roles.me, id),
                        Target::AnotherEnemy => {
                            let is_beside = || !self.is_placed(id) || self.gap(id, first) <= 1;
                            fate == Fate::Up && id != first && self.is_foe(roles.me, id) && is_beside()
                        }
                        Target::Corpse => fate == Fate::Dead && !it.has_vanished,
                        Target::Anyone => fate == Fate::Up && id != roles.me,
                        _ => is_named,
                    }
                };
                if is_meant {
                    return Some(id);
                }
            },
        )
    }

    /// Those whom a step's `to` means. One creature named outright is asked nothing here, so that `else` can apply.
    pub(crate) fn aimed_at(&self, to: Target, scene: &Scene<'p>, guard: &Guard) -> impl Iterator<Item = Id> {
        let is_named = matches!(to, Target::Oneself | Target::Source);
        let fits = move |id: &Id| {
            is_named
                || (self.is_open_to(scene.roles.me, *id)
                    && self.is_in_range(scene.roles.me, *id, &scene.using.extent)
                    && self.allows(guard, scene.roles.at(*id), scene))
        };
        self.candidates(to, scene.roles).filter(fits).take(pit::capacity(to).unwrap_or(1))
    }

    /// Whether `using` can be aimed at `roles.target` now.
    #[inline(always)]
    pub(crate) fn qualifies(&self, using: &'p Move, roles: Roles) -> bool {
        self.reaches(roles.user, roles.target, using) && (!using.is_choosy || self.suits(using, roles))
    }

    /// The same, wherever the two are.
    #[inline(always)]
    pub(crate) fn suits(&self, using: &'p Move, roles: Roles) -> bool {
        self.passes_at_a_glance(&using.guard, roles, using)
            && (using.memory == 0 || self.memory(roles.user, roles.target) & using.memory == 0)
            && ((using.guard.start == Guard::ALLOWED && using.limbs.is_none())
                || self.suits_on_a_closer_look(using, roles))
    }

    #[inline(never)]
    pub(crate) fn suits_on_a_closer_look(&self, using: &'p Move, roles: Roles) -> bool {
        using.limbs.is_none_or(|limbs| self.has_limb_for(roles.user, roles.target, using, limbs))
            && self.follows_the_chart(&using.guard, roles, &Scene::new(roles, using))
    }

    #[inline(never)]
    pub(crate) fn has_limb_for(&self, user: Id, target: Id, using: &Move, limbs: u8) -> bool {
        let held = || {
            self.made_by(user)
                .filter(|hold| hold.status.intersects(Status::HELD) && hold.using.name == using.name)
        };
        held().count() < usize::from(limbs) || held().any(|hold| hold.bearer == target)
    }
}

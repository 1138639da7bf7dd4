//! Choosing a target.

use highlander_dice::DiceSource;
use highlander_statblock::Target;

use crate::field::{Fate, Field, Ids, Roles, Scene, Spent, pit};
use crate::tables::{Guard, Move, Status, is_for_enemies};
use crate::{Id, Selector};

impl<'p> Field<'p> {
    /// The enemy that `user` goes for, by its selector, passing over those that it cannot harm.
    #[inline]
    pub(crate) fn choose_target(&self, user: Id, dice: &mut impl DiceSource) -> Option<Id> {
        let is_simple = self.downed == 0 && !self[user].is(Status::BERSERK);
        let glance = if is_simple { self.first_glance(user, dice) } else { None };
        self.confirm_target(user, glance, dice)
    }

    /// The standing enemy that `user` goes for if it can harm it, where that takes no search.
    #[inline(always)]
    pub(crate) fn first_glance(&self, user: Id, dice: &mut impl DiceSource) -> Option<Id> {
        let me = &self[user];
        let nth = match self.formation.enemy_count(me.side) {
            1 => 0,
            count @ 2.. if me.selector == Selector::Random => dice.pick(count.into()) as u8,
            _ => return None,
        };
        Some(self.formation.enemy(me.side, nth))
    }

    /// A second, even draw among those that it can harm keeps the whole choice even.
    #[inline]
    pub(crate) fn confirm_target(
        &self,
        user: Id,
        glance: Option<Id>,
        dice: &mut impl DiceSource,
    ) -> Option<Id> {
        glance.filter(|enemy| self.can_harm(user, *enemy)).or_else(|| self.search_for_target(user, dice))
    }

    #[inline(never)]
    fn search_for_target(&self, user: Id, dice: &mut impl DiceSource) -> Option<Id> {
        // A search that finds nobody leaves the list empty for the next.
        let (me, among) = (&self[user], &mut Ids::default());
        if self.downed > 0 {
            let downed = self.candidates(Target::DownedEnemy, Roles::new(user, user));
            among.extend(downed.filter(|id| self.is_worth_finishing(*id)));
            if let Some(victim) = self.select(user, me.selector, among, dice) {
                return Some(victim);
            }
        }
        if me.is(Status::BERSERK) {
            among.extend(self.formation.everyone().iter().copied().filter(|id| *id != user));
            return self.select(user, Selector::Random, among, dice);
        }
        among.extend(self.formation.enemies(me.side));
        self.select(user, me.selector, among, dice).or_else(|| {
            // With no other enemy left, a master turns on its thralls.
            among.extend(self.formation.allies(me.side).iter().copied().filter(|id| self.is_foe(user, *id)));
            self.select(user, me.selector, among, dice)
        })
    }

    /// Whether `user` goes on attacking `target`.
    #[inline]
    pub(crate) fn is_still_a_target(&self, user: Id, target: Id) -> bool {
        let fate = self[target].fate;
        (fate == Fate::Up || (fate.is_down() && self.is_worth_finishing(target))) && self.is_foe(user, target)
    }

    fn is_worth_finishing(&self, id: Id) -> bool {
        let it = &self[id];
        if it.profile.is_character() { self.options.finish_downed } else { !it.spent.contains(Spent::SEARED) }
    }

    /// The first by `selector` of those `among` that `user` can harm; ties go at random.
    #[inline(never)]
    fn select(
        &self,
        user: Id,
        selector: Selector,
        among: &mut Ids,
        dice: &mut impl DiceSource,
    ) -> Option<Id> {
        // Whether it can harm one is the costlier question, so that is asked only of the most appealing.
        let mut tied = Ids::default();
        while !among.is_empty() {
            self.find_first(selector, among, &mut tied);
            let mut open = Ids::default();
            open.extend(tied.iter().copied().filter(|id| self.can_harm(user, *id)));
            match open.count() {
                0 => among.retain(|id| !tied.contains(&id)),
                1 => return Some(open.at(0)),
                count => return Some(open.at(dice.pick(count.into()) as u8)),
            }
        }
        None
    }

    /// Puts in `tied` those `among` that come first by `selector`.
    fn find_first(&self, selector: Selector, among: &[Id], tied: &mut Ids) {
        use Selector::*;
        let sign = if matches!(selector, LowestHealth | SmallestFirst | LowestCR) { -1.0 } else { 1.0 };
        match selector {
            HighestHealth | LowestHealth => {
                tied.take_highest(among, |id| sign * self[id].hit_points as f32 / self[id].maximum as f32)
            }
            BiggestFirst | SmallestFirst => {
                tied.take_highest(among, |id| sign * f32::from(self[id].size as u8))
            }
            HighestCR | LowestCR => tied.take_highest(among, |id| sign * self[id].profile.rank),
            Random => tied.take_highest(among, |_| 0.0),
        }
    }

    #[inline(always)]
    fn can_harm(&self, user: Id, target: Id) -> bool {
        let profile = self[user].profile;
        self.is_sure_to_harm(user, profile.sure_damage, profile.keywords, target)
            || self.has_some_way_to_harm(user, target)
    }

    #[inline(never)]
    fn has_some_way_to_harm(&self, user: Id, target: Id) -> bool {
        let (profile, roles) = (self[user].profile, Roles::new(user, target));
        profile.hostile.iter().map(|index| profile.move_at(*index)).any(|using| {
            self.can_pay(user, using)
                && self.qualifies(using, roles)
                && self.appraiser().on_one(roles, using) > 0.0
        })
    }

    /// Everyone that `aim` could mean, from `roles.target` outwards.
    #[inline(always)]
    pub(crate) fn candidates(&self, aim: Target, roles: Roles) -> impl Iterator<Item = Id> {
        let (me, is_hostile) = (roles.me, is_for_enemies(aim));
        let is_ally = move |id: Id| self[id].side == self[me].side && self[id].home == self[me].home;
        let first = match aim {
            _ if is_hostile => roles.target,
            Target::Source => roles.user,
            _ => me,
        };
        self.around(first).filter(move |id| {
            let fate = self[*id].fate;
            if is_hostile {
                return (fate == Fate::Up || (*id == first && fate.is_down())) && self.is_foe(me, *id);
            }
            match aim {
                Target::Oneself | Target::Source => *id == first,
                Target::AnotherAlly => !fate.is_gone() && is_ally(*id) && *id != me,
                Target::DownedEnemy => fate.is_down() && self.is_foe(me, *id),
                Target::Corpse => fate == Fate::Dead && !self[*id].has_vanished,
                Target::Anyone => fate == Fate::Up && *id != me,
                _ => !fate.is_gone() && is_ally(*id),
            }
        })
    }

    /// Those whom a move of several targets catches.
    #[inline(always)]
    pub(crate) fn caught_by(&self, using: &'p Move, roles: Roles) -> impl Iterator<Item = Id> {
        let aim = using.aim.unwrap_or(Target::Enemy);
        // A blessing for a few goes to those who have some use for it.
        let wants = move |roles: Roles| {
            !matches!(aim, Target::Allies(_)) || self.appraiser().on_one(roles, using) > 0.0
        };
        let caught = self
            .candidates(aim, roles)
            .filter(move |id| self.qualifies(using, roles.at(*id)) && wants(roles.at(*id)));
        caught.take(pit::capacity(aim).unwrap_or(1))
    }

    /// Those whom a step's `to` means. One creature named outright is asked nothing here, so that `else` can apply.
    pub(crate) fn aimed_at(&self, to: Target, scene: &Scene<'p>, guard: &Guard) -> impl Iterator<Item = Id> {
        let is_named = matches!(to, Target::Oneself | Target::Source);
        let fits = move |id: &Id| {
            is_named
                || (self.is_open_to(scene.roles.me, *id) && self.allows(guard, scene.roles.at(*id), scene))
        };
        self.candidates(to, scene.roles).filter(fits).take(pit::capacity(to).unwrap_or(1))
    }
}

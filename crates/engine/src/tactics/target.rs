//! Choosing a target.

use highlander_dice::DiceSource;
use highlander_statblock::Target;

use crate::field::{Cast, Fate, Field, Ids, Scene, Spent, pit};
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
        let nth = match self.roster.enemy_count(me.side) {
            1 => 0,
            count @ 2.. if me.selector == Selector::Random => dice.pick(count.into()) as u8,
            _ => return None,
        };
        Some(self.roster.enemy(me.side, nth))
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
        let me = &self[user];
        if self.downed > 0 {
            let downed = self
                .candidates(Target::DownedEnemy, Cast::new(user, user))
                .filter(|id| self.is_worth_finishing(*id));
            if let Some(victim) = self.select(user, me.selector, downed, dice) {
                return Some(victim);
            }
        }
        let everyone = self.roster.everyone().iter().copied();
        if me.is(Status::BERSERK) {
            return self.select(user, Selector::Random, everyone.filter(|id| *id != user), dice);
        }
        let enemies = (0..self.roster.enemy_count(me.side)).map(|nth| self.roster.enemy(me.side, nth));
        // With no other enemy left, a master turns on its thralls.
        self.select(user, me.selector, enemies, dice).or_else(|| {
            self.select(
                user,
                me.selector,
                everyone.filter(|id| self[*id].side == me.side && self.is_foe(user, *id)),
                dice,
            )
        })
    }

    /// Whether a creature goes on attacking `target`.
    #[inline]
    pub(crate) fn is_still_a_target(&self, target: Id) -> bool {
        self[target].fate == Fate::Up || (self[target].fate.is_down() && self.is_worth_finishing(target))
    }

    fn is_worth_finishing(&self, id: Id) -> bool {
        let it = &self[id];
        if it.profile.is_character() { self.options.finish_downed } else { !it.spent.contains(Spent::SEARED) }
    }

    /// The first by `selector` of those `among` that `user` can harm; ties go at random.
    fn select(
        &self,
        user: Id,
        selector: Selector,
        among: impl Iterator<Item = Id>,
        dice: &mut impl DiceSource,
    ) -> Option<Id> {
        let (mut tied, mut best) = (Ids::default(), f32::MIN);
        for id in among {
            let appeal = self.appeal(selector, id);
            if appeal >= best && self.can_harm(user, id) {
                if appeal > best {
                    tied.clear();
                }
                tied.push(id);
                best = appeal;
            }
        }
        tied.get(if tied.count() > 1 { dice.pick(tied.count().into()).into() } else { 0 }).copied()
    }

    #[inline]
    fn appeal(&self, selector: Selector, id: Id) -> f32 {
        let it = &self[id];
        let health = || it.hit_points as f32 / it.maximum as f32;
        let challenge =
            || it.profile.block.level.map_or(it.profile.block.challenge_rating.value() as f32, f32::from);
        match selector {
            Selector::HighestHealth => health(),
            Selector::LowestHealth => -health(),
            Selector::BiggestFirst => f32::from(it.size as u8),
            Selector::SmallestFirst => -f32::from(it.size as u8),
            Selector::HighestCR => challenge(),
            Selector::LowestCR => -challenge(),
            Selector::Random => 0.0,
        }
    }

    #[inline(always)]
    fn can_harm(&self, user: Id, target: Id) -> bool {
        let profile = self[user].profile;
        self.is_sure_to_harm(user, profile.sure_damage, profile.hallmarks, target)
            || self.has_some_way_to_harm(user, target)
    }

    #[inline(never)]
    fn has_some_way_to_harm(&self, user: Id, target: Id) -> bool {
        let (profile, cast) = (self[user].profile, Cast::new(user, target));
        profile.hostile.iter().map(|index| profile.move_at(*index)).any(|using| {
            self.can_pay(user, using)
                && self.qualifies(using, cast)
                && self.appraiser().on_one(cast, using) > 0.0
        })
    }

    /// Everyone that `aim` could mean, from `cast.target` outwards.
    #[inline(always)]
    pub(crate) fn candidates(&self, aim: Target, cast: Cast) -> impl Iterator<Item = Id> {
        let (me, is_hostile) = (cast.me, is_for_enemies(aim));
        let is_ally = move |id: Id| self[id].side == self[me].side && self[id].home == self[me].home;
        let first = match aim {
            _ if is_hostile => cast.target,
            Target::Source => cast.user,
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
                Target::Corpse => fate == Fate::Dead,
                Target::Anyone => fate == Fate::Up && *id != me,
                _ => !fate.is_gone() && is_ally(*id),
            }
        })
    }

    /// Those whom a move of several targets catches.
    #[inline(always)]
    pub(crate) fn caught_by(&self, using: &'p Move, cast: Cast) -> impl Iterator<Item = Id> {
        let aim = using.aim.unwrap_or(Target::Enemy);
        // A blessing for a few goes to those who have some use for it.
        let wants =
            move |cast: Cast| !matches!(aim, Target::Allies(_)) || self.appraiser().on_one(cast, using) > 0.0;
        let caught = self
            .candidates(aim, cast)
            .filter(move |id| self.qualifies(using, cast.at(*id)) && wants(cast.at(*id)));
        caught.take(pit::capacity(aim).unwrap_or(1))
    }

    /// Those whom a step's `to` means. One creature named outright is asked nothing here, so that `else` can apply.
    pub(crate) fn aimed_at(&self, to: Target, scene: &Scene<'p>, guard: &Guard) -> impl Iterator<Item = Id> {
        let is_named = matches!(to, Target::Oneself | Target::Source);
        let fits = move |id: &Id| {
            is_named || (self.is_open_to(scene.cast.me, *id) && self.allows(guard, scene.cast.at(*id), scene))
        };
        self.candidates(to, scene.cast).filter(fits).take(pit::capacity(to).unwrap_or(1))
    }
}

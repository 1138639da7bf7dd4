//! Choosing a target.

use highlander_dice::DiceSource;
use highlander_statblock::Target;

use crate::field::{Creature, Field, Roles, Spent};
use crate::tables::{ANYWHERE, Hints, Move, Status};
use crate::{Fate, Id, Selector};

/// Whom a creature goes for before, instead of, or after its standing enemies.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quarry {
    /// Those at 0 hit points who are worth finishing.
    Downed,
    /// Standing enemies whom damage would free from a sleep or a charm.
    Subdued,
    /// With no other enemy left, a master turns on its thralls.
    Thralls,
    /// Anyone at all, for the berserk.
    Anyone,
}

impl<'p> Field<'p> {
    /// The enemy that `user` goes for, by its selector, passing over those that it cannot harm.
    #[inline(always)]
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
    #[inline(always)]
    pub(crate) fn confirm_target(
        &self,
        user: Id,
        glance: Option<Id>,
        dice: &mut impl DiceSource,
    ) -> Option<Id> {
        let glance = glance.filter(|enemy| !self[*enemy].has(Hints::SUBDUED) && self.can_harm(user, *enemy));
        glance.or_else(|| self.search_for_target(user, &mut |count| dice.pick(count)))
    }

    #[inline(never)]
    fn search_for_target(&self, user: Id, pick: &mut dyn FnMut(u16) -> u16) -> Option<Id> {
        let me = &self[user];
        if self.downed > 0
            && let Some(victim) = self.search_further(user, &[Quarry::Downed], pick)
        {
            return Some(victim);
        }
        if me.is(Status::BERSERK) {
            return self.search_further(user, &[Quarry::Anyone], pick);
        }
        let is_free = |id: Id| self[id].side != me.side && !self[id].has(Hints::SUBDUED);
        let enemies = self.formation.span_of_enemies(me.side);
        // The commonest selector has a search of its own.
        let found = match me.selector {
            Selector::LowestHealth => self.select(user, Selector::LowestHealth, enemies, is_free, pick),
            selector => self.select(user, selector, enemies, is_free, pick),
        };
        found.or_else(|| self.search_further(user, &[Quarry::Subdued, Quarry::Thralls], pick))
    }

    #[inline(never)]
    fn search_further(&self, user: Id, quarries: &[Quarry], pick: &mut dyn FnMut(u16) -> u16) -> Option<Id> {
        let me = &self[user];
        quarries.iter().find_map(|quarry| {
            let is_among = |id: Id| match (quarry, self[id].fate) {
                (Quarry::Downed, fate) => {
                    fate.is_down() && self.is_foe(user, id) && self.is_worth_finishing(id)
                }
                (Quarry::Subdued, Fate::Up) => self[id].side != me.side && self[id].has(Hints::SUBDUED),
                (Quarry::Thralls, Fate::Up) => self[id].side == me.side && self.is_foe(user, id),
                (Quarry::Anyone, Fate::Up) => id != user,
                _ => false,
            };
            let selector = if *quarry == Quarry::Anyone { Selector::Random } else { me.selector };
            self.select(user, selector, &self.order, is_among, pick)
        })
    }

    /// Whether `user` may go on attacking `target`.
    #[inline(always)]
    pub(crate) fn is_still_a_target(&self, user: Id, target: Id) -> bool {
        let fate = self[target].fate;
        (fate == Fate::Up || (fate.is_down() && self.is_worth_finishing(target))) && self.is_foe(user, target)
    }

    /// Whether it has no reason to look for another.
    #[inline(always)]
    pub(crate) fn keeps_its_target(&self, user: Id, target: Id) -> bool {
        self.is_still_a_target(user, target) && !self.is_subdued_for(user, target)
    }

    /// Whether it is asleep, turned or charmed until it is hurt, or is a thrall of the side of `user`.
    #[inline(always)]
    pub(super) fn is_subdued_for(&self, user: Id, target: Id) -> bool {
        let it = &self[target];
        it.has(Hints::SUBDUED) || (it.side != it.home && it.side == self[user].side)
    }

    fn is_worth_finishing(&self, id: Id) -> bool {
        let it = &self[id];
        if it.profile.is_character() { self.options.finish_downed } else { !it.spent.contains(Spent::SEARED) }
    }

    /// The first by `selector` of those that `user` can harm; ties go at random.
    #[inline(always)]
    fn select(
        &self,
        user: Id,
        selector: Selector,
        list: &[Id],
        is_among: impl Fn(Id) -> bool,
        pick: &mut dyn FnMut(u16) -> u16,
    ) -> Option<Id> {
        self.meter.count(list.len() / 4);
        // Whether it can harm one is the costlier question, so that is asked only of the most appealing.
        let mut beneath = f32::INFINITY;
        loop {
            let (mut best, mut first, mut ties) = (f32::MIN, 0, 0);
            for (place, id) in list.iter().enumerate() {
                let appeal = appeal(selector, &self[*id]);
                // Most of a crowd is ruled out by its appeal alone.
                if appeal < best || !is_among(*id) {
                    continue;
                } else if appeal == best {
                    ties += 1;
                } else if appeal < beneath {
                    (best, first, ties) = (appeal, place, 1);
                }
            }
            let tied = || {
                list[first..]
                    .iter()
                    .copied()
                    .filter(|id| is_among(*id) && appeal(selector, &self[*id]) == best)
            };
            let drawn = match ties {
                0 => return None,
                1 => list.get(first).copied(),
                _ => tied().nth(pick(ties).into()),
            };
            if drawn.is_some_and(|id| self.can_harm(user, id)) {
                return drawn;
            }
            if ties > 1
                && let Some(other) = self.draw_again(user, &tied, pick)
            {
                return Some(other);
            }
            beneath = best;
        }
    }

    /// A second, even draw among those that it can harm keeps the whole choice even.
    #[cold]
    fn draw_again<I: Iterator<Item = Id>>(
        &self,
        user: Id,
        tied: &dyn Fn() -> I,
        pick: &mut dyn FnMut(u16) -> u16,
    ) -> Option<Id> {
        let count = tied().filter(|id| self.can_harm(user, *id)).count() as u16;
        tied().filter(|id| count > 0 && self.can_harm(user, *id)).nth(if count > 1 {
            pick(count).into()
        } else {
            0
        })
    }

    #[inline(always)]
    fn can_harm(&self, user: Id, target: Id) -> bool {
        let profile = self[user].profile;
        self.is_sure_to_harm(user, profile.sure_damage, profile.keywords, target)
            || self.has_some_way_to_harm(user, target)
    }

    #[inline(never)]
    fn has_some_way_to_harm(&self, user: Id, target: Id) -> bool {
        let (profile, it, roles) = (self[user].profile, &self[target], Roles::new(user, target));
        if let Some(intent) = self.board.intent_of(user).filter(|_| self.is_placed(user)) {
            let is_too_far = || {
                self.gap(user, target) > intent.horizon
                    || self.remoteness(user, target, intent.flies) > intent.horizon
            };
            if intent.horizon < ANYWHERE && is_too_far() {
                return false;
            }
            let is_free = !self[user].is((Status::REACH - Status::PLACED) | Status::FRIGHTENED);
            let is_felt =
                !profile.sure_damage.without(it.doubtful).is_empty() && !it.wards.overlaps(profile.keywords);
            if is_free && is_felt && (intent.flies || !self.is_aloft(target)) {
                return true;
            }
        }
        if !self.is_open_to(user, target) {
            return false;
        }
        let lacks = self.lacks(user);
        let may_tell = |using: &Move| {
            it.fate == Fate::Up || it.profile.is_character() || it.is_seared_by(using.appeal.ceiling.types)
        };
        // A spell is asked about once, with the highest slot that is left.
        let is_at_hand = |using: &Move| {
            !using.needs.intersects(lacks)
                && lacks.contains(using.appeal.higher_slots)
                && self.has_the_uses(user, using)
        };
        let hostile = profile.hostile.iter().map(|index| profile.move_at(*index));
        hostile.filter(|using| is_at_hand(using) && may_tell(using)).any(|using| {
            (using.is_plain_attack && self.would_hurt(using, roles))
                || (self.qualifies(using, roles)
                    && (using.afterwards.is_some() || self.appraiser(user).on_one(using, roles) > 0.0))
        })
    }

    /// Those whom a move of several targets catches.
    #[inline(always)]
    pub(crate) fn caught_by(&self, using: &'p Move, roles: Roles) -> impl Iterator<Item = Id> {
        let (aim, appraiser) = (using.aim.unwrap_or(Target::Enemy), self.appraiser(roles.user));
        // A blessing for a few goes to those who have some use for it.
        let wants = move |roles| !matches!(aim, Target::Allies(_)) || appraiser.on_one(using, roles) > 0.0;
        let caught = self
            .candidates(aim, roles)
            .filter(move |id| self.qualifies(using, roles.at(*id)) && wants(roles.at(*id)));
        caught.take(using.capacity.unwrap_or(1))
    }
}

/// The higher, the sooner `selector` takes it.
#[inline(always)]
fn appeal(selector: Selector, it: &Creature<'_>) -> f32 {
    match selector {
        Selector::HighestHealth => it.hit_points as f32 / it.maximum as f32,
        Selector::LowestHealth => -it.hit_points as f32 / it.maximum as f32,
        Selector::BiggestFirst => f32::from(it.size as u8),
        Selector::SmallestFirst => -f32::from(it.size as u8),
        Selector::HighestCR => it.profile.rank,
        Selector::LowestCR => -it.profile.rank,
        Selector::Random => 0.0,
    }
}

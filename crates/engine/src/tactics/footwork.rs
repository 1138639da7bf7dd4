//! Where to go on a map.

use highlander_dice::DiceSource;
use highlander_ground::Travel;

use super::weights::*;
use crate::field::{Field, Intent, Pace, Spent};
use crate::tables::{ANYWHERE, Knacks, Menu, Status};
use crate::{Basic, Choice, Goal, Id};

impl<'p> Field<'p> {
    /// The selector picks among those that it is at blows with, or else those that it can get at now, or else the nearest.
    #[inline(never)]
    pub(crate) fn choose_target_on_a_map(&self, user: Id, dice: &mut impl DiceSource) -> Option<Id> {
        let intent = if self.formation.enemy_count(self[user].side) == 1 {
            self.unhurried(user)
        } else {
            self.search_party(user)
        };
        [intent.horizon, ANYWHERE].into_iter().take(1 + usize::from(intent.horizon < ANYWHERE)).find_map(
            |horizon| self.board.supposing(Intent { horizon, ..intent }, || self.choose_target(user, dice)),
        )
    }

    /// It supposes that it can get anywhere in time.
    #[inline]
    fn unhurried(&self, user: Id) -> Intent {
        Intent { who: Some(user), flies: self.has_wings(user), ..Intent::UNHURRIED }
    }

    #[inline]
    pub(super) fn has_wings(&self, id: Id) -> bool {
        (self[id].profile.block.speed.fly > 0 || self.mobility(id).fly > 0) && !self[id].is(Status::IMMOBILE)
    }

    /// The same, with how far it looks for a target.
    #[inline(never)]
    fn search_party(&self, user: Id) -> Intent {
        let (style, intent) = (&self[user].profile.style, self.unhurried(user));
        let foes = self.formation.enemies(self[user].side);
        let nearest = foes.fold(ANYWHERE, |nearest, foe| match self.gap(user, foe) {
            gap if gap < nearest => nearest.min(self.remoteness(user, foe, intent.flies)),
            _ => nearest,
        });
        let stride = || if self.acting == Some(user) { self.pace(user).left() } else { 0 };
        let horizon = match style.is_a_shooter {
            false if nearest <= style.reach => style.reach,
            false if self.is_guarded(user) => nearest,
            false => nearest.max(stride() + style.reach),
            true => nearest.max(stride() + style.range),
        };
        Intent { horizon, ..intent }
    }

    /// How far `user` has to go to strike `target`, as far as it can tell without finding the way.
    #[inline(always)]
    pub(super) fn remoteness(&self, user: Id, target: Id, flies: bool) -> i16 {
        let (here, there, style) = (self.space(user), self.space(target), &self[user].profile.style);
        let gap = here.gap(there);
        if !flies && !style.is_a_shooter && self.gap_from_below(user, target) > style.reach {
            return gap.saturating_add(ANYWHERE / 2);
        }
        let map = self.board.map;
        if !map.can_conceal() || map.view(here, there).cover != highlander_ground::Cover::Total {
            return gap;
        }
        (map.least_steps(here.corner, there.corner) + 1 - here.span.max(there.span)).max(gap + 1)
    }

    /// The commonest turn: it fights hand to hand, has its target in reach, and has nothing to run from.
    #[inline(always)]
    fn stays_at_blows(&self, user: Id, focus: Option<Id>) -> bool {
        let (profile, here) = (self[user].profile, self.space(user));
        let has_a_choice =
            profile.style.is_a_shooter || (profile.block.speed.fly > 0 && !self.is_guarded(user));
        let swoops = profile.passives.mobility.knacks.contains(Knacks::FLYBY);
        focus.is_some_and(|target| self.is_at_hand(user, target, profile.style.reach))
            && !(has_a_choice || swoops)
            && here.corner.z >= self.board.map.floor(here)
            && self.board.zones.is_empty()
            && self.dread_of(user).is_none()
    }

    /// Where to go before its action.
    #[inline(never)]
    pub(super) fn choose_approach(&self, user: Id, focus: Option<Id>) -> Choice {
        if self.stays_at_blows(user, focus) {
            return Choice::Pass;
        }
        let (me, pace) = (&self[user], self.pace(user));
        if let Some(choice) = self.choose_flight(user, &pace).or_else(|| self.choose_to_hurry(user, &pace)) {
            return choice;
        }
        let style = &me.profile.style;
        let is_guarded = (style.is_a_shooter || pace.has(Travel::Fly)) && self.is_guarded(user);
        if is_guarded
            && style.is_a_shooter
            && self.distance_pays(user, style.ranged)
            && let Some(choice) = self.choose_to_break_off(user, &pace)
        {
            return choice;
        }
        let is_engaged = focus.is_some_and(|target| self.is_at_hand(user, target, style.reach));
        // One blow in passing is a small price for a flyer that then shoots from out of reach.
        let stays = match (pace.has(Travel::Fly), style.is_a_shooter) {
            (true, true) => is_guarded && !self.is_safe_above(user),
            (true, false) => is_engaged && is_guarded,
            (false, is_a_shooter) => is_engaged || (is_guarded && is_a_shooter),
        };
        if stays || !me.can_act() {
            return self.choose_to_surface(user, focus);
        }
        self.choose_a_stand(user, focus, &pace)
    }

    /// Where to go for the next attack of a multiattack.
    #[inline(never)]
    pub(super) fn choose_next_step(&self, user: Id, focus: Option<Id>, menu: &'p Menu) -> Choice {
        let (pace, me) = (self.pace(user), &self[user]);
        let far = menu.moves.iter().map(|index| me.profile.move_at(*index).extent.far).max().unwrap_or(1);
        match focus {
            Some(target)
                if pace.left() > 0 && !self.is_at_hand(user, target, far) && !self.board[user].is_short =>
            {
                near(target, far, false)
            }
            _ => Choice::Pass,
        }
    }

    /// Where to go with what is left after its action.
    #[inline(never)]
    pub(super) fn choose_parting(&self, user: Id, focus: Option<Id>) -> Choice {
        if let Some(target) = focus.filter(|target| self.is_at_a_loss(user, *target)) {
            return near(target, self.gap(user, target) / 2, false);
        }
        if self.stays_at_blows(user, focus) {
            return Choice::Pass;
        }
        let (me, pace) = (&self[user], self.pace(user));
        let hiding = || self.choose_to_hide(user, &pace);
        if let Some(choice) = self.choose_flight(user, &pace).or_else(|| self.choose_to_hurry(user, &pace)) {
            return choice;
        }
        if pace.left() == 0 {
            return hiding().unwrap_or(Choice::Pass);
        }
        let style = &me.profile.style;
        let is_guarded = self.is_guarded(user);
        let is_free = !is_guarded || !pace.provokes;
        if is_free && !self.board.zones.is_empty() && self.is_hazardous(user, self.space(user)) {
            return Choice::Go(Goal::Safety);
        }
        let has_dashed = self.board[user].dashes > 0;
        let swoops =
            pace.knacks.contains(Knacks::FLYBY) && pace.has(Travel::Fly) && me.spent.contains(Spent::ATTACK);
        if swoops || (!has_dashed && self.keeps_its_distance(user, &pace)) {
            let away = if is_guarded {
                self.choose_to_break_off(user, &pace)
            } else {
                hiding().or(self.choose_to_back_off(user))
            };
            return away.unwrap_or(Choice::Pass);
        }
        match focus {
            Some(target) if has_dashed => {
                // A flyer that can strike from above does not offer its enemy the first blow.
                let is_aloof = style.range > style.reach && pace.has(Travel::Fly) && !self.has_wings(target);
                near(target, if style.is_a_shooter || is_aloof { style.range } else { style.reach }, is_aloof)
            }
            Some(target)
                if is_free
                    && !style.is_a_shooter
                    && !me.spent.intersects(Spent::READIED | Spent::DODGING) =>
            {
                // It goes no nearer than it must to strike on its next turn.
                let (remoteness, speed) =
                    (self.remoteness(user, target, pace.has(Travel::Fly)), self.speeds(user).left());
                let stays = !(speed + style.reach + 1..ANYWHERE / 2).contains(&remoteness)
                    || self.holds_its_ground(user);
                if stays { Choice::Pass } else { near(target, style.reach, false) }
            }
            _ => hiding().unwrap_or(Choice::Pass),
        }
    }

    /// Its target is as near as it usually needs, and it still has its action: its best shot is spent, say. So it
    /// halves the distance and tries again.
    #[inline(always)]
    fn is_at_a_loss(&self, user: Id, target: Id) -> bool {
        let (me, style) = (&self[user], &self[user].profile.style);
        let is_waiting =
            || !style.is_a_shooter && self.gap(user, target) > style.reach && self.holds_its_ground(user);
        !me.spent.intersects(Spent::ACTION | Spent::PARTED)
            && me.can_act()
            && (2..=style.reach.max(style.range)).contains(&self.gap(user, target))
            && !self.board[user].is_short
            && self.dread_of(user).is_none()
            && self.pace(user).left() > 0
            && !is_waiting()
    }

    /// Where to go by a feature's movement.
    #[inline(never)]
    pub(super) fn choose_stride(
        &self,
        user: Id,
        focus: Option<Id>,
        provokes: bool,
        only_nearer: bool,
    ) -> Choice {
        let (style, is_stuck) = (&self[user].profile.style, provokes && self.is_guarded(user));
        let can_close = |target| {
            (self.gap_from_below(user, target) <= style.reach || self.speeds(user).has(Travel::Fly))
                && !self.owes(user, Status::FRIGHTENED, target)
        };
        let choice = match (self.dread_of(user), focus) {
            (Some(from), _) if !only_nearer => Some(Choice::Go(Goal::Flight { from })),
            _ if is_stuck => None,
            _ if !only_nearer && self.keeps_its_distance(user, &self.speeds(user)) => {
                self.choose_to_back_off(user)
            }
            (_, Some(target))
                if !style.is_a_shooter
                    && !self.is_at_hand(user, target, style.reach)
                    && can_close(target) =>
            {
                Some(near(target, style.reach, false))
            }
            _ => None,
        };
        choice.unwrap_or(Choice::Pass)
    }

    /// Whether it need not move to have `target` within so many squares and in plain view.
    #[inline(always)]
    pub(super) fn is_at_hand(&self, user: Id, target: Id, within: i16) -> bool {
        let gap = self.gap(user, target);
        let is_in_view =
            || gap <= 1 || !self.board.map.view(self.space(user), self.space(target)).is_obscured;
        gap <= within && self.has_a_line_to(user, target) && is_in_view()
    }

    /// Nobody fights from under the ground.
    pub(super) fn choose_to_surface(&self, user: Id, focus: Option<Id>) -> Choice {
        let is_under = self.space(user).corner.z < self.board.map.floor(self.space(user));
        let target = focus.or_else(|| self.nearest_foe(user)).filter(|_| is_under);
        target.map_or(Choice::Pass, |target| near(target, self[user].profile.style.reach, false))
    }

    /// Once its movement has run out there is nothing to choose but a quick Dash.
    fn choose_to_hurry(&self, user: Id, pace: &Pace) -> Option<Choice> {
        let is_quick = self.is_quick_to(user, Basic::Dash, pace.knacks);
        self.board[user].is_short.then_some(if is_quick { quickly(Basic::Dash) } else { Choice::Pass })
    }

    fn choose_to_hide(&self, user: Id, pace: &Pace) -> Option<Choice> {
        let me = &self[user];
        let is_of_use =
            self.board.map.can_conceal() && !me.is(Status::HIDDEN) && me.spent.contains(Spent::ACTION);
        if !is_of_use || !self.is_quick_to(user, Basic::Hide, pace.knacks) {
            None
        } else if self.is_concealed_at(user, self.space(user)) {
            Some(quickly(Basic::Hide))
        } else {
            let may_leave = pace.left() > 0 && !me.spent.contains(Spent::SOUGHT_COVER);
            (may_leave && !self.is_guarded(user)).then_some(Choice::Go(Goal::Cover))
        }
    }
}

pub(super) fn near(target: Id, within: i16, is_aloof: bool) -> Choice {
    Choice::Go(Goal::Near { target, within: within.clamp(1, 255) as u8, is_aloof })
}

pub(super) fn quickly(basic: Basic) -> Choice {
    Choice::Take { basic, is_quick: true }
}

impl Field<'_> {
    /// Its action on a map: a move if any is worth more than a Dash, or else whatever anyone can do.
    #[inline(never)]
    pub(super) fn choose_action_on_a_map(&self, user: Id, focus: Option<Id>) -> Choice {
        let (me, body) = (&self[user], &self.board[user]);
        let (style, take) = (&me.profile.style, |basic| Choice::Take { basic, is_quick: false });
        if self.dread_of(user).is_some() && !body.is_cornered && body.is_short {
            return take(Basic::Dash);
        }
        let is_under_fire = focus.is_some_and(|target| self[target].profile.style.is_a_shooter);
        let choice = if body.is_short && is_under_fire && !style.is_a_shooter {
            let menu = self.actions_of(user);
            self.appraiser(user)
                .best(&menu.offers, &self.means(user, focus, menu), HASTE * style.melee)
                .into()
        } else {
            self.choose_action(user, focus)
        };
        if choice != Choice::Pass || body.is_short {
            return if choice == Choice::Pass { take(Basic::Dash) } else { choice };
        }
        if focus.is_some_and(|target| self.is_at_a_loss(user, target)) {
            return Choice::Pass;
        }
        let must_come_close =
            |foe: Id| !self[foe].profile.style.is_a_shooter && self.gap(foe, user) > style.guard;
        match self.nearest_foe(user) {
            Some(foe)
                if style.guard > 0
                    && style.melee > 0.0
                    && !style.is_a_shooter
                    && must_come_close(foe)
                    && self.is_open_to(foe, user) =>
            {
                take(Basic::Ready)
            }
            Some(foe) if self.is_open_to(foe, user) && !me.is(Status::IMMOBILE) => take(Basic::Dodge),
            _ => Choice::Pass,
        }
    }
}

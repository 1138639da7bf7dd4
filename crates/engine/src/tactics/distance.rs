//! Whether to keep away from the enemy on a map, to wait for it, or to run.

use highlander_ground::Travel;
use highlander_statblock::Deed;

use super::footwork::quickly;
use super::outlook::Appraiser;
use super::weights::*;
use crate::field::{Field, Pace, Scene};
use crate::tables::{Knacks, Status, squares};
use crate::{Basic, Choice, Goal, Id};

impl Field<'_> {
    pub(super) fn nearest_foe(&self, id: Id) -> Option<Id> {
        let foes = self.formation.enemies(self[id].side).filter(|foe| self.takes_up_room(*foe));
        foes.min_by_key(|foe| self.gap(id, *foe))
    }

    /// What some creatures do in a round from afar, and where they like.
    #[inline(always)]
    fn firepower(&self, members: impl Iterator<Item = Id>) -> (f32, f32) {
        let styles = members.map(|id| &self[id].profile.style);
        styles.fold((0.0, 0.0), |(far, best), it| (far + it.ranged, best + it.ranged.max(it.melee)))
    }

    /// Whether it gives more for what it gets by doing `from_afar` than by coming to blows.
    pub(super) fn distance_pays(&self, id: Id, from_afar: f32) -> bool {
        let (far, best) = self.firepower(self.formation.enemies(self[id].side));
        from_afar * best > self[id].profile.style.melee * far && best > far
    }

    /// Whether it would rather not be within an enemy's reach as its turn ends.
    pub(super) fn keeps_its_distance(&self, id: Id, pace: &Pace) -> bool {
        let style = &self[id].profile.style;
        let is_above_it = pace.has(Travel::Fly) && self.is_aloft(id) && style.ranged > 0.0;
        (style.is_a_shooter || is_above_it) && self.distance_pays(id, style.ranged)
    }

    /// Whether it could fly to where no enemy can follow it or reach it.
    pub(super) fn is_safe_above(&self, id: Id) -> bool {
        let headroom = self.board.map.headroom(self.space(id));
        let is_left_below = |foe: Id| {
            self[foe].profile.block.speed.fly == 0
                && headroom - self.space(foe).top() > self[foe].profile.style.guard
        };
        self.formation.enemies(self[id].side).all(is_left_below)
    }

    /// Whether its enemies have nothing better to do than to come to it.
    pub(super) fn foes_must_come(&self, id: Id) -> bool {
        let comes = |foe: Id| {
            !self[foe].profile.style.is_a_shooter
                && self[foe].profile.block.speed.walk > 0
                && !self[foe].is(Status::IMMOBILE)
        };
        !self.board.lull.is_impatient && self.formation.enemies(self[id].side).all(comes)
    }

    /// A side that has the better of the shooting lets the enemy come, and so does one that stands in a gap against a crowd.
    pub(super) fn holds_its_ground(&self, id: Id) -> bool {
        let (side, formation) = (self[id].side, &self.formation);
        if self.board.lull.is_impatient {
            return false;
        }
        let shooting = |members: &mut dyn Iterator<Item = Id>| {
            self.firepower(members.filter(|it| self[*it].profile.style.is_a_shooter)).0
        };
        let (ours, theirs) =
            (shooting(&mut formation.allies(side).iter().copied()), shooting(&mut formation.enemies(side)));
        let is_outnumbered = usize::from(formation.enemy_count(side)) > formation.allies(side).len();
        ours > theirs || (theirs == 0.0 && is_outnumbered && self.board.map.is_a_gap(self.space(id)))
    }

    /// Backs away from the nearest enemy that could come at it. Behind a front rank it goes no further than it must.
    pub(super) fn choose_to_back_off(&self, id: Id) -> Option<Choice> {
        let (me, allies) = (&self[id], self.formation.allies(self[id].side));
        let is_a_danger = |foe: &Id| self[*foe].profile.style.melee > 0.0 && self.takes_up_room(*foe);
        let from =
            self.formation.enemies(me.side).filter(is_a_danger).min_by_key(|foe| self.gap(id, *foe))?;
        let it = self[from].profile;
        let has_a_front = allies.iter().any(|ally| *ally != id && !self[*ally].profile.style.is_a_shooter);
        let safe = squares(it.speed) + it.style.guard + 1;
        let (range, gap) = (me.profile.style.range, self.gap(id, from));
        let up_to = match range {
            0 => safe,
            _ if has_a_front => safe.min(range),
            _ => range,
        };
        let is_above_it = it.block.speed.fly == 0 && self.gap_from_below(from, id) > it.style.guard;
        let is_high_ground = self.space(id).corner.z > self.space(from).top() && !self.is_aloft(id);
        let is_a_threat = gap < up_to && gap <= 3 * safe && !is_above_it && !is_high_ground;
        is_a_threat.then_some(Choice::Go(Goal::Away { from, up_to: up_to.min(255) as u8 }))
    }

    /// Leaves an enemy's reach, if that costs no more than a bonus action.
    pub(super) fn choose_to_break_off(&self, id: Id, pace: &Pace) -> Option<Choice> {
        let travel = if pace.has(Travel::Fly) { Travel::Fly } else { Travel::Walk };
        let away = self.choose_to_back_off(id).filter(|_| pace.left() > 0)?;
        if !pace.provokes_by(travel) {
            return Some(away);
        }
        self.is_quick_to(id, Basic::Disengage, pace.knacks).then_some(quickly(Basic::Disengage))
    }

    /// Whom it is running from, if anyone.
    pub(super) fn dread_of(&self, id: Id) -> Option<Id> {
        let turned = self.borne_by(id).find(|it| it.rule.passives.mobility.knacks.contains(Knacks::FLEES));
        turned.map(|it| it.source).or_else(|| self.board[id].is_fleeing.then(|| self.nearest_foe(id))?)
    }

    /// One that is cornered stands and fights.
    pub(super) fn choose_flight(&self, id: Id, pace: &Pace) -> Option<Choice> {
        let (from, body) = (self.dread_of(id)?, &self.board[id]);
        let is_guarded = pace.provokes && self.is_guarded(id);
        if body.is_cornered && is_guarded {
            return None;
        }
        let is_quick_to = |basic| self.is_quick_to(id, basic, pace.knacks);
        Some(match pace.left() {
            0 if is_quick_to(Basic::Dash) && body.is_short => quickly(Basic::Dash),
            0 => Choice::Pass,
            _ if is_guarded && is_quick_to(Basic::Disengage) => quickly(Basic::Disengage),
            _ if is_guarded && body.is_fleeing && self.has_its_action(id) => {
                Choice::Take { basic: Basic::Disengage, is_quick: false }
            }
            _ => Choice::Go(Goal::Flight { from }),
        })
    }

    /// Whether its own wounds, or its side's, have come to the share at which it was told to flee.
    pub(crate) fn loses_heart(&self, id: Id) -> bool {
        let is_down_to = |percent: u8, (left, all): (i64, i64)| 100 * left <= i64::from(percent) * all;
        let health = |id: Id| (i64::from(self[id].hit_points), i64::from(self[id].maximum));
        let of_its_side = || {
            let members = self.ids().filter(|it| self[*it].home == self[id].home && !self[*it].is_summoned);
            members.map(health).fold((0, 0), |all, one| (all.0 + one.0, all.1 + one.1))
        };
        self.board[id].flees_at.is_some_and(|percent| is_down_to(percent, health(id)))
            || self.terms(id).flees_at.is_some_and(|percent| is_down_to(percent, of_its_side()))
    }
}

impl<'p> Appraiser<'_, 'p> {
    /// What a step that moves somebody is worth.
    #[inline(never)]
    pub(super) fn shift(&self, scene: &Scene<'p>, deed: &Deed) -> f32 {
        let (field, user, target) = (self.field, scene.roles.user, scene.roles.target);
        let (mover, squares, provokes, only_nearer) = match *deed {
            Deed::Pull(_) if field.gap(user, target) > field[user].profile.style.reach => {
                return HAULING * field[user].profile.style.melee * self.enmity(scene.roles);
            }
            Deed::Teleport(feet) => (target, squares(feet), false, false),
            Deed::Move(stride) => (user, field.pace_of(user, stride).left(), true, false),
            Deed::Slip(stride) => (user, field.pace_of(user, stride).left(), false, false),
            Deed::Advance(stride) => (user, field.pace_of(user, stride).left(), true, true),
            _ => return 0.0,
        };
        let (me, is_a_teleport) = (&field[mover], matches!(deed, Deed::Teleport(_)));
        let relief = if is_a_teleport { self.deed(scene, deed) } else { 0.0 };
        // One that has yet to spend its own movement cannot tell that it needs more.
        if squares == 0
            || field.board.intent_of(user).is_some()
            || field.is_foe(user, mover)
            || me.is(Status::HELD)
        {
            return relief;
        }
        let nearest = field.nearest_foe(mover);
        let is_at_blows = nearest.is_some_and(|foe| field.gap(mover, foe) <= field[foe].profile.style.guard);
        relief
            + match field.choose_stride(mover, nearest, provokes, only_nearer) {
                Choice::Go(Goal::Near { target, within, .. }) => {
                    let arrives = field.gap(mover, target) - i16::from(within) <= squares;
                    me.profile.style.melee * if arrives { ARRIVING } else { NEARING }
                }
                Choice::Go(_) if is_at_blows => {
                    nearest.map_or(0.0, |foe| EVADING * field[foe].profile.style.melee)
                }
                _ => 0.0,
            }
    }
}

//! Blows that are sure to hurt, and so need no weighing when there is nothing else to do.

use highlander_statblock::DamageTypes;

use crate::field::{Field, Roles};
use crate::tables::{Keywords, Menu, Move, Status};
use crate::{Choice, Fate, Id};

impl<'p> Field<'p> {
    /// The menu's staple, if that is plain and has no rival.
    #[inline(always)]
    pub(super) fn only_staple(&self, menu: &Menu, user: Id, focus: Option<Id>) -> Option<Choice> {
        let (staple, target) = (&menu.staple, focus?);
        let is_sure = !staple.has_terms && self.is_sure_to_harm(user, staple.damage, staple.keywords, target);
        (is_sure && self.has_no_rival(menu, user, target))
            .then_some(Choice::Use { using: staple.using, target })
    }

    /// The same for any staple, on a closer look.
    #[inline(always)]
    pub(super) fn likely_staple(&self, menu: &Menu, user: Id, focus: Option<Id>) -> Option<Choice> {
        let target = focus
            .filter(|target| !menu.staple.damage.is_empty() && self.has_no_rival(menu, user, *target))?;
        let profile = self[user].profile;
        let using = profile.move_at(menu.staple.using);
        if !self.can_pay(user, using) {
            return Some(Choice::Pass);
        }
        self.would_hurt(profile.move_at(using.appeal.stands_for), Roles::new(user, target))
            .then(|| using.at(target))
    }

    #[inline(always)]
    fn has_no_rival(&self, menu: &Menu, user: Id, target: Id) -> bool {
        self[user].lacks.contains(menu.staple.rivals)
            && !self[user].is(Status::ONE_ATTACK)
            && self.is_ordinary_target(menu, user, target)
    }

    /// Whether plain attacks with these types of damage are sure to be open to `user`, and to hurt.
    #[inline(always)]
    pub(super) fn is_sure_to_harm(
        &self,
        user: Id,
        damage: DamageTypes,
        keywords: Keywords,
        target: Id,
    ) -> bool {
        let it = &self[target];
        !damage.without(it.doubtful).is_empty()
            && !it.wards.overlaps(keywords)
            && self.has_a_free_hand(user, target)
    }

    /// Whether nothing keeps any attack of `user` from `target`. On a map that is sure only if they are neighbours.
    #[inline(always)]
    fn has_a_free_hand(&self, user: Id, target: Id) -> bool {
        let barred = self[user].status & (Status::REACH - Status::BACK_RANK);
        barred.is_empty() || (barred == Status::PLACED && self.is_next_to(user, target))
    }

    #[inline(never)]
    fn is_next_to(&self, user: Id, target: Id) -> bool {
        self.gap(user, target) <= 1 && self.has_a_line_to(user, target)
    }

    /// The same for one attack of any kind, on a closer look.
    #[inline(always)]
    pub(super) fn would_hurt(&self, attack: &'p Move, roles: Roles) -> bool {
        let (it, types) = (&self[roles.target], attack.damage_types);
        let is_felt = || {
            let defences = self.defences(roles, attack, types);
            !types.without(defences.ignored).is_empty() && !types.overlaps(defences.absorbed)
        };
        attack.is_attack()
            && it.fate == Fate::Up
            && !it.wards.overlaps(attack.keywords)
            && is_felt()
            && self.qualifies(attack, roles)
    }

    /// Whether nothing about `target` could make one of a menu's lesser attacks its best.
    #[inline(always)]
    pub(crate) fn is_ordinary_target(&self, menu: &Menu, user: Id, target: Id) -> bool {
        let it = &self[target];
        let is_plain = || {
            !menu.rival_damage.overlaps(it.guarded | it.doubtful)
                && !it.is(Status::PRONE)
                && it.wards == Keywords::default()
                && (menu.is_best_up_close || !self.is_placed(user))
                && self.has_a_free_hand(user, target)
        };
        menu.rival_damage.is_empty() || is_plain()
    }
}

//! Whether a fight can still be won. In doubt it can: only a proof ends a fight early.

use highlander_statblock::Deed;

use super::{Field, Roles};
use crate::Id;
use crate::tables::{EffectRule, Guard, Move, Op, Origin, Results, Status, is_for_enemies};

/// An effect with any of these can end its bearer, or change who can hurt whom.
const DECISIVE: Status = Status::EXHAUSTED
    .union(Status::DOMINATED)
    .union(Status::BERSERK)
    .union(Status::MAGIC_WEAPONS)
    .union(Status::SHARES_DAMAGE);

impl<'p> Field<'p> {
    /// Whether anyone has any way left to bring anyone down, however unlikely.
    pub(crate) fn may_be_decided(&self) -> bool {
        let present = || self.ids().filter(|id| !self[*id].fate.is_gone());
        let pairs = || present().flat_map(|user| present().map(move |target| Roles::new(user, target)));
        let is_exposed = |Roles { user, target, .. }: Roles| {
            let damage = self[user].profile.sure_damage.without(self[target].profile.doubtful_damage);
            self.is_foe(user, target) && !damage.is_empty()
        };
        pairs().any(is_exposed)
            || self.effects.iter().any(|it| self.may_harm_later(it.roles(it.bearer), it.using, it.rule))
            || pairs().any(|roles| {
                let is_aimed = |using: &&Move| self.is_foe(roles.user, roles.target) || !using.is_hostile();
                self[roles.user]
                    .profile
                    .moves
                    .iter()
                    .filter(is_aimed)
                    .any(|using| self.may_harm(roles, using))
            })
    }

    fn may_harm(&self, roles: Roles, using: &Move) -> bool {
        let me = &self[roles.user];
        let is_used_up =
            using.needs.intersects(me.lacks - me.profile.renewed_by_round - me.profile.renewed_by_turn);
        let may_work = || {
            using.afterwards.is_some()
                || using.outcomes().any(|results| self.may_follow(roles, using, results))
        };
        !self.meter.spend(using.work)
            || (!is_used_up && self.may_allow(&using.lasting_guard, roles.target) && may_work())
    }

    fn may_follow(&self, roles: Roles, using: &Move, results: &Results) -> bool {
        let origin = self[roles.user].origin_of(using.origin | Origin::WEAPON);
        let ignored = self[roles.target].profile.defences[usize::from(origin.bits()) % Origin::COUNT].ignored;
        let follows = |results| self.may_follow(roles, using, results);
        !results.possible_types.without(ignored).is_empty()
            || results.rest.iter().any(|op| match op {
                Op::Damage(part) => part.damage_type.is_none_or(|it| !ignored.contains(it)),
                Op::Deed(deed) => matches!(
                    deed,
                    Deed::Die
                        | Deed::Drop
                        | Deed::Vanish
                        | Deed::Drain(_)
                        | Deed::DrainStrength(_)
                        | Deed::Revive
                ),
                Op::Apply(rule) => {
                    rule.is_final()
                        || rule.passives.status.intersects(DECISIVE)
                        || self.may_harm_later(roles, using, rule)
                }
                Op::Save(test) => [&test.fail, &test.fail_by_5, &test.success].into_iter().any(follows),
                Op::Branch(branch) if branch.to.is_none() => {
                    (self.may_allow(&branch.lasting_guard, roles.target) && follows(&branch.then))
                        || follows(&branch.otherwise)
                }
                Op::Branch(branch) => {
                    let is_meant = |id: &Id| !branch.to.is_some_and(is_for_enemies) || *id != roles.user;
                    let lists = [&branch.then, &branch.otherwise];
                    !self.meter.spend(self.ids().len())
                        || (self.ids().filter(is_meant))
                            .any(|id| lists.iter().any(|list| self.may_follow(roles.at(id), using, list)))
                }
                Op::Choose(options) => options.iter().any(follows),
                Op::Roll(_, rows) => rows.iter().map(|(_, row)| row).any(follows),
                // The moves that it calls on are asked by themselves.
                Op::Use(_) => false,
                // Somebody may fall.
                Op::Shift(deed) => matches!(deed, Deed::Push(_)) && self.board.map.can_conceal(),
                Op::Summon(_) => true,
            })
    }

    fn may_harm_later(&self, roles: Roles, using: &Move, rule: &EffectRule) -> bool {
        !rule.carried.is_empty()
            || [&rule.then, &rule.after].iter().any(|it| self.may_follow(roles, using, it))
    }

    /// False only if the target's size, type or tags rule it out for good.
    fn may_allow(&self, lasting: &Guard, target: Id) -> bool {
        self.allows(lasting, Roles::new(target, target), &self.alone(target))
    }
}

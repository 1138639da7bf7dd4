//! The expected damage of a move that has a [sketch](crate::tables::Appeal::sketch).

use highlander_statblock::{Bonus, DamageTypes};

use super::outlook::Appraiser;
use super::wounds::SEARING;
use crate::field::{AttackTerms, Creature, Roles, SaveTerms, Scene};
use crate::tables::{Line, Move, Occasions, SaveRule};

impl<'p> Appraiser<'_, 'p> {
    /// The target is a standing foe that has no ward against the move.
    #[inline(always)]
    pub(super) fn sketched(&self, using: &'p Move, roles: Roles) -> f32 {
        let field = self.field;
        let (me, it, mut total) = (&field[roles.user], &field[roles.target], 0.0);
        for line in &using.appeal.sketch {
            let (mut mean, mut chance) = (line.mean, line.count);
            if let Some(bonus) = line.attack {
                let terms = if AttackTerms::are_plain(me, it) {
                    AttackTerms::plain(bonus)
                } else if let Some(terms) = self.line_attack(line, roles) {
                    terms
                } else {
                    continue;
                };
                let (hits, critical) = terms.chances(it.armor_class);
                (mean, chance) = (mean + critical * line.critical, chance * hits);
            }
            if it.guarded.overlaps(line.types) || it.is_seared_by(line.types) {
                mean *= self.share_felt(line, me, it, roles);
            }
            total += chance
                * match &line.save {
                    None => self.wound(it, mean),
                    Some((save, against)) => {
                        let terms = field.plain_save_terms(it, save, *against | using.save_occasions);
                        let terms = terms.unwrap_or_else(|| self.line_save(using, save, *against, roles));
                        let evades = terms.evasion && line.if_saved > 0.0;
                        let (failed, saved) =
                            if evades { (0.5 * mean, 0.0) } else { (mean, line.if_saved * mean) };
                        let (failure, success) = (self.wound(it, failed), self.wound(it, saved));
                        success + terms.failure_chance() * (failure - success)
                    }
                };
        }
        if using.times > 1 {
            return self.once_all_are_dead(roles, total);
        }
        if using.is_multiattack() { self.once_dead(roles, total) } else { total }
    }

    /// None if the attack falls short.
    #[inline(never)]
    fn line_attack(&self, line: &Line, roles: Roles) -> Option<AttackTerms> {
        let (field, using) = (self.field, self.field[roles.user].profile.move_at(line.using));
        let attack = using.attack().filter(|_| field.is_in_range(roles.user, roles.target, &using.extent))?;
        Some(field.attack_terms(&Scene::new(roles, using), attack, Bonus::average))
    }

    #[inline(never)]
    fn line_save(&self, using: &'p Move, save: &SaveRule, against: Occasions, roles: Roles) -> SaveTerms {
        self.field.save_terms(&Scene::new(roles, using), save, against, Bonus::average)
    }

    #[inline(never)]
    fn share_felt(&self, line: &Line, me: &Creature<'p>, it: &Creature<'p>, roles: Roles) -> f32 {
        let defences = self.field.defences_against(roles.target, me.origin_of(line.origin), line.types);
        let felt = |(types, share): (DamageTypes, f32)| share * defences.share_of(types);
        (felt(line.parts[0]) + felt(line.parts[1])) * if it.is_seared_by(line.types) { SEARING } else { 1.0 }
    }
}

//! The terms of saving throws.

use highlander_statblock::{Ability, Bonus, Modifier};

use super::leaning::{Leaning, added};
use crate::field::{Creature, Field, Roles, Scene};
use crate::tables::{Guard, Occasions, SaveRule, Status};
use crate::{Edge, Id};

const BEARS_ON_SAVES: Status = Status::HELPLESS
    .union(Status::RESTRAINED)
    .union(Status::EXHAUSTED)
    .union(Status::WEAKENED)
    .union(Status::PLACED);

#[derive(Clone, Copy, Debug)]
pub(crate) struct SaveTerms {
    pub(crate) leaning: Leaning,
    pub(crate) ability: Ability,
    pub(crate) dc: i32,
    /// The result, if the rules give it without a roll.
    pub(crate) foregone: Option<bool>,
    pub(crate) evasion: bool,
}

impl<'p> Field<'p> {
    /// The terms of a save by the scene's target, against what `occasions` say and the scene's move.
    #[inline(always)]
    pub(crate) fn save_terms(
        &self,
        scene: &Scene<'p>,
        save: &SaveRule,
        mut occasions: Occasions,
        add: impl FnMut(Bonus) -> i32,
    ) -> SaveTerms {
        if scene.roles.user != scene.roles.target {
            occasions |= scene.using.save_occasions;
        }
        let plain = self.plain_save_terms(&self[scene.roles.target], save, occasions);
        let plain = plain.filter(|_| !self[scene.roles.user].rules.contains(Occasions::FORCING));
        plain.unwrap_or_else(|| self.adjust_save(scene, save, occasions, add))
    }

    /// The same, if nothing bears on it but the bonus and the advantage that `me` always has.
    #[inline(always)]
    pub(crate) fn plain_save_terms(
        &self,
        me: &Creature<'p>,
        save: &SaveRule,
        occasions: Occasions,
    ) -> Option<SaveTerms> {
        let occasions = occasions | Occasions::save_of(save.ability);
        let is_plain = save.is_plain && !me.is(BEARS_ON_SAVES) && !me.rules.intersects(occasions);
        let advantage = me.profile.passives.favoured_saves.intersects(occasions);
        let leaning =
            Leaning { bonus: me.profile.saves[save.ability as usize], advantage, ..Leaning::default() };
        is_plain.then_some(SaveTerms {
            leaning,
            ability: save.ability,
            dc: save.dc,
            foregone: None,
            evasion: false,
        })
    }

    #[inline(never)]
    fn adjust_save(
        &self,
        scene: &Scene<'p>,
        save: &SaveRule,
        occasions: Occasions,
        mut add: impl FnMut(Bonus) -> i32,
    ) -> SaveTerms {
        let (Roles { user, target, .. }, me) = (scene.roles, &self[scene.roles.target]);
        let leaning = Leaning { bonus: me.profile.saves[save.ability as usize], ..Leaning::default() };
        let mut terms =
            SaveTerms { leaning, ability: save.ability, dc: save.dc, foregone: None, evasion: false };
        if !save.is_plain {
            self.heed_the_form(&mut terms, save, scene);
        }
        if me.is(BEARS_ON_SAVES) {
            self.heed_the_plight(&mut terms, target);
        }
        if occasions.contains(Occasions::SAVE_AGAINST_SPELL) {
            let allows = |guard: &Guard, roles| self.allows(guard, roles, &scene.as_suffered());
            self.modifiers_if(user, Occasions::FORCING, target, allows, |modifier, count| {
                if let Modifier::Add(bonus, _) = modifier {
                    terms.dc = added(terms.dc, bonus.average(), count);
                }
            });
        }
        let occasions = occasions | Occasions::save_of(terms.ability);
        terms.leaning.advantage |= me.profile.passives.favoured_saves.intersects(occasions);
        let allows = |guard: &Guard, roles| self.allows(guard, roles, &scene.as_suffered());
        self.modifiers_if(target, occasions, user, allows, |modifier, count| match modifier {
            Modifier::SavesSucceed => terms.foregone = Some(true),
            Modifier::Evasion => terms.evasion = true,
            _ => terms.leaning.take(modifier, count, &mut add),
        });
        terms
    }

    #[cold]
    fn heed_the_form(&self, terms: &mut SaveTerms, save: &SaveRule, scene: &Scene<'p>) {
        let profile = self[scene.roles.target].profile;
        let best =
            save.abilities.into_iter().flatten().max_by_key(|ability| profile.saves[*ability as usize]);
        terms.ability = best.unwrap_or(save.ability);
        terms.dc += if save.adds_the_damage { scene.blow.total } else { 0 };
        terms.leaning = Leaning {
            bonus: profile.saves[terms.ability as usize],
            advantage: save.edge == Edge::Advantage,
            disadvantage: save.edge == Edge::Disadvantage || profile.nature.intersects(save.hard_for),
            is_lucky: false,
        };
    }

    #[cold]
    fn heed_the_plight(&self, terms: &mut SaveTerms, id: Id) {
        let (me, ability) = (&self[id], terms.ability);
        terms.leaning.bonus -= if ability == Ability::Strength { me.strength_penalty() } else { 0 };
        terms.leaning.disadvantage |= ability == Ability::Dexterity && me.is(Status::RESTRAINED);
        if ability == Ability::Dexterity && me.is(Status::PLACED) {
            terms.leaning.advantage |= me.dodges();
            terms.leaning.disadvantage |= self.is_squeezing(id);
        }
        terms.foregone = (me.is(Status::HELPLESS) && ability <= Ability::Dexterity).then_some(false);
        self.tire(&mut terms.leaning, id, 3);
    }

    /// With the lowest face that counts as a 20.
    pub(crate) fn death_save_terms(&self, id: Id, mut add: impl FnMut(Bonus) -> i32) -> (Leaning, u8) {
        let advantage = self[id].profile.passives.favoured_saves.contains(Occasions::DEATH_SAVE);
        let (mut lean, mut rises_on) = (Leaning { advantage, ..Leaning::default() }, 20);
        self.tire(&mut lean, id, 3);
        self.modifiers(id, Occasions::DEATH_SAVE, id, &self.alone(id), |modifier, count| match modifier {
            Modifier::Defiant(face) => rises_on = face.clamp(2, rises_on),
            _ => lean.take(modifier, count, &mut add),
        });
        (lean, rises_on)
    }
}

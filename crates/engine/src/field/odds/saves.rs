//! The terms of saving throws.

use highlander_statblock::{Ability, Bonus, Condition, DamageType, Modifier, Roll, Save};

use super::Leaning;
use crate::Id;
use crate::field::{Field, Roles, Scene};
use crate::tables::{Origin, Stakes, Status};

const BEARS_ON_SAVES: Status = Status::SAVE_RULES
    .union(Status::HELPLESS)
    .union(Status::RESTRAINED)
    .union(Status::EXHAUSTED)
    .union(Status::WEAKENED);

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
    /// The terms of a save by the scene's target.
    #[inline(always)]
    pub(crate) fn save_terms(
        &self,
        scene: &Scene<'p>,
        save: &Save,
        stakes: Stakes,
        add: impl FnMut(Bonus) -> i32,
    ) -> SaveTerms {
        match save {
            Save::Plain(abilities, dc) if abilities.0.len() == 1 => {
                self.ability_save_terms(scene, abilities.0[0], (*dc).into(), stakes, add)
            }
            _ => self.unusual_save_terms(scene, save, stakes, add),
        }
    }

    #[cold]
    fn unusual_save_terms(
        &self,
        scene: &Scene<'p>,
        save: &Save,
        stakes: Stakes,
        add: impl FnMut(Bonus) -> i32,
    ) -> SaveTerms {
        let (abilities, dc) = save.terms();
        let saves = self[scene.roles.target].profile.saves;
        let best = abilities.iter().copied().max_by_key(|ability| saves[*ability as usize]);
        let dc = i32::from(dc) + if matches!(save, Save::PlusDamage(..)) { scene.blow.total } else { 0 };
        let mut terms =
            self.ability_save_terms(scene, best.unwrap_or(Ability::Constitution), dc, stakes, add);
        terms.leaning.advantage |= matches!(save, Save::WithAdvantage(..));
        terms.leaning.disadvantage |= match save {
            Save::HardFor(_, _, types) => {
                types.0.contains(&self[scene.roles.target].profile.block.creature_type)
            }
            _ => matches!(save, Save::WithDisadvantage(..)),
        };
        terms
    }

    #[inline(always)]
    pub(crate) fn ability_save_terms(
        &self,
        scene: &Scene<'p>,
        ability: Ability,
        dc: i32,
        stakes: Stakes,
        add: impl FnMut(Bonus) -> i32,
    ) -> SaveTerms {
        let me = &self[scene.roles.target];
        let leaning = Leaning { bonus: me.profile.saves[ability as usize], ..Leaning::default() };
        let plain = SaveTerms { leaning, ability, dc, foregone: None, evasion: false };
        if me.is(BEARS_ON_SAVES) { self.adjust_save(plain, scene, stakes, add) } else { plain }
    }

    #[inline(never)]
    fn adjust_save(
        &self,
        mut terms: SaveTerms,
        scene: &Scene<'p>,
        stakes: Stakes,
        mut add: impl FnMut(Bonus) -> i32,
    ) -> SaveTerms {
        let Roles { user, target, .. } = scene.roles;
        let (me, ability) = (&self[target], terms.ability);
        terms.leaning.bonus -= if ability == Ability::Strength { me.strength_penalty() } else { 0 };
        terms.leaning.disadvantage = ability == Ability::Dexterity && me.is(Status::RESTRAINED);
        terms.foregone = (me.is(Status::HELPLESS) && ability <= Ability::Dexterity).then_some(false);
        self.tire(&mut terms.leaning, target, 3);
        let applies = |roll| match roll {
            Roll::Saves => true,
            Roll::SavesOf(which) => which == ability,
            Roll::ConcentrationSaves => stakes.concentration,
            Roll::SavesAgainstMagic => user != target && scene.using.origin.contains(Origin::MAGICAL),
            Roll::SavesAgainstSpells => user != target && scene.using.spell.is_some(),
            Roll::SavesAgainstPoison => {
                stakes.damage.contains(DamageType::Poison)
                    || stakes.conditions.contains(Status::of(Condition::Poisoned))
            }
            Roll::SavesAgainst(condition) => stakes.conditions.contains(Status::of(condition)),
            _ => false,
        };
        self.modifiers(target, Status::SAVE_RULES, user, &scene.as_suffered(), |modifier, count| {
            match modifier {
                Modifier::SavesSucceed => terms.foregone = Some(true),
                Modifier::Evasion => terms.evasion = ability == Ability::Dexterity,
                _ => terms.leaning.take(modifier, count, applies, &mut add),
            }
        });
        terms
    }

    pub(crate) fn death_save_terms(&self, id: Id, mut add: impl FnMut(Bonus) -> i32) -> Leaning {
        let mut lean = Leaning::default();
        self.tire(&mut lean, id, 3);
        self.modifiers(id, Status::SAVE_RULES, id, &self.alone(id), |modifier, count| {
            lean.take(modifier, count, |roll| matches!(roll, Roll::Saves | Roll::DeathSaves), &mut add);
        });
        lean
    }
}

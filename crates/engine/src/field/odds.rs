//! The terms of a roll: its bonus, and whether it has advantage.
//!
//! The rules roll the bonus dice, and tactics take their average, so each function is given `add`.

use highlander_statblock::{Ability, Bonus, Condition, DamageType, Ending, Modifier, Roll, Save};

use super::{Cast, Field, Scene};
use crate::tables::{AttackTest, Origin, Stakes, Status};
use crate::{Edge, Id, Via};

/// All that bears on one roll of the d20.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Leaning {
    pub(crate) bonus: i32,
    pub(crate) advantage: bool,
    pub(crate) disadvantage: bool,
}

impl Leaning {
    #[inline]
    pub(crate) fn edge(self) -> Edge {
        match (self.advantage, self.disadvantage) {
            (true, false) => Edge::Advantage,
            (false, true) => Edge::Disadvantage,
            _ => Edge::None,
        }
    }

    fn take(
        &mut self,
        modifier: Modifier,
        count: i32,
        applies: impl Fn(Roll) -> bool,
        add: &mut impl FnMut(Bonus) -> i32,
    ) {
        match modifier {
            Modifier::Advantage(roll) => self.advantage |= applies(roll),
            Modifier::Disadvantage(roll) => self.disadvantage |= applies(roll),
            Modifier::Add(bonus, roll) if applies(roll) => {
                self.bonus = self
                    .bonus
                    .saturating_add(add(bonus).saturating_mul(count))
                    .clamp(-LARGEST_BONUS, LARGEST_BONUS);
            }
            _ => {}
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct AttackTerms {
    pub(crate) leaning: Leaning,
    pub(crate) critical_on: u8,
    pub(crate) any_hit_is_critical: bool,
    pub(crate) always_hits: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SaveTerms {
    pub(crate) leaning: Leaning,
    pub(crate) ability: Ability,
    pub(crate) dc: i32,
    /// The result, if the rules give it without a roll.
    pub(crate) foregone: Option<bool>,
    pub(crate) evasion: bool,
}

/// What changes the first damage roll of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct DamageTerms {
    pub(crate) bonus: i32,
    pub(crate) extra_critical_dice: u16,
    pub(crate) triple_critical: bool,
    pub(crate) reroll_up_to: u16,
    pub(crate) floor: u16,
    pub(crate) halved: bool,
}

/// Keeps sums of a homebrew file's bonuses from overflowing.
const LARGEST_BONUS: i32 = 1_000_000;

const HINDERED: Status = Status::POISONED.union(Status::RESTRAINED).union(Status::PRONE);
const BEARS_ON_SAVES: Status = Status::SAVE_RULES
    .union(Status::HELPLESS)
    .union(Status::RESTRAINED)
    .union(Status::EXHAUSTED)
    .union(Status::WEAKENED);
const BEARS_ON_CHECKS: Status =
    Status::CHECK_RULES.union(Status::POISONED).union(Status::FRIGHTENED).union(Status::EXHAUSTED);

impl AttackTerms {
    /// What can change the terms, in the attacker and in its target.
    pub(crate) const ATTACKER: Status = HINDERED
        .union(Status::SIGHT)
        .union(Status::FRIGHTENED)
        .union(Status::GRAPPLED)
        .union(Status::EXHAUSTED)
        .union(Status::WEAKENED)
        .union(Status::ATTACK_RULES);
    pub(crate) const TARGET: Status = Status::HELPLESS
        .union(Status::SIGHT)
        .union(Status::RESTRAINED)
        .union(Status::PRONE)
        .union(Status::ATTACKED_RULES);

    #[inline(always)]
    pub(crate) fn plain(bonus: i32) -> Self {
        let leaning = Leaning { bonus, advantage: false, disadvantage: false };
        Self { leaning, critical_on: 20, any_hit_is_critical: false, always_hits: false }
    }
}

impl<'p> Field<'p> {
    #[inline]
    pub(crate) fn attack_terms(
        &self,
        scene: &Scene<'p>,
        attack: &AttackTest,
        add: impl FnMut(Bonus) -> i32,
    ) -> AttackTerms {
        let plain = AttackTerms::plain(attack.bonus);
        if self[scene.cast.user].is(AttackTerms::ATTACKER) || self[scene.cast.target].is(AttackTerms::TARGET)
        {
            return self.adjust_attack(plain, scene, attack, add);
        }
        plain
    }

    #[inline(never)]
    fn adjust_attack(
        &self,
        mut terms: AttackTerms,
        scene: &Scene<'p>,
        attack: &AttackTest,
        mut add: impl FnMut(Bonus) -> i32,
    ) -> AttackTerms {
        let Cast { user, target, .. } = scene.cast;
        let (me, it) = (&self[user], &self[target]);
        let lean = &mut terms.leaning;
        self.tire(lean, user, 3);
        if (me.status | it.status).intersects(Status::SIGHT) {
            lean.advantage |= !self.sees(target, user);
            lean.disadvantage |= !self.sees(user, target);
        }
        lean.advantage |=
            it.is(Status::HELPLESS | Status::RESTRAINED) || (it.is(Status::PRONE) && attack.is_melee);
        lean.disadvantage |= self.is_hindered(user) || (it.is(Status::PRONE) && !attack.is_melee);
        lean.disadvantage |= self.ruleset.grapple_hinders_attacks
            && me.is(Status::GRAPPLED)
            && !self.owes(user, Status::GRAPPLED, target);
        if me.is(Status::WEAKENED) && attack.is_melee && attack.is_weapon {
            lean.bonus -= me.melee_penalty();
        }
        terms.any_hit_is_critical = attack.is_melee && it.is(Status::PARALYZED | Status::UNCONSCIOUS);

        let applies = |roll| roll == Roll::Attacks || (roll == Roll::MeleeAttacks && attack.is_melee);
        self.modifiers(user, Status::ATTACK_RULES, target, scene, |modifier, count| match modifier {
            Modifier::CriticalOn(face) => terms.critical_on = terms.critical_on.min(face.max(2)),
            Modifier::HitsAreCritical => terms.any_hit_is_critical = true,
            Modifier::AlwaysHits => terms.always_hits = true,
            _ => terms.leaning.take(modifier, count, applies, &mut add),
        });
        let mut is_guarded = false;
        self.modifiers(target, Status::ATTACKED_RULES, user, scene, |modifier, _| {
            terms.leaning.advantage |= modifier == Modifier::Exposed;
            terms.leaning.disadvantage |= modifier == Modifier::Elusive;
            is_guarded |= modifier == Modifier::NeverExposed;
        });
        terms.leaning.advantage &= !is_guarded;
        terms
    }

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
        let saves = self[scene.cast.target].profile.saves;
        let best = abilities.iter().copied().max_by_key(|ability| saves[*ability as usize]);
        let dc = i32::from(dc) + if matches!(save, Save::PlusDamage(..)) { scene.blow.total } else { 0 };
        let mut terms =
            self.ability_save_terms(scene, best.unwrap_or(Ability::Constitution), dc, stakes, add);
        terms.leaning.advantage |= matches!(save, Save::WithAdvantage(..));
        terms.leaning.disadvantage |= match save {
            Save::HardFor(_, _, types) => {
                types.0.contains(&self[scene.cast.target].profile.block.creature_type)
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
        let me = &self[scene.cast.target];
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
        let Cast { user, target, .. } = scene.cast;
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
        self.modifiers(target, Status::SAVE_RULES, user, scene, |modifier, count| match modifier {
            Modifier::SavesSucceed => terms.foregone = Some(true),
            Modifier::Evasion => terms.evasion = ability == Ability::Dexterity,
            _ => terms.leaning.take(modifier, count, applies, &mut add),
        });
        terms
    }

    pub(crate) fn damage_terms(&self, scene: &Scene<'p>, mut add: impl FnMut(Bonus) -> i32) -> DamageTerms {
        let Cast { user, target, .. } = scene.cast;
        let attack = scene.using.attack().filter(|_| matches!(scene.via, Via::Attack(_)));
        let is_weapon = attack.is_some_and(|attack| attack.is_weapon);
        let mut terms = DamageTerms::default();
        if is_weapon && attack.is_some_and(|attack| attack.is_melee) {
            terms.bonus -= self[user].melee_penalty();
        }
        self.modifiers(user, Status::DAMAGE_RULES, target, scene, |modifier, count| match modifier {
            Modifier::Add(bonus, roll)
                if roll == Roll::Damage || (roll == Roll::WeaponDamage && is_weapon) =>
            {
                terms.bonus = terms
                    .bonus
                    .saturating_add(add(bonus).saturating_mul(count))
                    .clamp(-LARGEST_BONUS, LARGEST_BONUS);
            }
            Modifier::ExtraCriticalDice(dice) => {
                terms.extra_critical_dice = terms.extra_critical_dice.saturating_add(dice.into())
            }
            Modifier::TripleCritical => terms.triple_critical = true,
            Modifier::RerollDamage(face) if attack.is_some() => terms.reroll_up_to = face.into(),
            Modifier::DamageFloor(face) if attack.is_some() => terms.floor = face.into(),
            Modifier::Enfeebled => terms.halved = is_weapon,
            _ => {}
        });
        terms
    }

    /// The bonus and the DC of the check that this way out calls for.
    pub(crate) fn escape_check(&self, id: Id, way: &Ending) -> Option<(i32, i32)> {
        let profile = self[id].profile;
        match way {
            Ending::Escape(dc) | Ending::HardEscape(dc) => Some((profile.escape_bonus, i32::from(*dc))),
            Ending::Check(ability, dc) => Some((profile.block.abilities.modifier(*ability), i32::from(*dc))),
            _ => None,
        }
    }

    pub(crate) fn death_save_terms(&self, id: Id, mut add: impl FnMut(Bonus) -> i32) -> Leaning {
        let mut lean = Leaning::default();
        self.tire(&mut lean, id, 3);
        self.modifiers(id, Status::SAVE_RULES, id, &self.alone(id), |modifier, count| {
            lean.take(modifier, count, |roll| matches!(roll, Roll::Saves | Roll::DeathSaves), &mut add);
        });
        lean
    }

    #[inline(always)]
    pub(crate) fn has_plain_initiative(&self, id: Id) -> bool {
        !self[id].is(BEARS_ON_CHECKS | Status::INVISIBLE) && !self.terms(id).surprised
    }

    #[cold]
    pub(crate) fn initiative_terms(&self, id: Id, add: impl FnMut(Bonus) -> i32) -> Leaning {
        let mut lean = self.check_terms(id, self[id].profile.initiative, Roll::Initiative, add);
        lean.disadvantage |= self.terms(id).surprised && !self.ruleset.surprise_costs_a_turn;
        lean.advantage |= self.ruleset.unseen_act_first && self[id].is(Status::INVISIBLE);
        lean
    }

    /// The terms of an ability check; `kind` is [`Roll::Initiative`] or [`Roll::Checks`].
    pub(crate) fn check_terms(
        &self,
        id: Id,
        bonus: i32,
        kind: Roll,
        mut add: impl FnMut(Bonus) -> i32,
    ) -> Leaning {
        let mut lean = Leaning { bonus, ..Leaning::default() };
        if self[id].is(BEARS_ON_CHECKS) {
            lean.disadvantage = self[id].is(Status::POISONED) || self.is_afraid(id);
            self.tire(&mut lean, id, 1);
            self.modifiers(id, Status::CHECK_RULES, id, &self.alone(id), |modifier, count| {
                lean.take(modifier, count, |roll| roll == Roll::Checks || roll == kind, &mut add);
            });
        }
        lean
    }

    /// A scene in which nothing is being done to anyone.
    pub(crate) fn alone(&self, id: Id) -> Scene<'p> {
        Scene::new(Cast::new(id, id), &self[id].profile.no_move)
    }

    /// Exhaustion: a penalty by the level, or disadvantage from `level` on.
    #[inline]
    fn tire(&self, lean: &mut Leaning, id: Id, level: u8) {
        if self.ruleset.exhaustion_is_a_penalty {
            lean.bonus -= 2 * i32::from(self[id].exhaustion);
        } else {
            lean.disadvantage |= self[id].exhaustion >= level;
        }
    }

    /// Whether its own conditions give its attacks disadvantage, whatever their target.
    #[inline]
    pub(crate) fn is_hindered(&self, id: Id) -> bool {
        self[id].is(HINDERED) || self.is_afraid(id)
    }

    /// Fear tells only while its source is in the pit. Line of sight does not need working eyes.
    #[inline]
    fn is_afraid(&self, id: Id) -> bool {
        let looms = |source: Id| !self[source].fate.is_gone() && !self[source].is(Status::AWAY);
        self[id].is(Status::FRIGHTENED)
            && self.borne_by(id).any(|it| it.status.contains(Status::FRIGHTENED) && looms(it.source))
    }
}

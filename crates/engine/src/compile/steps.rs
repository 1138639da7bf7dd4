//! Compiling steps.

use std::sync::Arc;

use highlander_statblock::*;

use super::compiler::{Compiled, Compiler, Ground};
use super::moves::line;
use super::profile::profile;
use super::{effects, extents, guards};
use crate::tables::*;
use crate::tactics::forethought::{affliction, wants};

/// Each kind is a whole profile, so their number is bounded.
const MOST_SUMMONS: usize = 40;

impl<'b> Compiler<'b> {
    pub(super) fn save(
        &mut self,
        head: &Move,
        save: &Save,
        [fail, fail_by_5, success]: [&[Step]; 3],
    ) -> Compiled<Box<SaveTest>> {
        let (fail, fail_by_5) = (self.results(head, fail)?, self.results(head, fail_by_5)?);
        let success = self.lesser(head, success, &fail)?;
        let mut against = Status::empty();
        fail.visit(&mut |list| {
            for op in &list.rest {
                if let Op::Apply(effect) = op {
                    against |= effect.passives.status & Status::CONDITIONS;
                }
            }
        });
        let mut occasions = Occasions::save_against(against);
        occasions.set(Occasions::SAVE_AGAINST_POISON, fail.damage_types.contains(DamageType::Poison));
        let hobbles =
            |op: &Op| matches!(op, Op::Apply(rule) if rule.essence.is_empty() && rule.is_disabling());
        let hobbles = fail.rest.iter().any(hobbles);
        let is_all_damage = fail.rest.is_empty() && success.rest.is_empty() && fail_by_5.is_empty();
        Ok(Box::new(SaveTest {
            save: guards::save(save),
            against,
            occasions,
            hobbles,
            is_all_damage,
            fail,
            fail_by_5,
            success,
        }))
    }

    /// A list that can say `half damage` of the `full` one.
    pub(super) fn lesser(&mut self, head: &Move, steps: &[Step], full: &Results) -> Compiled<Results> {
        let (halves, others): (Vec<_>, Vec<_>) =
            steps.iter().cloned().partition(|step| *step == Deed::HalfDamage.into());
        let own = self.results(head, &others)?;
        if halves.is_empty() {
            return Ok(own);
        }
        let rest = own.damage.into_iter().map(Op::Damage).chain(own.rest).collect();
        Ok(Results { halved: true, rest, ..full.clone() })
    }

    pub(super) fn results(&mut self, head: &Move, steps: &[Step]) -> Compiled<Results> {
        let compile = |step: &Step| match step {
            Step::Deed(deed) => self.deed(head, deed),
            Step::Block(block) => self.block(head, block),
        };
        Ok(listed(steps.iter().map(compile).collect::<Compiled<Vec<_>>>()?))
    }

    /// The same, for steps that have these requirements.
    pub(super) fn guarded_results(
        &mut self,
        head: &Move,
        requires: &[Requirement],
        steps: &[Step],
    ) -> Compiled<Results> {
        let mut results = self.results(head, steps)?;
        let needs = |quality: Quality| requires.contains(&Fact::ItIs(quality.into()).into());
        let needs_a_critical = needs(Quality::Critical) || needs(Quality::Natural20);
        results.damage.iter_mut().for_each(|part| part.doubles = !needs_a_critical);
        results.dice_mean *= f32::from(!needs_a_critical);
        Ok(results)
    }

    fn deed(&mut self, head: &Move, deed: &Deed) -> Compiled<Op> {
        let damage = |dice: Formula, damage_type| {
            Op::Damage(Part { dice, damage_type, doubles: true, mean: dice.mean().max(0.1) as f32 })
        };
        Ok(match deed {
            Deed::Damage(dice, damage_type) => damage(*dice, Some(*damage_type)),
            Deed::WeaponDamage(dice) => damage(*dice, None),
            Deed::HalfDamage => {
                return Err("`half damage` belongs directly in `success` or `miss`".to_owned());
            }
            Deed::Impose(condition) => Op::Apply(Box::new(applied(head, effects::condition(*condition)))),
            Deed::Grapple(dc) => {
                let mut block = Block::default();
                block.effect = Some(vec![Modifier::Suffers(Condition::Grappled)]);
                block.until = vec![Ending::Escape(*dc)];
                Op::Apply(Box::new(applied(head, effects::effect(&block, &head.name))))
            }
            Deed::Use(picks) => Op::Use(self.picks(head.index, &picks.0)),
            Deed::Summon(count, name) => self.summon(*count, name, None)?,
            Deed::SummonHurt(count, name, hit_points) => {
                self.summon(*count, name, Some(u32::from(*hit_points)))?
            }
            Deed::Push(_)
            | Deed::Pull(_)
            | Deed::Teleport(_)
            | Deed::Move(_)
            | Deed::Slip(_)
            | Deed::Advance(_)
                if self.ground == Ground::Map =>
            {
                Op::Shift(deed.clone())
            }
            other => {
                self.calls_others |= *other == Deed::Split;
                Op::Deed(other.clone())
            }
        })
    }

    fn summon(&mut self, count: Formula, name: &Name, hit_points: Option<u32>) -> Compiled<Op> {
        self.calls_others = true;
        let is_its_own_kind = Name::new(&self.checked.block().name) == *name;
        let profile = if is_its_own_kind { None } else { Some(self.summoned_kind(name)?) };
        Ok(Op::Summon(Box::new(Summons { count, profile, hit_points })))
    }

    fn summoned_kind(&mut self, name: &Name) -> Compiled<Arc<Profile>> {
        if let Some(known) = self.summons.iter().find(|it| Name::new(it.name()) == *name) {
            return Ok(known.clone());
        }
        if self.summons.len() == MOST_SUMMONS {
            return Err(format!("a creature can summon {MOST_SUMMONS} kinds of creature at most"));
        }
        let called = self
            .creature(name)
            .ok_or_else(|| format!("it summons `{name}`, which is no [[minion]] and no monster"))?;
        self.summoned.push(called.clone());
        let mut called = profile(called, self.bestiary, self.depth + 1, self.ground, None)?;
        self.summoned.append(&mut called.summoned);
        self.unmodelled
            .extend(called.unmodelled.iter().map(|feature| format!("{feature} ({})", called.name())));
        let called = Arc::new(called);
        self.summons.push(called.clone());
        Ok(called)
    }

    /// The minion or the monster of this name.
    pub(super) fn creature(&self, name: &Name) -> Option<&'b Checked> {
        let minion = self.checked.minions().iter().find(|it| Name::new(&it.block().name) == *name);
        minion.or_else(|| (self.bestiary)(name))
    }

    fn block(&mut self, head: &Move, block: &Block) -> Compiled<Op> {
        let op = if let Some(save) = &block.save {
            Some(Op::Save(self.save(head, save, [&block.fail, &block.fail_by_5, &block.success])?))
        } else if block.effect.is_some() {
            Some(Op::Apply(Box::new(self.effect(head, block)?)))
        } else if let Some(sides) = block.roll {
            let rows = block.results.iter().map(|row| Ok((row.from, self.results(head, &row.steps)?)));
            let mut rows = rows.collect::<Compiled<Vec<_>>>()?;
            rows.sort_by_key(|(from, _)| *from);
            Some(Op::Roll(sides, rows))
        } else if !block.choose.is_empty() {
            Some(Op::Choose(
                block.choose.iter().map(|steps| self.results(head, steps)).collect::<Compiled<_>>()?,
            ))
        } else {
            None
        };
        let guard = guards::guard(&block.requires, &block.unless);
        let then = match op {
            Some(op) if block.to.is_none() && block.per.is_none() && guard.is_open() => return Ok(op),
            Some(op) => listed(vec![op]),
            None => self.guarded_results(head, &block.requires, &block.steps)?,
        };
        let otherwise = self.results(head, &block.otherwise)?;
        let is_a_choice = guard.asks(|question| matches!(question, Question::Averts(_)));
        Ok(Op::Branch(Box::new(Branch {
            to: block.to,
            spread: self.spread(head, block.to),
            guard,
            lasting_guard: guards::lasting_part(&block.requires),
            is_a_choice,
            per: block.per.clone(),
            then,
            otherwise,
        })))
    }

    fn spread(&self, head: &Move, target: Option<Target>) -> Option<Spread> {
        extents::spread(target.filter(|_| self.ground == Ground::Map)?, &head.tags)
    }

    pub(super) fn zone(&mut self, head: &Move, block: &Block) -> Compiled<ZoneRule> {
        let mut bare = Block::default();
        (bare.effect, bare.until) = (Some(Vec::new()), block.until.clone());
        let name = block.name.as_ref().unwrap_or(&head.name).shortened();
        let identity = |part: &str| Name::new(&format!("{name} {part} a zone"));
        let upkeep =
            EffectRule { identity: identity("keeps up"), keeps_up_a_zone: true, ..self.effect(head, &bare)? };
        let within = self.effect(head, block)?;
        Ok(ZoneRule {
            upkeep,
            within: EffectRule {
                identity: identity("is in"),
                is_of_a_zone: true,
                is_personal: false,
                ..within
            },
        })
    }

    fn effect(&mut self, head: &Move, block: &Block) -> Compiled<EffectRule> {
        let form = block.form.as_ref().map(|name| self.form(head, name, block)).transpose()?;
        let mut rule = effects::effect_with(block, &head.name, form);
        // What an effect does later is no new use of its feature.
        let later = Move { is_casting: false, concentration: false, pool: None, slot: None, ..head.clone() };
        let later =
            Move { section: Section::Trait, aim: None, limbs: None, times: 1, is_close: false, ..later };
        let qualities = head.qualities & (Qualities::SPELL | Qualities::MAGICAL | Qualities::A_MOVE);
        let later = Move {
            origin: head.origin - Origin::ATTACK - Origin::WEAPON,
            qualities,
            capacity: None,
            extent: Extent::BOUNDLESS,
            afterwards: None,
            ..later
        };
        for carried in &block.on {
            let guard = guards::guard(&carried.requires, &carried.unless);
            let always = self.guarded_results(&later, &carried.requires, &carried.steps)?;
            let damage_types = always.damage_types;
            rule.carried.push(Move {
                when: carried.when,
                guard,
                always,
                damage_types,
                aim: carried.target,
                capacity: carried.target.and_then(|target| self.capacity(target)),
                extent: self.spread(head, carried.target).map_or(Extent::BOUNDLESS, Extent::over),
                qualities: later.qualities | line(carried.target),
                hit_point_pool: None,
                ..later.clone()
            });
        }
        rule.moments = Moments::of(&block.on.iter().filter_map(|carried| carried.when).collect::<Vec<_>>());
        rule.hints.set(Hints::CARRIES_TRIGGERS, !block.on.is_empty());
        rule.hints.set(Hints::AURA, block.on.iter().any(|carried| carried.target.is_some()));
        rule.then = self.results(head, &block.then)?;
        rule.after = self.results(&later, &block.after)?;
        Ok(applied(head, rule))
    }
}

fn listed(ops: Vec<Op>) -> Results {
    let mut results = Results::default();
    for op in ops {
        match op {
            Op::Damage(part) if results.rest.is_empty() => results.damage.push(part),
            op => results.rest.push(op),
        }
    }
    results.mean = results.damage.iter().map(|part| part.mean).sum();
    results.dice_mean =
        results.damage.iter().map(|part| (part.dice.mean() - f64::from(part.dice.modifier)) as f32).sum();
    results.wants = wants(&results);
    let possible = |part: &Part| part.damage_type.map_or(DamageTypes::ALL, DamageTypes::from);
    results.possible_types =
        results.damage.iter().map(possible).fold(DamageTypes::default(), |all, it| all | it);
    results.damage_types = match (results.damage.as_slice(), results.rest.first()) {
        ([], Some(Op::Branch(branch))) if branch.to.is_none() => {
            branch.then.damage_types | branch.otherwise.damage_types
        }
        ([], Some(Op::Choose(options))) => {
            options.first().map(|first| first.damage_types).unwrap_or_default()
        }
        (parts, _) => parts.iter().map(|part| part.damage_type.unwrap_or(DamageType::Untyped)).collect(),
    };
    results
}

fn applied(head: &Move, mut rule: EffectRule) -> EffectRule {
    // A fall or fatigue outlasts the spell that caused it.
    if head.concentration
        && !rule.ends.contains(Ends::STANDS)
        && !rule.passives.status.contains(Status::EXHAUSTED)
    {
        rule.ends |= Ends::CONCENTRATION | Ends::SOURCE_INCAPACITATED;
        // Two hunters can mark one quarry.
        rule.is_personal |= rule.is_mark && rule.count.is_none();
    }
    if rule.passives.status.contains(Status::UNCONSCIOUS) {
        rule.after.rest.push(Op::Apply(Box::new(effects::condition(Condition::Prone))));
    }
    let Burden { turn, attacks, spells, from_attacks, from_saves, from_types, worth, is_particular, .. } =
        rule.burden;
    rule.affliction = affliction(&rule, head.spell.is_some());
    rule.is_idle = [turn, attacks, spells, from_attacks, from_saves, from_types, worth] == [0.0; 7]
        && !is_particular
        && rule.carried.is_empty()
        && rule.then.is_empty();
    rule
}

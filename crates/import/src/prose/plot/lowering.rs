//! A finished [plot](super), as the steps of a monster file.

use highlander_statblock::*;

use super::{Effect, Fork, Node, Retry, Span, Throw, Tie};
use crate::prose::lexicon::MADNESS;

/// A table of a monster file, filled in by `fill`.
pub(in crate::prose) fn table<T: Default>(fill: impl FnOnce(&mut T)) -> T {
    let mut table = T::default();
    fill(&mut table);
    table
}

pub(in crate::prose) fn carried(when: Trigger, steps: Vec<Step>) -> Carried {
    table(|carried: &mut Carried| (carried.when, carried.steps) = (Some(when), steps))
}

fn block(fill: impl FnOnce(&mut Block)) -> Step {
    table(fill).into()
}

/// `None` if a part still waits for a sentence that never came.
pub(in crate::prose) fn steps(nodes: &[Node], feature: &Name) -> Option<Vec<Step>> {
    Lowering { feature, effects: Vec::new() }.all(nodes, None)
}

struct Lowering<'f> {
    feature: &'f Name,
    /// The effects so far. One name does not stack with itself, so later ones need their own.
    effects: Vec<(Effect, Name)>,
}

impl Lowering<'_> {
    /// `save` is the one that these nodes are the outcome of.
    fn all(&mut self, nodes: &[Node], save: Option<&Save>) -> Option<Vec<Step>> {
        Some(nodes.iter().map(|node| self.one(node, save)).collect::<Option<Vec<_>>>()?.concat())
    }

    fn one(&mut self, node: &Node, save: Option<&Save>) -> Option<Vec<Step>> {
        Some(vec![match node {
            Node::Deed(deed) => deed.clone().into(),
            Node::Own(own) => {
                let steps = own.iter().cloned().map(Step::from).collect();
                block(|block| (block.to, block.steps) = (Some(Target::Oneself), steps))
            }
            Node::Choice(options) => {
                let options = options.iter().map(|option| self.all(option, save)).collect::<Option<_>>()?;
                block(|block| block.choose = options)
            }
            // Its sentence was an aside.
            Node::If(fork) if fork.then.is_empty() => return fork.otherwise.is_empty().then(Vec::new),
            Node::If(fork) if fork.is_moot => return Some(Vec::new()),
            Node::If(fork) if fork.later.is_some() => self.later(fork, save)?,
            Node::If(fork) if fork.to.is_some() => {
                let steps = self.all(&fork.then, save)?;
                block(|block| (block.to, block.unless, block.steps) = (fork.to, fork.unless.clone(), steps))
            }
            Node::If(fork) => {
                let (then, otherwise) = (self.all(&fork.then, save)?, self.all(&fork.otherwise, save)?);
                let mut block = guarded(&fork.requires, then, otherwise);
                block.unless.extend(fork.unless.clone());
                block.into()
            }
            Node::Throw(throw) => self.throw(throw)?,
            Node::Effect(effect) if effect.worsens.is_some() || effect.replaces => {
                return self.worse(effect, save);
            }
            Node::Effect(effect) => return self.with_sleep(effect, save),
        }])
    }

    /// A mark whose running out sets off what `fork` holds.
    fn later(&mut self, fork: &Fork, save: Option<&Save>) -> Option<Step> {
        // By then `self` is the bearer of the mark.
        let needs_the_monster = |node: &Node| node.is_own() || matches!(node, Node::Deed(Deed::Use(_)));
        (!fork.then.iter().any(|node| node.has(&needs_the_monster))).then_some(())?;
        let (then, name) = (self.all(&fork.then, save)?, Name::new(&format!("{} (later)", self.feature)));
        Some(block(|block| {
            (block.requires, block.effect, block.name) =
                (fork.requires.clone(), Some(Vec::new()), Some(name));
            (block.until, block.then) = (fork.later.iter().cloned().collect(), then);
        }))
    }

    fn throw(&mut self, throw: &Throw) -> Option<Step> {
        // "Half damage" is of the damage at the head of a failure, so a choice of that damage is a choice of saves.
        let with = |damage: &[Node]| {
            vec![Node::Throw(Throw { fail: [damage, &throw.fail[1..]].concat(), ..throw.clone() })]
        };
        let choice = match throw.fail.first().filter(|first| throw.halves() && first.is_damage()) {
            Some(Node::Choice(options)) => Some(Node::Choice(options.iter().map(|it| with(it)).collect())),
            Some(Node::If(fork)) if !fork.otherwise.is_empty() => Some(Node::If(Fork {
                then: with(&fork.then),
                otherwise: with(&fork.otherwise),
                ..fork.clone()
            })),
            _ => None,
        };
        if let Some(choice) = choice {
            return self.one(&choice, None)?.pop();
        }
        let save = Some(&throw.save);
        let mut usual = table(|block: &mut Block| block.save = save.cloned());
        usual.unless.clone_from(&throw.unless);
        usual.fail = self.all(&throw.fail, save).filter(|fail| !fail.is_empty())?;
        usual.fail_by_5 = self.all(&throw.fail_by_5, save)?;
        usual.success = self.all(&throw.success, save)?;
        (!throw.halves() || throw.fail.first()?.damage_type().is_some()).then_some(())?;
        let Some((requires, other)) = &throw.exception else { return Some(usual.into()) };
        let mut unusual = usual.clone();
        unusual.save.clone_from(other);
        let steps = if other.is_some() { vec![unusual.into()] } else { unusual.fail };
        Some(guarded(requires, steps, vec![usual.into()]).into())
    }

    /// What a failure by 5 or more makes of the effect that a plain failure has just brought.
    fn worse(&mut self, worse: &Effect, save: Option<&Save>) -> Option<Vec<Step>> {
        let tie = worse.worsens.clone().unwrap_or(Tie::Last);
        let (host, name) = self.effects.iter().rfind(|(host, _)| tie.holds(host))?.clone();
        let mut effect = worse.clone();
        if worse.worsens.is_some() {
            effect.span = host.span.clone();
            effect.span.add(worse.span.clone());
        }
        // Two effects would each roll for their end, so one takes the place of both.
        if !worse.replaces && !host.span.ends_by_chance() {
            let steps = self.with_sleep(&effect, save)?;
            let Tie::Modifier(Modifier::Suffers(condition)) = tie else { return Some(steps) };
            return Some(vec![
                guarded(&[format!("target is {condition}").parse().ok()?], steps, Vec::new()).into(),
            ]);
        }
        if !worse.replaces {
            effect = Effect { span: effect.span, ..host };
            let parts = if tie == Tie::Last { &mut effect.modifiers } else { &mut effect.dependents };
            parts.extend(&worse.modifiers);
            effect.during.extend(worse.during.clone());
            effect.recurring.extend(worse.recurring.clone());
        }
        Some([vec![Deed::End(name).into()], self.with_sleep(&effect, save)?].concat())
    }

    /// Sleep that comes with something else, and can end before it, is an effect of its own.
    fn with_sleep(&mut self, effect: &Effect, save: Option<&Save>) -> Option<Vec<Step>> {
        let asleep = Modifier::Suffers(Condition::Unconscious);
        let mut sleep = effect.clone();
        let waking = std::mem::take(&mut sleep.span.waking);
        let mut rest = sleep.clone();
        sleep.span.until.extend(waking);
        [&mut rest.modifiers, &mut rest.dependents]
            .into_iter()
            .for_each(|list| list.retain(|modifier| *modifier != asleep));
        let Some(Modifier::Suffers(host)) =
            rest.modifiers.first().filter(|_| effect.has(asleep) && !effect.span.waking.is_empty())
        else {
            return Some(vec![self.effect(&sleep, save)?]);
        };
        let requires = [format!("target is {host}").parse().ok()?];
        let mut sleep = Effect::of(asleep, sleep.span);
        if effect.span.ends_by_chance() {
            let name = Name::new(&format!("{} ({asleep})", self.feature));
            rest.after.push(Deed::End(name.clone()).into());
            (sleep.name, sleep.span) =
                (Some(name), Span { until: effect.span.waking.clone(), ..Span::default() });
        }
        let (rest, sleep) = (self.effect(&rest, save)?, self.effect(&sleep, save)?);
        Some(vec![rest, guarded(&requires, vec![sleep], Vec::new()).into()])
    }

    fn effect(&mut self, effect: &Effect, save: Option<&Save>) -> Option<Step> {
        (!effect.undefined && !effect.lacks_an_end()).then_some(())?;
        let modifiers = [&effect.modifiers[..], &effect.dependents[..]].concat();
        if let Some(deed) = as_deed(effect, &modifiers) {
            return Some(deed.into());
        }
        (!modifiers.is_empty()
            || effect.is_idle
            || !effect.during.is_empty()
            || !effect.recurring.is_empty()
            || effect.name.is_some()
            || effect.span.outlasts)
            .then_some(())?;
        let earlier = self.effects.iter().filter(|(other, _)| other.name.is_none()).count();
        let detail = modifiers.first().map_or_else(|| (earlier + 1).to_string(), ToString::to_string);
        let own =
            effect.name.clone().or((earlier > 0).then(|| Name::new(&format!("{} ({detail})", self.feature))));
        let name = own.clone().unwrap_or_else(|| self.feature.clone());
        self.effects.push((effect.clone(), name.clone()));

        let mut block = table(|block: &mut Block| (block.name, block.limit) = (own, effect.limit));
        (block.effect, block.on, block.until) =
            (Some(modifiers), effect.recurring.clone(), effect.span.until.clone());
        block.count = effect.stacks.then_some(Amount::Rolled(Formula::flat(1)));
        block.after.clone_from(&effect.after);
        if effect.span.while_held {
            block.until.push(Ending::SourceDrops);
            block.on.push(end_when_let_go(&name)?);
        }
        let riders = riders(effect, &name, &mut block)?;
        self.retries(effect, save, name, &mut block)?;
        let step = variants(block, effect)?;
        Some(if riders.is_empty() {
            step
        } else {
            self::block(|all| all.steps = [vec![step], riders].concat())
        })
    }

    /// Writes the saves that can end an effect into its `block`.
    fn retries(
        &mut self,
        effect: &Effect,
        failed: Option<&Save>,
        name: Name,
        block: &mut Block,
    ) -> Option<()> {
        for retry in &effect.span.retries {
            let save = effect.span.save.as_ref().or(failed)?;
            let relapse = self.all(&effect.relapse, Some(save))?;
            let mut again =
                table(|again: &mut Block| (again.save, again.fail) = (Some(save.clone()), relapse));
            match (retry, again.fail.is_empty()) {
                (Retry::WhenDamaged, true) => block.until.push(Ending::SaveWhenDamaged(save.clone())),
                (Retry::Each(Trigger::TurnEnd), true) => block.until.push(Ending::Save(save.clone())),
                (Retry::Each(when), _) => {
                    again.success = vec![Deed::End(name.clone()).into()];
                    block.on.push(carried(*when, vec![again.into()]));
                }
                (Retry::WhenDamagedByAnother, true) => {
                    (again.to, again.success) = (Some(Target::Oneself), vec![Deed::End(name.clone()).into()]);
                    let mut hurt = carried(Trigger::Damaged, vec![again.into()]);
                    hurt.unless.push("target is source".parse().ok()?);
                    block.on.push(hurt);
                }
                (Retry::Once(ending), false) => {
                    block.until.push(ending.clone());
                    block.then = vec![again.into()];
                }
                _ => return None,
            }
        }
        Some(())
    }
}

/// The effect in `block`, or whichever of its forms the bearer or the monster makes it.
fn variants(block: Block, effect: &Effect) -> Option<Step> {
    if effect.is_madness {
        return madness(&block, effect);
    }
    if !effect.options.is_empty() {
        (block.effect.as_ref()?.len() == 1 && effect.proviso.is_none()).then_some(())?;
        let option = |modifier: &Modifier| {
            let mut block = block.clone();
            block.effect = Some(vec![*modifier]);
            Some(vec![rolled(block, effect)?])
        };
        let options = effect.modifiers.iter().chain(&effect.options).map(option).collect::<Option<_>>()?;
        return Some(self::block(|block| block.choose = options));
    }
    let Some((requires, more)) = &effect.proviso else { return rolled(block, effect) };
    let mut fuller = block.clone();
    fuller.effect.as_mut()?.extend(more);
    Some(guarded(requires, vec![rolled(fuller, effect)?], vec![rolled(block, effect)?]).into())
}

fn madness(plain: &Block, effect: &Effect) -> Option<Step> {
    (plain.effect.as_ref()?.is_empty() && effect.span.rolled.is_none()).then_some(())?;
    let row = |(from, modifiers, ending): &(u8, &str, Option<Ending>)| {
        let mut fit = plain.clone();
        fit.effect = Some(modifiers.split(';').map(|it| it.parse().ok()).collect::<Option<_>>()?);
        fit.until.extend(ending.clone());
        Some(table(|row: &mut Row| (row.from, row.steps) = (*from, vec![fit.into()])))
    };
    let results = MADNESS.iter().map(row).collect::<Option<_>>()?;
    Some(block(|block| (block.roll, block.results) = (Some(20), results)))
}

/// `while` covers a whole effect, so a modifier that has its own is an effect apart, which ends with `host`.
fn riders(effect: &Effect, name: &Name, host: &mut Block) -> Option<Vec<Step>> {
    if let ([(modifier, requirement)], Some([])) = (&effect.during[..], host.effect.as_deref()) {
        (host.effect, host.during) = (Some(vec![*modifier]), vec![requirement.clone()]);
        return Some(Vec::new());
    }
    let rider = |((modifier, requirement), number): (&(Modifier, Requirement), u8)| {
        let own = Name::new(&format!("{name} (rider {number})"));
        host.after.push(Deed::End(own.clone()).into());
        let requires = vec![format!("target is under {name} from self").parse().ok()?];
        Some(block(|block| {
            (block.requires, block.name) = (requires, Some(own));
            (block.effect, block.during) = (Some(vec![*modifier]), vec![requirement.clone()]);
        }))
    };
    effect.during.iter().zip(1..=u8::MAX).map(rider).collect()
}

/// No ending watches another effect, so this looks after every turn.
fn end_when_let_go(name: &Name) -> Option<Carried> {
    let end = block(|block| {
        (block.to, block.steps) = (Some(Target::Oneself), vec![Deed::End(name.clone()).into()])
    });
    let mut watch = carried("any turn end".parse().ok()?, vec![end]);
    watch.unless.push("self is held by source".parse().ok()?);
    Some(watch)
}

/// A wound that each hit makes worse takes a save only to open.
pub(in crate::prose) fn deepening(step: Step, feature: &Name) -> Step {
    let Step::Block(throw) = &step else { return step };
    let [Step::Block(wound)] = throw.fail.as_slice() else { return step };
    if wound.count.is_none() || wound.on.is_empty() {
        return step;
    }
    let is_open = State::UnderFrom(wound.name.as_ref().unwrap_or(feature).clone(), Who::Oneself);
    let (requires, steps) = (vec![Fact::Is(Who::Target, is_open.into()).into()], throw.fail.clone());
    block(|block| (block.requires, block.steps, block.otherwise) = (requires, steps, vec![step]))
}

/// A plain grapple, or a condition with no end.
fn as_deed(effect: &Effect, modifiers: &[Modifier]) -> Option<Deed> {
    let Effect { recurring, after, name, limit, proviso, span, .. } = effect;
    let is_bare =
        recurring.is_empty() && after.is_empty() && name.is_none() && limit.is_none() && proviso.is_none();
    let is_simple = effect.during.is_empty() && effect.options.is_empty() && !span.while_held;
    (is_bare && is_simple && !span.ends_by_chance()).then_some(())?;
    match (modifiers, &span.until[..]) {
        ([Modifier::Suffers(Condition::Grappled)], [Ending::Escape(dc)]) => Some(Deed::Grapple(*dc)),
        ([Modifier::Suffers(condition)], []) => Some(Deed::Impose(*condition)),
        _ => None,
    }
}

/// "For 2d4 rounds" is a table with a row for each total, as wide as the ways of rolling it.
fn rolled(block: Block, effect: &Effect) -> Option<Step> {
    let Some((dice, unit)) = effect.span.rolled else { return despite_immunity(block, effect) };
    let sides = u8::try_from(dice.sides).ok().filter(|sides| (2..=12).contains(sides))?;
    let ways = sides.checked_pow(dice.count.into())?;
    let total = |way: u8| (0..dice.count).map(|die| i32::from(way / sides.pow(die.into()) % sides) + 1).sum();
    let mut totals: Vec<i32> = (0..ways).map(total).collect();
    totals.sort_unstable();
    let mut faces: Vec<_> = totals.into_iter().zip(1..=ways).collect();
    faces.dedup_by_key(|(total, _)| *total);
    let row = |(total, face): (i32, u8)| {
        let mut block = block.clone();
        let pips = u16::try_from(total.saturating_add(dice.modifier).max(1)).ok()?;
        block.until.insert(0, if unit == 1 { Ending::Rounds(pips) } else { Ending::Minutes(pips) });
        let steps = vec![despite_immunity(block, effect)?];
        Some(table(|row: &mut Row| (row.from, row.steps) = (face, steps)))
    };
    let results = faces.into_iter().map(row).collect::<Option<_>>()?;
    Some(self::block(|block| (block.roll, block.results) = (Some(ways), results)))
}

/// An effect fails whole on a target that is immune to its first condition. What does not depend on that
/// condition must still take hold.
fn despite_immunity(block: Block, effect: &Effect) -> Option<Step> {
    let is_wound = effect.modifiers.is_empty() && !effect.recurring.is_empty();
    let modifiers = if is_wound { &effect.dependents } else { &effect.modifiers };
    let [Modifier::Suffers(first), rest @ ..] = &modifiers[..] else { return Some(block.into()) };
    if rest.is_empty() && !is_wound || *first == Condition::Grappled {
        return Some(block.into());
    }
    let mut lesser = block.clone();
    lesser.effect = Some(rest.to_vec());
    let requires = [format!("target is not immune to {first}").parse().ok()?];
    Some(guarded(&requires, vec![block.into()], vec![lesser.into()]).into())
}

fn guarded(requires: &[Requirement], mut steps: Vec<Step>, otherwise: Vec<Step>) -> Block {
    let mut guarded = match &mut steps[..] {
        [Step::Block(only)] if only.to.is_none() && only.requires.is_empty() && only.unless.is_empty() => {
            std::mem::take(&mut **only)
        }
        _ => table(|block: &mut Block| block.steps = steps),
    };
    (guarded.requires, guarded.otherwise) = (requires.to_vec(), otherwise);
    guarded
}

//! A finished [plot](super::plot), as the steps of a monster file.

use highlander_statblock::*;

use super::plot::{Effect, Node, Span};

/// A table of a monster file, filled in by `fill`.
pub(super) fn table<T: Default>(fill: impl FnOnce(&mut T)) -> T {
    let mut table = T::default();
    fill(&mut table);
    table
}

fn block(fill: impl FnOnce(&mut Block)) -> Step {
    table(fill).into()
}

/// `None` if a part still waits for a sentence that never came.
pub(super) fn steps(nodes: &[Node], feature: &Name) -> Option<Vec<Step>> {
    Lowering { feature, effects: 0 }.all(nodes, None)
}

struct Lowering<'f> {
    feature: &'f Name,
    /// How many effects there have been. One name does not stack with itself, so later ones need their own.
    effects: usize,
}

impl Lowering<'_> {
    /// `save` is the one that these nodes are the outcome of.
    fn all(&mut self, nodes: &[Node], save: Option<&Save>) -> Option<Vec<Step>> {
        Some(nodes.iter().map(|node| self.one(node, save)).collect::<Option<Vec<_>>>()?.concat())
    }

    fn one(&mut self, node: &Node, save: Option<&Save>) -> Option<Vec<Step>> {
        let deeds = |deeds: &[Deed]| deeds.iter().cloned().map(Step::from).collect::<Vec<_>>();
        Some(vec![match node {
            Node::Deed(deed) => deed.clone().into(),
            Node::Own(own) => block(|block| (block.to, block.steps) = (Some(Target::Oneself), deeds(own))),
            Node::Choice(options) => block(|block| block.choose = options.chunks(1).map(deeds).collect()),
            Node::If(fork) => {
                guarded(&fork.requires, self.all(&fork.then, save)?, self.all(&fork.otherwise, save)?)
            }
            Node::Throw(throw) => {
                let mut block = table(|block: &mut Block| block.save = Some(throw.save.clone()));
                block.fail = self.all(&throw.fail, Some(&throw.save)).filter(|fail| !fail.is_empty())?;
                block.fail_by_5 = self.all(&throw.fail_by_5, Some(&throw.save))?;
                block.success = self.all(&throw.success, Some(&throw.save))?;
                block.into()
            }
            Node::Effect(effect) => return self.with_sleep(effect, save),
        }])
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
        let (rest, sleep) = (self.effect(&rest, save)?, self.effect(&Effect::of(asleep, sleep.span), save)?);
        Some(vec![rest, guarded(&requires, vec![sleep], Vec::new())])
    }

    fn effect(&mut self, effect: &Effect, save: Option<&Save>) -> Option<Step> {
        let mut block = Block::default();
        block.until = endings(&effect.span, save)?;
        let modifiers = [&effect.modifiers[..], &effect.dependents[..]].concat();
        let is_bare =
            effect.recurring.is_empty() && effect.after.is_empty() && effect.second_failure.is_none();
        match (&modifiers[..], &block.until[..]) {
            _ if !is_bare || effect.span.rolled.is_some() || effect.name.is_some() => {}
            ([Modifier::Suffers(Condition::Grappled)], [Ending::Escape(dc)]) => {
                return Some(Deed::Grapple(*dc).into());
            }
            ([Modifier::Suffers(condition)], []) => return Some(Deed::Impose(*condition).into()),
            _ => {}
        }
        // A curse that is described somewhere else is not understood.
        (!modifiers.is_empty() || !is_bare || effect.span.outlasts).then_some(())?;
        self.effects += 1;
        let detail = modifiers.first().map_or_else(|| self.effects.to_string(), ToString::to_string);
        block.name = effect
            .name
            .clone()
            .or((self.effects > 1).then(|| Name::new(&format!("{} ({detail})", self.feature))));
        (block.effect, block.on, block.limit) = (Some(modifiers), effect.recurring.clone(), effect.limit);
        block.count = effect.stacks.then_some(Amount::Rolled(Formula::flat(1)));
        block.after = effect.after.iter().cloned().map(Step::from).collect();
        if let Some(fail) = &effect.second_failure {
            let again = super::plot::Throw { fail: fail.clone(), ..super::plot::Throw::new(save?.clone()) };
            block.then = self.one(&Node::Throw(again), None)?;
        }
        rolled(&effect.span, block, effect)
    }
}

fn endings(span: &Span, save: Option<&Save>) -> Option<Vec<Ending>> {
    let mut endings = span.until.clone();
    for (wanted, wording) in [(span.save_each_turn, ""), (span.save_when_damaged, " when damaged")] {
        if wanted {
            endings.push(format!("save {}{wording}", save?).parse().ok()?);
        }
    }
    Some(endings)
}

/// "For 1d4 rounds" is a table with a row for each face.
fn rolled(span: &Span, block: Block, effect: &Effect) -> Option<Step> {
    let Some((dice, unit)) = span.rolled else { return despite_immunity(block, effect) };
    let sides = u8::try_from(dice.sides).ok().filter(|sides| dice.count == 1 && *sides <= 12)?;
    let row = |face: u8| {
        let mut block = block.clone();
        let pips = (i32::from(face) + dice.modifier).max(1);
        block.until.insert(0, format!("{pips} {}", if unit == 1 { "rounds" } else { "min" }).parse().ok()?);
        let steps = vec![despite_immunity(block, effect)?];
        Some(table(|row: &mut Row| (row.from, row.steps) = (face, steps)))
    };
    let results = (1..=sides).map(row).collect::<Option<_>>()?;
    Some(self::block(|block| (block.roll, block.results) = (Some(sides), results)))
}

/// An effect fails whole on a target that is immune to its first condition. What does not depend on that
/// condition must still take hold.
fn despite_immunity(block: Block, effect: &Effect) -> Option<Step> {
    let [Modifier::Suffers(first), rest @ ..] = &effect.modifiers[..] else { return Some(block.into()) };
    if rest.is_empty() || *first == Condition::Grappled {
        return Some(block.into());
    }
    let mut lesser = block.clone();
    lesser.effect = Some(rest.to_vec());
    Some(guarded(
        &[format!("target is not immune to {first}").parse().ok()?],
        vec![block.into()],
        vec![lesser.into()],
    ))
}

fn guarded(requires: &[Requirement], mut steps: Vec<Step>, otherwise: Vec<Step>) -> Step {
    let mut guarded = match &mut steps[..] {
        [Step::Block(only)] if only.to.is_none() && only.requires.is_empty() => std::mem::take(&mut **only),
        _ => table(|block: &mut Block| block.steps = steps),
    };
    (guarded.requires, guarded.otherwise) = (requires.to_vec(), otherwise);
    guarded.into()
}

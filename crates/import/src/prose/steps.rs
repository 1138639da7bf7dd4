//! Building and tidying trees of steps.

use highlander_statblock::{Block, Condition, Deed, Ending, Modifier, Name, Requirement, Step};

/// A table of a monster file, filled in by `fill`.
pub(super) fn table<T: Default>(fill: impl FnOnce(&mut T)) -> T {
    let mut table = T::default();
    fill(&mut table);
    table
}

pub(super) fn block(fill: impl FnOnce(&mut Block)) -> Step {
    table(fill).into()
}

/// `steps`, if `requires` holds.
pub(super) fn guarded(requires: Vec<Requirement>, mut steps: Vec<Step>) -> Vec<Step> {
    match &mut steps[..] {
        [] => steps,
        _ if requires.is_empty() => steps,
        [Step::Block(only)] if only.to.is_none() && only.otherwise.is_empty() => {
            only.requires.splice(0..0, requires);
            steps
        }
        _ => vec![block(|block| (block.requires, block.steps) = (requires, steps))],
    }
}

/// The last block that is `wanted`, which is the one that a later sentence speaks of.
pub(super) fn last<'s>(steps: &'s mut [Step], wanted: &dyn Fn(&Block) -> bool) -> Option<&'s mut Block> {
    steps.iter_mut().rev().find_map(|step| {
        let Step::Block(block) = step else { return None };
        let block = &mut **block;
        if !inside(block).any(|steps| last(steps, wanted).is_some()) {
            return wanted(block).then_some(block);
        }
        inside(block).find_map(|steps| last(steps, wanted))
    })
}

fn inside(block: &mut Block) -> impl Iterator<Item = &mut Vec<Step>> {
    [&mut block.then, &mut block.fail_by_5, &mut block.fail, &mut block.steps].into_iter()
}

pub(super) fn imposes(block: &Block, condition: Condition) -> bool {
    block.effect.as_ref().is_some_and(|modifiers| modifiers.contains(&Modifier::Suffers(condition)))
}

/// Writes plain grapples and conditions as phrases, and names effects so that one does not replace another.
pub(super) fn tidy(steps: &mut [Step], feature: &Name, effects: &mut usize) {
    for step in steps {
        let Step::Block(block) = step else { continue };
        if let Some(modifiers) = &block.effect {
            *effects += 1;
            if *effects > 1 && block.name.is_none() {
                let detail = modifiers.first().map_or_else(|| effects.to_string(), ToString::to_string);
                block.name = Some(Name::new(&format!("{feature} ({detail})")));
            }
        }
        inside(block).for_each(|steps| tidy(steps, feature, effects));
        tidy(&mut block.success, feature, effects);
        tidy(&mut block.otherwise, feature, effects);
        let deed = match (block.effect.as_deref(), &block.until[..]) {
            (Some([Modifier::Suffers(Condition::Grappled)]), [Ending::Escape(dc)]) => Deed::Grapple(*dc),
            (Some([Modifier::Suffers(condition)]), []) => Deed::Impose(*condition),
            _ => continue,
        };
        if block.on.is_empty() && block.then.is_empty() && block.after.is_empty() && block.to.is_none() {
            let requires = block.requires.clone();
            if let Some(plain) =
                guarded(requires, vec![deed.into()]).pop().filter(|_| block.otherwise.is_empty())
            {
                *step = plain;
            }
        }
    }
}

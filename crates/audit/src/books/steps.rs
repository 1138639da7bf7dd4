//! Reading a list of steps as it is written.

use std::sync::LazyLock;

use highlander_statblock::{
    Block, Condition, DamageType, DamageTypes, Deed, Ending, Formula, Modifier, Name, Step,
};

pub(crate) trait Steps {
    /// The damage that it starts with, and the rest.
    fn split_head(&self) -> (&Self, &Self);
    /// The types of the blow that it opens with.
    fn opening_types(&self) -> DamageTypes;
    /// Whether it can impose `condition` at once.
    fn threatens(&self, condition: Condition) -> bool;
    fn is_half_damage(&self) -> bool;
}

impl Steps for [Step] {
    fn split_head(&self) -> (&Self, &Self) {
        self.split_at(self.iter().take_while(|step| damage_of(step).is_some()).count())
    }

    fn opening_types(&self) -> DamageTypes {
        match self.first() {
            Some(Step::Block(block)) if block.to.is_none() => {
                block.choose.first().unwrap_or(&block.steps).opening_types() | block.otherwise.opening_types()
            }
            _ => self.iter().map_while(damage_of).map(|(_, it)| it.unwrap_or(DamageType::Untyped)).collect(),
        }
    }

    fn threatens(&self, condition: Condition) -> bool {
        let is_inside = |block: &Block| {
            let lists = [&block.steps, &block.otherwise, &block.fail, &block.fail_by_5, &block.success];
            let rows = block.results.iter().map(|row| &row.steps);
            lists.into_iter().chain(&block.choose).chain(rows).any(|list| list.threatens(condition))
        };
        self.iter().any(|step| {
            let modifiers =
                effect_of(step).and_then(|(_, block)| block.effect.as_deref()).unwrap_or_default();
            modifiers.contains(&Modifier::Suffers(condition))
                || matches!(step, Step::Block(it) if is_inside(it))
        })
    }

    fn is_half_damage(&self) -> bool {
        self.iter().any(|step| matches!(step, Step::Deed(Deed::HalfDamage)))
    }
}

/// The dice of a step of damage, and its type unless that is the weapon's.
pub(crate) fn damage_of(step: &Step) -> Option<(Formula, Option<DamageType>)> {
    match step {
        Step::Deed(Deed::Damage(dice, damage_type)) => Some((*dice, Some(*damage_type))),
        Step::Deed(Deed::WeaponDamage(dice)) => Some((*dice, None)),
        _ => None,
    }
}

/// Whether a step adds to the damage before it, so that they land as one blow.
pub(crate) fn joins_the_blow(step: &Step) -> bool {
    match step {
        Step::Deed(deed) => *deed == Deed::HalfDamage || damage_of(step).is_some(),
        Step::Block(block) => {
            block.to.is_none()
                && block.choose.iter().chain([&block.steps]).any(|it| !it.opening_types().is_empty())
        }
    }
}

/// The effect that a step imposes, with its name unless that is its feature's. `prone` and `grapple 13` are written out.
pub(crate) fn effect_of(step: &Step) -> Option<(Option<&Name>, &Block)> {
    fn written_out(condition: Condition, until: Option<Ending>) -> Block {
        let mut block = Block::default();
        (block.effect, block.until) = (Some(vec![Modifier::Suffers(condition)]), Vec::from_iter(until));
        block
    }
    static CONDITIONS: LazyLock<Vec<(Name, Block)>> = LazyLock::new(|| {
        Condition::ALL.iter().map(|it| (Name::new(it.word()), written_out(*it, None))).collect()
    });
    static GRAPPLES: LazyLock<Vec<Block>> = LazyLock::new(|| {
        (0..=u8::MAX).map(|dc| written_out(Condition::Grappled, Some(Ending::Escape(dc)))).collect()
    });
    match step {
        Step::Deed(Deed::Impose(it)) => CONDITIONS.get(*it as usize).map(|(name, block)| (Some(name), block)),
        Step::Deed(Deed::Grapple(dc)) => GRAPPLES.get(usize::from(*dc)).map(|block| (None, block)),
        Step::Block(block) if block.effect.is_some() => Some((block.name.as_ref(), block)),
        _ => None,
    }
}

//! Compiled steps.

use std::sync::Arc;

use highlander_statblock::{Ability, DamageType, DamageTypes, Deed, Formula, Name, Target};

use super::{EffectRule, Guard, Guise, Nature, Occasions, Profile, Spread, Status, Wants};
use crate::Edge;

/// A list of steps, with the damage at its head taken out, since that is all that most lists are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Results {
    pub(crate) damage: Vec<Part>,
    /// The mean of that damage, and every type that it may have.
    pub(crate) mean: f32,
    /// The part of the mean that a critical hit doubles.
    pub(crate) dice_mean: f32,
    pub(crate) possible_types: DamageTypes,
    pub(crate) halved: bool,
    /// The types of the blow that it opens with.
    pub(crate) damage_types: DamageTypes,
    pub(crate) rest: Vec<Op>,
    pub(crate) wants: Wants,
}

impl Results {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.damage.is_empty() && self.rest.is_empty()
    }

    /// Calls `visit` on this list and on each one inside it that happens at once.
    pub(crate) fn visit<'r>(&'r self, visit: &mut impl FnMut(&'r Self)) {
        visit(self);
        for op in &self.rest {
            match op {
                Op::Save(test) => {
                    [&test.fail, &test.fail_by_5, &test.success].iter().for_each(|list| list.visit(visit))
                }
                Op::Branch(branch) => {
                    [&branch.then, &branch.otherwise].iter().for_each(|list| list.visit(visit))
                }
                Op::Choose(options) => options.iter().for_each(|list| list.visit(visit)),
                Op::Roll(_, rows) => rows.iter().for_each(|(_, list)| list.visit(visit)),
                Op::Damage(_) | Op::Deed(_) | Op::Shift(_) | Op::Apply(_) | Op::Use(_) | Op::Summon(_) => {}
            }
        }
    }
}

/// One roll of damage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub(crate) dice: Formula,
    /// `None` takes the type of the attack that it joins.
    pub(crate) damage_type: Option<DamageType>,
    /// A critical hit doubles its dice, unless only a critical hit brings them.
    pub(crate) doubles: bool,
    pub(crate) mean: f32,
}

/// A compiled step.
#[derive(Clone, Debug)]
pub(crate) enum Op {
    Damage(Part),
    /// A step that needs no compiling.
    Deed(Deed),
    /// One that moves somebody on a map.
    Shift(Deed),
    Apply(Box<EffectRule>),
    Save(Box<SaveTest>),
    Branch(Box<Branch>),
    Choose(Vec<Results>),
    /// A die's sides, and rows by their lowest face, in order.
    Roll(u8, Vec<(u8, Results)>),
    Use(Picks),
    Summon(Box<Summons>),
}

/// The moves that a step or a multiattack calls on.
#[derive(Clone, Debug)]
pub(crate) struct Picks {
    pub(crate) moves: Vec<u16>,
    /// The place of their [menu](Profile::menu).
    pub(crate) menu: usize,
    /// That of the profile that has them.
    pub(crate) guise: Guise,
}

#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub(crate) to: Option<Target>,
    /// That, if it is an area on a map.
    pub(crate) spread: Option<Spread>,
    pub(crate) guard: Guard,
    /// The part of that which no fight changes.
    pub(crate) lasting_guard: Guard,
    /// Its guard asks what the target chooses to do.
    pub(crate) is_a_choice: bool,
    pub(crate) per: Option<Name>,
    pub(crate) then: Results,
    pub(crate) otherwise: Results,
}

impl Branch {
    /// Whether it adds to the blow before it, and so is decided before that blow lands.
    pub(crate) fn joins_the_blow(&self) -> bool {
        self.to.is_none() && !self.then.damage_types.is_empty()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Summons {
    pub(crate) count: Formula,
    /// `None` is more of the summoner's own kind.
    pub(crate) profile: Option<Arc<Profile>>,
    pub(crate) hit_points: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct SaveTest {
    pub(crate) save: SaveRule,
    /// The conditions that a failure brings.
    pub(crate) against: Status,
    /// What it is a save against, for modifiers that ask.
    pub(crate) occasions: Occasions,
    /// A failure brings an effect that is as bad as a condition.
    pub(crate) hobbles: bool,
    pub(crate) is_all_damage: bool,
    pub(crate) fail: Results,
    pub(crate) fail_by_5: Results,
    pub(crate) success: Results,
}

/// A saving throw, in any of its forms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SaveRule {
    pub(crate) ability: Ability,
    pub(crate) dc: i32,
    /// It is that ability and that DC, and none of the rest.
    pub(crate) is_plain: bool,
    /// A creature uses its best, and the last of equals.
    pub(crate) abilities: [Option<Ability>; 6],
    pub(crate) edge: Edge,
    /// These have disadvantage.
    pub(crate) hard_for: Nature,
    /// The DC rises by the damage just taken.
    pub(crate) adds_the_damage: bool,
}

impl SaveRule {
    #[inline]
    pub(crate) fn plain(abilities: &[Ability], dc: i32) -> Self {
        Self {
            ability: abilities.first().copied().unwrap_or(Ability::Constitution),
            dc,
            is_plain: abilities.len() == 1,
            abilities: std::array::from_fn(|place| abilities.get(place).copied()),
            edge: Edge::None,
            hard_for: Nature::empty(),
            adds_the_damage: false,
        }
    }
}

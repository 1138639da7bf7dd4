//! What can be asked of compiled steps.

use super::{Branch, Op, Results};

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

impl Branch {
    /// Whether it adds to the blow before it, and so is decided before that blow lands.
    pub(crate) fn joins_the_blow(&self) -> bool {
        self.to.is_none() && !self.then.damage_types.is_empty()
    }
}

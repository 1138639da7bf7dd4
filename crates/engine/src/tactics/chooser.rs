//! The one seam between the rules and whoever chooses.

use highlander_dice::DiceSource;

use crate::field::{Choice, Decision, Field};

/// Answers every decision of a fight: actions, escapes, reactions, and the parts of a multiattack.
pub(crate) trait Chooser<'p> {
    fn choose(&mut self, field: &Field<'p>, decision: Decision<'_, 'p>, dice: &mut impl DiceSource)
    -> Choice;

    /// A turn is about to start. Nothing is half done, so the field and the fuel are all there is to the fight.
    #[inline(always)]
    fn between_turns(&mut self, _field: &Field<'p>, _fuel: u32) {}

    /// Whether it has left the fight at a decision, and the rules are to unwind.
    #[inline(always)]
    fn has_left(&self) -> bool {
        false
    }
}

/// Each creature chooses by its side's policy.
pub(crate) struct Policies;

impl<'p> Chooser<'p> for Policies {
    #[inline(always)]
    fn choose(
        &mut self,
        field: &Field<'p>,
        decision: Decision<'_, 'p>,
        dice: &mut impl DiceSource,
    ) -> Choice {
        field.old_choice(decision, dice)
    }
}

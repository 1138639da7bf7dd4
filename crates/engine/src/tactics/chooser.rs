//! The one seam between the rules and whoever chooses.

use highlander_dice::DiceSource;

use crate::field::{About, Decision, Field};
use crate::{Choice, Policy};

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
        let Decision { by, focus, about } = decision;
        if field[by].policy != Policy::Best
            && let Some(choice) = choose_otherwise(field, decision, &mut |count| dice.pick(count))
        {
            return choice;
        }
        match about {
            About::Opening => field.choose_opening(by, focus),
            About::Action => field.choose_action(by, focus),
            About::BonusAction => field.choose_from(&field[by].profile.bonus_actions, by, focus),
            About::LegendaryAction => field.choose_legendary(by, focus),
            About::Among(menu) => field.choose_from(menu, by, focus),
            About::Opportunity(menu) => field.choose_opportunity(menu, by, focus),
            About::AtTheSame(menu) => field.choose_at_the_same(menu, by, focus),
            About::AtAnother(menu) => field.choose_at_another(menu, by, focus),
            About::Trigger(using, roles, scene) if field.is_timely(using, roles, scene) => {
                using.at(roles.target)
            }
            About::Trigger(..) => Choice::Pass,
            About::Steps(options, scene) => field.choose_steps(options, scene),
            About::Friend(to, branch, scene) => field.choose_friend(to, branch, scene),
            About::FirstAid(menu) => field.choose_remedy(by, menu),
            About::Mending { before_a_rest } => field.choose_to_mend(by, before_a_rest),
            About::ActionOnAMap => field.choose_action_on_a_map(by, focus),
            About::Approach => field.choose_approach(by, focus),
            About::NextStep(menu) => field.choose_next_step(by, focus, menu),
            About::Parting => field.choose_parting(by, focus),
            About::Stride { provokes, only_nearer } => field.choose_stride(by, focus, provokes, only_nearer),
        }
    }
}

/// The answer of a policy that is not the best, if it has one of its own.
#[cold]
fn choose_otherwise<'p>(
    field: &Field<'p>,
    decision: Decision<'_, 'p>,
    pick: &mut dyn FnMut(u16) -> u16,
) -> Option<Choice> {
    match field[decision.by].policy {
        Policy::Bidden => field.choose_as_bidden(decision),
        _ => Some(field.choose_blindly(decision, field.menu_for(decision.by, decision.about)?, pick)),
    }
}

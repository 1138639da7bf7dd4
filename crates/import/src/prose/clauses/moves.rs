//! Moves that a creature is made to take. The pit has no distances, so all that counts is what they cost.

use highlander_statblock::{Condition, Deed, Ending, Modifier};

use crate::prose::plot::{Effect, Span};
use crate::prose::script::Script;
use crate::text::cursor::Cursor;

/// "must use its reaction to move away", "spends its next turn retching".
pub(super) fn forced(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    const AT_ONCE: &str = "[must] [immediately] use* its reaction [if available] to <move> [as far as (its speed allows|it can)] [directly|straight] (away from|toward) (@|it) [by (most direct|safest) [available] route]";
    const ITS_TURN: &str = "[must] (use*|spend*) its [entire] next turn";
    const IDLY: &str = "([to] (mov*|flee*|run*) [as far] [away] from (@|it) [as (possible|it can)] [avoiding ~ terrain]|(retching|vomiting|coughing|laughing|cowering|dancing|screaming) [and ~] [uncontrollably])";
    script.victim(cursor)?;
    let mut effect = Effect::of(Modifier::NoReactions, Span::until(Ending::TurnStart));
    if cursor.eat(AT_ONCE) {
        effect.rulings.push("A creature that is made to move only loses its reaction.");
        return script.add(effect.into());
    }
    cursor.expect(ITS_TURN)?;
    (effect.modifiers, effect.span) =
        (vec![Modifier::NoActions, Modifier::NoBonusActions], Span::until(Ending::TurnEnd));
    if cursor.eat("to grovel [falling prone and then ending its turn]") {
        effect.after.push(Deed::Impose(Condition::Prone).into());
    } else {
        cursor.expect(IDLY)?;
    }
    script.add(effect.into())
}

//! How a fight ended, in a sentence.

use highlander_engine::Outcome;

use super::phrases::Listed;
use crate::caveats::DrawReason;
use crate::events::Health;
use crate::fight::{Combatant, Round};
use crate::pen::Say;

pub(crate) fn summary(outcome: Option<Outcome>, last: Option<&Round<'_>>, cast: &[Combatant<'_>]) -> String {
    let rounds = match outcome.map_or(0, |outcome| outcome.rounds) {
        1 => "1 round".to_owned(),
        rounds => format!("{rounds} rounds"),
    };
    let standing = last.map_or(&[][..], |round| &round.survivors);
    let Some(side) = outcome.and_then(|outcome| outcome.winner) else {
        let cause = outcome.map_or(DrawReason::TimeUp, |outcome| DrawReason::of(outcome.finish)).words();
        return format!("A draw after {rounds}: {cause}.");
    };
    let winners: Vec<_> = standing.iter().map(|it| it.health).filter(|it| cast[it.id].side == side).collect();
    match winners.as_slice() {
        [] => format!("Side {} wins in {rounds}.", side + 1),
        [Health { id, hit_points, max_hit_points, .. }] => format!(
            "There can be only one: {} wins in {rounds}, with {hit_points} of {max_hit_points} hit points left.",
            cast[*id].label
        ),
        _ => {
            let size = cast.iter().filter(|creature| creature.side == side).count();
            format!("Side {} wins in {rounds}, with {} of its {size} standing.", side + 1, winners.len())
        }
    }
}

/// What follows the summary if anyone has fled.
pub(crate) fn escapes(fled: &[usize], cast: &[Combatant<'_>]) -> Option<String> {
    let names: Vec<_> = fled.iter().filter_map(|id| cast.get(*id)).map(|it| &*it.label).collect();
    match fled.len() {
        0 => None,
        count @ ..=3 if count == names.len() => Some(format!(" {} got away.", Listed(&names).said())),
        count => Some(format!(" {count} got away.")),
    }
}

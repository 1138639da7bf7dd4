//! The actions that are worth weighing at all, worked out once when a stat block is compiled.

use highlander_statblock::{Section, Trigger};

use crate::tables::*;

/// The `actions` that no multiattack makes pointless, and of those the ones to weigh against an ordinary target.
pub(crate) fn repertoire(actions: &[u16], moves: &[Move], passives: &Passives) -> [Vec<u16>; 2] {
    let sensible = actions.iter().map(|index| &moves[usize::from(*index)]);
    let sensible: Vec<_> = sensible.filter(|it| !is_subsumed(it, moves)).collect();
    // A rider such as a charge can make the lesser attack the better one.
    let has_riders = moves.iter().any(|it| it.when == Some(Trigger::Hitting))
        || passives.occasions.intersects(Occasions::ANY_ATTACK | Occasions::ANY_DAMAGE | Occasions::HEALING);
    let usual = sensible.iter().filter(|it| has_riders || !is_outclassed(it, &sensible, moves));
    [sensible.iter().map(|it| it.index).collect(), usual.map(|it| it.index).collect()]
}

/// Whether a multiattack that is always available includes this action.
fn is_subsumed(action: &Move, moves: &[Move]) -> bool {
    moves.iter().any(|it| match &it.test {
        Test::Routine(strokes)
            if it.section == Section::Action && it.guard.is_open() && it.pool.is_none() =>
        {
            let is_certain =
                |stroke: &Stroke| stroke.sequel == Sequel::Free && matches!(stroke.repeat, Repeat::Times(_));
            it.index != action.index
                && strokes.iter().any(|stroke| is_certain(stroke) && stroke.picks.contains(&action.index))
        }
        _ => false,
    })
}

/// Whether another action is at least as good as this volley against any target that resists neither.
fn is_outclassed(action: &Move, actions: &[&Move], moves: &[Move]) -> bool {
    let mean = |attack: &BareAttack| attack.dice.mean() as f32;
    let (Some(bonus), damage) =
        (action.volley.iter().map(|it| it.bonus).max(), action.volley.iter().map(mean).sum::<f32>())
    else {
        return false;
    };
    let sure_part = |attack: &Move| {
        let attack = attack.attack().filter(|test| attack.is_plain_attack && test.bonus >= bonus);
        attack.map_or(0.0, |attack| attack.hit.damage.iter().map(|part| part.mean).sum::<f32>())
    };
    actions.iter().filter(|other| !other.sure_damage.is_empty()).any(|other| {
        let its_damage = match &other.test {
            Test::Routine(strokes) => strokes
                .iter()
                .filter_map(|stroke| stroke.fixed(moves))
                .map(|(attack, times)| sure_part(attack) * times as f32)
                .sum(),
            _ => sure_part(other),
        };
        its_damage > damage || (its_damage == damage && other.index < action.index)
    })
}

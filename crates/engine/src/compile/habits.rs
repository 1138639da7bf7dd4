//! What can be known before any fight about which moves need no thought.

use std::sync::Arc;

use highlander_statblock::{DamageTypes, Formula, Section};

use crate::tables::*;

/// A volley's work is not counted attack by attack, so it is short and its attacks have few dice.
const LONGEST_VOLLEY: usize = 10;

pub(super) fn sure_damage(using: &Move, moves: &[Move]) -> DamageTypes {
    let of_attack = |it: &Move| if it.is_plain_attack { it.damage_types } else { DamageTypes::default() };
    let Test::Routine(strokes) = &using.test else { return of_attack(using) };
    let is_free = using.guard.is_open()
        && using.pool.is_none()
        && using.slot.is_none()
        && using.section == Section::Action;
    let certain = strokes
        .iter()
        .filter(|stroke| is_free && stroke.sequel == Sequel::Free)
        .flat_map(|stroke| &stroke.picks);
    certain.fold(DamageTypes::default(), |types, pick| types | of_attack(&moves[usize::from(*pick)]))
}

pub(super) fn hallmarks(using: &Move, moves: &[Move]) -> Hallmarks {
    let Test::Routine(strokes) = &using.test else { return using.hallmarks };
    let picks = strokes.iter().flat_map(|stroke| &stroke.picks).map(|pick| &moves[usize::from(*pick)]);
    picks.filter(|it| it.is_plain_attack).chain([using]).map(|it| it.hallmarks).collect()
}

fn bare(using: &Move) -> Option<BareAttack> {
    let attack =
        using.attack().filter(|_| using.is_plain_attack && !using.is_nonlethal && using.work <= 10)?;
    let ([part], [], true) =
        (attack.hit.damage.as_slice(), attack.hit.rest.as_slice(), attack.miss.is_empty())
    else {
        return None;
    };
    Some(BareAttack {
        using: Arc::new(Move { volley: Vec::new(), ..using.clone() }),
        bonus: attack.bonus,
        dice: part.dice,
        damage_type: part.damage_type?,
    })
}

/// The attack that a stroke is sure to make, and how often.
fn fixed<'m>(stroke: &Stroke, moves: &'m [Move]) -> Option<(&'m Move, usize)> {
    match (stroke.picks.as_slice(), &stroke.repeat, stroke.sequel) {
        (&[only], Repeat::Times(Formula { count: 0, modifier, .. }), Sequel::Free) => {
            Some((&moves[usize::from(only)], usize::try_from(*modifier).ok()?))
        }
        _ => None,
    }
}

pub(super) fn volley(using: &Move, moves: &[Move]) -> Option<Vec<BareAttack>> {
    let Test::Routine(strokes) = &using.test else { return Some(vec![bare(using)?]) };
    if strokes.iter().filter_map(|stroke| fixed(stroke, moves)).map(|(_, times)| times).sum::<usize>()
        > LONGEST_VOLLEY
    {
        return None;
    }
    let attacks =
        |stroke: &Stroke| fixed(stroke, moves).and_then(|(attack, times)| Some(vec![bare(attack)?; times]));
    let is_free = !using.sure_damage.is_empty() && using.spell.is_none() && !using.concentration;
    Some(strokes.iter().map(attacks).collect::<Option<Vec<_>>>().filter(|_| is_free)?.concat())
}

/// Whether a multiattack that is always available includes this action.
pub(super) fn is_subsumed(action: &Move, moves: &[Move]) -> bool {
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
pub(super) fn is_outclassed(action: &Move, actions: &[&Move], moves: &[Move]) -> bool {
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
                .filter_map(|stroke| fixed(stroke, moves))
                .map(|(attack, times)| sure_part(attack) * times as f32)
                .sum(),
            _ => sure_part(other),
        };
        its_damage > damage || (its_damage == damage && other.index < action.index)
    })
}

//! What can be known before any fight about which moves need no thought.

use std::sync::Arc;

use highlander_statblock::{DamageTypes, Section};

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
        .flat_map(|stroke| &stroke.picks.moves);
    certain.fold(DamageTypes::default(), |types, pick| types | of_attack(&moves[usize::from(*pick)]))
}

pub(super) fn keywords(using: &Move, moves: &[Move]) -> Keywords {
    let Test::Routine(strokes) = &using.test else { return using.keywords };
    let picks = strokes.iter().flat_map(|stroke| &stroke.picks.moves).map(|pick| &moves[usize::from(*pick)]);
    picks.filter(|it| it.is_plain_attack).chain([using]).map(|it| it.keywords).collect()
}

fn bare(using: &Move, menu: usize) -> Option<BareAttack> {
    let attack =
        using.attack().filter(|_| using.is_plain_attack && !using.is_nonlethal && using.work <= 10)?;
    let ([part], [], true) =
        (attack.hit.damage.as_slice(), attack.hit.rest.as_slice(), attack.miss.is_empty())
    else {
        return None;
    };
    Some(BareAttack {
        using: Arc::new(Move { volley: Vec::new(), ..using.clone() }),
        menu,
        bonus: attack.bonus,
        dice: part.dice,
        damage_type: part.damage_type?,
    })
}

pub(super) fn volley(using: &Move, moves: &[Move]) -> Option<Vec<BareAttack>> {
    let Test::Routine(strokes) = &using.test else { return Some(vec![bare(using, 0)?]) };
    if strokes.iter().filter_map(|stroke| stroke.fixed(moves)).map(|(_, times)| times).sum::<usize>()
        > LONGEST_VOLLEY
    {
        return None;
    }
    let attacks = |stroke: &Stroke| {
        stroke.fixed(moves).and_then(|(attack, times)| Some(vec![bare(attack, stroke.picks.menu)?; times]))
    };
    let is_free = !using.sure_damage.is_empty() && using.spell.is_none() && !using.concentration;
    Some(strokes.iter().map(attacks).collect::<Option<Vec<_>>>().filter(|_| is_free)?.concat())
}

/// The only usual action on a menu, if that is a volley.
pub(super) fn habit(actions: &Menu, moves: &[Move]) -> Option<u16> {
    let Staple { using, damage, has_terms, .. } = actions.staple;
    let is_all = actions.usual_offers == 1 && !damage.is_empty() && !has_terms;
    is_all.then_some(using).filter(|only| !moves[usize::from(*only)].volley.is_empty())
}

//! The moves that are worth weighing at all, in the order in which to weigh them.

use highlander_statblock::{Section, Trigger};

use crate::tables::*;

/// A menu of `all`, on which `offered` can be the best.
fn menu_of<'m>(all: &[u16], offered: impl Iterator<Item = &'m Move>, moves: &[Move]) -> Menu {
    let offered: Vec<_> = offered.filter(|it| !it.appeal.ceiling.is_nothing()).collect();
    let is_the_same_spell = |one: &&Move, other: &&Move| {
        one.slot.is_some() && other.slot.is_some() && one.name == other.name && one.pool == other.pool
    };
    let mut offers: Vec<_> = offered.chunk_by(is_the_same_spell).flat_map(offers_of).collect();
    let usual = |offer: &Offer| {
        let level =
            if offer.level == Level::Higher { offer.levels.ilog2() } else { offer.levels.trailing_zeros() };
        let using = &moves[usize::from(offer.by_level[level as usize])];
        using.appeal.usual * if using.capacity.is_some_and(|room| room > 1) { 1.5 } else { 1.0 }
    };
    offers.sort_by(|one, other| usual(other).total_cmp(&usual(one)));
    let is_a_staple = |offer: &Offer| {
        let using = &moves[usize::from(offer.by_level[0])];
        offer.levels == 1
            && offer.needs.is_empty()
            && !moves[usize::from(using.appeal.stands_for)].sure_damage.is_empty()
    };
    Menu {
        moves: all.to_vec(),
        staple: offers.iter().position(is_a_staple),
        takes_time: offers.iter().any(|it| !Needs::SUPPLIES.contains(it.needs)),
        offers,
    }
}

pub(crate) fn menu(all: &[u16], moves: &[Move]) -> Menu {
    menu_of(all, all.iter().map(|index| &moves[usize::from(*index)]), moves)
}

/// `versions` are one move, or one spell with each of its slots.
fn offers_of(versions: &[&Move]) -> Vec<Offer> {
    let Some(first) = versions.first() else { return Vec::new() };
    let mut hindrances = Hindrances::empty();
    hindrances.set(Hindrances::CONCENTRATING, first.concentration);
    hindrances.set(Hindrances::OUT_OF_ATTACKS, first.is_attack() || first.is_multiattack());
    let wants = if matches!(first.test, Test::None) && !first.is_hostile() {
        first.always.wants
    } else {
        Wants::NOTHING
    };
    let mut offer = Offer {
        needs: first.needs - Needs::SLOTS,
        levels: 0,
        by_level: [0; _],
        level: Level::Lowest,
        wants,
        hindrances,
    };
    for using in versions {
        let level = using.slot.unwrap_or(0);
        (offer.levels, offer.by_level[usize::from(level)]) = (offer.levels | 1 << level, using.index);
    }
    let grows_in_reach_alone = versions.iter().all(|it| it.appeal.usual == first.appeal.usual)
        && versions.iter().any(|it| it.capacity != first.capacity);
    if versions.iter().filter(|it| it.appeal.cheaper_slots.is_empty()).count() == 1 {
        vec![offer]
    } else if grows_in_reach_alone {
        vec![Offer { level: Level::Enough, ..offer }]
    } else {
        vec![Offer { level: Level::Higher, ..offer }, offer]
    }
}

/// The `actions` that no multiattack makes pointless, and of those the ones to weigh against an ordinary target.
pub(crate) fn action_menus(actions: &[u16], moves: &[Move], passives: &Passives) -> [Menu; 2] {
    let sensible = actions.iter().map(|index| &moves[usize::from(*index)]);
    let sensible: Vec<_> = sensible.filter(|it| !is_subsumed(it, moves)).collect();
    // A rider such as a charge can make the lesser attack the better one.
    let has_riders = moves.iter().any(|it| it.when == Some(Trigger::Hitting))
        || passives.occasions.intersects(Occasions::ANY_ATTACK | Occasions::ANY_DAMAGE);
    let usual = sensible.iter().filter(|it| !is_outclassed(it, &sensible, moves, has_riders));
    [menu_of(actions, sensible.iter().copied(), moves), menu_of(actions, usual.copied(), moves)]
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
                && strokes
                    .iter()
                    .any(|stroke| is_certain(stroke) && stroke.picks.moves.contains(&action.index))
        }
        _ => false,
    })
}

/// Whether another action is at least as good as this volley against any target that resists neither. Where
/// there are riders, it has to beat the volley's best case.
fn is_outclassed(action: &Move, actions: &[&Move], moves: &[Move], has_riders: bool) -> bool {
    let Some(bonus) = action.volley.iter().map(|it| it.bonus).max() else { return false };
    let damage = action.volley.iter().map(|it| it.dice.mean() as f32).sum::<f32>();
    let damage = if has_riders { action.appeal.ceiling.damage } else { damage };
    let sure_part = |attack: &Move| {
        attack
            .attack()
            .filter(|test| attack.is_plain_attack && test.bonus >= bonus)
            .map_or(0.0, |it| it.hit.mean)
    };
    let is_all_damage = !has_riders || action.appeal.ceiling.control == 0.0;
    actions.iter().filter(|other| is_all_damage && !other.sure_damage.is_empty()).any(|other| {
        let its_damage = match &other.test {
            Test::Routine(strokes) => {
                let fixed = strokes.iter().filter_map(|stroke| stroke.fixed(moves));
                fixed.map(|(attack, times)| sure_part(attack) * times as f32).sum()
            }
            _ => sure_part(other),
        };
        its_damage > damage || (its_damage == damage && other.index < action.index)
    })
}

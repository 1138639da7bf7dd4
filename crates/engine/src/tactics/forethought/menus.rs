//! The moves that are worth weighing at all, in the order in which to weigh them.

use highlander_statblock::{Section, Trigger};

use crate::tables::*;

/// A menu of `all`, on which `offered` can be the best.
fn menu_of<'m>(all: &[u16], offered: impl Iterator<Item = &'m Move>, moves: &[Move]) -> Menu {
    let offered: Vec<_> = offered.filter(|it| !it.appeal.ceiling.is_below(0.0)).collect();
    let is_the_same_spell = |one: &&Move, other: &&Move| {
        one.slot.is_some() && other.slot.is_some() && one.name == other.name && one.pool == other.pool
    };
    let mut offers: Vec<_> = offered.chunk_by(is_the_same_spell).filter_map(offer).collect();
    let usual = |offer: &Offer| {
        let using = &moves[usize::from(offer.at(offer.levels.ilog2()))];
        using.appeal.usual * if using.capacity.is_some_and(|room| room > 1) { 1.5 } else { 1.0 }
    };
    offers.sort_by(|one, other| usual(other).total_cmp(&usual(one)));
    let takes_time =
        offers.iter().any(|it| it.needs.intersects(Needs::REACTION | Needs::BONUS_ACTION | Needs::CASTING));
    Menu { moves: all.to_vec(), staple: staple(&offers, moves).unwrap_or_default(), takes_time, offers }
}

pub(crate) fn menu(all: &[u16], moves: &[Move]) -> Menu {
    menu_of(all, all.iter().map(|index| &moves[usize::from(*index)]), moves)
}

/// `versions` are one move, or one spell with each of its slots.
fn offer(versions: &[&Move]) -> Option<Offer> {
    let first = versions.first()?;
    let grows_in_reach_alone = versions.iter().all(|it| it.appeal.usual == first.appeal.usual)
        && versions.iter().any(|it| it.capacity != first.capacity);
    let level = match versions.iter().filter(|it| it.appeal.cheaper_slots.is_empty()).count() {
        1 => Level::Lowest,
        _ if grows_in_reach_alone => Level::Enough,
        _ => Level::Highest,
    };
    let mut offer = Offer { needs: first.needs - Needs::SLOTS, levels: 0, by_level: [0; _], level };
    offer.needs.set(Needs::A_FREE_MIND, first.concentration);
    offer.needs.set(Needs::ANOTHER_ATTACK, first.is_attack() || first.is_multiattack());
    for using in versions {
        let level = using.slot.unwrap_or(0);
        (offer.levels, offer.by_level[usize::from(level)]) = (offer.levels | 1 << level, using.index);
    }
    Some(offer)
}

fn staple(offers: &[Offer], moves: &[Move]) -> Option<Staple> {
    let supplies =
        |offer: &Offer| (offer.needs & Needs::POOLS) | Needs::from_bits_retain((offer.levels & !1).into());
    let (free, limited): (Vec<&Offer>, Vec<&Offer>) =
        offers.iter().partition(|offer| supplies(offer).is_empty());
    let [only] = free[..] else { return None };
    let using = &moves[usize::from(only.at(0))];
    let damage = moves[usize::from(using.appeal.stands_for)].sure_damage;
    let is_free = using.needs.is_empty() && using.cost == 1 && !using.concentration;
    is_free.then(|| Staple {
        using: using.index,
        damage,
        rivals: limited.into_iter().map(supplies).collect(),
    })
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

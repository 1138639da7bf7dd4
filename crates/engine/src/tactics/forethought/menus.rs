//! The moves that are worth weighing at all, in the order in which to weigh them.

use highlander_statblock::{DamageTypes, Section, Trigger};

use crate::tables::*;

/// An offer is compared with so many others, if neither has more parts than this.
const MOST_RIVALS: usize = 4;
const MOST_STROKES: usize = 6;

pub(crate) fn menu(all: &[u16], moves: &[Move], passives: &Passives) -> Menu {
    menu_of(all, all.iter().map(|index| &moves[usize::from(*index)]), moves, passives)
}

/// The same, without the actions that a multiattack makes pointless.
pub(crate) fn action_menu(all: &[u16], moves: &[Move], passives: &Passives) -> Menu {
    let actions = all.iter().map(|index| &moves[usize::from(*index)]);
    menu_of(all, actions.filter(|it| !is_subsumed(it, moves)), moves, passives)
}

fn menu_of<'m>(
    all: &[u16],
    offered: impl Iterator<Item = &'m Move>,
    moves: &[Move],
    passives: &Passives,
) -> Menu {
    let offered: Vec<_> = offered.filter(|it| !it.appeal.ceiling.is_below(0.0)).collect();
    let is_the_same_spell = |one: &&Move, other: &&Move| {
        one.slot.is_some() && other.slot.is_some() && one.name == other.name && one.pool == other.pool
    };
    let mut offers: Vec<_> = offered.chunk_by(is_the_same_spell).filter_map(offer).collect();
    let at_its_best = |offer: &Offer| &moves[usize::from(offer.at(offer.levels.ilog2()))];
    let usual =
        |offer: &Offer| at_its_best(offer).appeal.usual * at_its_best(offer).appeal.ceiling.crowd.min(1.5);
    offers.sort_by(|one, other| usual(other).total_cmp(&usual(one)));
    let free: Vec<_> = offers
        .iter()
        .map(at_its_best)
        .filter(|it| it.needs.is_empty() && !it.sure_damage.is_empty())
        .take(MOST_RIVALS)
        .collect();
    let is_lesser =
        |offer: &Offer| free.iter().any(|other| outclasses(other, at_its_best(offer), moves, passives));
    offers.sort_by_cached_key(is_lesser);

    let (usual, lesser) = offers.split_at(offers.partition_point(|offer| !is_lesser(offer)));
    let contested = if lesser.is_empty() { &[] } else { &offers[..] };
    let blows = contested.iter().map(at_its_best).filter(|it| !it.sure_damage.is_empty());
    Menu {
        moves: all.to_vec(),
        usual_offers: usual.len(),
        rival_damage: blows.fold(DamageTypes::default(), |types, it| types | it.appeal.ceiling.types),
        is_best_up_close: usual
            .iter()
            .flat_map(|it| attacks(at_its_best(it), moves).0)
            .all(|(it, _)| it.is_in_person),
        staple: staple(usual, moves).unwrap_or_default(),
        takes_time: offers
            .iter()
            .any(|it| it.needs.intersects(Needs::REACTION | Needs::BONUS_ACTION | Needs::CASTING)),
        may_wait: offered.iter().any(|it| it.is_casting || it.appeal.comes_last),
        tends_friends: offers.iter().any(|it| !it.wants.contains(Wants::NOTHING)),
        offers,
    }
}

/// `versions` are one move, or one spell with each of its slots.
fn offer(versions: &[&Move]) -> Option<Offer> {
    let first = versions.first()?;
    let grows_in_reach_alone = versions.iter().all(|it| it.appeal.usual == first.appeal.usual)
        && versions.iter().any(|it| it.capacity != first.capacity);
    let level = match versions.iter().filter(|it| it.appeal.cheaper_slots.is_empty()).count() {
        1 => Level::Lowest,
        // The high slots are for actions, but for a spell that gives their gain to several.
        _ if first.section != Section::Action && first.capacity.is_none() => Level::Lowest,
        _ if grows_in_reach_alone => Level::Enough,
        _ => Level::Highest,
    };
    let (needs, wants) = (first.needs - Needs::SLOTS, first.appeal.wants);
    let mut offer = Offer { needs, wants, levels: 0, by_level: [0; _], level };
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
    let blow = &moves[usize::from(using.appeal.stands_for)];
    // A step that goes to another, or that swallows, can undo the good of a blow.
    let is_all_to_the_good = blow.is_attack() && blow.aim.is_none() && blow.appeal.ceiling.damage.is_finite();
    let has_terms = blow.sure_damage.is_empty();
    let damage = if has_terms && is_all_to_the_good { blow.damage_types } else { blow.sure_damage };
    let rivals = limited.into_iter().map(supplies).collect();
    let is_free = (has_terms || using.needs.is_empty()) && using.cost == 1 && !using.concentration;
    is_free.then_some(Staple { using: using.index, damage, keywords: blow.keywords, rivals, has_terms })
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

/// The plain attacks that a move is sure to make, each with its count, and whether that is all there is to it.
fn attacks<'m>(using: &'m Move, moves: &'m [Move]) -> (Vec<(&'m Move, f32)>, bool) {
    let each: Vec<_> = match &using.test {
        Test::Routine(strokes) if strokes.len() > MOST_STROKES => vec![None],
        Test::Routine(strokes) => strokes.iter().map(|stroke| stroke.fixed(moves)).collect(),
        _ => vec![Some((using, 1))],
    };
    let plain =
        each.iter().flatten().filter(|(it, _)| it.is_plain_attack).map(|(it, count)| (*it, *count as f32));
    let plain: Vec<_> = plain.collect();
    let is_bare = |it: &Move| {
        it.appeal.sketch.len() == 1
            || it.attack().is_some_and(|it| it.hit.rest.is_empty() && it.miss.is_empty())
    };
    let is_all = plain.len() == each.len() && plain.iter().all(|(it, _)| is_bare(it));
    (plain, is_all)
}

/// Whether `one` is at least as good as `other` against any target that has no defence against either.
fn outclasses(one: &Move, other: &Move, moves: &[Move], passives: &Passives) -> bool {
    if one.index == other.index || one.sure_damage.is_empty() || other.sure_damage.is_empty() {
        return false;
    }
    let ((ours, _), (theirs, is_all)) = (attacks(one, moves), attacks(other, moves));
    let bonus = |attack: &Move| attack.attack().map_or(0, |it| it.bonus);
    let damage = |(attack, count): &(&Move, f32)| {
        count * (attack.attack().map_or(0.0, |it| it.hit.mean) + attack.appeal.bonus)
    };
    let surest = theirs.iter().map(|(it, _)| bonus(it)).max().unwrap_or_default();
    let our_damage: f32 = ours.iter().filter(|(it, _)| bonus(it) >= surest).map(damage).sum();

    // A rider such as a charge can make the lesser attack the better one.
    let riders = moves.iter().filter(|it| it.when == Some(Trigger::Hitting)).map(|it| &it.guard);
    let rules =
        passives.rules.iter().filter(|it| it.occasions.intersects(Occasions::ANY_ATTACK)).map(|it| &it.guard);
    let pairs = || ours.iter().flat_map(|(one, _)| theirs.iter().map(move |(other, _)| (*one, *other)));
    let is_even = !riders.chain(rules).any(|guard| pairs().any(|(one, other)| guard.tells_apart(one, other)));
    let their_damage = match other.appeal.ceiling {
        _ if is_even => theirs.iter().map(damage).sum(),
        Ceiling { damage, is_all_damage: true, .. } => damage,
        _ => f32::INFINITY,
    };
    is_all && (our_damage > their_damage || (our_damage == their_damage && one.index < other.index))
}

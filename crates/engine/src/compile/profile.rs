//! Compiling one whole stat block.

use highlander_statblock::{
    Ability, Checked, Condition, DamageTypes, Feature, Name, Section, Uses, allowance,
};

use super::compiler::{Bestiary, Compiled, Compiler, Ground, Heritage};
use super::innate::innate;
use super::{effects, habits};
use crate::Side;
use crate::editions::Ruleset;
use crate::field::Creature;
use crate::tables::*;
use crate::tactics::forethought::{self, Prowess};

/// How long a chain of summoners, each calling another kind, can be.
const DEEPEST_SUMMONS: usize = 3;
/// Triggers that have fired on a hit are remembered in one word.
const MOST_TRIGGERS: usize = 64;
/// A creature with this Intelligence or less gives no first aid.
const DULLEST_HELPER: u8 = 4;

pub(super) fn profile<'b>(
    checked: &'b Checked,
    bestiary: Bestiary<'b>,
    depth: usize,
    ground: Ground,
    heritage: Option<Heritage<'b>>,
) -> Compiled<Profile> {
    let checked = if ground == Ground::Map { checked.on_a_map() } else { checked };
    if depth > DEEPEST_SUMMONS {
        return Err(format!("its summons can go {DEEPEST_SUMMONS} deep at most"));
    }
    let block = checked.block();
    allowance::spend_on(block)?;
    let mut compiler = Compiler::new(checked, bestiary, depth, ground, heritage);
    let mut moves = compiler.moves()?;
    let mut passives = innate(checked);
    passives.status.set(Status::PLACED, ground == Ground::Map);
    let pools: Vec<_> = compiler.pools.iter().map(|(_, pool)| *pool).collect();
    let is_legendary = moves.iter().any(|it| it.section == Section::LegendaryAction && it.when.is_none());
    let legendary_uses = if is_legendary { block.legendary_uses.unwrap_or(3) } else { 0 };
    let offence = forethought::offence(&moves, &pools, legendary_uses);
    let armor_class = i32::from(block.armor_class).max(passives.armor_floor) + passives.armor_bonus;
    let appeals =
        forethought::appeals(&moves, &pools, &passives, Prowess { threat: offence.threat, armor_class });
    moves.iter_mut().zip(appeals).for_each(|(using, appeal)| using.appeal = appeal);
    allowance::spend(compiler.menus.iter().map(Vec::len).sum::<usize>() / 8)?;
    let menu = |all: &[u16]| forethought::menu(all, &moves, &passives);
    let chosen = |section: Section| -> Vec<u16> {
        moves.iter().filter(|it| it.section == section && it.when.is_none()).map(|it| it.index).collect()
    };
    let (actions, legendary_actions) = (chosen(Section::Action), chosen(Section::LegendaryAction));
    let triggered = by_trigger(&moves)?;
    let defences: [_; Origin::COUNT] = std::array::from_fn(|origin| {
        Defences::default().with(&passives.defences, Origin::from_bits_retain(origin as u8))
    });
    let plain_attacks =
        actions.iter().map(|index| &moves[usize::from(*index)]).filter(|it| it.is_plain_attack);
    let is_weapon_attack = |index: &u16| moves[usize::from(*index)].attack().is_some_and(|it| it.is_weapon);

    let action_menu = forethought::action_menu(&actions, &moves, &passives);
    let bonus_actions = chosen(Section::BonusAction);
    let moments = Moments::of(&moves.iter().filter_map(|it| it.when).collect::<Vec<_>>());
    let renewed_by_round = compiler.pools_of(|uses| matches!(uses, Uses::Recharge(_) | Uses::PerRound(_)));
    let renewed_by_turn = compiler.pools_of(|uses| uses == Uses::OncePerTurn);
    let mut stock = Stock::EMPTY;
    (0..=9).for_each(|level| stock[Supply::slot(level)] = block.slots(level));
    (0..).zip(&compiler.pools).for_each(|(index, (_, pool))| stock[Supply::pool(index)] = pool.size);
    let mut nature = Nature::of(block.creature_type) | Nature::of_size(block.size);
    nature.set(Nature::SPELLCASTER, moves.iter().any(|it| it.is_casting));
    nature.set(Nature::TRUESIGHT, block.senses.truesight > 0);
    let challenge = block.challenge_rating.value() as f32;
    let has_nothing_else = ground == Ground::Pit
        && bonus_actions.is_empty()
        && legendary_uses == 0
        && renewed_by_round.is_empty();
    let habit = habits::habit(&action_menu, &moves).filter(|_| has_nothing_else);
    let weapon_attacks: Vec<_> = actions.iter().copied().filter(is_weapon_attack).collect();
    let melee_attacks: Vec<_> =
        weapon_attacks.iter().copied().filter(|index| moves[usize::from(*index)].is_in_person).collect();
    let is_for_an_opportunity = |using: &Move| {
        ground == Ground::Map && using.is_in_person && using.needs.is_empty() && using.spell.is_none()
    };
    let opportunity_attacks: Vec<_> =
        actions.iter().copied().filter(|index| is_for_an_opportunity(&moves[usize::from(*index)])).collect();
    let mut hostile: Vec<_> = moves.iter().filter(|it| it.is_hostile()).collect();
    hostile.sort_by_key(|it| (!it.is_plain_attack, !it.appeal.hurts, it.needs.intersects(Needs::SUPPLIES)));

    let mut profile = Profile {
        habit,
        actions: action_menu,
        bonus_actions: menu(&bonus_actions),
        legendary_actions: menu(&legendary_actions),
        weapon_attacks: menu(&weapon_attacks),
        melee_attacks: menu(&melee_attacks),
        opportunity_attacks: menu(&opportunity_attacks),
        menus: compiler.menus.iter().map(|picks| menu(picks)).collect(),
        hostile: hostile.iter().map(|it| it.index).collect(),
        keywords: plain_attacks.clone().map(|it| it.keywords).collect(),
        sure_damage: plain_attacks.fold(DamageTypes::default(), |types, it| types | it.damage_types),
        medicine: (block.abilities.int > DULLEST_HELPER).then(|| block.skill("medicine", Ability::Wisdom)),
        pool_names: compiler.pool_names(),
        guise: compiler.guise(),
        moments,
        renewed_by_round,
        renewed_by_turn,
        stock,
        lacks: stock.lacks(),
        has_supplies: stock != Stock::EMPTY,
        hit_dice: block.dice_to_spend(),
        hints: Hints::empty(),
        doubtful_at_first: DamageTypes::default(),
        nature,
        speed: i32::from(block.speed.fastest()) + passives.speed_change,
        rank: block.level.map_or(challenge, f32::from),
        proof: block.condition_immunities.iter().map(|condition| Status::of(*condition)).collect(),
        guarded_damage: defences.iter().fold(DamageTypes::default(), |types, row| types | row.any()),
        doubtful_damage: defences.iter().fold(DamageTypes::default(), |types, row| types | row.ignored),
        weak_to: defences.iter().fold(passives.bane, |types, row| types | row.doubled),
        defences: Box::new(defences),
        armor_class,
        hit_points: block.hit_points.0,
        initiative: block.initiative_bonus(),
        saves: std::array::from_fn(|ability| block.save(Ability::ALL[ability])),
        escape_bonus: block
            .skill("athletics", Ability::Strength)
            .max(block.skill("acrobatics", Ability::Dexterity)),
        stealth: block.skill("stealth", Ability::Dexterity),
        passive_perception: 10 + block.skill("perception", Ability::Wisdom),
        casting_modifier: block.casting_modifier(block.spellcasting.first().and_then(|list| list.ability)),
        legendary_uses: [legendary_uses, block.legendary_uses_in_lair.unwrap_or(legendary_uses)],
        offence,
        style: if ground == Ground::Map {
            forethought::style(&moves, &pools, &opportunity_attacks)
        } else {
            Style::default()
        },
        calls_others: compiler.calls_others,
        ruleset: Ruleset::of(block.edition.unwrap_or_default()),
        no_move: compiler.head(0, Section::Trait, &Feature::default()),
        prone: effects::condition(Condition::Prone),
        hidden: effects::hidden(),
        standing_rulings: (checked.features().iter().filter(|(_, feature)| !feature.is_active()))
            .filter_map(|(_, feature)| Some((feature.name.shortened(), feature.ruling.clone()?)))
            .chain(block.ruling.clone().map(|ruling| (Name::new(&block.name), ruling)))
            .chain(compiler.assumptions)
            .collect(),
        slug: block.slug(),
        unmodelled: checked.unmodelled().map(str::to_owned).chain(compiler.unmodelled).collect(),
        summoned: compiler.summoned,
        twin: Default::default(),
        pools,
        block: checked.shared_block(),
        checked: checked.clone(),
        passives,
        triggered,
        moves,
    };
    let mut creature = Creature::new(&profile, 0, Side::default());
    creature.note_plainness();
    (profile.hints, profile.doubtful_at_first) = (creature.hints, creature.doubtful);
    Ok(profile)
}

fn by_trigger(moves: &[Move]) -> Compiled<Vec<Vec<u16>>> {
    let mut triggered = Vec::new();
    for (moment, index) in moves.iter().filter_map(|it| Some((it.when? as usize, it.index))) {
        triggered.resize(triggered.len().max(moment + 1), Vec::new());
        triggered[moment].push(index);
    }
    if triggered.iter().map(Vec::len).sum::<usize>() > MOST_TRIGGERS {
        return Err(format!("it can have {MOST_TRIGGERS} features with `when` at most"));
    }
    Ok(triggered)
}

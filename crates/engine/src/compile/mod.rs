//! From a checked stat block to tables.

mod costs;
mod effects;
mod extents;
mod forms;
mod guards;
mod habits;
mod moves;
mod passives;
mod steps;

use highlander_statblock::{
    Ability, Checked, Condition, DamageTypes, Fact, Feature, Modifier, Name, Section, Step, Uses, allowance,
};

use crate::Side;
use crate::editions::Ruleset;
use crate::field::Creature;
use crate::tables::*;
use crate::tactics::forethought::{self, Prowess};
use forms::Heritage;
use moves::Compiler;

/// How long a chain of summoners, each calling another kind, can be.
const DEEPEST_SUMMONS: usize = 3;
/// Triggers that have fired on a hit are remembered in one word.
const MOST_TRIGGERS: usize = 64;
const MOST_MOVES: usize = 1000;
/// A creature with this Intelligence or less gives no first aid.
const DULLEST_HELPER: u8 = 4;

/// A stat block that is sound, but that the engine cannot take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{monster}: {cause}")]
pub struct CompileError {
    monster: String,
    cause: String,
}

type Bestiary<'b> = &'b dyn Fn(&Name) -> Option<&'b Checked>;
type Compiled<T> = Result<T, String>;

impl Profile {
    /// Compiles a stat block. `bestiary` finds the monsters that it summons, beyond its own minions.
    pub fn compile<'b>(
        checked: &Checked,
        bestiary: &dyn Fn(&Name) -> Option<&'b Checked>,
    ) -> Result<Self, CompileError> {
        profile(checked, &|name| bestiary(name), 0, Ground::Pit, None)
            .map_err(|cause| CompileError { monster: checked.block().name.clone(), cause })
    }

    /// The same creature as it fights on a map: with real distances, and the features that the pit idles.
    #[inline]
    pub fn on_a_map(&self) -> Result<&Self, CompileError> {
        if self.passives.status.contains(Status::PLACED) {
            return Ok(self);
        }
        self.twin.get_or_init(|| self.compile_for_a_map()).as_deref().map_err(Clone::clone)
    }

    #[cold]
    fn compile_for_a_map(&self) -> Result<Box<Self>, CompileError> {
        let find = |name: &Name| self.summoned.iter().find(|it| Name::new(&it.block().name) == *name);
        let twin = allowance::waived(|| profile(&self.checked, &find, 0, Ground::Map, None));
        twin.map(Box::new).map_err(|cause| CompileError { monster: self.name().to_owned(), cause })
    }
}

/// What a profile is compiled for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ground {
    Pit,
    Map,
}

fn profile<'b>(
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
        block: block.clone(),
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

/// What is always true of the creature: its defences, senses and passive traits.
fn innate(checked: &Checked) -> Passives {
    let block = checked.block();
    let mut passives = Passives::default();
    let defences = (block.resistances.iter().copied().map(Modifier::Resists))
        .chain(block.immunities.iter().copied().map(Modifier::Immune))
        .chain(block.vulnerabilities.iter().copied().map(Modifier::Vulnerable));
    defences.for_each(|defence| passives.add(defence, &[], &[]));
    for (_, feature) in checked.features() {
        feature
            .passive
            .iter()
            .for_each(|modifier| passives.add_trait(*modifier, &feature.requires, &feature.unless));
    }
    let marks = [
        (block.senses.blindsight > 0, Status::BLINDSIGHT),
        (block.senses.truesight > 0, Status::SEES_INVISIBLE | Status::SEES_IN_DARKNESS),
        (
            block.speed.fastest() == 0 || i32::from(block.speed.fastest()) + passives.speed_change <= 0,
            Status::IMMOBILE,
        ),
        (checked.features().iter().any(|(_, feature)| charges(feature)), Status::CHARGER),
    ];
    passives.status.extend(marks.into_iter().filter(|(has, _)| *has).map(|(_, status)| status));
    passives
}

fn charges(feature: &Feature) -> bool {
    let mut requirements: Vec<_> = feature.requires.iter().chain(&feature.unless).collect();
    feature.visit_steps(&mut |step| {
        if let Step::Block(block) = step {
            requirements.extend(block.requires.iter().chain(&block.unless));
        }
    });
    requirements.iter().flat_map(|any| &any.0).any(|fact| matches!(fact, Fact::Charges(_)))
}

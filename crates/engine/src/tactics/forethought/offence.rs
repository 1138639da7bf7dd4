//! How much harm a creature usually does, and by what means.

use highlander_statblock::{DamageTypes, Section, Trigger, Uses};

use crate::tables::*;
use crate::tactics::weights::SHOOTING;

/// The armor class and the chance of a failed save that are taken as usual.
const USUAL_ARMOR: f32 = 14.0;
const USUAL_FAILURE: f32 = 0.55;
/// How many an area usually catches, at most.
const USUAL_CROWD: usize = 2;
/// Hardly anything fights by attack rolls alone, or by none at all.
const LEAST_SHARE: f32 = 0.05;
/// What has so many uses is at hand all through a fight, and a spell for this share of it.
const USUAL_USES: u8 = 3;
const SLOTTED: f32 = 0.6;
/// What goes no further than so many squares is used at close quarters.
const SPITTING: i16 = 4;
const THROWING: i16 = 6;
/// How deep moves that call on moves are followed.
const DEEPEST: u8 = 2;

/// Damage, and how much of it comes by attack rolls and by spells.
#[derive(Clone, Copy, Default)]
struct Harm {
    all: f32,
    by_attacks: f32,
    by_spells: f32,
    types: DamageTypes,
}

impl Harm {
    fn times(self, factor: f32) -> Self {
        let [all, by_attacks, by_spells] = [self.all, self.by_attacks, self.by_spells].map(|it| it * factor);
        Self { all, by_attacks, by_spells, ..self }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            all: self.all + other.all,
            by_attacks: self.by_attacks + other.by_attacks,
            by_spells: self.by_spells + other.by_spells,
            types: self.types | other.types,
        }
    }

    fn greater(self, other: Self) -> Self {
        if other.all > self.all { other } else { self }
    }
}

pub(crate) fn offence(moves: &[Move], pools: &[Pool], legendary_uses: u8) -> Offence {
    // The share of its rounds in which it has a move at hand.
    let at_hand = |using: &Move| match using.pool.map(|pool| pools[usize::from(pool)].uses) {
        Some(Uses::Recharge(_)) => 0.5,
        Some(uses) if let Some(uses) = uses.in_a_fight() => (0.3 * f32::from(uses / using.spends)).min(0.8),
        _ if using.slot.is_some() => SLOTTED,
        _ => 1.0,
    };
    let harms = harms(moves, |_| true);
    let usual = |section: Section| {
        let of_section = || moves.iter().filter(|it| it.section == section && it.when.is_none());
        let each = |using: &Move| harms[using.index()].times(1.0 / f32::from(using.cost.max(1)));
        let at_will =
            of_section().filter(|it| at_hand(it) == 1.0).map(each).fold(Harm::default(), Harm::greater);
        let mixed = |it: &Move| each(it).times(at_hand(it)).plus(at_will.times(1.0 - at_hand(it)));
        of_section().map(mixed).fold(at_will, Harm::greater)
    };
    let legendary = usual(Section::LegendaryAction).times(f32::from(legendary_uses.min(2)));
    let mut all = usual(Section::Action).plus(usual(Section::BonusAction)).plus(legendary);
    let riders = moves.iter().filter(|it| it.when == Some(Trigger::Hitting)).map(|it| mean(&it.always));
    let riders = USUAL_FAILURE * riders.fold(0.0, f32::max);
    all = all.plus(Harm { all: riders, by_attacks: riders, ..Harm::default() });
    let share = |part: f32| if all.all > 0.0 { part / all.all } else { 1.0 };
    Offence {
        threat: all.all.max(1.0),
        by_attacks: share(all.by_attacks).clamp(LEAST_SHARE, 1.0 - LEAST_SHARE),
        by_spells: share(all.by_spells),
        types: all.types,
    }
}

/// How it fights at each distance on a map. What it has only now and then does not decide that.
pub(crate) fn style(moves: &[Move], pools: &[Pool], opportunity_attacks: &[u16]) -> Style {
    let actions = || moves.iter().filter(|it| it.section == Section::Action && it.when.is_none());
    let is_usual = |using: &&Move| using.pool.is_none_or(|pool| pools[usize::from(pool)].size >= USUAL_USES);
    let is_far = |using: &Move| !using.extent.is_close && using.extent.limit > SPITTING;
    let best = |counts: &dyn Fn(&Move) -> bool| {
        let harms = harms(moves, |using| using.extent.limit == ANYWHERE || counts(using));
        let each = actions()
            .filter(is_usual)
            .map(|it| (harms[it.index()].all * if it.slot.is_some() { SLOTTED } else { 1.0 }, it.extent));
        each.filter(|(harm, _)| *harm > 0.0).reduce(|best, next| if next.0 > best.0 { next } else { best })
    };
    let (melee, ranged) = (best(&|using| !is_far(using)), best(&is_far));
    // Nobody makes a way of fighting out of throwing its spear.
    let is_thrown = |using: &Move| {
        using.extent.normal <= THROWING && moves.iter().any(|it| it.is_in_person && it.name == using.name)
    };
    let shots = best(&|using| is_far(using) && !is_thrown(using));
    let guard =
        opportunity_attacks.iter().map(|index| moves[usize::from(*index)].extent.limit).max().unwrap_or(0);
    let apart = actions().filter(|it| it.is_hostile() && !it.extent.is_close && it.extent.far < ANYWHERE);
    let harm_of = |best: Option<(f32, Extent)>| best.map_or(0.0, |(harm, _)| harm);
    Style {
        melee: harm_of(melee),
        ranged: harm_of(ranged),
        reach: melee.map_or(guard, |(_, extent)| extent.near).clamp(1, guard.max(SPITTING)),
        range: ranged
            .map(|(_, extent)| extent.far)
            .or(apart.map(|it| it.extent.far).max())
            .unwrap_or(0)
            .min(255),
        guard,
        is_a_shooter: shots.is_some() && harm_of(shots) >= SHOOTING * harm_of(melee),
        has_specials: actions().any(|it| it.is_special() && it.is_hostile()),
    }
}

/// The usual damage of each move to one target.
pub(super) fn usual_damage(moves: &[Move]) -> Vec<f32> {
    harms(moves, |_| true).iter().zip(moves).map(|(harm, using)| harm.all / crowd(using)).collect()
}

/// Each pass knows the moves that are called on from the pass before it.
fn harms(moves: &[Move], counts: impl Fn(&Move) -> bool) -> Vec<Harm> {
    let of =
        |using: &Move, called: &[Harm]| if counts(using) { harm(using, called) } else { Harm::default() };
    let nothing = vec![Harm::default(); moves.len()];
    (0..=DEEPEST).fold(nothing, |called, _| moves.iter().map(|using| of(using, &called)).collect())
}

fn crowd(using: &Move) -> f32 {
    using.capacity.map_or(1, |room| room.clamp(1, USUAL_CROWD)) as f32
}

fn harm(using: &Move, harms: &[Harm]) -> Harm {
    let best_of = |picks: &Picks| {
        picks.moves.iter().map(|pick| harms[usize::from(*pick)]).fold(Harm::default(), Harm::greater)
    };
    let mut called = Harm::default();
    let tested = match &using.test {
        Test::None => 0.0,
        Test::Attack(attack) => {
            ((21.0 + attack.bonus as f32 - USUAL_ARMOR) / 20.0).clamp(0.05, 0.95) * mean(&attack.hit)
        }
        Test::Save(test) => usual_save(test),
        Test::Routine(strokes) => {
            let each = strokes.iter().map(|stroke| best_of(&stroke.picks).times(stroke.usual_count()));
            called = each.fold(called, Harm::plus);
            0.0
        }
    };
    for op in &using.always.rest {
        if let Op::Use(picks) = op {
            called = called.plus(best_of(picks));
        }
    }
    let all = (tested + mean(&using.always)) * crowd(using);
    let only_if = |is_so: bool| if is_so { all } else { 0.0 };
    let own = Harm {
        all,
        by_attacks: only_if(using.is_attack()),
        by_spells: only_if(using.is_casting),
        types: using.damage_types,
    };
    own.plus(called).times(using.times.into())
}

fn usual_save(test: &SaveTest) -> f32 {
    USUAL_FAILURE * mean(&test.fail) + (1.0 - USUAL_FAILURE) * mean(&test.success)
}

fn mean(results: &Results) -> f32 {
    let later = |op: &Op| match op {
        Op::Damage(part) => part.mean,
        Op::Save(test) => usual_save(test),
        Op::Branch(branch) => (mean(&branch.then) + mean(&branch.otherwise)) / 2.0,
        Op::Choose(options) => options.iter().map(mean).fold(0.0, f32::max),
        Op::Roll(_, rows) => rows.iter().map(|(_, row)| mean(row)).sum::<f32>() / rows.len().max(1) as f32,
        Op::Apply(rule) => mean(&rule.then),
        Op::Deed(_) | Op::Shift(_) | Op::Use(_) | Op::Summon(_) => 0.0,
    };
    results.mean * if results.halved { 0.5 } else { 1.0 } + results.rest.iter().map(later).sum::<f32>()
}

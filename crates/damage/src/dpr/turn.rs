//! The damage of one turn, as a whole distribution.

use std::collections::BTreeMap;

use highlander_dice::Distribution;
use highlander_statblock::DamageType;

use super::OnSave;
use super::routine::{Attacks, Part, Routine, Save, Weapon};
use super::target::{Source, Target};

const POWER_PENALTY: i32 = 5;
const POWER_DAMAGE: i32 = 10;

/// How an attack ends; of a turn, the best that it has managed so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Blow {
    Miss,
    Hit,
    Critical,
}

/// The chances of an attack roll.
#[derive(Clone, Copy)]
pub(super) struct Odds {
    miss: f64,
    pub(super) hit: f64,
    pub(super) critical: f64,
}

/// The damage taken from an attack that lands.
pub(super) struct Landing {
    pub(super) hit: Distribution,
    pub(super) critical: Distribution,
}

/// One weapon's damage: the turn's first hit also carries the once-a-turn dice.
pub(super) struct Strike {
    pub(super) name: &'static str,
    pub(super) first: Landing,
    pub(super) later: Landing,
}

/// A routine against one target, with or without the power attack: everything that no AC changes.
pub(super) struct Turn<'a> {
    attacks: Option<&'a Attacks>,
    power: bool,
    /// The weapon, then the bonus attacks.
    pub(super) strikes: Vec<Strike>,
    /// The damage of the save that is forced once a turn.
    pub(super) spell: Distribution,
}

/// For each best blow so far: its chance, and the damage dealt given that.
type Progress = BTreeMap<Blow, (f64, Distribution)>;

impl<'a> Turn<'a> {
    pub(super) fn new(routine: &'a Routine, target: &Target<'_>, power: bool) -> Self {
        let forced = |on_hit, source| match routine.save.as_ref().filter(|save| save.on_hit == on_hit) {
            Some(save) => after_save(save, target, source),
            None => Distribution::constant(0),
        };
        let strikes = routine.attacks.iter().flat_map(|attacks| {
            let rider = forced(true, Source::Weapon(attacks.make));
            std::iter::once(&attacks.weapon).chain(&attacks.bonus).map(move |weapon| {
                let landing = |first| {
                    let damage = |blow| landed(attacks, weapon, target, blow, first, power).plus(&rider);
                    Landing { hit: damage(Blow::Hit), critical: damage(Blow::Critical) }
                };
                Strike { name: weapon.name, first: landing(true), later: landing(false) }
            })
        });
        Self {
            attacks: routine.attacks.as_ref(),
            power,
            strikes: strikes.collect(),
            spell: forced(false, Source::Spell),
        }
    }

    /// The chances of each of its attack rolls. A 1 misses, and a critical hit needs no total.
    pub(super) fn odds(&self, ac: i32) -> Option<Odds> {
        let attacks = self.attacks?;
        let extra = attacks.extra_to_hit.as_ref().map_or(Distribution::constant(0), Part::total);
        let bonus = extra.shifted(attacks.to_hit - if self.power { POWER_PENALTY } else { 0 });
        let shortfall = bonus.clone().negated();
        let mut odds = Odds { miss: 0.0, hit: 0.0, critical: 0.0 };
        for (face, chance) in attacks.d20.face().iter() {
            match face {
                1 => odds.miss += chance,
                _ if face >= attacks.critical_on => odds.critical += chance,
                _ => {
                    odds.hit += chance * bonus.at_least(ac - face);
                    odds.miss += chance * shortfall.at_least(face - ac + 1);
                }
            }
        }
        Some(odds)
    }

    /// The damage of the whole turn.
    pub(super) fn against(&self, ac: i32) -> Distribution {
        let (Some(attacks), Some(odds), [weapon, bonus @ ..]) =
            (self.attacks, self.odds(ac), &self.strikes[..])
        else {
            return self.spell.clone();
        };
        let mut progress = Progress::from([(Blow::Miss, (1.0, self.spell.clone()))]);
        for _ in 0..attacks.count {
            progress = attack(&progress, odds, |_| Some(weapon));
        }
        // There is one bonus action, and it goes to the best attack on offer.
        progress = attack(&progress, odds, |so_far| {
            let earned = (attacks.after_critical && so_far == Blow::Critical).then_some(weapon);
            let worth = |strike: &Strike| {
                let landing = strike.after(so_far);
                odds.hit * landing.hit.mean() + odds.critical * landing.critical.mean()
            };
            bonus.iter().chain(earned).max_by(|a, b| worth(a).total_cmp(&worth(b)))
        });
        Distribution::mix(progress.values().map(|(chance, damage)| (*chance, damage)))
    }
}

impl Strike {
    fn after(&self, so_far: Blow) -> &Landing {
        if so_far == Blow::Miss { &self.first } else { &self.later }
    }
}

/// The turn after one more attack, with the strike that `choose` picks, if it picks one.
fn attack<'s>(progress: &Progress, odds: Odds, choose: impl Fn(Blow) -> Option<&'s Strike>) -> Progress {
    let mut next = Progress::new();
    let mut reach = |blow, chance: f64, damage: Distribution| {
        let (total, mixed) = next.entry(blow).or_insert_with(|| (0.0, Distribution::constant(0)));
        *mixed = Distribution::mix([(*total, &*mixed), (chance, &damage)]);
        *total += chance;
    };
    for (&so_far, (chance, dealt)) in progress {
        let Some(landing) = choose(so_far).map(|strike| strike.after(so_far)) else {
            reach(so_far, *chance, dealt.clone());
            continue;
        };
        reach(so_far, chance * odds.miss, dealt.clone());
        reach(so_far.max(Blow::Hit), chance * odds.hit, dealt.plus(&landing.hit));
        reach(Blow::Critical, chance * odds.critical, dealt.plus(&landing.critical));
    }
    next
}

/// The damage taken from one hit. A critical hit rolls every die twice, and adds no number twice.
fn landed(
    attacks: &Attacks,
    weapon: &Weapon,
    target: &Target<'_>,
    blow: Blow,
    first: bool,
    power: bool,
) -> Distribution {
    let critical = blow == Blow::Critical;
    let rolls = 1 + u32::from(critical);
    let dice =
        u32::from(weapon.dice.count) * rolls + if critical { attacks.extra_critical_dice as u32 } else { 0 };
    let flat = weapon.dice.modifier + if power { POWER_DAMAGE } else { 0 };

    let mut parts = vec![(weapon.damage_type, weapon.die().repeated(dice).shifted(flat))];
    let typed = |part: &Part| part.damage_type.unwrap_or(weapon.damage_type);
    let doubling = attacks.every_hit.iter().chain(attacks.first_hit.iter().filter(|_| first));
    parts.extend(doubling.map(|part| (typed(part), part.dice.repeated(rolls).shifted(part.flat))));
    parts.extend(attacks.critical_hit.iter().filter(|_| critical).map(|part| (typed(part), part.total())));
    taken(&parts, target, Source::Weapon(attacks.make), 1)
}

fn after_save(save: &Save, target: &Target<'_>, source: Source) -> Distribution {
    let typed = |part: &Part| (part.damage_type.unwrap_or(DamageType::Untyped), part.total());
    let parts: Vec<_> = save.damage.iter().map(typed).collect();
    let (full, half) = (taken(&parts, target, source, 1), taken(&parts, target, source, 2));
    let (failure, success) = match save.on_save {
        OnSave::Half if target.evades(save) => (half, Distribution::constant(0)),
        OnSave::Half => (full, half),
        OnSave::None => (full, Distribution::constant(0)),
    };
    let saves = target.saves(save, source);
    Distribution::mix([(1.0 - saves, &failure), (saves, &success)])
}

/// Parts of one type are added up, divided by `divisor` and resisted together, so they round once.
fn taken(
    parts: &[(DamageType, Distribution)],
    target: &Target<'_>,
    source: Source,
    divisor: i32,
) -> Distribution {
    let mut by_type = BTreeMap::new();
    for (damage_type, part) in parts {
        let sum = by_type.entry(*damage_type).or_insert_with(|| Distribution::constant(0));
        *sum = sum.plus(part);
    }
    by_type.into_iter().fold(Distribution::constant(0), |total, (damage_type, rolled)| {
        let takes = target.takes(damage_type, source);
        total.plus(&rolled.map(|damage| takes(damage / divisor)))
    })
}

/// The chance that `hit_points` are gone within 1, 2, … `turns` turns of `damage`.
pub(super) fn kill_chances(hit_points: Distribution, damage: &Distribution, turns: i32) -> Vec<f64> {
    let (loss, mut standing, mut dead) = (damage.clone().negated(), Some((1.0, hit_points)), 0.0);
    let after_a_turn = |_| {
        standing = standing.take().and_then(|(alive, left): (f64, Distribution)| {
            let left = left.plus(&loss);
            dead += alive * left.clone().negated().at_least(0);
            left.above(0).map(|(survives, left)| (alive * survives, left))
        });
        if standing.is_some() { f64::min(dead, 1.0) } else { 1.0 }
    };
    (0..turns).map(after_a_turn).collect()
}

impl Routine {
    /// No turn's damage spans more values than this, and no one hit's more than the second number.
    pub(super) fn spans(&self) -> (f64, f64) {
        let span = |parts: &[Part]| -> f64 {
            parts
                .iter()
                .map(|part| f64::from(part.dice.max().abs() + part.dice.min().abs() + part.flat.abs()))
                .sum()
        };
        let save = self.save.as_ref().map_or(0.0, |save| span(&save.damage));
        let Some(attacks) = &self.attacks else { return (2.0 * save + 1.0, 1.0) };
        let most = |weapon: &Weapon| {
            weapon.dice.max().max(0) + attacks.extra_critical_dice * i32::from(weapon.dice.sides)
        };
        let weapon = attacks.bonus.iter().map(most).fold(most(&attacks.weapon), i32::max);
        let parts = span(&attacks.every_hit) + span(&attacks.first_hit) + span(&attacks.critical_hit);
        let hit = 2.0 * (f64::from(weapon) + parts + save) + f64::from(POWER_DAMAGE);
        (f64::from(attacks.count + 1) * hit, hit)
    }
}

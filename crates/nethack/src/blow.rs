//! The damage of one hit, built up in the game's order. The order matters: an artifact doubles only what
//! comes before it, and a feeble roll loses bonuses that come after.

use std::collections::BTreeMap;

use highlander_calculator::Refusal;
use highlander_dice::Distribution;

use crate::aim::Aim;
use crate::loadout::Hand;
use crate::situation::Situation;
use crate::tables::{Make, Special, Weapon};
use crate::terms::{Mode, Race, Rank, Role, Size, Skill, Trait};

const POISON_KILLS: f64 = 0.1;

/// A hit that lands.
pub(crate) struct Blow {
    /// The chance that it kills outright. The other fields describe the hits that do not.
    pub(crate) instant_kill: f64,
    /// The chance and the damage of a hit that leaves the target in reach.
    pub(crate) standing: (f64, Distribution),
    /// The same of a joust that pushes it away.
    pub(crate) pushed: (f64, Distribution),
    pub(crate) drains: bool,
    /// What each step adds to the mean.
    pub(crate) sources: Vec<(String, f64)>,
}

impl Blow {
    pub(crate) fn damage(&self) -> Distribution {
        Distribution::mix([&self.standing, &self.pushed].map(|(chance, damage)| (*chance, damage)))
    }
}

/// One way that a hit has gone so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Hit {
    damage: i32,
    /// The attack roll, where an artifact minds it.
    roll: i32,
    /// The target's magic resistance has held.
    resisted: bool,
    /// It earns the skill bonus.
    solid: bool,
    /// It earns the bonuses of rings and Strength.
    wounds: bool,
    joust: bool,
}

/// Every way that it has gone, and where the damage came from.
struct Running {
    hits: BTreeMap<Hit, f64>,
    sources: Vec<(String, f64)>,
}

impl Running {
    /// Adds the roll that `rule` calls for, and credits it to `source`.
    fn roll(&mut self, source: &str, rule: impl Fn(Hit) -> Distribution) {
        let mut added = 0.0;
        for (hit, chance) in std::mem::take(&mut self.hits) {
            for (more, share) in rule(hit).iter() {
                *self.hits.entry(Hit { damage: hit.damage + more, ..hit }).or_default() += chance * share;
                added += chance * share * f64::from(more);
            }
        }
        credit(&mut self.sources, source, added);
    }

    fn add(&mut self, source: &str, rule: impl Fn(Hit) -> i32) {
        self.roll(source, |hit| Distribution::constant(rule(hit)));
    }

    /// With the chance that `odds` gives, `change` happens to a hit.
    fn branch(&mut self, odds: impl Fn(Hit) -> f64, change: impl Fn(Hit) -> Hit) {
        for (hit, chance) in std::mem::take(&mut self.hits) {
            for (hit, share) in [(change(hit), odds(hit)), (hit, 1.0 - odds(hit))] {
                if share > 0.0 {
                    *self.hits.entry(hit).or_default() += chance * share;
                }
            }
        }
    }

    fn mark(&mut self, change: impl Fn(Hit) -> Hit) {
        self.branch(|_| 1.0, change);
    }

    fn part(&self, wanted: impl Fn(Hit) -> bool) -> (f64, Distribution) {
        let hits =
            self.hits.iter().filter(|&(&hit, _)| wanted(hit)).map(|(hit, &chance)| (hit.damage, chance));
        (hits.clone().map(|(_, chance)| chance).sum(), Distribution::weighted(hits))
    }
}

pub(crate) fn credit(sources: &mut Vec<(String, f64)>, source: &str, amount: f64) {
    match sources.iter_mut().find(|(name, _)| name == source) {
        Some((_, total)) => *total += amount,
        None if amount.abs() > 1e-12 => sources.push((source.to_owned(), amount)),
        None => {}
    }
}

/// A die if `applies`, or else nothing.
fn die_if(applies: bool, sides: u16) -> Distribution {
    if applies { Distribution::die(sides) } else { Distribution::constant(0) }
}

impl Situation {
    pub(crate) fn blow(&self, hand: &Hand, aim: &Aim, off_hand: bool) -> Result<Blow, Refusal> {
        let Self { hero, target, loadout, .. } = self;
        let proper = hand.weapon.filter(|_| loadout.is_proper(hand));
        let special = proper.and(hand.special());
        let (kills, rolls) = self.decisive_rolls(special, aim);
        let hits = rolls.iter().map(|(roll, chance)| (Hit { roll, ..Hit::default() }, chance)).collect();
        let mut total = Running { hits, sources: Vec::new() };

        match (hand.weapon, proper) {
            (None, _) => self.punch(&mut total, hand),
            (Some(weapon), None) => self.misuse(&mut total, weapon),
            (_, Some(weapon)) => {
                self.strike(&mut total, hand, weapon)?;
                self.backstab(&mut total, hand);
                self.artifact(&mut total, hand);
                self.joust(&mut total, hand);
                let matched = (hero.is(Role::Samurai) && loadout.fires_matching(Make::Japanese))
                    || (hero.race == Race::Elf && loadout.fires_matching(Make::Elven));
                total.add("matching bow", |_| matched.into());
            }
        }
        total.mark(|hit| Hit { wounds: hit.damage > 0, ..hit });
        total.add("rings", |hit| i32::from(hit.wounds) * hero.increase_damage);
        total.add("Strength", |hit| {
            i32::from(hit.wounds && loadout.mode != Mode::Fired) * self.strength_damage(hand)
        });
        total.add("skill", |hit| i32::from(hit.solid) * self.skill_damage(hand));
        total.add("riding", |hit| i32::from(hit.solid) * self.riding_damage());
        let poisons =
            hand.poisoned && proper.is_some() && loadout.mode.is_ranged() && !target.is(Trait::ResistsPoison);
        total.roll("poison", |_| die_if(poisons, 6));
        let least = i32::from(!target.is(Trait::Shade));
        total.add("floor", |hit| (least - hit.damage).max(0));
        let joust = Distribution::die(if off_hand { 2 } else { 10 }).repeated(2);
        total.roll("joust", |hit| if hit.joust { joust.clone() } else { Distribution::constant(0) });
        if special == Some(Special::Beheads) && target.is(Trait::Headless) && !target.is(Trait::Engulfing) {
            total.add("wild miss", |hit| if hit.roll == 1 { -hit.damage } else { 0 });
        }

        let drains = special == Some(Special::Drains) && !target.is(Trait::ResistsDrain);
        let movable = target.size < Size::Huge && !target.is(Trait::Cornered);
        Ok(Blow {
            instant_kill: if poisons {
                POISON_KILLS
            } else if drains && target.level == 0 {
                1.0
            } else {
                kills
            },
            standing: total.part(|hit| !(hit.joust && movable)),
            pushed: total.part(|hit| hit.joust && movable),
            drains,
            sources: total.sources,
        })
    }

    /// The chance that the attack roll kills outright, and the roll of a hit that does not.
    fn decisive_rolls(&self, special: Option<Special>, aim: &Aim) -> (f64, Distribution) {
        use Trait::*;
        let target = &self.target;
        let rolls = match self.loadout.mode.is_melee() || self.is_3_6() {
            true => aim.roll(),
            // 3.4.3 gives a thrown artifact the roll of the last melee attack.
            false => Distribution::die(20),
        };
        let fatal = match special {
            Some(Special::Beheads) if target.is(Jabberwock) && !target.is(Engulfing) => return (1.0, rolls),
            Some(Special::Beheads) => !target.is_any(&[Headless, Unsolid, Engulfing]),
            Some(Special::Bisects) => !target.is_large() || target.is(Engulfing),
            Some(Special::Bewitches) => false,
            _ => return (0.0, Distribution::constant(20)),
        };
        match rolls.above(1) {
            _ if !fatal => (0.0, rolls),
            Some((spared, rest)) => (1.0 - spared, rest),
            None => (1.0, Distribution::constant(20)),
        }
    }

    fn punch(&self, total: &mut Running, hand: &Hand) {
        let Self { hero, target, .. } = self;
        let sides = if hand.skill == Skill::MartialArts { 4 } else { 2 };
        total.roll(&hand.name, |_| die_if(!target.is(Trait::Shade), sides));
        total.mark(|hit| Hit { solid: self.is_solid(hand, hit.damage), ..hit });
        total.roll("blessed gloves", |_| die_if(hero.blessed_gloves && target.hates_blessings(), 4));
        let sears = hero.silver_ring && hero.gloves.is_none() && target.is(Trait::HatesSilver);
        total.roll("silver ring", |_| die_if(sears, 20));
    }

    fn misuse(&self, total: &mut Running, weapon: &Weapon) {
        // Of silver things only the arrow can be misused, so both versions agree on what hurts a shade.
        total.roll("improper use", |_| die_if(weapon.silver || !self.target.is(Trait::Shade), 2));
        total.roll("silver", |_| {
            die_if(self.is_3_6() && weapon.silver && self.target.is(Trait::HatesSilver), 20)
        });
    }

    fn strike(&self, total: &mut Running, hand: &Hand, weapon: &Weapon) -> Result<(), Refusal> {
        let target = &self.target;
        let dice = if target.is_large() { &weapon.large } else { &weapon.small };
        let dice = dice.0.distribution().map_err(Refusal::new)?;
        let shines = self.is_3_6() && hand.special() == Some(Special::Shines);
        let harmless = (weapon.soft && target.is(Trait::ThickSkin))
            || (target.is(Trait::Shade) && !weapon.silver && !shines);
        if !harmless {
            total.roll("weapon dice", |_| dice.clone());
            total.add("enchantment", |hit| hand.enchantment.max(-hit.damage));
        }

        let banes = [
            ("blessing", 4, hand.blessed && target.hates_blessings()),
            ("axe on wood", 4, hand.skill == Skill::Axe && target.is(Trait::Wooden)),
            ("silver", 20, weapon.silver && target.is(Trait::HatesSilver)),
            ("light", 8, shines && self.loadout.mode.is_melee() && target.is(Trait::Gremlin)),
        ];
        let (names, dice): (Vec<_>, Vec<_>) = banes
            .iter()
            .filter(|bane| bane.2)
            .map(|&(name, sides, _)| (name, Distribution::die(sides)))
            .unzip();
        let bane = dice.iter().fold(Distribution::constant(0), |sum, die| sum.plus(die));
        // The game halves what an artifact is about to double.
        let doubles =
            hand.artifact.is_some_and(|artifact| artifact.damage.is_none() && target.provokes(artifact));
        let bane = if doubles { bane.map(|bonus| (bonus + 1) / 2) } else { bane };
        total.roll(&names.join(" and "), |_| bane.clone());

        total.add("erosion", |hit| -hand.erosion.min(hit.damage - 1).max(0));
        total.mark(|hit| Hit { solid: self.is_solid(hand, hit.damage), ..hit });
        Ok(())
    }

    fn backstab(&self, total: &mut Running, hand: &Hand) {
        let Self { hero, target, loadout, .. } = self;
        let barred = self.is_3_6() && (loadout.mode.is_ranged() || hand.special() == Some(Special::Cleaves));
        let open = target.is(Trait::Fleeing) && !target.is(Trait::Grappling);
        if hero.is(Role::Rogue) && open && loadout.mode != Mode::TwoWeapon && !barred {
            total.roll("backstab", |hit| die_if(hit.solid, hero.level as u16));
        }
    }

    fn artifact(&self, total: &mut Running, hand: &Hand) {
        let target = &self.target;
        let Some(artifact) = hand.artifact.filter(|artifact| target.provokes(artifact)) else { return };
        if artifact.special == Some(Special::Bewitches) {
            total.branch(|_| f64::from(target.magic_resistance) / 100.0, |hit| Hit { resisted: true, ..hit });
        }
        match artifact.damage {
            Some(sides) => total.roll("artifact", |hit| die_if(!hit.resisted, sides)),
            None => total.add("artifact", |hit| hit.damage.max(1)),
        }
        match artifact.special {
            Some(Special::Drains) => total.roll("drained level", |_| self.drained()),
            Some(Special::Bisects) => total.add("deep cut", |hit| if hit.roll == 1 { hit.damage } else { 0 }),
            Some(Special::Bewitches) => {
                total.roll("magical effects", |hit| bewitching(hit, hand.enchantment))
            }
            _ => {}
        }
    }

    /// The hit points that go with a level.
    fn drained(&self) -> Distribution {
        let target = &self.target;
        match self.is_3_6() {
            true if target.is(Trait::Golem) => {
                Distribution::constant(target.hit_points.max() / target.base_level.max(1))
            }
            true if target.is(Trait::AdultDragon) => Distribution::die(5).shifted(3),
            _ => Distribution::die(8),
        }
    }

    fn joust(&self, total: &mut Running, hand: &Hand) {
        let Self { hero, loadout, .. } = self;
        let charging = hand.skill == Skill::Lance && loadout.mode.is_melee() && loadout.riding.is_some();
        if charging && !(hero.stunned || hero.fumbling || self.target.is(Trait::Grappling)) {
            let chance = f64::from(hand.rank.max(Rank::Unskilled) as u8) / 5.0;
            total.branch(
                |hit| if hit.damage > 0 { chance } else { 0.0 },
                |hit| Hit { joust: true, solid: true, ..hit },
            );
        }
    }
}

/// The d4s that come with a probe, a stun, a scare and a cancellation. Enchantment makes each rarer.
fn bewitching(hit: Hit, enchantment: i32) -> Distribution {
    if hit.roll > 8 {
        return Distribution::constant(0);
    }
    let outcomes = if hit.resisted { 7 } else { 11 };
    let stuns = (outcomes - 1 - enchantment.max(0)).max(0);
    let scares_on = match enchantment {
        ..=2 => 4,
        3..=5 => 2,
        6..=8 => 1,
        _ => 0,
    };
    let roll = hit.roll + i32::from(hit.resisted);
    let certain = 1 + i32::from(roll <= scares_on) + i32::from(roll <= scares_on / 2);
    let dice =
        Distribution::weighted([(certain, f64::from(outcomes - stuns)), (certain + 1, f64::from(stuns))]);
    dice.and_then(|count| Distribution::die(4).repeated(count as u32))
}

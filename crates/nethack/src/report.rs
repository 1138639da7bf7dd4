//! The figures for one hero, weapon and target.

use highlander_calculator::{Refusal, Spread, tidy};
use highlander_dice::Distribution;
use serde::Serialize;
use utoipa::ToSchema;

use crate::NethackRequest;
use crate::action::{Action, Attack, Counting};
use crate::kill::NEGLIGIBLE;
use crate::situation::Situation;
use crate::tables::Special;
use crate::terms::{Mode, Trait, Version};

/// A hero's damage. Each distribution leaves out instant kills; the times to kill include them.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct NethackReport {
    pub(crate) version: Version,
    /// The hero, as understood.
    pub(crate) hero: String,
    pub(crate) mode: Mode,
    /// The weapons, as understood.
    pub(crate) attack: String,
    pub(crate) target: NethackTarget,
    /// Assumptions, and rules that the figures leave out.
    pub(crate) notes: Vec<String>,
    /// The attack roll of the weapon or of each missile.
    pub(crate) to_hit: ToHit,
    /// The off hand's own roll; null unless it has one, as in 3.6.
    pub(crate) off_hand_to_hit: Option<ToHit>,
    /// The share of hits that kill outright.
    pub(crate) instant_kill_per_hit: f64,
    /// `beheading`, `bisection`, `draining` or `poison`; null if no hit kills outright.
    pub(crate) instant_kill_by: Option<&'static str>,
    /// The mean number of missiles in an action; 1 in melee.
    pub(crate) shots_per_action: f64,
    pub(crate) most_shots: i32,
    pub(crate) actions_per_turn: f64,
    /// Where the damage comes from, in the order that the game adds it.
    pub(crate) sources: Vec<DamageSource>,
    /// One hit that lands, from the main hand.
    pub(crate) per_hit: Spread,
    pub(crate) off_hand_per_hit: Option<Spread>,
    /// Misses included.
    pub(crate) per_action: Spread,
    /// Misses and speed included.
    pub(crate) per_turn: Spread,
    /// With two weapons, a hit is a swing of both that does not miss.
    pub(crate) hits_to_kill: Wait,
    pub(crate) actions_to_kill: Wait,
    pub(crate) turns_to_kill: Wait,
    #[serde(skip)]
    pub(crate) explain: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct NethackTarget {
    pub(crate) name: String,
    /// Whether weapons use their large dice.
    pub(crate) large: bool,
    pub(crate) ac: i32,
    pub(crate) level: i32,
    pub(crate) hit_dice: String,
    pub(crate) mean_hit_points: f64,
    pub(crate) magic_resistance: i32,
    /// It acts this many times in 12 turns; null for a target that is only a size.
    pub(crate) speed: Option<i32>,
    pub(crate) traits: Vec<Trait>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = damage::ToHit)]
pub(crate) struct ToHit {
    pub(crate) chance: f64,
    /// These add up to the highest roll of the d20 that hits.
    pub(crate) terms: Vec<ToHitTerm>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct ToHitTerm {
    pub(crate) name: String,
    /// The mean, for an artifact's die.
    pub(crate) value: f64,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct DamageSource {
    pub(crate) name: String,
    /// What it adds to the mean of a hit from the main hand.
    pub(crate) per_hit: f64,
    pub(crate) per_action: f64,
    /// Its share of an action's damage; negative for a penalty.
    pub(crate) share: f64,
}

/// How many hits, actions or turns a kill takes. A figure is null if it lies past 2,000 of them.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = damage::Wait)]
pub(crate) struct Wait {
    pub(crate) mean: Option<f64>,
    pub(crate) median: Option<usize>,
    /// Nine kills in ten take no more than this.
    pub(crate) percentile_90: Option<usize>,
    /// The chance of a kill within 1, 2, …, until it is all but certain.
    pub(crate) within: Vec<f64>,
}

impl NethackRequest {
    /// Works out the damage, or says why the loadout is impossible.
    pub fn solve(&self) -> Result<NethackReport, Refusal> {
        let situation = Situation::new(self)?;
        let action = Action::new(&situation)?;
        let (per_action, actions) = (action.damage(), situation.hero.actions_per_turn(situation.version));
        let by_hits = situation.survival(&action.swing(Counting { misses: false, instant_kills: true }));
        let by_actions = situation.survival(&action.fates(Counting { misses: true, instant_kills: true }));
        Ok(NethackReport {
            version: situation.version,
            hero: situation.describe_hero(),
            mode: situation.loadout.mode,
            attack: situation.describe_attack(),
            target: NethackTarget::new(&situation),
            notes: situation.notes(self, &action)?,
            to_hit: ToHit::new(&action.main),
            off_hand_to_hit: action.off.as_ref().filter(|_| !action.one_roll).map(ToHit::new),
            instant_kill_per_hit: tidy(action.main.blow.instant_kill),
            instant_kill_by: (action.main.blow.instant_kill > 0.0).then(|| {
                match situation.loadout.main.special() {
                    Some(Special::Beheads) => "beheading",
                    Some(Special::Bisects) => "bisection",
                    Some(Special::Drains) => "draining",
                    _ => "poison",
                }
            }),
            shots_per_action: tidy(action.shots.mean()),
            most_shots: action.shots.max(),
            actions_per_turn: tidy(actions.mean()),
            sources: DamageSource::all(&action, &per_action),
            per_hit: Spread::of(&action.main.blow.damage()),
            off_hand_per_hit: action.off.as_ref().map(|off| Spread::of(&off.blow.damage())),
            per_action: Spread::of(&per_action),
            per_turn: Spread::of(&actions.and_then(|count| per_action.repeated(count as u32))),
            hits_to_kill: Wait::new(&by_hits),
            turns_to_kill: Wait::new(&situation.survival_by_turns(&by_actions)),
            actions_to_kill: Wait::new(&by_actions),
            explain: self.explain,
        })
    }
}

impl NethackTarget {
    fn new(Situation { target, .. }: &Situation) -> Self {
        Self {
            name: target.name.clone(),
            large: target.is_large(),
            ac: target.ac,
            level: target.level,
            hit_dice: target.hit_dice.clone(),
            mean_hit_points: tidy(target.hit_points.mean()),
            magic_resistance: target.magic_resistance,
            speed: target.species.map(|species| species.speed),
            traits: target.traits.iter().copied().collect(),
        }
    }
}

impl ToHit {
    fn new(Attack { aim, .. }: &Attack) -> Self {
        let dice = (aim.artifact_dice.max() > 0).then(|| ("artifact's die", tidy(aim.artifact_dice.mean())));
        let terms = aim.terms.iter().map(|&(name, value)| (name, value.into())).chain(dice);
        let terms = terms.map(|(name, value)| ToHitTerm { name: name.to_owned(), value });
        Self { chance: tidy(aim.chance()), terms: terms.collect() }
    }
}

impl DamageSource {
    fn all(action: &Action, per_action: &Distribution) -> Vec<Self> {
        let sources = action.sources().into_iter().map(|(name, mean)| {
            let own = action.main.blow.sources.iter().find(|(source, _)| *source == name);
            let share = if per_action.max() > 0 { mean / per_action.mean() } else { 0.0 };
            Self {
                per_hit: own.map_or(0.0, |&(_, mean)| tidy(mean)),
                per_action: tidy(mean),
                share: tidy(share),
                name,
            }
        });
        sources.collect()
    }
}

impl Wait {
    fn new(survival: &[f64]) -> Self {
        let reaches = |share: f64| survival.iter().position(|alive| 1.0 - alive >= share - NEGLIGIBLE);
        let ends = survival.last().is_some_and(|&alive| alive < 1e-10);
        let shown = reaches(1.0 - 1e-6).unwrap_or(if reaches(1e-9).is_some() { survival.len() } else { 0 });
        // A difference from 1 is only good to so many decimals.
        let dead = |alive: &f64| ((1.0 - alive).max(0.0) * 1e12).round() / 1e12;
        Self {
            mean: ends.then(|| tidy(survival.iter().sum())),
            median: reaches(0.5),
            percentile_90: reaches(0.9),
            within: survival.iter().skip(1).take(shown).map(dead).collect(),
        }
    }
}

//! How many of which monsters, from as few fights as will tell.

use std::cmp::Ordering;

use highlander_dice::{DiceSource, Stream};
use highlander_runs::Member;
use highlander_sim::odds::PartyRisk;
use highlander_sim::{Effort, Matchup, RunTally, Stopped};

use crate::aim::Aim;
use crate::recipes::{Recipe, Shape};

/// The runs after which a candidate is dropped if it is plainly too easy or too hard.
const LOOKS: [u64; 4] = [24, 72, 216, 648];
/// How many recipes of one shape are tried at a time. It does not depend on the threads, so nor does the answer.
const WAVE: usize = 4;
const MOST_WAVES: usize = 12;
/// How much luck counts in the choice of recipes, so that another seed finds other monsters.
const WHIM: f64 = 0.7;

/// A recipe with a number, and how the party fared against it.
#[derive(Clone, Debug)]
pub(crate) struct Trial<'m> {
    pub(crate) recipe: Recipe<'m>,
    pub(crate) count: usize,
    pub(crate) risk: PartyRisk,
}

/// A search that can be taken further.
pub(crate) struct Search<'m> {
    /// The party on its ground, with no enemy.
    stage: &'m Matchup,
    aim: Aim,
    seed: u64,
    shelves: Vec<Shelf<'m>>,
    /// The best of each recipe that was tried.
    pub(crate) trials: Vec<Trial<'m>>,
    pub(crate) tried: usize,
}

/// The recipes of one shape that are still to be tried.
struct Shelf<'m> {
    recipes: Vec<Recipe<'m>>,
    /// The logarithm of the XP at which this shape seems to suit the party.
    worth: f64,
    waves_left: usize,
}

impl<'m> Search<'m> {
    pub(crate) fn new(
        stage: &'m Matchup,
        mut recipes: Vec<Recipe<'m>>,
        aim: Aim,
        xp: f64,
        seed: u64,
    ) -> Self {
        // The answer's own dice are those of the seed itself.
        let seed = !seed;
        let mut dice = Stream::new(seed, u64::MAX);
        recipes.iter_mut().for_each(|it| it.oddness += WHIM * f64::from(dice.roll(1000)) / 1000.0);
        let shelves = Shape::ALL.map(|shape| Shelf {
            recipes: recipes.iter().filter(|it| it.shape == shape).cloned().collect(),
            worth: xp.ln(),
            // A solo has no number to adjust, and costs little to try.
            waves_left: MOST_WAVES * if shape == Shape::Solo { 2 } else { 1 },
        });
        Self { stage, aim, seed, shelves: shelves.into(), trials: Vec::new(), tried: 0 }
    }

    /// Tries a few more recipes of a shape, and gives those that seem to suit. None if the shape is given up.
    pub(crate) fn wave(&mut self, shape: Shape, effort: &Effort) -> Result<Option<Vec<Trial<'m>>>, Stopped> {
        let Some(recipes) = self.shelves[shape as usize].take() else { return Ok(None) };
        let climbs = effort.each(&recipes, |recipe, effort| self.climb(recipe, effort))?;
        self.tried += climbs.iter().map(Vec::len).sum::<usize>();
        let by_miss = |a: &Trial, b: &Trial| {
            let misses = |it: &Trial| self.aim.judge(&it.risk).is_ne();
            misses(a).cmp(&misses(b)).then(self.aim.miss(&a.risk).total_cmp(&self.aim.miss(&b.risk)))
        };
        let mut best: Vec<_> =
            climbs.into_iter().filter_map(|climb| climb.into_iter().min_by(by_miss)).collect();
        let hints = best
            .iter()
            .map(|it| it.recipe.xp(it.count).ln() - 0.4 * f64::from(self.aim.judge(&it.risk) as i8));
        if !best.is_empty() {
            self.shelves[shape as usize].worth = hints.sum::<f64>() / best.len() as f64;
        }
        self.trials.extend_from_slice(&best);
        best.retain(|it| self.aim.judge(&it.risk).is_eq());
        Ok(Some(best))
    }

    /// Spares the search the recipes that could only repeat a monster.
    pub(crate) fn forget(&mut self, is_a_repeat: impl Fn(&Recipe<'m>) -> bool) {
        self.shelves.iter_mut().for_each(|shelf| shelf.recipes.retain(|it| !is_a_repeat(it)));
    }

    /// Bisects the numbers of a recipe. One that the map has no room for counts as too many.
    fn climb(&self, recipe: &Recipe<'m>, effort: &Effort) -> Result<Vec<Trial<'m>>, Stopped> {
        let (mut low, mut high, mut trials) = (*recipe.counts.start(), *recipe.counts.end(), Vec::new());
        while low <= high {
            let count = (low * high).isqrt();
            let risk = self.look(recipe, count, effort)?;
            trials.extend(risk.map(|risk| Trial { recipe: recipe.clone(), count, risk }));
            match risk.map_or(Ordering::Greater, |risk| self.aim.judge(&risk)) {
                Ordering::Less => low = count + 1,
                Ordering::Equal => break,
                Ordering::Greater => high = count - 1,
            }
        }
        Ok(trials)
    }

    fn look(&self, recipe: &Recipe<'m>, count: usize, effort: &Effort) -> Result<Option<PartyRisk>, Stopped> {
        let mut matchup = self.stage.clone();
        matchup.members.extend(recipe.creatures(count).map(|it| Member::new(it.clone(), 1, false)));
        if matchup.members.len() > highlander_engine::MOST_CREATURES || matchup.check().is_err() {
            return Ok(None);
        }
        let (mut tally, mut risk) = (RunTally::empty(&matchup), None);
        for runs in LOOKS {
            tally.add(&matchup.tally(self.seed, tally.runs()..runs, effort)?);
            // A fight that often has no end suits nobody.
            if tally.draws.values().sum::<u64>() * 10 > runs {
                return Ok(None);
            }
            if self.aim.is_settled(risk.insert(PartyRisk::new(&tally.sides[0], runs, None))) {
                break;
            }
        }
        Ok(risk)
    }
}

impl<'m> Shelf<'m> {
    /// The most promising recipes, with no monster twice unless it is in all of them.
    fn take(&mut self) -> Option<Vec<Recipe<'m>>> {
        self.waves_left = self.waves_left.checked_sub(1).filter(|_| !self.recipes.is_empty())?;
        let worth = self.worth;
        let cost = |it: &Recipe| {
            let middle = (it.counts.start() * it.counts.end()).isqrt();
            ((it.oddness + (it.xp(middle).ln() - worth).abs()) * 1000.0) as u32
        };
        self.recipes.sort_by_cached_key(cost);
        let mut taken: Vec<Recipe> = Vec::new();
        for _ in 0..WAVE.min(self.recipes.len()) {
            let repeats = |it: &Recipe| {
                let monsters = || taken.iter().flat_map(|it| it.creatures(1));
                it.creatures(1).filter(|it| monsters().any(|other| other.slug() == it.slug())).count()
            };
            let choices = 0..self.recipes.len().min(10 * WAVE);
            let place = choices.min_by_key(|place| {
                cost(&self.recipes[*place]) as usize + 500 * repeats(&self.recipes[*place])
            })?;
            taken.push(self.recipes.remove(place));
        }
        Some(taken)
    }
}

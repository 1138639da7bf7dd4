//! From a wish to its finalists, fought again on fresh dice.

use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_engine::Straits;
use highlander_sim::odds::XpBudget;
use highlander_sim::{Effort, Matchup, Scenario, ScenarioError, SideSpec, Simulation, Stopped, fresh_seed};

use crate::aim::Aim;
use crate::recipes::{Recipe, Shape, recipes};
use crate::search::{Search, Trial};
use crate::{Balance, Encounter, Headcount, Wish, invalid};

const USUAL_COUNT: usize = 5;
const MOST_COUNT: usize = 20;
/// The runs of a finalist.
const RUNS: u64 = 4000;
/// How many misses are shown when nothing fits.
const NEAREST: usize = 3;
/// About what one encounter takes, search and all. It only serves the progress bar.
const RUNS_TO_FIND_ONE: u64 = 12_000;

/// A party and a wish, with nothing left that could be refused.
#[derive(Clone, Debug)]
pub struct BalanceQuestion {
    terms: Scenario,
    catalogue: Catalogue,
    stage: Matchup,
    aim: Aim,
    first_guess: f64,
    pool: Vec<Arc<Entry>>,
    required: Option<Arc<Entry>>,
    number: Headcount,
    count: usize,
    seed: u64,
}

impl BalanceQuestion {
    /// The party is the only side of `terms`.
    pub fn new(terms: &Scenario, wish: &Wish, catalogue: &Catalogue) -> Result<Self, ScenarioError> {
        let aim = match (wish.difficulty, wish.death) {
            (Some(verdict), None) => Aim::Verdict(verdict),
            (None, Some(risk)) => Aim::Death(risk),
            _ => {
                return invalid(
                    "give one of `difficulty` (low, moderate, high or deadly) and `death` (a chance, as `10%`)",
                );
            }
        };
        let count = wish.count.unwrap_or(USUAL_COUNT);
        if !(1..=MOST_COUNT).contains(&count) {
            return invalid(format!("`count` must be from 1 to {MOST_COUNT}"));
        }
        if terms.sides.len() != 1 {
            return invalid("give one party, such as `party-5`; the enemies are what is searched for");
        }
        let stocked = terms.stocked(catalogue)?;
        let required = wish.including.as_deref().map(|name| stocked.find(name)).transpose()?;
        let mut pool = stocked.monsters()?;
        pool.retain(|it| wish.filter.admits(it) && it.block().level.is_none());
        let Some(stand_in) = required
            .as_ref()
            .or_else(|| pool.iter().min_by_key(|it| (it.block().speed.walk == 0, it.block().size)))
        else {
            return invalid("no monster passes the filters; `bestiary list` takes the same ones");
        };
        let mut stage = against(terms, format!("1 {}", stand_in.slug())).matchup(catalogue)?;
        let budget = check_the_stage(&stage, stand_in)?;
        stage.members.retain(|it| it.side == 0);
        let (number, seed) = (wish.number.clone().unwrap_or_default(), terms.seed.unwrap_or_else(fresh_seed));
        let (terms, catalogue, first_guess) = (terms.clone(), catalogue.clone(), aim.first_guess(budget));
        Ok(Self { terms, catalogue, stage, aim, first_guess, pool, required, number, count, seed })
    }

    /// Takes the shapes in turn, until there are enough encounters or no shape has more to give.
    pub fn answer(&self, effort: &Effort) -> Result<Balance, Stopped> {
        let recipes = recipes(&self.pool, self.required.as_ref(), &self.number);
        let mut search = Search::new(&self.stage, recipes, self.aim, self.first_guess, self.seed);
        let mut shapes: Vec<(Shape, Vec<Trial>)> = Shape::ALL.map(|shape| (shape, Vec::new())).into();
        let (mut found, mut used) = (Vec::new(), Vec::<&str>::new());
        while found.len() < self.count && !shapes.is_empty() {
            effort.expect(RUNS_TO_FIND_ONE * (self.count - found.len()) as u64);
            let (shape, mut finalists) = shapes.remove(0);
            let Some((recipe, encounter)) = self.find(shape, &mut finalists, &mut search, effort)? else {
                continue;
            };
            let is_free = |it: &&Arc<Entry>| self.required.as_ref().is_none_or(|own| own.slug() != it.slug());
            used.extend(recipe.creatures(1).filter(is_free).map(|it| it.slug()));
            let is_a_repeat = |recipe: &Recipe| recipe.creatures(1).any(|it| used.contains(&it.slug()));
            shapes.push((shape, finalists));
            shapes.iter_mut().for_each(|(_, finalists)| finalists.retain(|it| !is_a_repeat(&it.recipe)));
            search.forget(is_a_repeat);
            found.push(encounter);
        }
        if found.is_empty() {
            search.trials.sort_by(|a, b| self.aim.miss(&a.risk).total_cmp(&self.aim.miss(&b.risk)));
            for trial in search.trials.iter().take(NEAREST.min(self.count)) {
                found.extend(self.confirm(trial, effort)?);
            }
        }
        found.sort_by_key(|it| (!it.fits, it.shape as u8));
        Ok(Balance::new(&self.stage, self.aim, [self.seed, RUNS], [self.count, search.tried], found))
    }

    /// The next encounter of a shape that holds up.
    fn find<'m>(
        &self,
        shape: Shape,
        finalists: &mut Vec<Trial<'m>>,
        search: &mut Search<'m>,
        effort: &Effort,
    ) -> Result<Option<(Recipe<'m>, Encounter)>, Stopped> {
        loop {
            while !finalists.is_empty() {
                let trial = finalists.remove(0);
                if let Some(encounter) = self.confirm(&trial, effort)?.filter(|it| it.fits) {
                    return Ok(Some((trial.recipe, encounter)));
                }
            }
            let Some(more) = search.wave(shape, effort)? else { return Ok(None) };
            *finalists = more;
        }
    }

    /// Just what `simulate` would do with that side and seed. None if it would refuse them.
    fn confirm(
        &self,
        Trial { recipe, count, .. }: &Trial,
        effort: &Effort,
    ) -> Result<Option<Encounter>, Stopped> {
        let side = recipe.side(*count);
        let Ok(matchup) = against(&self.terms, side.clone()).matchup(&self.catalogue) else {
            return Ok(None);
        };
        let odds = Simulation::new(&matchup, self.seed, &matchup.tally(self.seed, 0..RUNS, effort)?);
        Ok(odds.ok().and_then(|odds| Encounter::new(side, recipe.shape, odds, self.aim)))
    }
}

fn against(terms: &Scenario, enemies: String) -> Scenario {
    let mut scenario = terms.clone();
    scenario.sides.push(SideSpec::Names(enemies));
    scenario
}

/// The search swaps the enemies, so no override may have changed the one that stands in for them.
fn check_the_stage(stage: &Matchup, stand_in: &Entry) -> Result<XpBudget, ScenarioError> {
    let is_changed = stage.members_of(1).any(|it| {
        it.entry.block() != stand_in.block()
            || (it.hit_points, it.flees_at, it.back_rank) != (None, None, false)
            || it.straits != Straits::default()
    });
    if is_changed {
        return invalid(
            "the enemies are not chosen yet, so an override can make them only `surprised`, in their `lair`, or flee",
        );
    }
    match XpBudget::of(stage, 0) {
        _ if !stage.members_of(0).any(|it| it.is_character()) => invalid(
            "a verdict is about characters, and this party has none; try `party-5` or `paladin-6, wizard-6`",
        ),
        Some(budget) => Ok(budget),
        None => invalid(format!("{} is a character, and an encounter is of monsters", stand_in.name())),
    }
}

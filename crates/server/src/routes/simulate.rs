//! `/simulate` and `/fight`.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use highlander_sim::fight::Draft;
use highlander_sim::{Answer, Effort, Fight, Question, Scenario, ScenarioError};
use utoipa_axum::routes;

use super::Routes;
use super::combat::Presentation;
use crate::app::Shared;
use crate::http::{Json, Problem, Query};
use crate::workers;

/// For one line-up.
const MOST_RUNS: u64 = 10_000_000;
/// Creatures times runs, over all the line-ups of a request.
const BUDGET: u64 = 100_000_000;
/// The answer can have a line for each feature of each creature of each line-up.
const MOST_ROWS: usize = 100_000;
/// Enough for the whole budget, unless its fights go on for dozens of rounds.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(600);

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(simulate)).routes(routes!(fight))
}

/// The odds of a fight
///
/// A request can have 200 creatures in a line-up and 10,000,000 runs of it, within a budget of 100,000,000
/// for creatures times runs. A `ground` is built in, or the text of a map. The work stops if the client leaves. It feeds no combat metric.
#[utoipa::path(
    post,
    path = "/simulate",
    tag = "odds",
    request_body = Scenario,
    responses((status = OK, description = "A simulation, a sweep or a comparison", body = Answer)),
)]
async fn simulate(State(app): Shared, Json(scenario): Json<Scenario>) -> Result<Response, Problem> {
    // What needs no look-up is refused without a wait in the queue.
    if let (Some(runs), None) = (scenario.runs, scenario.precision) {
        within_budget("simulate", runs, 0)?;
    }
    let shelves = app.clone();
    let job = move |cancelled: &AtomicBool| {
        let question = Question::new(&scenario, |edition| Ok(shelves.catalogue(edition).clone()))?;
        within_budget("simulate", question.runs(), question.creatures())?;
        if question.features() > MOST_ROWS {
            return Err(Problem::invalid(format!(
                "the creatures of all its line-ups can have {MOST_ROWS} features between them; use fewer, or \
                 `highlander simulate`, which has no such limit"
            )));
        }
        let answer = question.answer(&Effort::new(NonZeroUsize::MIN).until(cancelled));
        Ok(Json(answer.map_err(Problem::busy)?).into_response())
    };
    app.workers.run_or_move(&app.slow_workers, TIME_LIMIT, job).await
}

pub(super) fn within_budget(command: &str, runs: u64, creatures: u64) -> Result<(), Problem> {
    let most = MOST_RUNS.min(BUDGET / creatures.max(1));
    if runs <= most {
        return Ok(());
    }
    Err(Problem::invalid(format!(
        "this could take {runs} runs; a request can have {MOST_RUNS} runs, and {BUDGET} for creatures times \
         runs. Set `runs` to {most} or fewer, or use `highlander {command}`, which has no budget"
    )))
}

/// One run of a simulation, blow by blow
///
/// The body is that of `/simulate`, plus `index`. It feeds no combat metric.
#[utoipa::path(
    post,
    path = "/fight",
    tag = "odds",
    request_body(content = Scenario, example = json!({"sides": ["troll", "2 owlbear"], "seed": 1, "index": 0})),
    params(Presentation),
    responses((status = OK, description = "The fight", content((Fight = "application/json"), (str = "text/plain")))),
)]
async fn fight(
    State(app): Shared,
    Query(presentation): Query<Presentation>,
    headers: HeaderMap,
    Json(scenario): Json<Scenario>,
) -> Result<Response, Problem> {
    let shelves = app.clone();
    let job = move |cancelled: &AtomicBool| {
        let catalogue = shelves.catalogue(scenario.edition);
        let bout = scenario.bout(catalogue)?;
        let fight = bout.fight_with(catalogue, &Effort::new(NonZeroUsize::MIN).until(cancelled));
        Ok(presentation.show(Draft(fight.map_err(Problem::busy)?), &headers))
    };
    app.workers.run_or_move(&app.slow_workers, workers::TIME_LIMIT, job).await
}

impl From<ScenarioError> for Problem {
    fn from(error: ScenarioError) -> Self {
        Self::invalid(error)
    }
}

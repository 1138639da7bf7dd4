//! `/simulate` and `/fight`.

use std::sync::atomic::AtomicBool;

use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use highlander_sim::fight::Draft;
use highlander_sim::{Answer, Fight, Question, Scenario};
use utoipa_axum::routes;

use super::budget::{LONG_TIME_LIMIT, one_thread, within_budget};
use super::parameters::Presentation;
use crate::app::{Routes, Shared};
use crate::http::{Json, Problem, Query};
use crate::workers::TIME_LIMIT;

/// The answer can have a line for each feature of each creature of each line-up.
const MOST_ROWS: usize = 100_000;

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
        let answer = question.answer(&one_thread(cancelled));
        Ok(Json(answer.map_err(Problem::busy)?).into_response())
    };
    app.workers.run_or_move(&app.slow_workers, LONG_TIME_LIMIT, job).await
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
        let fight = bout.fight_with(catalogue, &one_thread(cancelled));
        Ok(presentation.show(Draft(fight.map_err(Problem::busy)?), &headers))
    };
    app.workers.run_or_move(&app.slow_workers, TIME_LIMIT, job).await
}

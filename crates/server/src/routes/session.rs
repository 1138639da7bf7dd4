//! `/day` and `/balance`.

use std::sync::atomic::AtomicBool;

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use highlander_balance::{Balance, BalanceQuestion, Form};
use highlander_sim::day::{Day, DayAnswer, DayLog, DayQuestion};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::budget::{LONG_TIME_LIMIT, one_thread, within_budget};
use crate::app::{Routes, Shared};
use crate::http::{Json, Problem};

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(day)).routes(routes!(balance))
}

/// The odds of a day, or one day blow by blow if an `index` was given.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum DayReply<'p> {
    Answer(DayAnswer),
    Log(DayLog<'p>),
}

/// The odds of fights in a row, with rests between them
///
/// The limits are those of `/simulate`, with the creatures of all the fights counted. It feeds no combat metric.
#[utoipa::path(
    post,
    path = "/day",
    tag = "odds",
    request_body = Day,
    responses((status = OK, description = "A day's odds, a sweep, a comparison or one day's log", body = DayReply)),
)]
async fn day(State(app): Shared, Json(day): Json<Day>) -> Result<Response, Problem> {
    let (day, shelves) = (day.scenario(), app.clone());
    let job = move |cancelled: &AtomicBool| {
        let question = DayQuestion::new(&day, shelves.catalogue(day.edition))?;
        let effort = one_thread(cancelled);
        let reply = match day.index {
            Some(index) => question.log(index, &effort).map(DayReply::Log),
            None => {
                within_budget("day", question.runs(), question.creatures())?;
                question.answer(&effort).map(DayReply::Answer)
            }
        };
        Ok(Json(reply.map_err(Problem::busy)?).into_response())
    };
    app.workers.run_or_move(&app.slow_workers, LONG_TIME_LIMIT, job).await
}

/// Encounters that are as hard for a party as you ask
///
/// It takes some seconds, and stops if the client leaves. It feeds no combat metric.
#[utoipa::path(
    post,
    path = "/balance",
    tag = "odds",
    request_body = Form,
    responses((status = OK, description = "The encounters that fit, or else the nearest", body = Balance)),
)]
async fn balance(State(app): Shared, Json(form): Json<Form>) -> Result<Json<Balance>, Problem> {
    let ((terms, wish), shelves) = (form.parts()?, app.clone());
    let job = move |cancelled: &AtomicBool| {
        let question = BalanceQuestion::new(&terms, &wish, shelves.catalogue(terms.edition))?;
        question.answer(&one_thread(cancelled)).map_err(Problem::busy)
    };
    app.workers.run_or_move(&app.slow_workers, LONG_TIME_LIMIT, job).await.map(Json)
}

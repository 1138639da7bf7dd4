//! The routes: one file for each group, with a `routes` function that is listed here.
//!
//! What several groups need is in `budget`, `parameters` and `refusals`.

mod budget;
mod check;
mod combat;
mod damage;
mod description;
mod faults;
mod metrics;
mod monsters;
mod page;
mod parameters;
mod probes;
mod rate;
mod refusals;
mod sample;
mod session;
mod simulate;

use std::sync::Arc;

use axum::Router;
use axum::http::{Method, StatusCode, Uri};
use axum::middleware::from_fn_with_state;

use crate::app::{App, Routes};
use crate::http::{Parameters, Problem, Room, Supervisor, supervise};

const GROUPS: &[fn() -> Routes] = &[
    check::routes,
    damage::routes,
    combat::routes,
    faults::routes,
    metrics::routes,
    monsters::routes,
    page::routes,
    probes::routes,
    rate::routes,
    sample::routes,
    session::routes,
    simulate::routes,
];

pub(crate) fn router(app: &Arc<App>) -> Router {
    let routes = GROUPS.iter().fold(Routes::default(), |routes, group| routes.merge(group()));
    let (router, description) = description::describe(routes);
    let parameters = Parameters::described_in(&description);
    let supervisor = Supervisor { app: app.clone(), parameters, room: Room::default() };
    router
        .fallback(no_such_route)
        .method_not_allowed_fallback(no_such_method)
        .layer(from_fn_with_state(Arc::new(supervisor), supervise))
        .with_state(app.clone())
}

async fn no_such_route(uri: Uri) -> Problem {
    Problem::not_found(format!("there is nothing at {}; /openapi.json lists the routes", uri.path()))
}

async fn no_such_method(method: Method, uri: Uri) -> Problem {
    let detail = format!("{} does not take {method}; the Allow header says what it takes", uri.path());
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, detail)
}

//! `/sample/{topic}`: where an alert's link leads, since an alert cannot read exemplars.

use axum::extract::State;
use axum::response::Redirect;
use highlander_metrics::Metrics;
use utoipa_axum::routes;

use super::parameters::Shelf;
use crate::app::{Routes, Shared};
use crate::http::{Path, Problem, Query};

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(sample))
}

/// The log of a recent fight with some kind of roll, anomaly, ending or broken law
#[utoipa::path(
    get,
    path = "/sample/{topic}",
    tag = "drills",
    params(
        (
            "topic" = String,
            Path,
            description = "`random`, `draw`, or a value of the metrics' label `roll`, `anomaly`, `ending` or `law`",
            example = "random",
        ),
        Shelf,
    ),
    responses(
        (status = TEMPORARY_REDIRECT, description = "`Location` is the fight's replay, as text"),
        (status = NOT_FOUND, description = "There is no such topic, or this instance has had no such fight"),
    ),
)]
async fn sample(
    State(app): Shared,
    Path(topic): Path<String>,
    Query(shelf): Query<Shelf>,
) -> Result<Redirect, Problem> {
    let edition = shelf.edition.unwrap_or(app.settings.edition);
    let topics: Vec<_> = Metrics::topics().collect();
    match app.metrics.sample(edition, &topic) {
        Some(id) => Ok(Redirect::temporary(&format!("/replay/{id}?format=text"))),
        None if topics.contains(&&*topic) => Err(Problem::not_found(format_args!(
            "this instance has had no {edition} fight for `{topic}` yet"
        ))),
        None => Err(Problem::not_found(format_args!(
            "`{topic}` is no topic; the topics are {}",
            topics.join(", ")
        ))),
    }
}

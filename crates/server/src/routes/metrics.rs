//! `/metrics`.

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use highlander_metrics::Format;
use utoipa_axum::routes;

use super::Routes;
use crate::app::Shared;
use crate::http::{Problem, accept};

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(metrics)).routes(routes!(actuator))
}

/// The metrics, for Prometheus
///
/// With `Accept: application/openmetrics-text` they have exemplars.
#[utoipa::path(
    get,
    path = "/metrics",
    tag = "service",
    responses((
        status = OK,
        description = "Every family",
        content((str = "text/plain"), (str = "application/openmetrics-text")),
    )),
)]
async fn metrics(State(app): Shared, headers: HeaderMap) -> Result<Response, Problem> {
    let (format, source) = (Format::accepted(accept(&headers)), app.clone());
    let text =
        app.scrapers.run(move |_| Ok(source.metrics.render(&source.registry.gather(), format))).await?;
    Ok(([(header::CONTENT_TYPE, format.content_type()), (header::VARY, "accept")], text).into_response())
}

/// The metrics, where Monster Combat has them
#[utoipa::path(
    get,
    path = "/actuator/prometheus",
    tag = "service",
    responses((
        status = OK,
        description = "The same as /metrics",
        content((str = "text/plain"), (str = "application/openmetrics-text")),
    )),
)]
async fn actuator(app: Shared, headers: HeaderMap) -> Result<Response, Problem> {
    metrics(app, headers).await
}

//! `/metrics`.

use axum::Extension;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use highlander_metrics::Format;
use utoipa_axum::routes;

use crate::app::{Routes, Shared};
use crate::http::{Problem, Urgent, accept, gzipped, wants_gzip};

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(metrics)).routes(routes!(actuator)).routes(routes!(quarkus))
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
    let wants_gzip = wants_gzip(&headers);
    let scrape = move |_: &_| {
        let busy = source.workers.busy() + source.slow_workers.busy() + source.stagehands.busy();
        source.traffic.busy_workers.set(busy as i64);
        let families = source.registry.gather();
        let text = match format {
            // Each family is freed once it is written, which leaves room for the text.
            Format::Text => families.into_iter().map(|it| source.metrics.render(&[it], format)).collect(),
            _ => source.metrics.render(&families, format),
        };
        let head = [(header::CONTENT_TYPE, format.content_type()), (header::VARY, "accept")];
        let (head, _) = (head, Extension(Urgent)).into_response().into_parts();
        if wants_gzip { gzipped(head, text.as_bytes()) } else { Ok(Response::from_parts(head, text.into())) }
    };
    app.scrapers.run(scrape).await
}

/// Declares another path of the metrics.
#[rustfmt::skip]
macro_rules! also_at {
    ($name:ident, $path:literal, $summary:literal) => {
        #[utoipa::path(
            get,
            path = $path,
            tag = "service",
            summary = $summary,
            responses((
                status = OK,
                description = "The same as /metrics",
                content((str = "text/plain"), (str = "application/openmetrics-text")),
            )),
        )]
        async fn $name(app: Shared, headers: HeaderMap) -> Result<Response, Problem> {
            metrics(app, headers).await
        }
    };
}

also_at!(actuator, "/actuator/prometheus", "The metrics, where Monster Combat has them on Spring");
also_at!(quarkus, "/q/metrics", "The metrics, where Monster Combat has them on Quarkus");

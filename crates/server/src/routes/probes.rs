//! `/healthz` and `/readyz`.

use utoipa_axum::routes;

use crate::app::Routes;

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(health)).routes(routes!(readiness))
}

/// Whether the server is alive
#[utoipa::path(get, path = "/healthz", tag = "service", responses((status = OK, description = "It is", body = str)))]
async fn health() -> &'static str {
    "ok\n"
}

/// Whether the server takes requests
///
/// It answers only once its monsters are loaded, and closes its port as soon as it is told to stop.
#[utoipa::path(get, path = "/readyz", tag = "service", responses((status = OK, description = "It does", body = str)))]
async fn readiness() -> &'static str {
    "ready\n"
}

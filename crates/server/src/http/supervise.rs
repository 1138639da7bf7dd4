//! What happens around every request.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use axum::extract::{MatchedPath, Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;

use super::{Parameters, Problem};

#[derive(Debug, Default)]
pub(crate) struct Supervisor {
    pub(crate) parameters: Parameters,
}

/// Checks a request's parameters, and keeps its panic to itself.
pub(crate) async fn supervise(
    State(supervisor): State<Arc<Supervisor>>,
    request: Request,
    next: Next,
) -> Response {
    let route = request.extensions().get::<MatchedPath>().cloned();
    let path = route.as_ref().map_or("unmatched", MatchedPath::as_str);
    let query = request.uri().query();
    if let Some(Err(problem)) = query.map(|query| supervisor.parameters.check(request.method(), path, query))
    {
        return problem.into_response();
    }
    let reply = AssertUnwindSafe(next.run(request)).catch_unwind().await;
    reply.unwrap_or_else(|_| Problem::internal("a panic").into_response())
}

//! What happens around every request.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt as _;
use opentelemetry::Context;
use opentelemetry::context::FutureExt as _;

use super::{Parameters, Problem, Room, prefers, wants_gzip};
use crate::app::App;
use crate::telemetry::{Traces, Traffic};

/// The status, by custom, of a request whose client left before the reply.
const CLIENT_LEFT: u16 = 499;

#[derive(Debug)]
pub(crate) struct Supervisor {
    pub(crate) app: Arc<App>,
    pub(crate) parameters: Parameters,
    pub(crate) room: Room,
}

/// Checks a request's parameters, keeps its panic to itself, and counts, logs and traces it.
pub(crate) async fn supervise(
    State(supervisor): State<Arc<Supervisor>>,
    request: Request,
    next: Next,
) -> Response {
    let Supervisor { app, parameters, room } = &*supervisor;
    let route = request.extensions().get::<MatchedPath>().cloned();
    let path = route.as_ref().map_or("unmatched", MatchedPath::as_str);
    let method = Traffic::method_label(request.method());
    let trace = app.traces.as_ref().map(|traces| traces.request(method, path, request.headers()));
    let mut visit =
        Visit { traffic: &app.traffic, method, path, status: CLIENT_LEFT, start: Instant::now(), trace };

    let answer = async {
        let _room = room.admit(&request)?;
        // Chat programs add parameters of their own to a link, and whoever follows it cannot help that.
        let is_followed_link = path == "/replay/{id}" && prefers(request.headers(), "text/html");
        let query = request.uri().query().filter(|_| !is_followed_link);
        query.map_or(Ok(()), |query| parameters.check(request.method(), path, query))?;
        let wants_gzip = wants_gzip(request.headers());
        let handler = AssertUnwindSafe(next.run(request)).catch_unwind();
        let reply = match &visit.trace {
            Some(trace) => handler.with_context(trace.clone()).await,
            None => handler.await,
        };
        let reply = reply.map_err(|_| Problem::internal(format_args!("{method} {path} panicked")))?;
        room.pack(reply, wants_gzip, &app.stagehands).await
    };
    let reply = answer.await.into_response();
    visit.status = reply.status().as_u16();
    reply
}

/// A request in flight. It is reported when it is dropped, as it also is when the client leaves.
struct Visit<'a> {
    traffic: &'a Traffic,
    method: &'static str,
    path: &'a str,
    status: u16,
    start: Instant,
    trace: Option<Context>,
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        let (Self { method, path, status, .. }, took) = (&*self, self.start.elapsed());
        self.traffic.observe(method, path, *status, took);
        tracing::debug!(method, path, status, seconds = took.as_secs_f64(), "request");
        if let Some(trace) = &self.trace {
            Traces::replied(trace, *status);
        }
    }
}

#[cfg(test)]
mod tests {
    use axum::middleware::from_fn_with_state;
    use axum::routing::get;
    use hyper::service::Service;
    use hyper_util::service::TowerToHyperService;

    use super::*;
    use crate::Settings;

    #[tokio::test]
    async fn a_panic_is_a_500_for_its_own_request_alone() {
        let app = Arc::new(App::new(Settings::default()).unwrap());
        let supervisor = Arc::new(Supervisor {
            app: app.clone(),
            parameters: Parameters::default(),
            room: Room::default(),
        });
        let router = axum::Router::new()
            .route("/panic", get(async || -> () { panic!("on purpose") }))
            .route("/calm", get(tokio::task::yield_now))
            .layer(from_fn_with_state(supervisor, supervise));
        let service = TowerToHyperService::new(router);
        let ask = |path| service.call(Request::get(path).body(String::new()).unwrap());

        let replies = tokio::join!(ask("/calm"), ask("/panic"), ask("/calm"));
        assert_eq!(<[_; 3]>::from(replies).map(|reply| reply.unwrap().status().as_u16()), [200, 500, 200]);
        let metrics = prometheus::TextEncoder.encode_to_string(&app.registry.gather()).unwrap();
        assert!(metrics.contains(r#"_count{method="GET",path="/panic",status="500"} 1"#));
    }
}

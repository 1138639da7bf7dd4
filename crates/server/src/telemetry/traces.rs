//! Traces, sent by OTLP over HTTP.

use std::time::{Duration, SystemTime};

use axum::body::Bytes;
use axum::http::{HeaderMap, Request, Response, Uri};
use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::{Span, SpanKind, Status, TraceContextExt, Tracer, TracerProvider};
use opentelemetry::{Context, KeyValue};
use opentelemetry_http::{HeaderExtractor, HttpClient, HttpError};
use opentelemetry_otlp::{Protocol, SpanExporter, WithExportConfig, WithHttpConfig};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::propagation::TraceContextPropagator;
use opentelemetry_sdk::resource::EnvResourceDetector;
use opentelemetry_sdk::trace::{SdkTracer, SdkTracerProvider};

use crate::Error;

const EXPORT_TIMEOUT: Duration = Duration::from_secs(3);

/// Spans leave in batches, from a thread of their own; a receiver that is busy or away is tried a few times.
#[derive(Debug)]
pub(crate) struct Traces {
    provider: SdkTracerProvider,
    tracer: SdkTracer,
}

impl Traces {
    /// `endpoint` is the receiver's address, to which `/v1/traces` is added unless it is there or the address
    /// is that of `OTEL_EXPORTER_OTLP_TRACES_ENDPOINT`. Gives `None` if the environment turns traces off.
    pub(crate) fn new(endpoint: &str) -> Result<Option<Self>, Error> {
        if !is_wanted() {
            return Ok(None);
        }
        let refuse = |cause: &str| Error::Traces(format!("cannot send traces to `{endpoint}`: {cause}"));
        let url = match variable("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") {
            Some(exact) if exact == endpoint => exact,
            _ => format!("{}/v1/traces", endpoint.trim_end_matches('/').trim_end_matches("/v1/traces")),
        };
        if !url.parse::<Uri>().is_ok_and(|url| url.scheme_str() == Some("http")) {
            return Err(refuse("write it like http://localhost:4318, and leave TLS to a collector"));
        }
        let setting =
            |name| ["TRACES_", ""].iter().find_map(|it| variable(&format!("OTEL_EXPORTER_OTLP_{it}{name}")));
        if let Some(protocol) = setting("PROTOCOL").filter(|protocol| protocol != "http/protobuf") {
            tracing::warn!(
                "the OTLP protocol `{protocol}` is not supported; traces are sent as http/protobuf"
            );
        }
        // The exporter decides by the status whether to try again.
        let client = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let exporter = SpanExporter::builder()
            .with_http()
            .with_http_client(Client(client.timeout_global(Some(EXPORT_TIMEOUT)).build().into()))
            .with_protocol(Protocol::HttpBinary)
            .with_endpoint(url)
            .build()
            .map_err(|cause| refuse(&cause.to_string()))?;
        let described = Resource::builder_empty().with_detector(Box::new(EnvResourceDetector::new())).build();
        let name = variable("OTEL_SERVICE_NAME")
            .or_else(|| Some(described.get(&"service.name".into())?.to_string()));
        let service = Resource::builder()
            .with_service_name(name.filter(|name| !name.is_empty()).unwrap_or_else(|| "highlander".into()))
            .with_attribute(KeyValue::new("service.version", env!("CARGO_PKG_VERSION")))
            .build();
        let provider =
            SdkTracerProvider::builder().with_resource(service).with_batch_exporter(exporter).build();
        Ok(Some(Self { tracer: provider.tracer("highlander"), provider }))
    }

    /// Starts a request's span, under the client's if it sent a `traceparent`.
    pub(crate) fn request(&self, method: &'static str, route: &str, headers: &HeaderMap) -> Context {
        let client =
            TraceContextPropagator::new().extract_with_context(&Context::new(), &HeaderExtractor(headers));
        let attributes =
            [KeyValue::new("http.request.method", method), KeyValue::new("http.route", route.to_owned())];
        let span = self.tracer.span_builder(format!("{method} {route}")).with_kind(SpanKind::Server);
        client.with_span(span.with_attributes(attributes).start_with_context(&self.tracer, &client))
    }

    /// Ends a [request](Self::request)'s span.
    pub(crate) fn replied(request: &Context, status: u16) {
        let span = request.span();
        span.set_attribute(KeyValue::new("http.response.status_code", i64::from(status)));
        if status >= 500 {
            span.set_status(Status::error(""));
        }
        span.end();
    }

    /// Reports a span that ends now, under the present request's if there is one.
    pub(crate) fn report(&self, name: &'static str, start: SystemTime, attributes: Vec<KeyValue>) {
        self.tracer
            .span_builder(name)
            .with_start_time(start)
            .with_attributes(attributes)
            .start(&self.tracer)
            .end();
    }

    /// Sends the spans that are waiting, and no more after them.
    pub(crate) fn stop(&self) {
        // The client has logged any failure.
        let _ = self.provider.shutdown();
    }
}

/// To OpenTelemetry, an empty variable is one that is not set.
fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

fn is_wanted() -> bool {
    let exporters = variable("OTEL_TRACES_EXPORTER").unwrap_or_else(|| "otlp".into()).to_lowercase();
    let exporters: Vec<_> = exporters.split(',').map(str::trim).collect();
    for other in exporters.iter().filter(|name| !["otlp", "none"].contains(name)) {
        tracing::warn!("the trace exporter `{other}` is not supported; there is only otlp");
    }
    exporters.contains(&"otlp")
        && !variable("OTEL_SDK_DISABLED").is_some_and(|it| it.eq_ignore_ascii_case("true"))
}

/// It blocks, on the exporter's thread.
#[derive(Debug)]
struct Client(ureq::Agent);

#[async_trait::async_trait]
impl HttpClient for Client {
    async fn send_bytes(&self, request: Request<Bytes>) -> Result<Response<Bytes>, HttpError> {
        let reply = self.0.run(request.map(Vec::from));
        let (head, mut body) =
            reply.inspect_err(|cause| tracing::warn!(%cause, "cannot send traces"))?.into_parts();
        if !head.status.is_success() {
            tracing::warn!(status = head.status.as_u16(), "the receiver of traces refused some");
        }
        Ok(Response::from_parts(head, body.read_to_vec()?.into()))
    }
}

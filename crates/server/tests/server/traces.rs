//! Traces, as a receiver of OTLP gets them.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc;
use std::time::Duration;

use opentelemetry_proto::tonic::collector::trace::v1::ExportTraceServiceRequest;
use opentelemetry_proto::tonic::common::v1::any_value::Value;
use opentelemetry_proto::tonic::trace::v1::Span;
use prost::Message;

use crate::client::{Service, eventually, total};

/// A receiver's endpoint, and the spans that reach it.
fn receiver() -> (String, mpsc::Receiver<Span>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}", listener.local_addr().unwrap());
    let (sender, spans) = mpsc::channel();
    std::thread::spawn(move || {
        for stream in listener.incoming() {
            let mut stream = BufReader::new(stream.unwrap());
            let head: Vec<_> =
                (&mut stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
            assert_eq!(head[0], "POST /v1/traces HTTP/1.1");
            let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
            let mut body = vec![0; length.parse().unwrap()];
            stream.read_exact(&mut body).unwrap();
            let batch = ExportTraceServiceRequest::decode(&*body).unwrap().resource_spans;
            for span in batch.into_iter().flat_map(|it| it.scope_spans).flat_map(|it| it.spans) {
                let _ = sender.send(span);
            }
            stream
                .get_mut()
                .write_all(b"HTTP/1.1 200 OK\r\ncontent-length: 0\r\nconnection: close\r\n\r\n")
                .unwrap();
        }
    });
    (endpoint, spans)
}

fn attribute(span: &Span, key: &str) -> Value {
    span.attributes.iter().find(|it| it.key == key).unwrap().value.clone().unwrap().value.unwrap()
}

#[test]
fn a_fight_is_traced_under_its_request_and_that_under_the_client_s_span() {
    let (endpoint, spans) = receiver();
    let service = Service::with(|settings| settings.otlp_endpoint = Some(endpoint));
    let parent = format!("00-{}-{}-01", "11".repeat(16), "22".repeat(8));
    let reply = service.send("GET", "/combat/3", &[("traceparent", &parent)], "").json();
    drop(service);

    let [fight, request] = [(); 2].map(|()| spans.recv_timeout(Duration::from_secs(60)).unwrap());
    assert_eq!((&*fight.name, &*request.name), ("fight", "GET /combat/{n}"));
    assert_eq!([&fight.trace_id, &request.trace_id], [&[0x11; 16]; 2]);
    assert_eq!((&fight.parent_span_id, &request.parent_span_id), (&request.span_id, &vec![0x22; 8]));
    assert_eq!(
        attribute(&fight, "highlander.fight.id"),
        Value::StringValue(reply["id"].as_str().unwrap().into())
    );
    assert_eq!(attribute(&request, "http.response.status_code"), Value::IntValue(200));
}

#[test]
fn autoplay_is_traced_too() {
    let (endpoint, spans) = receiver();
    let service = Service::with(|settings| {
        (settings.otlp_endpoint, settings.autoplay) = (Some(endpoint), "10".parse().ok())
    });
    eventually(|| {
        (total(&service.get("/metrics").text(), "encounter_rounds_count", &[]) > 0.0).then_some(())
    });
    drop(service);
    assert!(spans.try_iter().any(|span| span.name == "fight" && span.parent_span_id.is_empty()));
}

#[test]
fn a_receiver_that_never_answers_fails_no_request() {
    let deaf = TcpListener::bind("127.0.0.1:0").unwrap();
    let service = Service::with(|settings| {
        settings.otlp_endpoint = Some(format!("http://{}", deaf.local_addr().unwrap()))
    });
    // These are more spans than make a batch.
    for _ in 0..600 {
        service.get("/healthz").text();
    }
    service.get("/combat/any").json();
}

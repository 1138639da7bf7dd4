//! `/combat/any` against a static reply of the same size, turn and turn about.

use axum::body::Bytes;
use axum::routing::get;
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

use crate::check;
use crate::rig::{Serving, cpu_seconds, wrk};

const TURNS: u64 = 5;

pub(crate) fn run(seconds: u64) -> bool {
    let highlander = Serving::start(&[]);
    let combat = format!("{}/combat/any", highlander.url);
    let warm_up = wrk(&combat, 2);
    let size = warm_up.bytes / warm_up.replies;
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let fixed = runtime.block_on(serve_static(size as usize));

    println!("{size} bytes a reply");
    let measure = |name: &str, url: &str, process| {
        let before = cpu_seconds(process);
        let load = wrk(url, (seconds / TURNS / 2).max(1));
        assert_eq!(load.errors, 0);
        let (rate, cost) =
            (load.replies as f64 / load.seconds, (cpu_seconds(process) - before) / load.replies as f64);
        println!("{name:>12} {rate:>8.0} replies a second, {:>6.1} µs of the server's CPU each", cost * 1e6);
        rate
    };
    let turn =
        |_| measure("/combat/any", &combat, highlander.id()) / measure("static", &fixed, std::process::id());
    let mut ratios: Vec<_> = (0..TURNS).map(turn).collect();
    ratios.sort_by(f64::total_cmp);
    let median = ratios[ratios.len() / 2];
    check(
        median >= 0.5,
        format_args!("/combat/any has {median:.2} of the static rate (median of {ratios:.2?})"),
    )
}

/// A bare axum route, with no metrics, log or time-outs. Returns its URL.
async fn serve_static(size: usize) -> String {
    // What hyper and axum add to the body.
    const HEAD: usize = 120;
    let body = Bytes::from(vec![b' '; size - HEAD]);
    let service = TowerToHyperService::new(axum::Router::new().route("/", get(async || body)));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            stream.set_nodelay(true).unwrap();
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service.clone()));
        }
    });
    url
}

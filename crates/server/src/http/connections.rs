//! Accepting connections, within limits.

use std::io::{Read, Write};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;

use super::Problem;
use super::impatient::Impatient;
use super::sizes::LONGEST_HEAD;
use crate::app::App;

/// Serves `router` until `stop`, and then until the requests in flight have their replies.
pub(crate) async fn serve(listener: TcpListener, router: Router, app: Arc<App>, stop: impl Future) {
    let App { settings, traffic, .. } = &*app;
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(settings.client_timeout).max_buf_size(LONGEST_HEAD);
    let places = Arc::new(Semaphore::new(settings.max_connections.min(Semaphore::MAX_PERMITS)));
    let open = GracefulShutdown::new();
    let accept = async {
        loop {
            let stream = next_client(&listener).await;
            let Ok(place) = places.clone().try_acquire_owned() else {
                traffic.turned_away.inc();
                turn_away(stream);
                continue;
            };
            let stream = TokioIo::new(Impatient::new(stream, settings.client_timeout));
            let service = TowerToHyperService::new(router.clone());
            let connection = open.watch(http.serve_connection(stream, service));
            let count = traffic.connections.clone();
            count.inc();
            tokio::spawn(async move {
                if let Err(cause) = connection.await {
                    tracing::debug!(%cause, "connection dropped");
                }
                drop(place);
                count.dec();
            });
        }
    };
    tokio::select! {
        _ = stop => {}
        () = accept => {}
    }
    drop(listener);
    open.shutdown().await;
}

async fn next_client(listener: &TcpListener) -> TcpStream {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                // Without it a reply is only later.
                let _ = stream.set_nodelay(true);
                return stream;
            }
            // Most often the process is out of file descriptors, until some connection closes.
            Err(cause) => {
                tracing::warn!(%cause, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

/// Says 503 and hangs up, without ever waiting for the client.
fn turn_away(stream: TcpStream) {
    let problem = Problem::busy("the server has all the connections that it can take; try again in a second");
    let (Ok(mut stream), Ok(body)) = (stream.into_std(), serde_json::to_string(&problem)) else { return };
    let reply = format!(
        "HTTP/1.1 503 Service Unavailable\r\ncontent-type: {}\r\ncontent-length: {}\r\n\
         retry-after: 1\r\nconnection: close\r\n\r\n{body}",
        Problem::MEDIA_TYPE,
        body.len(),
    );
    let _ = stream.write_all(reply.as_bytes());
    // Closing with the request unread would reset the connection, and could lose the reply.
    let _ = stream.read(&mut [0; 4096]);
}

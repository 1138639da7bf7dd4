//! Large requests and replies: compressing them, and bounding the memory that they hold between them.

use std::io::Write;
use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::response::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::Response;
use flate2::Compression;
use flate2::write::GzEncoder;
use http_body_util::BodyExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Problem;
use super::sizes::{LONGEST_HEAD, SMALL_REPLY, SMALL_REQUEST, longest_body};
use crate::workers::Workers;

/// A body takes up to this many times its size once it is parsed.
const SWELLING: usize = 24;
const MIB: usize = 1 << 20;

/// Marks a reply that must not be crowded out by other clients' replies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Urgent;

/// Memory, in bytes, for what is not small.
#[derive(Debug)]
pub(crate) struct Room {
    requests: Arc<Semaphore>,
    replies: Arc<Semaphore>,
    urgent_replies: Arc<Semaphore>,
}

impl Default for Room {
    fn default() -> Self {
        let [requests, replies, urgent_replies] =
            [60, 32, 12].map(|size| Arc::new(Semaphore::new(size * MIB)));
        Self { requests, replies, urgent_replies }
    }
}

impl Room {
    /// Room for a request's body, to be held until it has its reply.
    pub(super) fn admit(&self, request: &Request) -> Result<Option<OwnedSemaphorePermit>, Problem> {
        let fields = request.headers().iter().map(|(name, value)| name.as_str().len() + value.len() + 4);
        let line = request.uri().path_and_query().map_or(0, |target| target.as_str().len());
        // Hyper's own limit is on its buffer, which can grow past it.
        if line + fields.sum::<usize>() > LONGEST_HEAD {
            let detail = format!("a request's line and headers can have {} KiB at most", LONGEST_HEAD / 1024);
            return Err(Problem::new(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE, detail));
        }
        let longest = longest_body(request);
        match request.body().size_hint().upper().map_or(longest, |size| size as usize) {
            size if size <= SMALL_REQUEST || size > longest => Ok(None),
            size => take(&self.requests, size * SWELLING).map(Some),
        }
    }

    /// A large reply holds its room until it is sent, and is compressed if the client `wants_gzip`.
    pub(super) async fn pack(
        &self,
        reply: Response,
        wants_gzip: bool,
        packers: &Workers,
    ) -> Result<Response, Problem> {
        let size = reply.body().size_hint().lower() as usize;
        if size <= SMALL_REPLY {
            return Ok(reply);
        }
        let is_urgent = reply.extensions().get::<Urgent>().is_some();
        let room = take(if is_urgent { &self.urgent_replies } else { &self.replies }, size)?;
        let (mut head, mut bytes) = split(reply).await?;
        if wants_gzip && !head.headers.contains_key(header::CONTENT_ENCODING) {
            (head, bytes) = split(packers.run(move |_| gzipped(head, &bytes)).await?).await?;
        }
        head.headers.append(header::VARY, HeaderValue::from_static("accept-encoding"));
        Ok(Response::from_parts(head, Bytes::from_owner(Held { bytes, _room: room }).into()))
    }
}

fn take(room: &Arc<Semaphore>, bytes: usize) -> Result<OwnedSemaphorePermit, Problem> {
    room.clone().try_acquire_many_owned(bytes.try_into().unwrap_or(u32::MAX)).map_err(|_| {
        Problem::busy("too many large requests or replies are on their way; ask for less, or try again")
    })
}

async fn split(reply: Response) -> Result<(Parts, Bytes), Problem> {
    let (head, body) = reply.into_parts();
    Ok((head, body.collect().await.map_err(Problem::internal)?.to_bytes()))
}

/// It takes milliseconds for each megabyte, so it belongs on a worker.
pub(crate) fn gzipped(mut head: Parts, body: &[u8]) -> Result<Response, Problem> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    let packed = encoder.write_all(body).and_then(|()| encoder.finish()).map_err(Problem::internal)?;
    head.headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    head.headers.remove(header::CONTENT_LENGTH);
    Ok(Response::from_parts(head, Body::from(packed)))
}

struct Held {
    bytes: Bytes,
    _room: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

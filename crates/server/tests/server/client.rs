//! A server of a test's own, and a client for it.

use std::net::SocketAddr;
use std::time::Duration;

use highlander_server::{Server, Settings};
use serde_json::Value;
use ureq::http::{HeaderMap, Request};

/// A server on a free port, which stops when it is dropped.
pub(crate) struct Service(Server);

impl Service {
    pub(crate) fn start() -> Self {
        Self::with(|_| {})
    }

    pub(crate) fn with(change: impl FnOnce(&mut Settings)) -> Self {
        let mut settings = Settings::default();
        settings.listen.set_port(0);
        change(&mut settings);
        Self(Server::start(settings).unwrap())
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.0.address()
    }

    pub(crate) fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], "")
    }

    /// `body` is text, or a `json!` value.
    pub(crate) fn post(&self, path: &str, body: impl ToString) -> Reply {
        self.send("POST", path, &[], &body.to_string())
    }

    pub(crate) fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Reply {
        send(self.address(), method, path, headers, body).unwrap()
    }
}

pub(crate) fn send(
    to: SocketAddr,
    method: &str,
    path: &str,
    headers: &[(&str, &str)],
    body: &str,
) -> Result<Reply, ureq::Error> {
    let patience = Some(Duration::from_secs(60));
    let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).max_redirects(0);
    let agent = config.timeout_global(patience).build().new_agent();
    let request = Request::builder().method(method).uri(format!("http://{to}{path}"));
    let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
    let reply = if body.is_empty() { agent.run(request.body(())?) } else { agent.run(request.body(body)?) };
    let (head, mut body) = reply?.into_parts();
    Ok(Reply { status: head.status.as_u16(), headers: head.headers, body: body.read_to_string()? })
}

#[derive(Debug)]
pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) body: String,
    headers: HeaderMap,
}

impl Reply {
    /// Empty if there is none.
    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// The body of a reply that must be a success.
    #[track_caller]
    pub(crate) fn text(self) -> String {
        assert_eq!(self.status, 200, "{}", self.body);
        self.body
    }

    /// The same, as JSON.
    #[track_caller]
    pub(crate) fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// The `detail` of a reply that must be a problem document with this status.
    #[track_caller]
    pub(crate) fn problem(self, status: u16) -> String {
        assert_eq!(self.status, status, "{}", self.body);
        assert_eq!(self.header("content-type"), "application/problem+json");
        let problem: Value = serde_json::from_str(&self.body).unwrap();
        assert_eq!(problem["status"], status);
        problem["detail"].as_str().unwrap().to_owned()
    }
}

/// The sum of the series of a scrape that have this name, and each of these `label="value"` pairs.
pub(crate) fn total(scrape: &str, name: &str, labels: &[&str]) -> f64 {
    let series =
        scrape.lines().filter_map(|line| line.strip_prefix(name)).filter(|rest| rest.starts_with(['{', ' ']));
    let chosen = series.filter(|rest| labels.iter().all(|label| rest.contains(label)));
    chosen.map(|rest| rest.rsplit_once(' ').unwrap().1.parse::<f64>().unwrap()).sum()
}

/// Waits until `look` finds something, for a minute at most.
#[track_caller]
pub(crate) fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = std::time::Instant::now() + Duration::from_secs(60);
    while std::time::Instant::now() < deadline {
        if let Some(found) = look() {
            return found;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    panic!("it never happened")
}

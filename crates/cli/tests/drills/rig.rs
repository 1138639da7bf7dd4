//! Two instances and real Prometheus servers, on loopback, with the project's own configuration and rules.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a check fails by panicking")]

use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs};

use serde_json::Value;

const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) static CLIENT: LazyLock<ureq::Agent> = LazyLock::new(|| {
    let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
    config.timeout_global(Some(PATIENCE)).build().into()
});

pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Asks until there is an answer.
pub(crate) fn wait_for<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(answer) = ask() {
            return answer;
        }
        std::thread::sleep(Duration::from_millis(250));
    }
    panic!("gave up waiting for {what}");
}

/// A server that ends when this is dropped.
pub(crate) struct Process(Child);

impl Process {
    fn start(command: &mut Command, ready: &str) -> Self {
        let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut process = Self(child.unwrap_or_else(|error| panic!("{command:?}: {error}")));
        wait_for(ready, || {
            assert_eq!(process.0.try_wait().unwrap(), None, "{command:?} ended");
            CLIENT.get(ready).call().ok().filter(|reply| reply.status() == 200)
        });
        process
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// Starts `highlander serve`.
pub(crate) fn serve(address: &str, flags: &[&str]) -> Process {
    let mut command = Command::new(env!("CARGO_BIN_EXE_highlander"));
    Process::start(
        command.args(["serve", "--listen", address]).args(flags),
        &format!("http://{address}/readyz"),
    )
}

fn reserve() -> TcpListener {
    TcpListener::bind("127.0.0.1:0").unwrap()
}

fn address_of(listener: &TcpListener) -> String {
    listener.local_addr().unwrap().to_string()
}

/// A Prometheus, and the addresses at which it looks for the two instances.
pub(crate) struct Prometheus {
    pub(crate) stable: String,
    pub(crate) canary: String,
    pub(crate) version: String,
    address: String,
    _process: Process,
    _folder: tempfile::TempDir,
}

impl Prometheus {
    /// Starts each program in `PROMETHEUS`, a list like `PATH`, or else `prometheus`. All watch the same two
    /// addresses, so that a second version takes no more fights and no more time.
    pub(crate) fn start_all(interval: &str) -> Vec<Self> {
        let programs = env::var_os("PROMETHEUS").unwrap_or_else(|| "prometheus".into());
        let reserved = [(); 2].map(|()| reserve());
        let [stable, canary] = reserved.each_ref().map(address_of);
        let start = |program: PathBuf| Self::start(&program, stable.clone(), canary.clone(), interval);
        env::split_paths(&programs).map(start).collect()
    }

    /// Only the addresses and the interval differ from `prometheus.yml`.
    fn start(program: &Path, stable: String, canary: String, interval: &str) -> Self {
        let address = address_of(&reserve());
        let changes = [
            ("127.0.0.1:8280", stable.clone()),
            ("127.0.0.1:8281", canary.clone()),
            ("interval: 5s", format!("interval: {interval}")),
            ("- prometheus/", format!("- {}/prometheus/", root().display())),
        ];
        let config = changes.iter().fold(
            fs::read_to_string(root().join("prometheus.yml")).unwrap(),
            |config, (from, to)| {
                assert!(config.contains(from), "prometheus.yml has no `{from}`");
                config.replace(from, to)
            },
        );
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("prometheus.yml"), config).unwrap();

        let mut command = Command::new(program);
        command.current_dir(&folder).args(["--config.file=prometheus.yml", "--storage.tsdb.path=data"]);
        command.args(["--enable-feature=exemplar-storage", "--web.listen-address", &address]);
        command.arg(format!("--web.external-url=http://{address}"));
        command.arg("--web.user-assets").arg(root().join("docs/runbooks"));
        let process = Process::start(&mut command, &format!("http://{address}/-/ready"));
        let mut started =
            Self { stable, canary, version: String::new(), address, _process: process, _folder: folder };
        started.version = started.api("status/buildinfo", &[])["version"].as_str().unwrap().to_owned();
        started
    }

    /// The `data` of a call to its API.
    pub(crate) fn api(&self, path: &str, parameters: &[(&str, &str)]) -> Value {
        let request = CLIENT.get(format!("http://{}/api/v1/{path}", self.address));
        let reply = request.query_pairs(parameters.iter().copied()).call().unwrap();
        let mut reply: Value = serde_json::from_reader(reply.into_body().into_reader()).unwrap();
        assert_eq!(reply["status"], "success", "{parameters:?}: {reply}");
        reply["data"].take()
    }

    /// The labels and the value of each series that a query gives now.
    pub(crate) fn query(&self, query: &str) -> Vec<(Value, f64)> {
        let data = self.api("query", &[("query", query)]);
        let sample =
            |row: &Value| (row["metric"].clone(), row["value"][1].as_str().unwrap().parse().unwrap());
        data["result"].as_array().unwrap().iter().map(sample).collect()
    }

    /// The value of a query that gives one series, or 0 if it gives none.
    pub(crate) fn number(&self, query: &str) -> f64 {
        self.query(query).first().map_or(0.0, |(_, value)| *value)
    }

    /// The alerts that have fired so far. `HighlanderDown` is left out, since a busy machine can make scrapes time out.
    pub(crate) fn fired(&self) -> Vec<(Value, f64)> {
        self.query(r#"count_over_time(ALERTS{alertname!="HighlanderDown"}[1d])"#)
    }

    /// Fails if an alert about the fights has fired so far, or if the rules had no odds or no canary to judge.
    pub(crate) fn assert_silent(&self) {
        let fired = self.fired();
        assert!(fired.is_empty(), "Prometheus {} fired on a healthy engine: {fired:?}", self.version);
        for judged in ["instance:highlander_odds", "canary:highlander_random_measure"] {
            assert!(
                !self.query(&format!("count_over_time({judged}:standard_errors5m[1d])")).is_empty(),
                "{judged}"
            );
        }
        for group in self.api("rules", &[])["groups"].as_array().unwrap() {
            assert!(group["rules"].as_array().unwrap().iter().all(|rule| rule["health"] != "err"), "{group}");
        }
    }
}

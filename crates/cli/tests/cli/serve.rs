//! `serve` as a process: its variables, its log and its signals. And `replay`.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStderr, Command, Stdio};

use serde_json::Value;

use crate::{highlander, refusal, stdout};

pub(crate) struct Serving {
    process: Child,
    log: Lines<BufReader<ChildStderr>>,
    pub(crate) address: String,
}

impl Serving {
    pub(crate) fn start(variables: &[(&str, &str)]) -> Self {
        let mut command = highlander(&["serve", "--listen", "localhost:0", "--log-format", "json"]);
        let mut process = command.envs(variables.iter().copied()).stderr(Stdio::piped()).spawn().unwrap();
        let log = BufReader::new(process.stderr.take().unwrap()).lines();
        let mut serving = Self { process, log, address: String::new() };
        let greeting = serving.logged("listening");
        serving.address = greeting["message"].as_str().unwrap().split_once("http://").unwrap().1.to_owned();
        serving
    }

    /// The next line of the log whose message starts so.
    fn logged(&mut self, start: &str) -> Value {
        let mut lines = self.log.by_ref().map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        lines.find(|line| line["message"].as_str().unwrap().starts_with(start)).unwrap()
    }

    pub(crate) fn get(&self, path: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        std::io::read_to_string(stream).unwrap().split_once("\r\n\r\n").unwrap().1.to_owned()
    }

    /// A request whose body the server is waiting for.
    fn request_in_flight(&self, length: usize) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let headers = format!("host: test\r\nexpect: 100-continue\r\ncontent-length: {length}");
        write!(stream, "POST /simulate HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
        stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
        stream
    }

    fn terminate(&self) {
        let kill = format!("kill -TERM {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn the_id_in_the_log_replays_the_fight() {
    let mut serving = Serving::start(&[("HIGHLANDER_EDITION", "2024")]);
    let fight: Value = serde_json::from_str(&serving.get("/combat/4")).unwrap();
    assert_eq!(fight["edition"], "2024");
    let id = serving.logged("fight")["id"].as_str().unwrap().to_owned();
    assert_eq!(serde_json::from_str::<Value>(&stdout(&["replay", &id, "--json"])).unwrap(), fight);
    assert_eq!(stdout(&["replay", &id]), serving.get(&format!("/replay/{id}?format=text")));
    assert!(refusal(&["replay", &id[..id.len() - 1]]).contains("not a replay id"));
}

#[cfg(unix)]
#[test]
fn sigterm_finishes_the_requests_in_flight() {
    let mut serving = Serving::start(&[("HIGHLANDER_AUTOPLAY", "10"), ("HIGHLANDER_CLIENT_TIMEOUT", "60")]);
    let body = r#"{"sides": ["troll", "owlbear"], "runs": 100}"#;
    let (_idle, mut busy) =
        (TcpStream::connect(&serving.address).unwrap(), serving.request_in_flight(body.len()));
    serving.terminate();
    serving.logged("finishing");
    busy.write_all(body.as_bytes()).unwrap();
    let reply = std::io::read_to_string(busy).unwrap();
    assert!(reply.starts_with("HTTP/1.1 200") && reply.ends_with('}'), "{reply}");
    assert_eq!(serving.logged("stopped")["level"], "INFO");
    assert!(serving.process.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_second_signal_does_not_wait() {
    let mut serving = Serving::start(&[("HIGHLANDER_CLIENT_TIMEOUT", "60")]);
    let _busy = serving.request_in_flight(100);
    serving.terminate();
    serving.logged("finishing");
    serving.terminate();
    assert_eq!(serving.logged("stopped")["level"], "WARN");
}

#[test]
fn a_port_in_use_is_named_as_the_cause() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let output = highlander(&["serve"]).env("HIGHLANDER_LISTEN", &address).output().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(complaint.contains(&address) && complaint.contains("--listen"), "{complaint}");
}

#[test]
fn bad_settings_are_refused_with_the_way_out() {
    assert!(refusal(&["serve", "--listen", "8280"]).contains("127.0.0.1:8280"));
    for (flag, value, words) in [
        ("--autoplay", "-5", "`max`"),
        ("--otlp-endpoint", "collector", "http://"),
        ("--bestiary", "no-such-file.toml", "no-such-file.toml"),
    ] {
        assert!(refusal(&["serve", "--listen", "127.0.0.1:0", flag, value]).contains(words), "{flag}");
    }
}

#[test]
fn every_flag_has_a_variable() {
    let help = stdout(&["serve", "--help"]);
    let flags = help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
    let variables: Vec<_> =
        flags.map(|flag| format!("HIGHLANDER_{}", flag.to_uppercase().replace('-', "_"))).collect();
    assert!(variables.len() >= 9 && variables.iter().all(|variable| help.contains(variable)), "{help}");
}

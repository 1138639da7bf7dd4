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

#[cfg(unix)]
#[test]
fn a_signal_as_soon_as_the_port_is_open_is_a_clean_stop() {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let mut process = highlander(&["serve", "--listen", &address]).stderr(Stdio::null()).spawn().unwrap();
    while TcpStream::connect(&address).is_err() {
        assert_eq!(process.try_wait().unwrap(), None);
    }
    assert!(Command::new("kill").arg(process.id().to_string()).status().unwrap().success());
    assert_eq!(process.wait().unwrap().code(), Some(0));
}

#[test]
fn health_says_whether_a_service_answers() {
    let serving = Serving::start(&[]);
    let mut health = highlander(&["health", "--listen", &serving.address]);
    assert_eq!(health.output().unwrap().status.code(), Some(0));
    drop(serving);
    assert_eq!(health.output().unwrap().status.code(), Some(1));
}

/// The head and the body of each export, from a service with these variables. The first is refused with a 503.
fn exports(path: &str, variables: &[(&str, &str)]) -> [(String, Vec<u8>); 2] {
    let receiver = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}{path}", receiver.local_addr().unwrap());
    let name =
        if path.is_empty() { "OTEL_EXPORTER_OTLP_ENDPOINT" } else { "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT" };
    let serving =
        Serving::start(&[variables, &[(name, &endpoint), ("OTEL_BSP_SCHEDULE_DELAY", "50")]].concat());
    serving.get("/healthz");
    [503, 200].map(|status| {
        let mut stream = BufReader::new(receiver.accept().unwrap().0);
        let head: Vec<_> =
            (&mut stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
        let mut body = vec![0; length.parse().unwrap()];
        stream.read_exact(&mut body).unwrap();
        write!(stream.get_mut(), "HTTP/1.1 {status} X\r\ncontent-length: 0\r\nconnection: close\r\n\r\n")
            .unwrap();
        (head.join("\n"), body)
    })
}

#[test]
fn the_variables_of_open_telemetry_are_honoured() {
    let named = [("OTEL_SERVICE_NAME", ""), ("OTEL_RESOURCE_ATTRIBUTES", "service.name=the-arena")];
    let [(head, refused), (_, retried)] = exports("/custom", &named);
    assert!(head.starts_with("POST /custom HTTP") && refused == retried, "{head}");
    assert!(String::from_utf8_lossy(&retried).contains("the-arena"));
    let [(head, body), _] = exports("", &[("OTEL_EXPORTER_OTLP_COMPRESSION", "gzip")]);
    assert!(head.starts_with("POST /v1/traces HTTP") && body.starts_with(&[0x1f, 0x8b]), "{head}");
}

#[test]
fn traces_can_be_turned_off_and_an_unknown_protocol_is_warned_of() {
    // Such an address is refused whenever traces are on.
    let unusable = ("OTEL_EXPORTER_OTLP_ENDPOINT", "https://127.0.0.1:1");
    for off in [("OTEL_SDK_DISABLED", "TRUE"), ("OTEL_TRACES_EXPORTER", "none")] {
        assert_eq!(Serving::start(&[unusable, off]).get("/healthz"), "ok\n");
    }
    let receiver = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut command = highlander(&["serve", "--listen", "127.0.0.1:0", "--otlp-endpoint"]);
    command
        .arg(format!("http://{}", receiver.local_addr().unwrap()))
        .env("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc");
    let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(process.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    process.kill().and_then(|()| process.wait()).unwrap();
    assert!(first.contains("WARN") && first.contains("grpc"), "{first}");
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
        flags.map(|flag| format!("HIGHLANDER_{}=", flag.to_uppercase().replace('-', "_"))).collect();
    assert!(variables.len() >= 9 && variables.iter().all(|variable| help.contains(variable)), "{help}");
}

//! The real binary, a client, and wrk.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

pub(crate) const CONNECTIONS: u64 = 64;

/// wrk's own report rounds the bytes.
const PRINT_TOTALS: &str = "function done(all) local e = all.errors
    print(('%d %d %d %d'):format(all.requests, all.bytes, e.connect + e.read + e.write + e.status + e.timeout, all.duration))
end";

/// `highlander serve` with its usual log, which is read and thrown away.
pub(crate) struct Serving {
    process: Child,
    pub(crate) url: String,
    client: ureq::Agent,
}

impl Serving {
    pub(crate) fn start(flags: &[&str]) -> Self {
        Self::of(env!("CARGO_BIN_EXE_highlander").as_ref(), flags)
    }

    pub(crate) fn of(binary: &Path, flags: &[&str]) -> Self {
        let mut serve = Command::new(binary);
        serve.args(["serve", "--listen", "127.0.0.1:0"]).args(flags).stderr(Stdio::piped());
        let mut process = serve.spawn().expect("the path is that of a highlander binary");
        let (mut log, mut greeting) = (BufReader::new(process.stderr.take().unwrap()), String::new());
        log.read_line(&mut greeting).unwrap();
        std::thread::spawn(move || std::io::copy(&mut log, &mut std::io::sink()));
        let url =
            greeting.split_whitespace().find(|word| word.starts_with("http://")).expect(&greeting).to_owned();
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        Self { process, url, client: config.timeout_global(Some(Duration::from_secs(60))).build().into() }
    }

    pub(crate) fn id(&self) -> u32 {
        self.process.id()
    }

    /// The status and the body.
    pub(crate) fn ask(&self, path: &str, body: Option<&str>) -> (u16, String) {
        let url = format!("{}{path}", self.url);
        let reply = match body {
            Some(body) => self.client.post(url).send(body),
            None => self.client.get(url).call(),
        };
        let mut reply = reply.expect(path);
        (reply.status().as_u16(), reply.body_mut().read_to_string().unwrap())
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// What wrk saw.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Load {
    pub(crate) replies: u64,
    pub(crate) bytes: u64,
    /// Statuses from 400 up, lost connections and time-outs.
    pub(crate) errors: u64,
    pub(crate) seconds: f64,
}

pub(crate) fn wrk(url: &str, seconds: u64) -> Load {
    let script = concat!(env!("CARGO_TARGET_TMPDIR"), "/totals.lua");
    std::fs::write(script, PRINT_TOTALS).unwrap();
    let flags = format!("--threads 1 --connections {CONNECTIONS} --duration {seconds} --timeout 10");
    let output = Command::new("wrk").args(flags.split(' ')).args(["--script", script, url]).output();
    let output = String::from_utf8(output.expect("wrk is installed").stdout).unwrap();
    let totals: Vec<u64> =
        output.lines().last().unwrap().split(' ').map(|n| n.parse().expect(&output)).collect();
    Load { replies: totals[0], bytes: totals[1], errors: totals[2], seconds: totals[3] as f64 / 1e6 }
}

/// The CPU time of a process, in its own code and in the kernel.
pub(crate) fn cpu_seconds(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let ticks = status.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2);
    ticks.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / 100.0
}

/// `VmRSS` is what a process has in memory now, and `VmHWM` the most that it ever had.
pub(crate) fn megabytes(process: u32, measure: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status.lines().find(|line| line.starts_with(measure)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}

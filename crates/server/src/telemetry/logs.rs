//! The log. Lines wait in a buffer, so that a slow reader of stderr never holds a request up.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub use tracing::level_filters::LevelFilter as LogLevel;

/// The most bytes that wait to be written. Further lines are dropped, and counted.
const BACKLOG: usize = 4 << 20;

const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// How a line of the log is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LogFormat {
    /// A time, a level, a message and `name=value` fields.
    #[default]
    Text,
    /// The same as one JSON object.
    Json,
}

/// The process's log, on stderr. Dropping it writes the last lines.
#[derive(Debug)]
pub struct Logs {
    buffer: Arc<Buffer>,
    writer: JoinHandle<()>,
}

impl Logs {
    /// Sends all of [`tracing`], and every panic's message, to stderr. A process can do this once.
    pub fn start(level: LogLevel, format: LogFormat) -> io::Result<Self> {
        let buffer = Arc::<Buffer>::default();
        let lines =
            tracing_subscriber::fmt().with_max_level(level).with_target(false).with_writer(buffer.clone());
        match format {
            LogFormat::Text => lines.try_init(),
            LogFormat::Json => lines.json().flatten_event(true).try_init(),
        }
        .map_err(io::Error::other)?;
        std::panic::set_hook(Box::new(|panic| {
            let place = panic.location().map(tracing::field::display);
            tracing::error!(place, cause = panic.payload_as_str(), "panic");
        }));
        let source = buffer.clone();
        let writer = thread::Builder::new().name("log".into()).spawn(move || source.drain(io::stderr()))?;
        Ok(Self { buffer, writer })
    }
}

impl Drop for Logs {
    fn drop(&mut self) {
        self.buffer.lock().is_closed = true;
        self.writer.thread().unpark();
        // Joining would wait for ever on a pipe that nobody reads.
        let deadline = Instant::now() + Duration::from_secs(1);
        while !self.writer.is_finished() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

#[derive(Debug, Default)]
struct Buffer(Mutex<Waiting>);

#[derive(Debug, Default)]
struct Waiting {
    lines: Vec<u8>,
    dropped: u64,
    is_closed: bool,
}

impl Buffer {
    fn lock(&self) -> MutexGuard<'_, Waiting> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn drain(&self, mut out: impl Write) {
        let mut lines = Vec::new();
        loop {
            let mut waiting = self.lock();
            std::mem::swap(&mut lines, &mut waiting.lines);
            let (dropped, is_closed) = (std::mem::take(&mut waiting.dropped), waiting.is_closed);
            drop(waiting);
            // With a full disk or a closed pipe there is nobody to tell, and the service goes on.
            let _ = out.write_all(&lines);
            lines.clear();
            if dropped > 0 {
                tracing::warn!(dropped, "the log's reader fell behind, and lines were dropped");
            }
            if is_closed {
                return;
            }
            thread::park_timeout(FLUSH_EVERY);
        }
    }
}

impl Write for &Buffer {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut waiting = self.lock();
        if waiting.lines.len() + line.len() <= BACKLOG {
            waiting.lines.extend_from_slice(line);
        } else {
            waiting.dropped += 1;
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_buffer_drops_whole_lines_and_counts_them() {
        let buffer = Buffer::default();
        for _ in 0..BACKLOG / 1000 + 3 {
            (&buffer).write_all(&[b'x'; 1000]).unwrap();
        }
        assert_eq!(buffer.lock().dropped, 3);
        buffer.lock().is_closed = true;
        let mut written = Vec::new();
        buffer.drain(&mut written);
        assert_eq!(written.len(), BACKLOG / 1000 * 1000);
    }
}

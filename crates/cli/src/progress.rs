//! A progress bar on stderr, for work that turns out to be long.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Work that is done by then needs no bar.
const PATIENCE: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

/// Does `work`, and meanwhile shows the fights that are done and expected, if stderr is a terminal.
pub(crate) fn with_bar<T>(progress: impl Fn() -> (u64, u64) + Send, work: impl FnOnce() -> T) -> T {
    let bar = ProgressBar::no_length();
    if bar.is_hidden() {
        return work();
    }
    let style = ProgressStyle::with_template("{bar:32} {human_pos} of {human_len} runs, about {eta} left");
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut wait = PATIENCE;
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let (done, expected) = progress();
                bar.set_length(expected);
                bar.set_position(done);
                wait = TICK;
            }
            bar.finish_and_clear();
        });
        work()
    })
}

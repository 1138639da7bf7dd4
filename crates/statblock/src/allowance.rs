//! A limit on how many features one piece of work may write out and compile.
//!
//! A few words can stand for many: a spell is a feature for each slot, and a sweep or a summons repeats a whole
//! stat block. The count is the thread's, so that it holds through every reader and caller on the way.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{StatBlock, Step};

const BYTES_TO_A_FEATURE: usize = 256;
/// A table of steps is short to write, and large in memory.
const TABLES_TO_A_FEATURE: usize = 2;

struct Allowance {
    left: isize,
    is_stopped: Arc<AtomicBool>,
}

thread_local! {
    static CURRENT: RefCell<Option<Allowance>> = const { RefCell::new(None) };
}

/// Does `work` with this many features to spend, and none once `is_stopped` is set. Gives `None` if it wanted more.
pub fn within<T>(features: isize, is_stopped: Arc<AtomicBool>, work: impl FnOnce() -> T) -> Option<T> {
    let is_kept_to = || CURRENT.with_borrow(|it| it.as_ref().is_some_and(|it| it.left >= 0));
    with(Some(Allowance { left: features, is_stopped }), || Some(work()).filter(|_| is_kept_to()))
}

/// Does `work` at nobody's cost: its result is kept for everyone.
pub fn waived<T>(work: impl FnOnce() -> T) -> T {
    with(None, work)
}

fn with<T>(allowance: Option<Allowance>, work: impl FnOnce() -> T) -> T {
    struct Outer(Option<Allowance>);
    impl Drop for Outer {
        fn drop(&mut self) {
            CURRENT.set(self.0.take());
        }
    }
    let _outer = Outer(CURRENT.replace(allowance));
    work()
}

/// Counts one more copy of a stat block: its features, and their tables and text, which can be much without being many.
pub fn spend_on(block: &StatBlock) -> Result<(), String> {
    if CURRENT.with_borrow(Option::is_none) {
        return Ok(());
    }
    let (mut tables, bytes) = (0, block.to_toml().map_or(0, |text| text.len()));
    for (_, feature) in block.features() {
        feature.visit_steps(&mut |step| tables += usize::from(matches!(step, Step::Block(_))));
    }
    spend(1 + block.features().count() + tables / TABLES_TO_A_FEATURE + bytes / BYTES_TO_A_FEATURE)
}

/// Counts features, and fails once there are too many.
pub fn spend(features: usize) -> Result<(), String> {
    CURRENT.with_borrow_mut(|allowance| {
        let Some(Allowance { left, is_stopped }) = allowance else { return Ok(()) };
        *left = left.saturating_sub_unsigned(features);
        match *left {
            ..0 => Err("there are too many features".to_owned()),
            _ if is_stopped.load(Ordering::Relaxed) => Err("the work was stopped".to_owned()),
            _ => Ok(()),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_counts_as_many_features() {
        let fits = |letters: usize| {
            let block = StatBlock { ruling: Some("r".repeat(letters)), ..StatBlock::named("X") };
            within(10, Arc::default(), || spend_on(&block)).is_some()
        };
        assert_eq!([fits(100), fits(10 * BYTES_TO_A_FEATURE)], [true, false]);
    }

    #[test]
    fn many_tables_count_as_many_features() {
        let fits = |tables: usize| {
            let mut feature = crate::Feature::named("Mark");
            feature.hit = vec![Step::Block(Default::default()); tables];
            let block = StatBlock { actions: vec![feature], ..StatBlock::named("X") };
            within(10, Arc::default(), || spend_on(&block)).is_some()
        };
        assert_eq!([fits(4), fits(10 * TABLES_TO_A_FEATURE)], [true, false]);
    }

    #[test]
    fn nothing_more_is_written_out_once_the_work_is_stopped() {
        let is_stopped = Arc::new(AtomicBool::new(false));
        let spent = within(10, is_stopped.clone(), || {
            let before = spend(1).is_ok();
            is_stopped.store(true, Ordering::Relaxed);
            [before, spend(1).is_ok(), waived(|| spend(1).is_ok())]
        });
        assert_eq!(spent, Some([true, false, true]));
    }
}

//! A limit on how many features one piece of work may write out and compile.
//!
//! A few words can stand for many: a spell is a feature for each slot, and a sweep or a summons repeats a whole
//! stat block. The count is the thread's, so that it holds through every reader and caller on the way.

use std::cell::Cell;

thread_local! {
    static LEFT: Cell<Option<isize>> = const { Cell::new(None) };
}

/// Does `work` with this many features to spend. Gives `None` if it wanted more.
pub fn within<T>(features: isize, work: impl FnOnce() -> T) -> Option<T> {
    with(Some(features), || Some(work()).filter(|_| spend(0).is_ok()))
}

/// Does `work` at nobody's cost: its result is kept for everyone.
pub fn waived<T>(work: impl FnOnce() -> T) -> T {
    with(None, work)
}

fn with<T>(features: Option<isize>, work: impl FnOnce() -> T) -> T {
    struct Outer(Option<isize>);

    impl Drop for Outer {
        fn drop(&mut self) {
            LEFT.set(self.0);
        }
    }

    let _outer = Outer(LEFT.replace(features));
    work()
}

/// Counts features, and fails once there are too many.
pub fn spend(features: usize) -> Result<(), String> {
    LEFT.set(LEFT.get().map(|left| left.saturating_sub_unsigned(features)));
    match LEFT.get() {
        Some(..0) => Err("there are too many features".to_owned()),
        _ => Ok(()),
    }
}

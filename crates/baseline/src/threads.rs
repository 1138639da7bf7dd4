//! Sharing out a list of jobs.

use highlander_engine::MOST_CREATURES;
use highlander_sim::{Effort, Stopped, Worker};

/// `work` on each of `items`, in their order, on the threads of `effort`.
pub(crate) fn each_of<I: Sync, T: Send + Clone>(
    items: &[I],
    effort: &Effort,
    work: impl Fn(&I) -> T + Sync,
) -> Result<Vec<T>, Stopped> {
    struct Hand<F, T>(F, Vec<(u64, T)>);

    impl<F: Fn(u64) -> T, T: Send + Clone> Worker for Hand<F, T> {
        type Count = Vec<(u64, T)>;

        fn run(&mut self, index: u64) {
            self.1.push((index, self.0(index)));
        }

        fn finish(self) -> Self::Count {
            self.1
        }

        fn merge(done: &mut Self::Count, more: &Self::Count) {
            done.extend_from_slice(more);
        }
    }

    effort.expect(items.len() as u64);
    let hire = || Hand(|index| work(&items[index as usize]), Vec::new());
    let mut done = effort.share(0..items.len() as u64, MOST_CREATURES, hire)?;
    done.sort_unstable_by_key(|(index, _)| *index);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}

//! Which fights are audited.

use std::str::FromStr;
use std::time::Duration;

use highlander_sim::fresh_seed;

/// What auditing may add to the time of autoplay at full speed.
const BUDGET: f64 = 0.1;

/// The share of fights that are audited, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AuditShare(f64);

impl FromStr for AuditShare {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
        share.map(Self).ok_or("write a share from 0 to 1, such as 0.05 for one fight in twenty")
    }
}

impl AuditShare {
    pub(crate) const ALL: Self = Self(1.0);

    /// Draws a lot for one fight.
    pub(crate) fn falls(self) -> bool {
        self == Self::ALL || (fresh_seed() as f64) < self.0 * (1u64 << 53) as f64
    }
}

/// Picks an even share of one thread's fights.
pub(crate) struct Sampler {
    share: f64,
    /// The share follows what an audit turns out to cost.
    is_on_a_budget: bool,
    owed: f64,
    /// The fights of each kind since the share was set, and their time: unaudited, and audited.
    spent: [(u32, Duration); 2],
}

impl Sampler {
    /// Without a share, it takes the one that the budget allows.
    pub(crate) fn new(share: Option<AuditShare>) -> Self {
        Self {
            share: share.map_or(0.05, |it| it.0),
            is_on_a_budget: share.is_none(),
            owed: 0.0,
            spent: Default::default(),
        }
    }

    #[inline]
    pub(crate) fn takes_the_next(&mut self) -> bool {
        self.owed += self.share;
        let takes = self.owed >= 1.0;
        self.owed -= f64::from(u8::from(takes));
        takes
    }

    /// Notes some fights, of which those that were audited took `auditing` out of `time`.
    pub(crate) fn note(&mut self, [fights, audited]: [u32; 2], [time, auditing]: [Duration; 2]) {
        if !self.is_on_a_budget {
            return;
        }
        for (sum, more) in self
            .spent
            .iter_mut()
            .zip([(fights - audited, time.saturating_sub(auditing)), (audited, auditing)])
        {
            *sum = (sum.0 + more.0, sum.1 + more.1);
        }
        // Fights differ a hundredfold in their cost, so a mean needs many.
        if self.spent.iter().all(|(fights, _)| *fights >= 500) {
            let [plain, audited] =
                std::mem::take(&mut self.spent).map(|(fights, time)| time.as_secs_f64() / f64::from(fights));
            self.share = (BUDGET * plain / (audited - plain).max(f64::MIN_POSITIVE)).clamp(0.005, 0.5);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn taken(sampler: &mut Sampler, fights: u32) -> u32 {
        (0..fights).map(|_| u32::from(sampler.takes_the_next())).sum()
    }

    #[test]
    fn a_given_share_is_taken_exactly() {
        assert_eq!(
            [0.0, 0.25, 1.0].map(|share| taken(&mut Sampler::new(Some(AuditShare(share))), 1000)),
            [0, 250, 1000]
        );
    }

    #[test]
    fn a_budget_takes_the_share_that_adds_a_tenth() {
        let mut sampler = Sampler::new(None);
        // An audited fight takes five times as long, so auditing one in forty adds a tenth.
        sampler.note([11_000, 1000], [15_000, 5000].map(Duration::from_micros));
        assert!(taken(&mut sampler, 40_000).abs_diff(1000) <= 1);
    }

    #[test]
    fn a_share_is_from_0_to_1() {
        assert!(["-0.1", "1.1", "NaN", "half", ""].iter().all(|text| text.parse::<AuditShare>().is_err()));
    }
}

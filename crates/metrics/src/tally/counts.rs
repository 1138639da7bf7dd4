//! The counts behind our own families.

use super::cells::{Histogram, Scale, totals};
use crate::labels::{Anomaly, CONDITIONS, DAMAGE_TYPES, Ending, LostTo, Measure};

pub(crate) const FIGHT_ROUNDS: Scale = Scale::new(&[1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30, 50, 99]);
pub(crate) const ARMOR_CLASSES: Scale = Scale::new(&[4, 9, 11, 13, 15, 17, 19, 25]);

totals! {
    /// What became of one condition.
    ConditionCounts {
        applied: u64,
        saved_against: u64,
        immune: u64,
        ended: u64,
        rounds: u64,
    }
}

totals! {
    /// Our own counts of every fight.
    Counts {
        conditions: [ConditionCounts; CONDITIONS],
        lost_turns: [u64; LostTo::COUNT],
        unrolled_damage: [u64; DAMAGE_TYPES],
        anomalies: [u64; Anomaly::COUNT],
        endings: [u64; Ending::COUNT],
        lengths: Histogram<{ FIGHT_ROUNDS.buckets() }>,
    }
}

totals! {
    /// Fights with one number of combatants: each measure's sum, and the sum of its squares.
    Stratum {
        fights: u64,
        sums: [u64; Measure::COUNT],
        squares: [u64; Measure::COUNT],
    }
}

totals! {
    /// What is only comparable between fights that were drawn at random.
    Drawn {
        /// For 2 to 6 combatants.
        strata: [Stratum; 5],
        armor_classes: Histogram<{ ARMOR_CLASSES.buckets() }>,
    }
}

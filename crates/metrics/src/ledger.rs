//! The totals of one edition, within the cap on series.

use std::collections::BTreeMap;
use std::sync::Arc;

use highlander_audit::Findings;
use rustc_hash::FxHashMap;

use crate::labels::{DAMAGE_TYPES, Encounter, OTHER, Verdict};
use crate::tally::{
    Absorb, Counts, Draw, Drawn, Exemplars, Faces, GROUNDS, MapCounts, Observations, Odds, Row, Summary,
};

/// The most series that [`Metrics`](crate::Metrics) ever has, whatever the bestiary and the traffic.
pub const MOST_SERIES: usize = 38_000;

/// The most label sets of `attacker_damage` in one edition, each of three series.
const MOST_ATTACKS: usize = 4_600;
/// The most faces of dice above the d20 in one edition.
const MOST_RARE_FACES: usize = 300;

/// Minutes since the collector was made.
pub(crate) type Minute = u32;

/// A summary whose maximum decays: it is that of this minute and the two before.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Total {
    pub(crate) count: u64,
    pub(crate) sum: u64,
    peaks: [(Minute, u32); Self::MINUTES as usize],
}

impl Total {
    const MINUTES: Minute = 3;

    #[inline]
    fn add(&mut self, summary: &Summary, now: Minute) {
        if summary.is_empty() {
            return;
        }
        self.count += summary.count;
        self.sum += summary.sum;
        let (minute, peak) = &mut self.peaks[(now % Self::MINUTES) as usize];
        let earlier = if *minute == now { *peak } else { 0 };
        (*minute, *peak) = (now, earlier.max(summary.max.try_into().unwrap_or(u32::MAX)));
    }

    pub(crate) fn max(&self, now: Minute) -> u32 {
        let recent = self.peaks.iter().filter(|(minute, _)| minute + Self::MINUTES > now);
        recent.map(|(_, peak)| *peak).max().unwrap_or(0)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count | self.sum == 0
    }
}

pub(crate) type Totals = [Total; Verdict::COUNT];

fn add_all(totals: &mut [Total], summaries: &[Summary], now: Minute) {
    totals.iter_mut().zip(summaries).for_each(|(total, summary)| total.add(summary, now));
}

/// `attacker_damage`. A label set that first shows after the cap is reached counts as `other`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Attacks {
    by_attacker: FxHashMap<Arc<str>, Vec<(Arc<str>, Totals)>>,
    label_sets: usize,
    other: Totals,
}

impl Attacks {
    fn add(&mut self, attacker: &str, attack: &str, row: &Row, now: Minute) {
        let named = |(name, _): &&mut (Arc<str>, Totals)| **name == *attack;
        let known = self.by_attacker.get_mut(attacker).and_then(|attacks| attacks.iter_mut().find(named));
        let Some((_, totals)) = known else {
            if self.label_sets >= MOST_ATTACKS {
                return by_label(row).for_each(|(verdict, summary)| self.other[verdict].add(summary, now));
            }
            self.by_attacker.entry(attacker.into()).or_default().push((attack.into(), Totals::default()));
            return self.add(attacker, attack, row, now);
        };
        for (verdict, summary) in by_label(row) {
            let is_new = totals[verdict].is_empty();
            if is_new && self.label_sets >= MOST_ATTACKS {
                self.other[verdict].add(summary, now);
            } else {
                self.label_sets += usize::from(is_new);
                totals[verdict].add(summary, now);
            }
        }
    }

    /// Each attacker, attack and their totals.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str, &Totals)> {
        let named = self.by_attacker.iter().flat_map(|(attacker, attacks)| {
            attacks.iter().map(move |(attack, totals)| (&**attacker, &**attack, totals))
        });
        named.chain([(OTHER, OTHER, &self.other)])
    }
}

/// Both kinds of roll can be a `hit`, and `attacker_damage` has no label that tells them apart.
fn by_label(row: &Row) -> impl Iterator<Item = (usize, &Summary)> {
    let verdicts = Verdict::ALL.map(|it| if it == Verdict::FailedSave { Verdict::Hit } else { it } as usize);
    verdicts.into_iter().zip(row).filter(|(_, summary)| !summary.is_empty())
}

/// All that has been published for one map.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MapLedger {
    pub(crate) counts: MapCounts,
    /// By the verdicts of an attack roll.
    pub(crate) attacks: [u64; Verdict::FailedSave as usize],
    pub(crate) damage: u64,
    pub(crate) skipped: u64,
}

impl MapLedger {
    fn add(&mut self, tally: &Observations) {
        self.counts.absorb(&tally.on_the_map);
        self.attacks.iter_mut().zip(&tally.difficulty).for_each(|(total, rolls)| *total += rolls.count);
        let rolled = tally.damage.as_flattened().iter().map(|damage| damage.sum);
        self.damage += rolled.chain(tally.counts.unrolled_damage).sum::<u64>();
        self.skipped += tally.findings.iter().map(|(_, checks)| checks.skipped).sum::<u64>();
    }
}

/// All that has been published for one edition.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    pub(crate) faces: Faces,
    /// By sides and face; `None` is those beyond the cap.
    pub(crate) rare_faces: BTreeMap<Option<(u16, u16)>, u64>,
    pub(crate) difficulty: Totals,
    pub(crate) damage: [Totals; DAMAGE_TYPES],
    pub(crate) attacks: Attacks,
    /// By [`Encounter::index`].
    pub(crate) encounters: Vec<Total>,
    pub(crate) counts: Counts,
    pub(crate) odds: Odds,
    pub(crate) drawn: Drawn,
    pub(crate) findings: Findings,
    pub(crate) exemplars: Exemplars,
    pub(crate) maps: [MapLedger; GROUNDS],
    pub(crate) map_findings: Findings,
}

impl Ledger {
    pub(crate) fn blank() -> Box<Self> {
        Box::new(Self { encounters: vec![Total::default(); Encounter::COUNT], ..Self::default() })
    }

    pub(crate) fn add(&mut self, tally: &Observations, now: Minute) {
        match tally.ground {
            None => self.add_from_the_pit(tally, now),
            Some(ground) => {
                self.maps[ground].add(tally);
                self.map_findings.add(&tally.findings);
                self.counts.anomalies.absorb(&tally.counts.anomalies);
            }
        }
        // The odds of a roll are known on any ground.
        if tally.draw != Draw::Seeded {
            self.odds.absorb(&tally.odds);
        }
        self.exemplars.update(&tally.exemplars);
    }

    fn add_from_the_pit(&mut self, tally: &Observations, now: Minute) {
        self.faces.absorb(&tally.odds.faces);
        for (face, count) in &tally.rare_faces {
            let has_room =
                self.rare_faces.len() < MOST_RARE_FACES || self.rare_faces.contains_key(&Some(*face));
            *self.rare_faces.entry(has_room.then_some(*face)).or_default() += count;
        }
        add_all(&mut self.difficulty, &tally.difficulty, now);
        add_all(self.damage.as_flattened_mut(), tally.damage.as_flattened(), now);
        add_all(&mut self.encounters, &tally.encounters, now);
        tally
            .attackers
            .used()
            .for_each(|(attacker, attack, row)| self.attacks.add(&attacker, &attack, row, now));

        self.counts.absorb(&tally.counts);
        self.drawn.absorb(&tally.drawn);
        self.findings.add(&tally.findings);
    }
}

#[cfg(test)]
mod tests {
    use highlander_statblock::Edition;

    use super::*;
    use crate::families::Sheet;

    fn one(value: u64) -> Summary {
        Summary { count: 1, sum: value, max: value }
    }

    #[test]
    fn a_peak_lasts_three_minutes_at_most_and_then_falls_to_the_next() {
        let mut total = Total::default();
        total.add(&one(90), 10);
        total.add(&one(30), 10);
        total.add(&one(40), 12);
        assert_eq!([12, 13, 14, 15].map(|now| total.max(now)), [90, 40, 40, 0]);
        total.add(&one(5), 16);
        assert_eq!((total.max(16), total.count, total.sum), (5, 4, 165));
    }

    #[test]
    fn the_fullest_ledgers_stay_under_the_cap_and_lose_nothing() {
        let mut tally = Observations::new(Edition::E2014, Draw::Random);
        tally.rare_faces.extend((1..=1000).map(|face| ((1000, face), 1)));
        for sides in 1..=Faces::LARGEST {
            tally.odds.faces.count(sides, 1);
        }
        tally.difficulty = [one(1); _];
        tally.damage = [[one(1); _]; _];
        let possible = (0..Encounter::COUNT).map(Encounter::at).map(|it| it.combatants > 2 || it.is_usual());
        tally.encounters = possible.map(|is| if is { one(1) } else { Summary::default() }).collect();
        let mut ledger = Ledger::blank();
        ledger.add(&tally, 0);
        ledger.maps.iter_mut().for_each(|map| map.counts.chases = 1);
        (0..5000)
            .for_each(|monster| ledger.attacks.add(&format!("Monster {monster}"), "Bite", &[one(1); _], 0));

        let mut sheet = Sheet::default();
        Edition::ALL.iter().for_each(|edition| sheet.write(*edition, &ledger, 0));
        let text = prometheus::TextEncoder.encode_to_string(&sheet.families()).unwrap();
        let series: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
        assert!(series.len() <= MOST_SERIES, "{}", series.len());

        let values = |name: &'static str| series.iter().filter(move |line| line.starts_with(name));
        let sum = |name| {
            values(name).map(|line| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap()).sum::<u64>()
        };
        assert_eq!(sum("attacker_damage_count"), 2 * 5000 * 7);
        assert_eq!(sum("dice_rolls_total"), 2 * (1000 + 20));
        let names: std::collections::HashSet<_> =
            series.iter().map(|line| line.rsplit_once(' ').unwrap().0).collect();
        assert_eq!(names.len(), series.len(), "a series is there twice");
    }
}

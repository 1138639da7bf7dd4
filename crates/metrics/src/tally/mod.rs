//! The observer that counts. Whatever it does for an event is a few additions in flat arrays.

mod attackers;
mod cells;
mod exemplars;
mod maps;
mod odds;
mod watch;

use std::collections::BTreeMap;

use highlander_audit::{Auditor, Findings};
use highlander_dice::Stream;
use highlander_engine::{Arena, Lineup, Outcome};
use highlander_statblock::Edition;

use crate::labels::{Anomaly, CONDITIONS, DAMAGE_TYPES, Encounter, Ending, LostTo, Measure, Roll};
use attackers::Attackers;
pub(crate) use attackers::Row;
use cells::totals;
pub(crate) use cells::{Absorb, Faces, Histogram, Scale, Summary};
pub(crate) use exemplars::{Exemplar, Exemplars, Topic, Topics};
pub(crate) use maps::{GROUNDS, MapCounts, ground_label};
pub(crate) use odds::{Odds, Sums};
use watch::FightNotes;

pub(crate) const FIGHT_ROUNDS: Scale = Scale::new(&[1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30, 50, 99]);
pub(crate) const ARMOR_CLASSES: Scale = Scale::new(&[4, 9, 11, 13, 15, 17, 19, 25]);

/// How much of a fight was left to chance. An alert must not mistake a client's choice for a bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draw {
    /// All of it: the monsters, the selector and the dice. It is comparable between instances.
    Random,
    /// Its dice, but a client chose the monsters or the terms.
    Chosen,
    /// None: a client gave the seed, and may give it again. It stays out of the odds.
    Seeded,
}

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

/// What was seen in fights of one edition, counted until it is [published](crate::Metrics::publish).
///
/// Give it to each fight as its observer, and [`close`](Self::close) the fight afterwards. Its fights have to be on
/// one ground, so publish it before it watches one on another.
#[derive(Debug)]
pub struct Observations<'p> {
    pub(crate) edition: Edition,
    pub(crate) draw: Draw,
    pub(crate) odds: Odds,
    pub(crate) counts: Counts,
    pub(crate) drawn: Drawn,
    pub(crate) findings: Findings,
    /// The AC or DC of each roll.
    pub(crate) difficulty: Row,
    pub(crate) damage: [Row; DAMAGE_TYPES],
    pub(crate) attackers: Attackers<'p>,
    /// By [`Encounter::index`], as far as it has been needed.
    pub(crate) encounters: Vec<Summary>,
    /// The rolls that [`Faces`] has no place for, by sides and face.
    pub(crate) rare_faces: BTreeMap<(u16, u16), u64>,
    pub(crate) exemplars: Exemplars,
    /// The map of its fights, as a place among the [`GROUNDS`]; none in the pit.
    pub(crate) ground: Option<usize>,
    pub(crate) on_the_map: MapCounts,
    fight: FightNotes,
}

impl<'p> Observations<'p> {
    /// Fights once, with itself as the observer. The loop is compiled here, so its caller needs no optimising.
    #[doc(hidden)]
    #[inline(never)]
    pub fn watch(&mut self, arena: &mut Arena<'p>, lineup: &Lineup<'p>, mut dice: Stream) -> Outcome {
        arena.fight(lineup, &mut dice, self)
    }
}

impl Observations<'_> {
    /// An empty tally, for fights that all have this edition and this draw.
    pub fn new(edition: Edition, draw: Draw) -> Self {
        Self {
            edition,
            draw,
            odds: Odds::default(),
            counts: Counts::default(),
            drawn: Drawn::default(),
            findings: Findings::default(),
            difficulty: Row::default(),
            damage: Default::default(),
            attackers: Attackers::new(),
            encounters: Vec::new(),
            rare_faces: BTreeMap::new(),
            exemplars: Exemplars::default(),
            ground: None,
            on_the_map: MapCounts::default(),
            fight: FightNotes::default(),
        }
    }

    /// Counts what an auditor found in the fight that it has just watched, and has yet to close.
    pub fn audited(&mut self, auditor: &Auditor<'_>) {
        self.findings.add(auditor.findings());
        self.fight.anomalies |= auditor.breach().map_or(0, |breach| Topic::Law(breach.law).bit());
    }

    /// Counts the fight that it has just watched. `replay_id` is called only if that becomes an exemplar.
    #[inline]
    pub fn close(&mut self, lineup: &Lineup, outcome: &Outcome, replay_id: impl FnOnce() -> String) {
        let topics = self.count_fight(lineup, outcome);
        if topics != 0 {
            let (rounds, combatants) = (outcome.rounds, lineup.entrants().len());
            self.exemplars.set(topics, Exemplar { replay_id: replay_id(), rounds, combatants });
        }
    }

    /// Returns the topics of which the fight is this tally's first example.
    fn count_fight(&mut self, lineup: &Lineup, outcome: &Outcome) -> Topics {
        let FightNotes { mut measures, anomalies, .. } = std::mem::take(&mut self.fight);
        self.ground = maps::ground_of(lineup);
        if self.ground.is_some() {
            self.on_the_map.close(outcome);
            return self.exemplars.lacking(anomalies) | self.first_rolls();
        }
        let (encounter, rounds) = (Encounter::of(lineup), u64::from(outcome.rounds));
        let ending = Ending::of(outcome.finish);

        if self.encounters.len() <= encounter.index() {
            self.encounters.resize(encounter.index() + 1, Summary::default());
        }
        self.encounters[encounter.index()].observe(rounds);
        self.counts.endings[ending as usize] += 1;
        let length = self.counts.lengths.observe(&FIGHT_ROUNDS, rounds);
        let mut topics = anomalies | Topic::Ending(ending).bit() | Topic::Length(length).bit();
        topics |= if ending == Ending::Victory { 0 } else { Topic::NoWinner.bit() };

        if self.draw == Draw::Random {
            measures[Measure::Rounds as usize] = rounds;
            measures[Measure::Draws as usize] = u64::from(ending != Ending::Victory);
            if let Some(stratum) = self.drawn.strata.get_mut(encounter.combatants - 2) {
                stratum.absorb(&Stratum { fights: 1, sums: measures, squares: measures.map(|it| it * it) });
            }
            for (_, entrant) in lineup.entrants() {
                self.drawn.armor_classes.observe(&ARMOR_CLASSES, entrant.profile.armor_class().max(0) as u64);
            }
            topics |= Topic::Random.bit();
        }
        self.exemplars.lacking(topics) | self.first_rolls()
    }

    /// A kind of roll that has been seen and has no exemplar yet was first seen in this fight.
    #[inline]
    fn first_rolls(&self) -> Topics {
        let bit = |roll: Roll| Topic::Roll(roll).bit();
        let lacking = self.exemplars.lacking(Roll::ALL.into_iter().map(bit).sum());
        if lacking == 0 || self.draw == Draw::Seeded {
            return 0;
        }
        Roll::ALL
            .into_iter()
            .filter(|roll| lacking & bit(*roll) != 0 && self.odds.has_seen(*roll))
            .map(bit)
            .sum()
    }

    /// Empties it, and keeps its memory.
    pub(crate) fn clear(&mut self) {
        (self.odds, self.counts, self.drawn, self.difficulty, self.damage, self.exemplars, self.findings) =
            Default::default();
        (self.ground, self.on_the_map) = Default::default();
        self.attackers.clear();
        self.encounters.clear();
        self.rare_faces.clear();
    }
}

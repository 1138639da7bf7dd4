//! What a whole fight adds to a tally, once it is over.

use highlander_audit::Auditor;
use highlander_engine::{Lineup, Outcome};

use super::cells::{Absorb, Summary};
use super::counts::{ARMOR_CLASSES, FIGHT_ROUNDS, Stratum};
use super::exemplars::{Exemplar, Topic, Topics};
use super::maps::ground_of;
use super::observations::{Draw, FightNotes, Observations};
use crate::labels::{Encounter, Ending, Measure, Roll};

impl Observations<'_> {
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
        self.ground = ground_of(lineup);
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
}

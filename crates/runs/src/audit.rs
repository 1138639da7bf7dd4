//! Many fights before the auditor, and its report.

use std::collections::BTreeMap;
use std::fmt;

use highlander_audit::{Auditor, Breach, Findings};
use highlander_combat::{Combat, Pit, Roster};
use highlander_dice::Stream;
use highlander_report::{Table, printable};
use serde::Serialize;

use crate::itinerary::{Journey, seed_of};
use crate::{Effort, Ground, Itinerary, Lottery, Matchup, Stopped, Worker};

/// How each law fared over some fights. `Display` gives it as a table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The seed of the fights.
    pub seed: u64,
    /// How many there were.
    pub fights: u64,
    /// `pit`, or the name of their map.
    pub ground: String,
    /// The feet between the sides at the start, if that was asked for.
    pub distance: Option<u32>,
    /// Every law.
    pub laws: Vec<LawReport>,
}

/// How one law fared. A fight's audit stops at its first breach.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LawReport {
    /// Its name.
    pub law: &'static str,
    /// What it says.
    pub statement: &'static str,
    /// The checks at which it held.
    pub held: u64,
    /// Those at which it was broken.
    pub broken: u64,
    /// Those from which the auditor abstained.
    pub skipped: u64,
    /// The first fight that broke it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<Example>,
}

/// A fight that broke a law.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// Which run of the seed it is.
    pub index: u64,
    /// Its replay id, if its monsters were drawn at random.
    pub id: Option<String>,
    /// What was due.
    pub due: String,
}

impl Audit {
    /// Audits `fights` combats like `first`, with the indices from 0 up.
    pub fn of_combats(
        roster: &Roster,
        first: &Combat,
        fights: u64,
        effort: &Effort,
    ) -> Result<Self, Stopped> {
        let at = |index| {
            let mut combat = *first;
            combat.index = index;
            combat
        };
        let hire = || {
            let mut pit = Pit::around(roster, effort.arena());
            Clerk(Notes::default(), move |index, notes: &mut Notes| {
                pit.audit(&at(index), ());
                notes.take(index, pit.auditor());
            })
        };
        effort.expect(fights);
        let notes = effort.share(0..fights, *first.cast.size().end(), hire)?;
        Ok(notes.report(first.seed, fights, (first.ground.name(), first.ground.distance()), |index| {
            Some(at(index).id(roster).to_string())
        }))
    }

    /// Audits the first `fights` line-ups of a lottery. One that finds no room is not fought.
    #[doc(hidden)]
    pub fn of_lottery(lottery: Lottery<'_>, fights: u64, effort: &Effort) -> Result<Self, Stopped> {
        let Lottery { first, ground, .. } = lottery;
        let hire = || {
            let (mut arena, mut auditor) = (effort.arena(), Auditor::new());
            Clerk(Notes::default(), move |index, notes: &mut Notes| {
                let Ok(lineup) = lottery.lineup(index) else { return };
                highlander_faults::fight(
                    first.fault,
                    &mut arena,
                    &lineup,
                    Stream::new(first.seed, index),
                    &mut auditor,
                );
                notes.take(index, &auditor);
            })
        };
        effort.expect(fights);
        let notes = effort.share(0..fights, *first.cast.size().end(), hire)?;
        Ok(notes.report(first.seed, fights, (ground.name(), ground.distance()), |_| None))
    }

    /// Audits the first `fights` runs of one matchup.
    #[doc(hidden)]
    pub fn of_matchup(matchup: &Matchup, seed: u64, fights: u64, effort: &Effort) -> Result<Self, Stopped> {
        let lineup = matchup.lineup();
        let hire = || {
            let (lineup, mut arena, mut auditor) = (lineup.clone(), effort.arena(), Auditor::new());
            Clerk(Notes::default(), move |index, notes: &mut Notes| {
                highlander_faults::fight(None, &mut arena, &lineup, Stream::new(seed, index), &mut auditor);
                notes.take(index, &auditor);
            })
        };
        effort.expect(fights);
        Ok(effort.share(0..fights, matchup.entries().len(), hire)?.report(
            seed,
            fights,
            (matchup.ground.name(), matchup.ground.distance()),
            |_| None,
        ))
    }

    /// Audits the first `days` runs of a day. Each counts as one of its `fights`.
    #[doc(hidden)]
    pub fn of_days(itinerary: &Itinerary, seed: u64, days: u64, effort: &Effort) -> Result<Self, Stopped> {
        let hire = || {
            let (mut journey, mut auditor) = (Journey::new(itinerary, effort.arena()), Auditor::new());
            Clerk(Notes::default(), move |index, notes: &mut Notes| {
                journey.go(|leg, arena, lineup| {
                    let dice = Stream::new(seed_of(seed, leg), index);
                    let outcome = highlander_faults::fight(None, arena, lineup, dice, &mut auditor);
                    notes.take(index, &auditor);
                    outcome
                });
            })
        };
        effort.expect(days);
        let (notes, ground) =
            (effort.share(0..days, itinerary.creatures(), hire)?, &itinerary.legs[0].matchup.ground);
        Ok(notes.report(seed, days, (ground.name(), ground.distance()), |_| None))
    }

    /// How many of the fights broke a law.
    pub fn broken(&self) -> u64 {
        self.laws.iter().map(|law| law.broken).sum()
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new(["Law", "Held", "Broken", "Skipped"]);
        for law in &self.laws {
            table.row([law.law.into(), law.held.into(), law.broken.into(), law.skipped.into()]);
        }
        let Self { seed, fights, .. } = self;
        let ground = match self.ground.as_str() {
            Ground::PIT => String::new(),
            name => format!(" on {}", printable(name)),
        };
        let apart = self.distance.map(|feet| format!(" from {feet} feet")).unwrap_or_default();
        match self.broken() {
            0 => writeln!(f, "{table}\nNo law was broken in {fights} fights of seed {seed}{ground}{apart}."),
            broken => {
                writeln!(f, "{table}\n{broken} of {fights} fights of seed {seed}{ground}{apart} broke a law.")
            }
        }?;
        for (law, Example { index, id, due }) in
            self.laws.iter().filter_map(|it| Some((it, it.example.as_ref()?)))
        {
            writeln!(f, "\n{}: {}\n  In fight {index}, {}.", law.law, law.statement, printable(due))?;
            id.iter().try_for_each(|id| writeln!(f, "  highlander replay {id}"))?;
        }
        Ok(())
    }
}

#[derive(Default)]
struct Notes {
    findings: Findings,
    /// By the law's name.
    first_breaches: BTreeMap<&'static str, (u64, Breach)>,
}

impl Notes {
    fn take(&mut self, index: u64, auditor: &Auditor<'_>) {
        self.findings.add(auditor.findings());
        auditor.breach().into_iter().for_each(|breach| self.keep(index, breach));
    }

    fn keep(&mut self, index: u64, breach: &Breach) {
        if self.first_breaches.get(breach.law.name()).is_none_or(|(first, _)| index < *first) {
            self.first_breaches.insert(breach.law.name(), (index, breach.clone()));
        }
    }

    fn report(
        mut self,
        seed: u64,
        fights: u64,
        (ground, distance): (&str, Option<u32>),
        id: impl Fn(u64) -> Option<String>,
    ) -> Audit {
        let laws = self.findings.iter().map(|(law, checks)| LawReport {
            law: law.name(),
            statement: law.statement(),
            held: checks.held,
            broken: checks.broken,
            skipped: checks.skipped,
            example: self.first_breaches.remove(law.name()).map(|(index, it)| Example {
                index,
                id: id(index),
                due: it.due,
            }),
        });
        Audit { seed, fights, ground: ground.to_owned(), distance, laws: laws.collect() }
    }
}

/// One thread's notes, and its way to audit a fight.
struct Clerk<F>(Notes, F);

impl<F: FnMut(u64, &mut Notes)> Worker for Clerk<F> {
    type Count = Notes;

    fn run(&mut self, index: u64) {
        self.1(index, &mut self.0);
    }

    fn finish(self) -> Notes {
        self.0
    }

    fn merge(notes: &mut Notes, other: &Notes) {
        notes.findings.add(&other.findings);
        other.first_breaches.values().for_each(|(index, breach)| notes.keep(*index, breach));
    }
}

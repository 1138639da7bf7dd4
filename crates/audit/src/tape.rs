//! All that a fight reported, and the reading of it.

use std::fmt::Display;

use highlander_engine::{Beat, Event, Motion, SavePurpose};
use highlander_statblock::{Formula, Section};

use crate::{Breach, Findings, Law};

#[derive(Clone, Copy)]
pub(crate) enum Mark<'p> {
    Event(Event<'p>),
    Beat(Beat<'p>),
    /// Its sides, and its face.
    Die(u16, u16),
    End,
}

/// The reading has stopped, at a breach or at something that cannot be followed.
pub(crate) struct Halt;

pub(crate) type Reading<T = ()> = Result<T, Halt>;

#[derive(Default)]
pub(crate) struct Tape<'p> {
    pub(crate) marks: Vec<Mark<'p>>,
    read: usize,
    pub(crate) findings: Findings,
    pub(crate) breach: Option<Breach>,
}

/// Reads the mark that a law calls for. If another is next, the law is broken.
macro_rules! due {
    ($tape:expr, $law:expr, $mark:pat $(if $guard:expr)? $(=> $value:expr)?, $($due:tt)+) => {
        match *$tape.next() {
            $mark $(if $guard)? => {
                $tape.pass();
                $tape.hold($law);
                $($value)?
            }
            _ => return Err($tape.missed($law, format_args!($($due)+))),
        }
    };
}

/// Holds the mark that was just read to a law.
macro_rules! require {
    ($tape:expr, $law:expr, $holds:expr, $($due:tt)+) => {
        if $holds { $tape.hold($law) } else { return Err($tape.broken($law, format_args!($($due)+))) }
    };
}

pub(crate) use {due, require};

impl<'p> Tape<'p> {
    pub(crate) fn rewind(&mut self) {
        (self.read, self.findings, self.breach) = Default::default();
    }

    pub(crate) fn next(&self) -> &Mark<'p> {
        self.marks.get(self.read).unwrap_or(&Mark::End)
    }

    /// The events from here on. Dice are rolled before the event that says what they were for.
    pub(crate) fn events(&self) -> impl Iterator<Item = &Event<'p>> {
        self.marks[self.read..]
            .iter()
            .filter_map(|mark| if let Mark::Event(event) = mark { Some(event) } else { None })
    }

    pub(crate) fn dice_ahead(&self) -> usize {
        self.marks[self.read..].iter().take_while(|mark| matches!(mark, Mark::Die(..))).count()
    }

    pub(crate) fn after_dice(&self) -> &Mark<'p> {
        self.marks.get(self.read + self.dice_ahead()).unwrap_or(&Mark::End)
    }

    pub(crate) fn pass(&mut self) {
        self.read += 1;
    }

    pub(crate) fn die(&mut self, law: Law, sides: u16) -> Reading<u16> {
        match *self.next() {
            Mark::Die(rolled, face) if rolled == sides && (1..=sides).contains(&face) => {
                self.pass();
                Ok(face)
            }
            _ => Err(self.missed(law, format_args!("a d{sides} was to be rolled"))),
        }
    }

    pub(crate) fn roll(&mut self, law: Law, dice: Formula) -> Reading<i32> {
        (0..dice.count).try_fold(dice.modifier, |total, _| Ok(total + i32::from(self.die(law, dice.sides)?)))
    }

    /// Reads a beat that only gives the fight its shape. What stands in its place was not due.
    pub(crate) fn reach(&mut self, law: Law, is_it: impl Fn(&Beat<'p>) -> bool) -> Reading {
        if matches!(self.next(), Mark::Beat(beat) if is_it(beat)) {
            self.pass();
            return Ok(());
        }
        Err(self.uncalled_for(law))
    }

    #[cold]
    fn uncalled_for(&mut self, law: Law) -> Halt {
        let law = self.events().next().and_then(law_of).unwrap_or(law);
        self.missed(law, "nothing in the rules calls for this")
    }

    pub(crate) fn close(&mut self, law: Law) -> Reading {
        self.reach(law, |beat| matches!(beat, Beat::Done))
    }

    pub(crate) fn hold(&mut self, law: Law) {
        self.findings.of(law).held += 1;
    }

    /// How many marks have been read.
    pub(crate) fn place(&self) -> usize {
        self.read
    }

    /// Holds the mark that was just read to a law, where the auditor may be unable to tell.
    pub(crate) fn weigh(&mut self, law: Law, holds: Option<bool>, due: impl Display) -> Reading {
        match holds {
            Some(true) => self.hold(law),
            Some(false) => return Err(self.broken(law, due)),
            None => self.abstain(law),
        }
        Ok(())
    }

    pub(crate) fn abstain(&mut self, law: Law) {
        self.findings.of(law).skipped += 1;
    }

    /// Abstains from one check, and passes over its dice.
    pub(crate) fn skip(&mut self, law: Law) {
        self.abstain(law);
        self.read += self.dice_ahead();
    }

    /// Abstains from the rest of the fight.
    pub(crate) fn give_up(&mut self, law: Law) -> Halt {
        self.skip(law);
        Halt
    }

    /// The mark that was just read breaks `law`.
    #[cold]
    pub(crate) fn broken(&mut self, law: Law, due: impl Display) -> Halt {
        self.read = self.read.saturating_sub(1);
        self.missed(law, due)
    }

    /// The next mark breaks `law`.
    #[cold]
    pub(crate) fn missed(&mut self, law: Law, due: impl Display) -> Halt {
        let event = self.marks[..self.read].iter().filter(|mark| matches!(mark, Mark::Event(_))).count();
        self.findings.of(law).broken += 1;
        self.breach = Some(Breach { law, event, due: due.to_string() });
        Halt
    }

    /// Counts the breach as an abstention.
    pub(crate) fn withdraw(&mut self) {
        if let Some(Breach { law, .. }) = self.breach.take() {
            self.findings.of(law).broken -= 1;
            self.findings.of(law).skipped += 1;
        }
    }
}

/// The law that an event breaks by coming out of place, where that does not depend on the place.
fn law_of(event: &Event<'_>) -> Option<Law> {
    Some(match event {
        Event::Uses { strike, .. } if strike.using.trigger().is_some() => Law::Triggers,
        Event::Uses { strike, .. } if strike.using.section() == Section::LegendaryAction => {
            Law::LegendaryActions
        }
        Event::Save { roll, .. } if roll.purpose == SavePurpose::Concentration => Law::Concentration,
        Event::Save { roll, .. } if roll.purpose == SavePurpose::Repeated => Law::RepeatedSaves,
        Event::Recharge { .. } => Law::Recharge,
        Event::EffectStarts { .. } => Law::EffectsStart,
        Event::EffectEnds { .. } => Law::EffectsEnd,
        Event::Resists { .. } | Event::Unaffected { .. } => Law::Immunities,
        Event::Healed { .. } => Law::Healing,
        Event::Becomes { .. } => Law::Dropping,
        Event::DeathSave { .. } => Law::DeathSaves,
        Event::Provokes { .. } | Event::Seizes { .. } => Law::Provocation,
        Event::Steps { motion: Motion::Own(_), .. } => Law::Speed,
        Event::Steps { motion: Motion::Fell, .. } | Event::Lands { .. } => Law::Falling,
        Event::Steps { .. } | Event::Placed { .. } => Law::Displacement,
        Event::Covers { .. } | Event::ZoneStarts { .. } => Law::Area,
        _ => return None,
    })
}

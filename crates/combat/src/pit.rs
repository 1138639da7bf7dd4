//! Running combats.

use highlander_audit::Auditor;
use highlander_dice::Stream;
use highlander_engine::{Arena, Finish, Lineup, Observer, Outcome};
use highlander_faults::{self as faults, MYSTERY};
use highlander_log::{Draft, Fight, Recorder};

use crate::{Combat, GroundError, Roster};

/// Where the combats of one roster are fought. It keeps its memory, so that later fights allocate none.
#[derive(Debug)]
pub struct Pit<'p> {
    roster: &'p Roster,
    lineup: Lineup<'p>,
    /// The combat on a map whose line-up that is.
    checked: Option<Combat>,
    arena: Arena<'p>,
    auditor: Auditor<'p>,
    recorder: Recorder<'p>,
}

impl<'p> Pit<'p> {
    /// An empty pit.
    pub fn new(roster: &'p Roster) -> Self {
        Self::around(roster, Arena::new())
    }

    /// The same, around an arena that may interrupt its fights.
    pub fn around(roster: &'p Roster, arena: Arena<'p>) -> Self {
        Self {
            roster,
            lineup: Lineup::default(),
            checked: None,
            arena,
            auditor: Auditor::new(),
            recorder: Recorder::default(),
        }
    }

    /// Fights a combat that was made for its roster.
    #[inline]
    pub fn fight(&mut self, combat: &Combat, mut observer: impl Observer<'p>) -> Outcome {
        self.fight_by(combat, &mut observer, |it, arena, lineup, mut dice| arena.fight(lineup, &mut dice, it))
    }

    /// The same. One that has no fault is fought by `fair`, the observer's own copy of the fight loop.
    #[doc(hidden)]
    #[inline]
    pub fn fight_by<O: Observer<'p>>(
        &mut self,
        combat: &Combat,
        observer: &mut O,
        fair: impl FnOnce(&mut O, &mut Arena<'p>, &Lineup<'p>, Stream) -> Outcome,
    ) -> Outcome {
        self.line_up(combat);
        match combat.fault {
            None => fair(observer, &mut self.arena, &self.lineup, combat.dice()),
            fault => faults::fight(fault, &mut self.arena, &self.lineup, combat.dice(), observer),
        }
    }

    /// The same, before its [auditor](Self::auditor).
    pub fn audit(&mut self, combat: &Combat, observer: impl Observer<'p>) -> Outcome {
        self.line_up(combat);
        let Self { arena, lineup, auditor, .. } = self;
        faults::fight(combat.fault, arena, lineup, combat.dice(), &mut (auditor, observer))
    }

    /// What was found in the last fight that was audited.
    pub fn auditor(&self) -> &Auditor<'p> {
        &self.auditor
    }

    /// Fights a combat, audits it, and keeps it blow by blow. `observer` watches too.
    pub fn record(&mut self, combat: &Combat, observer: impl Observer<'p>) -> (Fight<'p>, Outcome) {
        let (draft, outcome) = self.draft(combat, observer, true);
        (draft.worded(), outcome)
    }

    /// The same, with no audit.
    pub fn record_unaudited(&mut self, combat: &Combat, observer: impl Observer<'p>) -> (Fight<'p>, Outcome) {
        let (draft, outcome) = self.draft(combat, observer, false);
        (draft.worded(), outcome)
    }

    /// Either of those, before the fight is put into words.
    #[doc(hidden)]
    pub fn draft(
        &mut self,
        combat: &Combat,
        observer: impl Observer<'p>,
        is_audited: bool,
    ) -> (Draft<'p>, Outcome) {
        self.line_up(combat);
        let Self { arena, lineup, auditor, recorder, .. } = self;
        let mut watch =
            |all: &mut dyn Observer<'p>| faults::fight(combat.fault, arena, lineup, combat.dice(), all);
        let mut observers = (&mut *recorder, observer);
        let outcome = if is_audited { watch(&mut (&mut *auditor, observers)) } else { watch(&mut observers) };
        if outcome.finish == Finish::Interrupted {
            *recorder = Recorder::default();
        }
        let breach = auditor.breach().filter(|_| is_audited);
        let Draft(mut fight) = recorder.draft(lineup, combat.seed, combat.index, breach);
        fight.id = Some(combat.id(self.roster).to_string());
        fight.fault = combat.fault.map(|fault| if combat.is_mystery { MYSTERY } else { fault.name() });
        (Draft(fight), outcome)
    }

    /// The line-up of the last fight.
    pub fn lineup(&self) -> &Lineup<'p> {
        &self.lineup
    }

    /// Does what [`Combat::check`] does, and keeps the line-up for the fight.
    pub fn check(&mut self, combat: &Combat) -> Result<(), GroundError> {
        self.checked = None;
        if !combat.ground.is_pit() {
            combat.line_up(self.roster, &mut self.lineup)?;
            self.checked = Some(*combat);
        }
        Ok(())
    }

    /// Nobody comes to a combat that fails its check.
    pub(crate) fn line_up(&mut self, combat: &Combat) {
        if self.checked.as_ref() != Some(combat) {
            self.checked = None;
            let _ = combat.line_up(self.roster, &mut self.lineup);
        }
    }
}

//! The fights that feed the metrics, whether a client asked for them or autoplay did.

use std::time::SystemTime;

use highlander_engine::{Finish, Outcome};
use highlander_metrics::{Draw, Observations};
use highlander_sim::combat::{Cast, Combat, Pit, Roster};
use highlander_sim::fight::Draft;
use highlander_statblock::Edition;
use opentelemetry::KeyValue;

use crate::AuditShare;
use crate::app::App;

impl App {
    /// Every new combat is made here.
    pub(crate) fn new_combat(&self, edition: Edition, cast: Cast, seed: u64, index: u64) -> Combat {
        let mut combat = Combat::new(edition, seed, cast);
        (combat.index, combat.ground) = (index, self.settings.ground);
        if let Some(drill) = self.drill.get() {
            drill.strike(&mut combat);
        }
        combat
    }

    /// Fights a combat for a client, unless its pit interrupts it. It is in the metrics by the time that this returns.
    pub(crate) fn stage<'p>(&self, combat: &Combat, draw: Draw, pit: &mut Pit<'p>) -> Option<Draft<'p>> {
        let mut tally = Observations::new(combat.edition, draw);
        let trace = self.trace(combat, self.roster(Some(combat.edition)));
        let is_audited = self.settings.audit.is_none_or(AuditShare::falls);
        let (Draft(fight), outcome) = pit.draft(combat, &mut tally, is_audited);
        if outcome.finish == Finish::Interrupted {
            return None;
        }
        let id = fight.id.as_deref().unwrap_or_default();
        if is_audited {
            tally.audited(pit.auditor());
        }
        tally.close(pit.lineup(), &outcome, || id.to_owned());
        self.metrics.add(&tally);
        let (combatants, winner) = (fight.combatants.len(), outcome.winner);
        tracing::info!(id, combatants, rounds = outcome.rounds, winner, "fight");
        trace.end(pit, &outcome);
        Some(Draft(fight))
    }

    /// Starts the trace of a fight.
    pub(crate) fn trace<'a>(&'a self, combat: &'a Combat, roster: &'a Roster) -> FightTrace<'a> {
        FightTrace { app: self, combat, roster, start: self.traces.as_ref().map(|_| SystemTime::now()) }
    }

    /// A fight that has no trace, and is still named in the log if it panics.
    pub(crate) fn untraced<'a>(&'a self, combat: &'a Combat, roster: &'a Roster) -> FightTrace<'a> {
        FightTrace { app: self, combat, roster, start: None }
    }
}

/// A fight in progress.
pub(crate) struct FightTrace<'a> {
    app: &'a App,
    combat: &'a Combat,
    roster: &'a Roster,
    start: Option<SystemTime>,
}

impl FightTrace<'_> {
    pub(crate) fn end(self, pit: &Pit, outcome: &Outcome) {
        let (Some(traces), Some(start)) = (&self.app.traces, self.start) else { return };
        let slugs: Vec<_> =
            pit.lineup().entrants().map(|(_, one)| one.profile.slug().to_owned().into()).collect();
        let mut attributes = vec![
            KeyValue::new("highlander.fight.id", self.combat.id(self.roster).to_string()),
            KeyValue::new("highlander.fight.edition", self.combat.edition.word()),
            KeyValue::new(
                "highlander.fight.combatants",
                opentelemetry::Value::Array(opentelemetry::Array::String(slugs)),
            ),
            KeyValue::new("highlander.fight.rounds", i64::from(outcome.rounds)),
        ];
        attributes.extend(outcome.winner.map(|side| KeyValue::new("highlander.fight.winner", side as i64)));
        let map = pit.lineup().map();
        attributes.extend(map.map(|_| KeyValue::new("highlander.fight.ground", self.combat.ground.name())));
        traces.report("fight", start, attributes);
    }
}

impl Drop for FightTrace<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            tracing::error!(id = %self.combat.id(self.roster), "a fight panicked");
        }
    }
}

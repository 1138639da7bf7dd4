//! A hero's damage as text, a table and a chart.

use std::fmt;

use highlander_calculator::Spread;
use highlander_report::{BarChart, Cell, ChartError, Table, Tabulated, percent};

use crate::NethackReport;
use crate::kill::HORIZON;
use crate::report::{NethackTarget, ToHit, Wait};
use crate::terms::Trait;

impl NethackReport {
    fn spreads(&self) -> impl Iterator<Item = (&'static str, &Spread)> {
        let off_hand = self.off_hand_per_hit.as_ref().map(|spread| ("off-hand hit", spread));
        [
            Some(("hit", &self.per_hit)),
            off_hand,
            Some(("action", &self.per_action)),
            Some(("turn", &self.per_turn)),
        ]
        .into_iter()
        .flatten()
    }

    fn facts(&self) -> Table {
        let mut facts = Table::new(["Rules", &self.version.to_string()]);
        let mut fact = |name: &str, value: String| facts.row([name.into(), value.into()]);
        fact("Hero", self.hero.clone());
        fact("Attack", format!("{}, {}", self.attack, self.mode));
        fact("Target", self.target.to_string());
        let off_hand =
            self.off_hand_to_hit.as_ref().map(|off| format!(", off hand {}", percent(off.chance, 1)));
        fact("To hit", percent(self.to_hit.chance, 1) + &off_hand.unwrap_or_default());
        if let Some(cause) = self.instant_kill_by {
            fact(
                "Slays",
                format!(
                    "{} of hits, by {cause}, which the damage leaves out",
                    percent(self.instant_kill_per_hit, 1)
                ),
            );
        }
        if self.most_shots > 1 {
            fact(
                "Volley",
                format!("1 to {} missiles, {:.2} on average", self.most_shots, self.shots_per_action),
            );
        }
        if self.actions_per_turn != 1.0 {
            fact("Speed", format!("{:.2} actions a turn", self.actions_per_turn));
        }
        self.notes.iter().for_each(|note| fact("Note", note.clone()));
        facts
    }
}

impl fmt::Display for NethackReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut damage = Table::new(["Damage"].into_iter().chain(Spread::HEADINGS));
        for (per, spread) in self.spreads() {
            damage.row([format!("per {per}").into()].into_iter().chain(spread.cells()));
        }
        let mut sources = Table::new(["Source", "Per hit", "Per action", "Share"]);
        for source in &self.sources {
            let means = [source.per_hit, source.per_action].map(|mean| Cell::decimal(mean, 2));
            sources.row(
                [source.name.as_str().into()]
                    .into_iter()
                    .chain(means)
                    .chain([Cell::percent(source.share, 1)]),
            );
        }
        let waits = [
            ("hits", &self.hits_to_kill),
            ("actions", &self.actions_to_kill),
            ("turns", &self.turns_to_kill),
        ];
        let mut kill = Table::new(["To kill", "Mean", "Median", "9 in 10"]);
        waits.iter().for_each(|(unit, wait)| kill.row([(*unit).into()].into_iter().chain(wait.cells())));
        let sources = if self.sources.is_empty() { String::new() } else { format!("{sources}\n") };
        write!(f, "{}\n{damage}\n{sources}{kill}", self.facts())?;
        if waits.iter().any(|(_, wait)| wait.mean.is_none()) {
            writeln!(f, "A dash: the target may outlast the {HORIZON} that are followed.")?;
        }
        write!(f, "\n{}", self.per_hit.histogram("Per hit"))?;
        if self.explain {
            write!(f, "\n{}", self.to_hit.working("To hit"))?;
            self.off_hand_to_hit
                .iter()
                .try_for_each(|off| write!(f, "\n{}", off.working("Off hand to hit")))?;
            write!(f, "\n{}", self.per_action.histogram("Per action"))?;
            write!(f, "\n{}", self.per_turn.histogram("Per turn"))?;
        }
        Ok(())
    }
}

impl fmt::Display for NethackTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, ac, level, hit_dice, .. } = self;
        write!(f, "{name}, AC {ac}, level {level}, {hit_dice} hit points")?;
        let traits: Vec<_> = self.traits.iter().map(Trait::to_string).collect();
        if traits.is_empty() { Ok(()) } else { write!(f, " ({})", traits.join(", ")) }
    }
}

impl ToHit {
    fn working(&self, heading: &str) -> Table {
        let mut table = Table::new([heading, ""]);
        for term in &self.terms {
            table.row([term.name.as_str().into(), Cell::number(term.value, format!("{:+}", term.value))]);
        }
        let total: f64 = self.terms.iter().fold(0.0, |sum, term| sum + term.value);
        table.row(["a d20 hits up to".into(), Cell::number(total, total.to_string())]);
        table
    }
}

impl Wait {
    fn cells(&self) -> [Cell; 3] {
        let figures = [
            self.mean.map(|mean| Cell::decimal(mean, 2)),
            self.median.map(Cell::from),
            self.percentile_90.map(Cell::from),
        ];
        figures.map(|figure| figure.unwrap_or_else(|| "-".into()))
    }
}

impl Tabulated for NethackReport {
    fn table(&self) -> Table {
        let mut table = Table::new(["per", "damage", "probability", "at_least"]);
        for (per, spread) in self.spreads() {
            spread
                .distribution
                .iter()
                .for_each(|outcome| table.row([per.into()].into_iter().chain(outcome.cells())));
        }
        table
    }

    fn chart(&self) -> Result<String, ChartError> {
        let title = format!("{} against {}", self.attack, self.target.name);
        BarChart::histogram(&title, "Damage per action", self.per_action.shares()).to_svg()
    }
}

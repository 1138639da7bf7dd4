//! Answers for the terminal.

use std::fmt::{self, Display, Formatter};

use highlander_report::{Cell, Histogram, Table, percent, printable};

use super::estimate::half_width;
use super::export::{CHANCES, ESCAPES};
use super::wording::{Caveats, chance_cells, difference_cells, grouped, terms};
use super::*;
use crate::grounds::Venue;

/// How many of a creature's actions the table names.
const ACTIONS_SHOWN: usize = 3;

impl Answer {
    /// The answer for a terminal. `command` shows a fight of the scenario when it is given a seed and an index.
    pub fn text(&self, command: &str) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::Simulation(simulation) => simulation.write(f, command),
            Self::Sweep(sweep) => sweep.fmt(f),
            Self::Comparison(comparison) => comparison.fmt(f),
        })
    }
}

impl Simulation {
    pub(super) fn title(&self) -> String {
        let sides: Vec<_> = self.sides.iter().map(|side| side.name.as_str()).collect();
        printable(&self.name.clone().unwrap_or_else(|| sides.join(" against ")))
    }

    /// For a chart, which has no other line to name a map in.
    pub(super) fn placed_title(&self) -> String {
        if self.venue.is_the_pit() { self.title() } else { format!("{} {}", self.title(), self.venue) }
    }

    fn write(&self, f: &mut Formatter<'_>, command: &str) -> fmt::Result {
        write_doubts(f, [self])?;
        writeln!(f, "{}\n{} runs, {}, {}", self.title(), grouped(self.runs), self.terms(), self.venue)?;
        if !self.overrides.is_empty() {
            writeln!(f, "With {}", printable(&self.overrides.join("; ")))?;
        }
        write!(f, "\n{}", self.sides_table())?;
        for Draws { text, count, .. } in &self.draw_reasons {
            let share = percent(*count as f64 / self.draws as f64, 0);
            match self.draw_reasons.len() {
                1 => writeln!(f, "In every draw, {text}."),
                _ => writeln!(f, "In {share} of the draws ({}), {text}.", grouped(*count)),
            }?;
        }
        self.sides.iter().try_for_each(|side| side.write_risk(f, !self.shortfalls.doubts.is_empty()))?;
        self.options.iter().try_for_each(|options| options.write(f, self.sides[options.side].won()))?;
        let Rounds { mean, mean_ci95, median, distribution, .. } = &self.rounds;
        writeln!(
            f,
            "\nA fight takes {mean:.2} ± {:.2} rounds; the median is {median}.",
            half_width(*mean_ci95).max(0.01)
        )?;
        write!(
            f,
            "{}",
            Histogram::new("Rounds", distribution.iter().map(|it| (it.rounds.into(), it.share)))
        )?;
        write!(f, "\n{}", self.creatures_table())?;
        self.write_notable(f, command)?;
        write_caveats(f, [self])
    }

    fn terms(&self) -> String {
        terms(self.seed, self.edition, [self.hit_points, self.damage])
    }

    /// What is to be kept in mind about it.
    #[doc(hidden)]
    pub fn caveats(&self) -> Caveats<'_> {
        let Self { venue, assumptions, rulings, unmodelled, shortfalls, .. } = self;
        Caveats { venue, assumptions, rulings, unmodelled, shortfalls }
    }

    fn sides_table(&self) -> Table {
        let mut table = Table::new(["Side", "Wins", "95% interval", "HP left in a win", "Targets", ""]);
        for side in &self.sides {
            let HitPointsLeft { when_winning, maximum, .. } = side.hit_points_left;
            let left = when_winning.map(|left| Cell::number(left, format!("{left:.0} of {maximum:.0}")));
            let marks = [side.surprised.then_some("surprised"), side.lair.then_some("in its lair")];
            let marks = marks.into_iter().flatten().collect::<Vec<_>>().join(", ");
            let [rate, interval] = chance_cells(side.won());
            table.row([
                side.name.as_str().into(),
                rate,
                interval,
                left.into(),
                side.selector.into(),
                marks.into(),
            ]);
        }
        if self.draws > 0 {
            table.row(["Draw".into()].into_iter().chain(chance_cells(Chance::new(self.draws, self.runs))));
        }
        table
    }

    /// Namesakes on one side share a row, with the means of one of them.
    fn creatures_table(&self) -> Table {
        let has_escapes = self.sides.iter().flat_map(|side| &side.creatures).any(|it| it.escapes.count > 0);
        let fates = ["Creature", "Survives"].into_iter().chain(has_escapes.then_some("Escapes"));
        let mut table = Table::new(fates.chain(["Drops", "Deals", "Takes", "Heals", "Damage comes from"]));
        let is_alike = |one: &CreatureOdds, other: &CreatureOdds| {
            self.overrides.is_empty() && (&one.slug, one.back_rank) == (&other.slug, other.back_rank)
        };
        for group in self.sides.iter().flat_map(|side| side.creatures.chunk_by(is_alike)) {
            let mean =
                |figure: fn(&CreatureOdds) -> f64| group.iter().map(figure).sum::<f64>() / group.len() as f64;
            let name = match group {
                [first, .., last] => {
                    format!("{} to {}, each", first.name, last.name.rsplit(' ').next().unwrap_or(""))
                }
                _ => group[0].name.clone(),
            };
            let healing = Some(mean(|it| it.healing)).filter(|healing| *healing > 0.0);
            let escapes = has_escapes.then(|| Cell::percent(mean(|it| it.escapes.rate), 1));
            let fates =
                [name.into(), Cell::percent(mean(|it| it.survives.rate), 1)].into_iter().chain(escapes);
            table.row(fates.chain([
                Cell::percent(mean(|it| it.drops.rate), 1),
                Cell::decimal(mean(|it| it.damage_dealt), 1),
                Cell::decimal(mean(|it| it.damage_taken), 1),
                healing.map(|healing| Cell::decimal(healing, 1)).into(),
                sources(group).into(),
            ]));
        }
        table
    }

    fn write_notable(&self, f: &mut Formatter<'_>, command: &str) -> fmt::Result {
        let NotableRuns { side, typical, best, worst } = self.notable;
        writeln!(f, "\nFights to read, as {} sees them", printable(&self.viewpoint().name))?;
        let mut table = Table::new(["", "", ""]);
        for (name, NotableRun { index, winner, rounds }) in
            [("typical", typical), ("best", best), ("worst", worst)]
        {
            let result = winner.map_or("draw", |winner| if winner == side { "win" } else { "loss" });
            let command = format!("{command} --seed {} --index {index}", self.seed);
            table.row([format!("  {name}"), format!("{result} in round {rounds}"), command].map(Cell::from));
        }
        f.write_str(table.to_string().trim_start_matches('\n'))
    }
}

impl SideOdds {
    fn write_risk(&self, f: &mut Formatter<'_>, is_in_doubt: bool) -> fmt::Result {
        let Some(risk) = self.party else { return Ok(()) };
        let mut table = Table::new([format!("Risk to {}", self.name).as_str(), "Chance", "95% interval"]);
        risk.add_rows(&mut table);
        let rout = match risk.driven_off {
            Chance { count: 0, .. } => String::new(),
            Chance { rate, .. } => {
                format!(" It is driven off in {} of runs; an escape is no loss of life.", percent(rate, 1))
            }
        };
        let doubt = if is_in_doubt { ", but in doubt; see the top" } else { "" };
        writeln!(f, "\n{table}\nOur verdict: {}{doubt}.{rout}", risk.difficulty)?;
        let Some(budget @ XpBudget { xp, low, moderate, high, .. }) = risk.xp_budget else { return Ok(()) };
        let [xp, low, moderate, high] = [xp, low, moderate, high].map(|points| grouped(points.into()));
        let verdict = budget.verdict();
        writeln!(
            f,
            "By the 2024 XP budget: {verdict} ({xp} XP; low is up to {low}, moderate {moderate}, high {high})."
        )
    }
}

impl Options {
    fn write(&self, f: &mut Formatter<'_>, by_tactics: Chance) -> fmt::Result {
        let Self { creature, tried, runs, ranked, .. } = self;
        if ranked.is_empty() {
            return writeln!(f, "\n{} can do nothing with this turn.", printable(creature));
        }
        let deaths = ranked[0].someone_dies.map(|_| "Someone dies");
        let mut table = Table::new(
            [format!("Options of {creature}").as_str(), "Wins", "95% interval"].into_iter().chain(deaths),
        );
        for it in ranked {
            let cells = [it.text.as_str().into()].into_iter().chain(chance_cells(it.wins));
            table.row(cells.chain(it.someone_dies.map(|it| Cell::percent(it.rate, 1))));
        }
        table.row(["Whatever our tactics choose".into()].into_iter().chain(chance_cells(by_tactics)));
        writeln!(
            f,
            "\n{table}The best target and slot of each move, of {tried} that were tried; {} runs of each.",
            grouped(*runs)
        )
    }
}

impl XpBudget {
    /// The rules have no word for what exceeds their highest budget.
    #[doc(hidden)]
    pub fn verdict(self) -> String {
        if self.difficulty == Difficulty::Deadly {
            "over high".to_owned()
        } else {
            self.difficulty.to_string()
        }
    }
}

impl Sweep {
    pub(super) fn title(&self) -> String {
        let Some(SweepPoint { simulation: first, .. }) = self.points.first() else { return String::new() };
        let sides = first.sides.iter().enumerate().map(|(place, side)| {
            let is_fixed = self
                .points
                .iter()
                .all(|it| it.simulation.sides.get(place).is_some_and(|it| it.name == side.name));
            match (is_fixed, self.points.last().and_then(|last| last.simulation.sides.get(place))) {
                (false, Some(last)) => format!("{} … {}", side.name, last.name),
                _ => side.name.clone(),
            }
        });
        printable(&first.name.clone().unwrap_or_else(|| sides.collect::<Vec<_>>().join(" against ")))
    }

    pub(super) fn placed_title(&self) -> String {
        match self.venue().filter(|venue| !venue.is_the_pit()) {
            Some(venue) => format!("{} {venue}", self.title()),
            None => self.title(),
        }
    }

    /// As much of the ground as all its points share.
    fn venue(&self) -> Option<Venue> {
        let mut venues = self.points.iter().map(|point| &point.simulation.venue);
        let mut shared = venues.next()?.clone();
        shared.distance = shared.distance.filter(|feet| venues.clone().all(|it| it.distance == Some(*feet)));
        venues.all(|it| it.ground == shared.ground).then_some(shared)
    }
}

impl Display for Sweep {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(SweepPoint { simulation: first, .. }) = self.points.first() else { return Ok(()) };
        let simulations = self.points.iter().map(|point| &point.simulation);
        write_doubts(f, simulations.clone())?;
        let has_party = simulations.clone().any(|simulation| simulation.viewpoint().party.is_some());
        let mut headings = vec![self.sweep.as_str(), "Runs", "Rounds", "Wins", "95% interval", "Draws"];
        let escapes = |simulation: &Simulation| Some(simulation.viewpoint().party?.someone_escapes);
        let has_escapes = simulations.clone().filter_map(escapes).any(|it| it.count > 0);
        let risks = CHANCES[1..].iter().chain(has_escapes.then_some(&ESCAPES));
        headings.extend(risks.chain(&["Verdict", "XP budget"]).filter(|_| has_party));
        let mut table = Table::new(headings);
        for SweepPoint { value, simulation } in &self.points {
            let (side, runs) = (simulation.viewpoint(), simulation.runs);
            let mut cells = vec![value.as_str().into(), Cell::number(runs as f64, grouped(runs))];
            cells.push(Cell::decimal(simulation.rounds.mean, 1));
            cells.extend(chance_cells(side.won()));
            cells.push(Cell::percent(simulation.draws as f64 / runs as f64, 1));
            cells
                .extend(side.chances().into_iter().skip(1).flatten().map(|risk| Cell::percent(risk.rate, 1)));
            cells.extend(escapes(simulation).filter(|_| has_escapes).map(|it| Cell::percent(it.rate, 1)));
            cells.extend(side.party.map(|risk| risk.difficulty.to_string().into()));
            cells.extend(side.party.and_then(|risk| Some(risk.xp_budget?.verdict().into())));
            table.row(cells);
        }
        write!(
            f,
            "{}\nThe odds of side {}; {}{}\n\n{table}",
            self.title(),
            first.notable.side + 1,
            first.terms(),
            self.venue().map(|venue| format!(", {venue}")).unwrap_or_default()
        )?;
        write_caveats(f, simulations)
    }
}

impl Comparison {
    pub(super) fn titles(&self) -> [String; 2] {
        let [first, second] =
            [&self.base, &self.other].map(|simulation| match simulation.overrides.as_slice() {
                [] => simulation.title(),
                overrides => format!("{}, with {}", simulation.title(), printable(&overrides.join("; "))),
            });
        let added = self
            .other
            .overrides
            .strip_prefix(self.base.overrides.as_slice())
            .filter(|added| !added.is_empty());
        match added.filter(|_| self.base.title() == self.other.title()) {
            Some(added) => [first, format!("the same, with {}", printable(&added.join("; ")))],
            None => [first, second],
        }
    }
}

impl Display for Comparison {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_doubts(f, [&self.base, &self.other])?;
        let [first, second] = self.titles();
        write!(f, "A: {first}\nB: {second}\n{} runs each, {}", grouped(self.runs), self.base.terms())?;
        match [&self.base.venue, &self.other.venue].map(Venue::to_string) {
            [first, second] if first == second => writeln!(f, ", {first}"),
            [first, second] => writeln!(f, "\nA is {first}; B is {second}"),
        }?;
        if self.base.terms() != self.other.terms() {
            writeln!(f, "B has {}", self.other.terms())?;
        }
        let side = format!("For {}", self.base.viewpoint().name);
        let mut table = Table::new([side.as_str(), "A", "B", "B − A", "95% interval", ""]);
        for (place, it) in self.differences.iter().enumerate() {
            let name = match it.figure {
                "rounds" => "Rounds",
                "someone_escapes" => ESCAPES,
                _ => CHANCES[place],
            };
            table.row([name.into()].into_iter().chain(difference_cells(it)));
        }
        write!(f, "\n{table}")?;
        write_caveats(f, [&self.base, &self.other])
    }
}

fn write_doubts<'s>(f: &mut Formatter<'_>, of: impl IntoIterator<Item = &'s Simulation>) -> fmt::Result {
    Caveats::write_doubts(f, &Vec::from_iter(of.into_iter().map(Simulation::caveats)))
}

fn write_caveats<'s>(f: &mut Formatter<'_>, of: impl IntoIterator<Item = &'s Simulation>) -> fmt::Result {
    Caveats::write(f, &Vec::from_iter(of.into_iter().map(Simulation::caveats)))
}

/// `Claw 68%, Bite 32%`.
fn sources(group: &[CreatureOdds]) -> String {
    let mut sums: Vec<(&str, f64)> = Vec::new();
    for action in group.iter().flat_map(|creature| &creature.actions).filter(|action| action.damage > 0.0) {
        match sums.iter_mut().find(|(name, _)| *name == action.name) {
            Some((_, sum)) => *sum += action.damage,
            None => sums.push((&action.name, action.damage)),
        }
    }
    sums.sort_by(|one, other| other.1.total_cmp(&one.1));
    let total: f64 = sums.iter().map(|(_, sum)| sum).sum();
    let shown = sums.iter().take(ACTIONS_SHOWN).filter(|(_, sum)| *sum >= total / 100.0);
    shown.map(|(name, sum)| format!("{name} {:.0}%", 100.0 * sum / total)).collect::<Vec<_>>().join(", ")
}

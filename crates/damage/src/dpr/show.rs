//! A comparison as text, a table and a chart.

use std::fmt;
use std::iter::once;

use highlander_calculator::Spread;
use highlander_report::{BarChart, Cell, ChartError, LineChart, Series, Table, Tabulated, printable};

use super::report::{AcRange, AgainstAc, BuildReport, TargetReport};
use super::{DprReport, View};

impl fmt::Display for AcRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from_ac, to_ac } = self;
        if from_ac == to_ac { write!(f, "AC {from_ac}") } else { write!(f, "AC {from_ac}-{to_ac}") }
    }
}

impl fmt::Display for DprReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(target) = &self.target {
            writeln!(f, "{target}")?;
        }
        for build in &self.builds {
            writeln!(f, "{}: {}", printable(&build.name), build.summary)?;
        }
        match self.acs()[..] {
            [ac] => write!(f, "\nDamage per turn against AC {ac}\n{}", self.spreads())?,
            _ => write!(f, "\nMean damage per turn\n{}", self.means())?,
        }
        if self.builds.iter().flat_map(|build| &build.by_ac).any(|at| at.power_attack == Some(true)) {
            writeln!(f, "* with the power attack")?;
        }
        self.write_verdicts(f)?;
        if self.target.is_some() {
            write!(f, "\nChance of a kill within\n{}", self.kills())?;
        }
        if self.view == Some(View::Distribution) || (self.builds.len() == 1 && self.acs().len() == 1) {
            for (build, at) in self.each_ac() {
                write!(f, "\n{}, AC {}\n{}", printable(&build.name), at.ac, at.damage.histogram("Damage"))?;
            }
        }
        self.builds.iter().filter(|_| self.explain).try_for_each(|build| build.write_working(f))
    }
}

impl fmt::Display for TargetReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Target: {}, AC {}, {} hit points",
            printable(&self.name),
            self.armor_class,
            self.hit_points
        )?;
        for (heading, list) in [("Counted", &self.defences), ("Not counted", &self.unmodelled)] {
            if !list.is_empty() {
                writeln!(f, "{heading}: {}", printable(&list.join("; ")))?;
            }
        }
        Ok(())
    }
}

impl TargetReport {
    fn in_a_title(&self) -> String {
        match &self.unmodelled[..] {
            [] => format!(" against {}", self.name),
            missed => format!(" against {} (not counted: {})", self.name, missed.join(", ")),
        }
    }
}

impl DprReport {
    fn acs(&self) -> Vec<i32> {
        self.builds.iter().take(1).flat_map(|build| &build.by_ac).map(|at| at.ac).collect()
    }

    fn each_ac(&self) -> impl Iterator<Item = (&BuildReport, &AgainstAc)> {
        self.builds.iter().flat_map(|build| build.by_ac.iter().map(move |at| (build, at)))
    }

    /// A table with a column for each build.
    fn side_by_side(&self, heading: &str, rows: &[i32], cell: impl Fn(&BuildReport, usize) -> Cell) -> Table {
        let mut table = Table::new(once(heading).chain(self.builds.iter().map(|build| build.name.as_str())));
        for (row, &label) in rows.iter().enumerate() {
            table.row(once(label.into()).chain(self.builds.iter().map(|build| cell(build, row))));
        }
        table
    }

    fn means(&self) -> Table {
        self.side_by_side("AC", &self.acs(), |build, row| build.by_ac[row].mean_cell())
    }

    fn kills(&self) -> Table {
        let turns: Vec<_> =
            (1..).take(self.builds.first().map_or(0, |build| build.kill_within_turns.len())).collect();
        self.side_by_side("Turns", &turns, |build, row| Cell::percent(build.kill_within_turns[row], 2))
    }

    fn spreads(&self) -> Table {
        let mut table = Table::new(["Build", "To hit"].into_iter().chain(Spread::HEADINGS));
        for (build, at) in self.each_ac() {
            let [min, _, max, deviation] = at.damage.cells();
            let hits = at.hit_chance.map(|chance| Cell::percent(chance, 1)).into();
            table.row([build.name.as_str().into(), hits, min, at.mean_cell(), max, deviation]);
        }
        table
    }

    fn write_verdicts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.builds.len() > 1 {
            let mut table = Table::new(["Against", "Leader"]);
            self.leaders
                .iter()
                .for_each(|lead| table.row([lead.acs.to_string().into(), lead.builds.join(" = ").into()]));
            write!(f, "\n{table}")?;
        }
        let mut table = Table::new(["Build", "The power attack"]);
        let powered =
            self.builds.iter().filter_map(|build| Some((build, build.power_attack_does_not_pay.as_ref()?)));
        for (build, wasted) in powered.clone() {
            let wasted: Vec<_> = wasted.iter().map(AcRange::to_string).collect();
            let verdict = match &wasted[..] {
                [] => "pays at every AC shown".to_owned(),
                _ => format!("does not pay at {}", wasted.join(", ")),
            };
            table.row([build.name.as_str().into(), verdict.into()]);
        }
        if powered.count() > 0 { write!(f, "\n{table}") } else { Ok(()) }
    }

    /// Distributions are drawn at one armor class: the target's, or else the middle one.
    fn distribution_chart(&self, against: &str) -> Result<String, ChartError> {
        let acs = self.acs();
        let own = self.target.as_ref().and_then(|target| acs.iter().position(|&ac| ac == target.armor_class));
        let row = own.unwrap_or(acs.len() / 2);
        let title = format!("Damage in a turn at AC {}{against}", acs[row]);
        if let [build] = &self.builds[..] {
            return BarChart::histogram(&title, "Damage", build.by_ac[row].damage.shares()).to_svg();
        }
        let lines = self.builds.iter().map(|build| {
            let Spread { distribution, max, .. } = &build.by_ac[row].damage;
            let at_least =
                |damage| distribution[distribution.partition_point(|o| o.value < damage)..].first();
            let points = (0..=*max).map_while(|damage| Some((damage.into(), at_least(damage)?.at_least)));
            Series::new(&build.name, points.take_while(|&(_, chance)| chance >= 1e-4))
        });
        LineChart::new(&title, "Damage", "Chance of at least that", lines).percent().to_svg()
    }
}

impl AgainstAc {
    fn mean_cell(&self) -> Cell {
        let mark = if self.power_attack == Some(true) { "*" } else { "" };
        Cell::number(self.damage.mean, format!("{mark}{:.2}", self.damage.mean))
    }
}

impl BuildReport {
    fn write_working(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\nWorking for {}", printable(&self.name))?;
        if let Some(mean) = self.save_mean {
            writeln!(f, "The save costs {mean:.3} on average, whatever the AC.")?;
        }
        if self.strikes.is_empty() {
            return Ok(());
        }
        let mut strikes = Table::new(["Mean damage of", "Hit", "Critical hit"]);
        for strike in &self.strikes {
            strikes.row([
                strike.name.as_str().into(),
                Cell::decimal(strike.hit, 3),
                Cell::decimal(strike.critical, 3),
            ]);
        }
        let powered = self.power_attack_does_not_pay.is_some();
        let headings = ["AC", "Miss", "Hit", "Critical hit", "Turn", "Without power attack", "With"];
        let mut rolls = Table::new(headings.into_iter().take(if powered { 7 } else { 5 }));
        for at in &self.by_ac {
            let (hits, critical) = (at.hit_chance.unwrap_or(0.0), at.critical_chance.unwrap_or(0.0));
            let chances = [1.0 - hits, hits - critical, critical].map(|chance| Cell::percent(chance, 2));
            let options = [at.mean_without_power_attack, at.mean_with_power_attack].into_iter().flatten();
            let options = options.map(|mean| Cell::decimal(mean, 2));
            rolls.row(once(at.ac.into()).chain(chances).chain([at.mean_cell()]).chain(options));
        }
        write!(f, "{strikes}\n{rolls}")
    }
}

impl Tabulated for DprReport {
    fn table(&self) -> Table {
        let name = |build: &BuildReport| Cell::from(build.name.as_str());
        let mut table;
        match self.view.unwrap_or(View::Means) {
            View::Means => {
                table = Table::new([
                    "build",
                    "ac",
                    "min",
                    "mean",
                    "max",
                    "standard_deviation",
                    "hit_chance",
                    "power_attack",
                ]);
                for (build, at) in self.each_ac() {
                    let hits = at.hit_chance.map(|chance| Cell::percent(chance, 2)).into();
                    let power = at.power_attack.map(|taken| taken.to_string()).into();
                    table.row(
                        [name(build), at.ac.into()].into_iter().chain(at.damage.cells()).chain([hits, power]),
                    );
                }
            }
            View::Distribution => {
                table = Table::new(["build", "ac", "damage", "probability", "at_least"]);
                for (build, at) in self.each_ac() {
                    for outcome in &at.damage.distribution {
                        table.row([name(build), at.ac.into()].into_iter().chain(outcome.cells()));
                    }
                }
            }
            View::Kill => {
                table = Table::new(["build", "turns", "probability"]);
                for build in &self.builds {
                    for (turns, &chance) in (1_u32..).zip(&build.kill_within_turns) {
                        table.row([name(build), turns.into(), Cell::percent(chance, 2)]);
                    }
                }
            }
        }
        table
    }

    fn chart(&self) -> Result<String, ChartError> {
        let against = self.target.as_ref().map(TargetReport::in_a_title).unwrap_or_default();
        let fitting = match (self.acs().len(), &self.target) {
            (1, Some(_)) => View::Kill,
            (1, None) => View::Distribution,
            _ => View::Means,
        };
        match self.view.unwrap_or(fitting) {
            View::Means => {
                let lines = self.builds.iter().map(|build| {
                    Series::new(&build.name, build.by_ac.iter().map(|at| (at.ac.into(), at.damage.mean)))
                });
                LineChart::new(&format!("Damage per turn{against}"), "Armor class", "Mean damage", lines)
                    .to_svg()
            }
            View::Distribution => self.distribution_chart(&against),
            View::Kill => {
                let lines = self.builds.iter().map(|build| {
                    Series::new(
                        &build.name,
                        (1..).map(f64::from).zip(build.kill_within_turns.iter().copied()),
                    )
                });
                LineChart::new(&format!("Chance of a kill{against}"), "Turns", "Chance", lines)
                    .percent()
                    .to_svg()
            }
        }
    }
}

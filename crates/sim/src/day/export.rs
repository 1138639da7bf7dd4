//! A day's answers as CSV tables and SVG charts.

use highlander_report::{BarChart, Cell, ChartError, LineChart, Series, Table, Tabulated};

use super::odds::CHANCES;
use super::text::SHARES;
use super::{DayAnswer, DayComparison, DayOdds, DaySweep};
use crate::odds::differences_table;

fn number(value: f64) -> Cell {
    Cell::decimal(value, 4)
}

impl Tabulated for DayOdds {
    fn table(&self) -> Table {
        let mut table = Table::new([
            "fight",
            "name",
            "reached",
            "win_rate",
            "win_rate_low",
            "win_rate_high",
            "rounds",
            "someone_drops",
            "someone_dies",
            "goes_wrong",
            "hit_points_left",
            "hit_dice_left",
            "slots_left",
            "uses_left",
            "potions_left",
        ]);
        for (place, it) in (1_usize..).zip(&self.encounters) {
            let [low, high] = it.win_rate_ci95;
            let risks = [it.someone_drops, it.someone_dies, it.goes_wrong].map(|risk| risk.rate);
            let figures =
                [it.reached, it.win_rate, low, high, it.rounds].into_iter().chain(risks).map(number);
            let left =
                it.left.map(|left| left.shares()).unwrap_or_default().map(|share| share.map(number).into());
            table.row([place.into(), it.name.as_str().into()].into_iter().chain(figures).chain(left));
        }
        table
    }

    /// The days that are still going after each fight, and what they have left then.
    fn chart(&self) -> Result<String, ChartError> {
        let fights = || (1..).map(f64::from).zip(&self.encounters);
        let going: Vec<_> =
            fights().map(|(_, it)| crate::odds::Chance::new(it.won().count, self.runs)).collect();
        let points = (1..).map(f64::from).zip(going.iter().map(|it| it.rate));
        let won = Series::new("Won so far", [(0.0, 1.0)].into_iter().chain(points));
        let won = won.band([(1.0, 1.0)].into_iter().chain(going.iter().map(|it| it.ci95.into())));
        let shares = SHARES.into_iter().enumerate().filter_map(|(at, name)| {
            let points: Vec<_> =
                fights().filter_map(|(fight, it)| Some((fight, it.left?.shares()[at]?))).collect();
            (!points.is_empty()).then(|| Series::new(&format!("{name} left"), points))
        });
        LineChart::new(&self.title(), "After fight", "Share", [won].into_iter().chain(shares))
            .percent()
            .to_svg()
    }
}

impl Tabulated for DaySweep {
    fn table(&self) -> Table {
        let figures = CHANCES.map(|(figure, _)| figure);
        let mut table = Table::new([self.sweep.as_str()].into_iter().chain(figures).chain([
            "cleared_low",
            "cleared_high",
            "difficulty",
        ]));
        for point in &self.points {
            let rates = point.day.chances().map(|it| it.rate).into_iter().chain(point.day.cleared.ci95);
            let verdict = point.day.party.difficulty.to_string();
            table.row(
                [point.value.as_str().into()].into_iter().chain(rates.map(number)).chain([verdict.into()]),
            );
        }
        table
    }

    fn chart(&self) -> Result<String, ChartError> {
        let title = self.points.first().map(|point| point.day.title()).unwrap_or_default();
        let points: Vec<_> =
            self.points.iter().map(|it| (it.value.as_str(), it.day.chances().map(Some))).collect();
        crate::odds::sweep_chart(&title, &self.sweep, CHANCES.map(|(_, name)| name), &points)
    }
}

impl Tabulated for DayComparison {
    fn table(&self) -> Table {
        differences_table(&self.differences)
    }

    fn chart(&self) -> Result<String, ChartError> {
        let pairs = CHANCES.into_iter().zip(&self.differences);
        let bars = pairs
            .flat_map(|((_, name), it)| [(format!("{name}, A"), it.base), (format!("{name}, B"), it.other)]);
        BarChart::named(&format!("A: {}. B: with {}", self.base.title(), self.change()), "Chance", bars)
            .percent()
            .to_svg()
    }
}

impl DayAnswer {
    fn tabulated(&self) -> &dyn Tabulated {
        match self {
            Self::Odds(day) => &**day,
            Self::Sweep(sweep) => sweep,
            Self::Comparison(both) => &**both,
        }
    }
}

impl Tabulated for DayAnswer {
    fn table(&self) -> Table {
        self.tabulated().table()
    }

    fn chart(&self) -> Result<String, ChartError> {
        self.tabulated().chart()
    }
}

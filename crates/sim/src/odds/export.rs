//! Answers as CSV tables and SVG charts.

use highlander_report::{BarChart, Cell, ChartError, LineChart, Series, Table, Tabulated};

use super::{Answer, Chance, Comparison, Difference, RankedOption, SideOdds, Simulation, Sweep};

const SIDE_HEADINGS: [&str; 14] = [
    "side",
    "name",
    "runs",
    "wins",
    "win_rate",
    "win_rate_low",
    "win_rate_high",
    "draws",
    "rounds",
    "someone_drops",
    "someone_dies",
    "all_fall",
    "difficulty",
    "xp_difficulty",
];

const CREATURE_HEADINGS: [&str; 8] =
    ["creature", "survives", "drops", "dies", "hit_points_left", "damage_dealt", "damage_taken", "healing"];

const LOSS_HEADINGS: [&str; 2] = ["someone_lost", "any_loss"];

const GROUND_HEADINGS: [&str; 4] = ["ground", "distance", "someone_escapes", "driven_off"];

pub(super) const ESCAPES: &str = "Someone escapes";

/// What [`SideOdds::chances`] gives, in words.
pub(super) const CHANCES: [&str; 4] = ["Wins", "Someone drops", "Someone dies", "All fall"];

impl SideOdds {
    fn loss_cells(&self) -> [Cell; 2] {
        let risks = [self.party.map(|risk| risk.someone_lost), self.party.map(|risk| risk.any_loss)];
        risks.map(|risk| risk.map(|risk| number(risk.rate)).into())
    }

    /// Its wins, and then the risks to a party.
    pub(super) fn chances(&self) -> [Option<Chance>; 4] {
        let risks = self.party.map(|risk| [risk.someone_drops, risk.someone_dies, risk.all_fall]);
        [Some(self.won()), risks.map(|it| it[0]), risks.map(|it| it[1]), risks.map(|it| it[2])]
    }
}

fn number(value: f64) -> Cell {
    Cell::decimal(value, 4)
}

fn ground_cells(simulation: &Simulation, side: &SideOdds) -> [Cell; 4] {
    let risk = |chance: Option<Chance>| chance.map(|chance| number(chance.rate)).into();
    [
        simulation.venue.ground.as_str().into(),
        simulation.venue.distance.map(|feet| Cell::from(u64::from(feet))).into(),
        risk(side.party.map(|risk| risk.someone_escapes)),
        risk(side.party.map(|risk| risk.driven_off)),
    ]
}

fn side_cells(simulation: &Simulation, place: usize) -> Vec<Cell> {
    let side = &simulation.sides[place];
    let mut cells = vec![place.into(), side.name.as_str().into(), simulation.runs.into(), side.wins.into()];
    cells.extend([side.win_rate, side.win_rate_ci95[0], side.win_rate_ci95[1]].map(number));
    cells.extend([simulation.draws.into(), number(simulation.rounds.mean)]);
    cells.extend(side.chances()[1..].iter().map(|risk| risk.map(|risk| number(risk.rate)).into()));
    let verdicts = [
        side.party.map(|risk| risk.difficulty),
        side.party.and_then(|risk| Some(risk.xp_budget?.difficulty)),
    ];
    cells.extend(verdicts.map(|verdict| verdict.map(|verdict| verdict.to_string()).into()));
    cells
}

impl Tabulated for Simulation {
    fn table(&self) -> Table {
        if let Some(options) = &self.options {
            let mut table =
                Table::new(["option", "win_rate", "win_rate_low", "win_rate_high", "someone_dies"]);
            for RankedOption { text, wins, someone_dies, .. } in &options.ranked {
                let cells = [text.as_str().into()]
                    .into_iter()
                    .chain([wins.rate, wins.ci95[0], wins.ci95[1]].map(number));
                table.row(cells.chain([someone_dies.map(|it| number(it.rate)).into()]));
            }
            return table;
        }
        let headings =
            SIDE_HEADINGS.into_iter().chain(CREATURE_HEADINGS).chain(["lost"]).chain(LOSS_HEADINGS);
        let mut table = Table::new(headings.chain(GROUND_HEADINGS).chain(["escapes"]));
        for (place, side) in self.sides.iter().enumerate() {
            for it in &side.creatures {
                let chances = [it.survives.rate, it.drops.rate, it.dies.rate];
                let means = [it.hit_points_left, it.damage_dealt, it.damage_taken, it.healing];
                let figures = chances.into_iter().chain(means).chain([it.lost.rate]).map(number);
                let figures = figures.chain(side.loss_cells()).chain(ground_cells(self, side));
                let figures = figures.chain([number(it.escapes.rate)]);
                table
                    .row(side_cells(self, place).into_iter().chain([it.name.as_str().into()]).chain(figures));
            }
        }
        table
    }

    fn chart(&self) -> Result<String, ChartError> {
        if let Some(options) = self.options.as_ref().filter(|it| !it.ranked.is_empty()) {
            let bars = options.ranked.iter().map(|it| (it.text.clone(), it.wins.rate));
            return BarChart::named(&format!("The options of {}", options.creature), "Wins", bars)
                .percent()
                .to_svg();
        }
        let mut bars: Vec<_> =
            self.sides.iter().map(|side| (format!("Win for {}", side.name), side.win_rate)).collect();
        bars.extend((self.draws > 0).then(|| ("Draw".to_owned(), self.draws as f64 / self.runs as f64)));
        let risks = CHANCES.into_iter().zip(self.viewpoint().chances()).skip(1);
        bars.extend(risks.filter_map(|(name, risk)| Some((name.to_owned(), risk?.rate))));
        let escapes = self.viewpoint().party.map(|risk| risk.someone_escapes).filter(|it| it.count > 0);
        bars.extend(escapes.map(|escapes| (ESCAPES.to_owned(), escapes.rate)));
        BarChart::named(&self.placed_title(), "Chance", bars).percent().to_svg()
    }
}

impl Tabulated for Sweep {
    fn table(&self) -> Table {
        // A sweep over the ground or the distance has that column first.
        let is_new = |heading: &&str| *heading != self.sweep;
        let headings = [self.sweep.as_str()].into_iter().chain(SIDE_HEADINGS).chain(LOSS_HEADINGS);
        let mut table = Table::new(headings.chain(GROUND_HEADINGS.into_iter().filter(is_new)));
        for point in &self.points {
            let value = point.value.parse::<i64>().map_or_else(|_| point.value.as_str().into(), Cell::from);
            for (place, side) in point.simulation.sides.iter().enumerate() {
                let cells = side_cells(&point.simulation, place).into_iter().chain(side.loss_cells());
                let ground = GROUND_HEADINGS.iter().zip(ground_cells(&point.simulation, side));
                let ground = ground.filter(|(heading, _)| is_new(heading)).map(|(_, cell)| cell);
                table.row([value.clone()].into_iter().chain(cells).chain(ground));
            }
        }
        table
    }

    fn chart(&self) -> Result<String, ChartError> {
        let points = self.points.iter().map(|it| (it.value.as_str(), it.simulation.viewpoint().chances()));
        sweep_chart(&self.placed_title(), &self.sweep, CHANCES, &Vec::from_iter(points))
    }
}

/// A line for each chance if the values are numbers, and else a bar of the first chance for each value.
pub(crate) fn sweep_chart(
    title: &str,
    sweep: &str,
    names: [&str; 4],
    points: &[(&str, [Option<Chance>; 4])],
) -> Result<String, ChartError> {
    let values = points.iter().map(|(value, _)| value.parse::<i32>().map(f64::from));
    let Ok(values) = values.collect::<Result<Vec<_>, _>>() else {
        let bars =
            points.iter().map(|(value, chances)| ((*value).to_owned(), chances[0].map_or(0.0, |it| it.rate)));
        return BarChart::named(title, names[0], bars).percent().to_svg();
    };
    let series = names.into_iter().enumerate().filter_map(|(which, name)| {
        let chances = points.iter().map(|(_, chances)| chances[which]).collect::<Option<Vec<_>>>()?;
        let mut points: Vec<_> = values.iter().copied().zip(chances).collect();
        points.sort_by(|one, other| one.0.total_cmp(&other.0));
        let line = Series::new(name, points.iter().map(|(value, chance)| (*value, chance.rate)));
        Some(line.band(points.iter().map(|(_, chance)| chance.ci95.into())))
    });
    LineChart::new(title, sweep, "Chance", series).percent().to_svg()
}

pub(crate) fn differences_table(differences: &[Difference]) -> Table {
    let mut table =
        Table::new(["figure", "base", "other", "difference", "difference_low", "difference_high"]);
    for it in differences {
        let numbers = [it.base, it.other, it.difference, it.ci95[0], it.ci95[1]].map(number);
        table.row([it.figure.into()].into_iter().chain(numbers));
    }
    table
}

impl Tabulated for Comparison {
    fn table(&self) -> Table {
        differences_table(&self.differences)
    }

    fn chart(&self) -> Result<String, ChartError> {
        let chances = CHANCES
            .into_iter()
            .chain([ESCAPES])
            .zip(&self.differences)
            .filter(|(_, it)| it.figure != "rounds");
        let bars = chances
            .flat_map(|(name, it)| [(format!("{name}, A"), it.base), (format!("{name}, B"), it.other)]);
        let [first, second] = self.titles();
        BarChart::named(&format!("A: {first}. B: {second}"), "Chance", bars).percent().to_svg()
    }
}

impl Answer {
    fn tabulated(&self) -> &dyn Tabulated {
        match self {
            Self::Simulation(simulation) => &**simulation,
            Self::Sweep(sweep) => sweep,
            Self::Comparison(comparison) => &**comparison,
        }
    }
}

impl Tabulated for Answer {
    fn table(&self) -> Table {
        self.tabulated().table()
    }

    fn chart(&self) -> Result<String, ChartError> {
        self.tabulated().chart()
    }
}

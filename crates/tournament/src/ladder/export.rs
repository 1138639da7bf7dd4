//! A ladder as spreadsheets and charts.

use highlander_report::{Cell, ChartError, Dot, HeatMap, Scatter, Table, Tabulated};

use super::{Ladder, Rung};
use crate::printed;
use crate::score::between;

impl Ladder {
    /// The share of its fights that each row's monster won against each column's, both in ladder order.
    /// What two opposite cells leave of 1 was drawn.
    pub fn matrix(&self) -> Table {
        let names = self.monsters.iter().map(|rung| rung.name.as_str());
        let mut table = Table::new(["monster"].into_iter().chain(names));
        for row in &self.monsters {
            let cells = self.monsters.iter().map(|column| {
                let score = between(&self.scores, row.entry, column.entry);
                score.map(|score| Cell::percent(score.wins[0] as f64 / self.runs as f64, 0)).into()
            });
            table.row([row.name.as_str().into()].into_iter().chain(cells));
        }
        table
    }

    /// Every pair's result as an SVG document, in ladder order.
    pub fn heat_map(&self) -> Result<String, ChartError> {
        let names: Vec<_> = self.monsters.iter().map(|rung| rung.name.as_str()).collect();
        let share = |row: usize, column: usize| {
            between(&self.scores, self.monsters[row].entry, self.monsters[column].entry).map(|it| it.share())
        };
        let title =
            format!("Who beats whom: {} monsters, {} rules{}", names.len(), self.terms.edition, self.place());
        HeatMap::new(&title, "the row's share of the wins; a draw is half", &names, share).to_svg()
    }

    /// What a chart's title says of the ground. The pit goes without saying.
    fn place(&self) -> String {
        if self.venue.is_the_pit() { String::new() } else { format!(", {}", self.venue) }
    }
}

impl Tabulated for Ladder {
    fn table(&self) -> Table {
        let headings = "rank slug name rating rating_low rating_high challenge_rating fights_like wins draws \
                        losses damage_per_round unmodelled ground distance";
        let mut table = Table::new(headings.split(' '));
        let number = |value: Option<f64>| Cell::from(value.map(|value| Cell::decimal(value, 2)));
        for rung in &self.monsters {
            table.row([
                rung.rank.into(),
                rung.slug.as_str().into(),
                rung.name.as_str().into(),
                number(Some(rung.rating)),
                number(rung.rating_ci95[0]),
                number(rung.rating_ci95[1]),
                printed(rung.challenge_rating),
                number(rung.fights_like),
                rung.wins.into(),
                rung.draws.into(),
                rung.losses.into(),
                number(Some(rung.damage_per_round)),
                rung.unmodelled.join("; ").into(),
                self.venue.ground.as_str().into(),
                self.venue.distance.map(|feet| Cell::from(u64::from(feet))).into(),
            ]);
        }
        table
    }

    fn chart(&self) -> Result<String, ChartError> {
        let dot = |rung: &Rung| Dot::new(rung.challenge_rating, rung.rating);
        let outliers = self.findings.above_their_rating.iter().chain(&self.findings.below_their_rating);
        let champion = self.monsters.first();
        let named = champion.into_iter().chain(outliers.filter_map(|slug| self.rung(slug)));
        // A small field has room for every name.
        let others = self
            .monsters
            .iter()
            .map(|it| if self.monsters.len() <= 20 { dot(it).named(&it.name) } else { dot(it) });
        let dots = named.map(|rung| dot(rung).named(&rung.name)).chain(others);
        let title = format!("Rating against challenge rating, {} rules{}", self.terms.edition, self.place());
        Scatter::new(&title, "Printed challenge rating (square-root scale)", "Rating", dots)
            .trend(self.scale.iter().flat_map(|scale| scale.marks()))
            .square_root_x()
            .to_svg()
    }
}

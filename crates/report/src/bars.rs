//! Bar charts: upright over whole numbers, or lying down beside names.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::canvas::{self, Area, Axis, ChartError, FONT, GRID, SIZE};
use crate::histogram::past_tail;

const MOST_COLUMNS: i64 = 200;
const ROW_HEIGHT: u32 = 24;

#[derive(Clone, Debug)]
enum Bars {
    Histogram { values: Axis, shares: Vec<(i64, f64)> },
    Named(Vec<(String, f64)>),
}

/// A histogram, or one bar for each name.
#[derive(Clone, Debug)]
pub struct BarChart {
    title: String,
    length: Axis,
    bars: Bars,
}

impl BarChart {
    /// The share of each whole number, in ascending order of value; `x` names the values.
    ///
    /// A very wide one leaves out ends too rare to see, and says so under its axis.
    pub fn histogram(title: &str, x: &str, shares: impl IntoIterator<Item = (i64, f64)>) -> Self {
        let bars = Bars::Histogram { values: Axis::new(x), shares: shares.into_iter().collect() };
        Self { title: title.to_owned(), length: Axis::new("Chance"), bars }.percent()
    }

    /// A bar for each name, from the top down; `length` says what a bar measures.
    pub fn named(title: &str, length: &str, bars: impl IntoIterator<Item = (String, f64)>) -> Self {
        Self { title: title.to_owned(), length: Axis::new(length), bars: Bars::Named(Vec::from_iter(bars)) }
    }

    /// Shows lengths, which are shares from 0 to 1, as percentages.
    #[must_use]
    pub fn percent(mut self) -> Self {
        self.length.percent = true;
        self
    }

    /// The chart as an SVG document.
    pub fn to_svg(&self) -> Result<String, ChartError> {
        match &self.bars {
            Bars::Histogram { values, shares } => {
                canvas::page(&self.title, SIZE, |page| self.draw_columns(page, values.clone(), shares))
            }
            Bars::Named(bars) => {
                let names = canvas::width_of(bars.iter().map(|(name, _)| name.as_str())) + 12;
                let size = (SIZE.0.max(names + 600), bars.len() as u32 * ROW_HEIGHT + 130);
                canvas::page(&self.title, size, |page| self.draw_rows(page, names, bars))
            }
        }
    }

    fn draw_columns(&self, page: &Area<'_>, mut x: Axis, shares: &[(i64, f64)]) -> Result<(), ChartError> {
        let (min, max) = (shares.first().map_or(0, |s| s.0), shares.last().map_or(0, |s| s.0));
        let (mut low, mut high) = (min, max);
        if max - min >= MOST_COLUMNS {
            low = past_tail(shares.iter()).unwrap_or(min);
            high = past_tail(shares.iter().rev()).unwrap_or(max).max(low);
        }
        let width = (high - low).max(0) / MOST_COLUMNS + 1;
        if (low, high) != (min, max) {
            x.name += &format!(" (from {min} to {max}; the rarest 0.05% at each end is not drawn)");
        }
        if width > 1 {
            x.name += &format!(", {width} to a bar");
        }
        let mut columns = vec![0.0; ((high - low).max(0) / width + 1) as usize];
        for &(value, share) in shares.iter().filter(|(value, _)| (low..=high).contains(value)) {
            columns[((value - low) / width) as usize] += share;
        }

        let edge = |column: f64| low as f64 - 0.5 + column * width as f64;
        let across = edge(0.0)..edge(columns.len() as f64);
        let up = canvas::span(columns.iter().map(|share| share * 1.04).chain([0.0]))?;
        let mut plot = canvas::plot(page, (&x, across), (&self.length, up), true)?;
        plot.draw_series(columns.iter().enumerate().filter(|(_, share)| **share > 0.0).map(
            |(at, &share)| {
                let corners = [(edge(at as f64 + 0.08), 0.0), (edge(at as f64 + 0.92), share)];
                Rectangle::new(corners, canvas::colour(0).filled())
            },
        ))?;
        Ok(())
    }

    fn draw_rows(&self, page: &Area<'_>, names: u32, bars: &[(String, f64)]) -> Result<(), ChartError> {
        let across = canvas::span(bars.iter().map(|(_, length)| length * 1.04).chain([0.0]))?;
        let (left, rows) = (across.start, bars.len().max(1) as f64);
        let mut plot = ChartBuilder::on(page)
            .margin(16)
            .margin_left(names + 16)
            .margin_right(28)
            .x_label_area_size(48)
            .build_cartesian_2d(across, 0.0..rows)?;
        plot.configure_mesh()
            .disable_y_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .label_style(FONT)
            .x_desc(&self.length.name)
            .x_label_formatter(&|&at| self.length.tick(at))
            .draw()?;
        let style = TextStyle::from(FONT).pos(Pos::new(HPos::Right, VPos::Center));
        for (row, (name, length)) in bars.iter().enumerate() {
            let middle = rows - row as f64 - 0.5;
            let corners = [(0.0, middle - 0.38), (*length, middle + 0.38)];
            plot.draw_series([Rectangle::new(corners, canvas::colour(0).filled())])?;
            let name = Text::new(canvas::label(name), (-8, 0), &style);
            let (x, y) = plot.backend_coord(&(left, middle));
            let (page_x, page_y) = page.get_base_pixel();
            page.draw(&(EmptyElement::at((x - page_x, y - page_y)) + name))?;
        }
        Ok(())
    }
}

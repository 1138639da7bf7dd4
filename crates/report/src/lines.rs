//! Line charts, with error bands where the figures are sampled.

use plotters::prelude::*;

use crate::canvas::{self, Axis, ChartError, SIZE};

const MOST_DOTS: usize = 60;

/// One line of a [`LineChart`].
#[derive(Clone, Debug)]
pub struct Series {
    name: String,
    points: Vec<(f64, f64)>,
    band: Vec<(f64, f64)>,
}

impl Series {
    /// A line through `(x, y)` points, in order.
    pub fn new(name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { name: name.to_owned(), points: points.into_iter().collect(), band: Vec::new() }
    }

    /// Shades the `(low, high)` interval of each point.
    #[must_use]
    pub fn band(self, intervals: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { band: intervals.into_iter().collect(), ..self }
    }

    fn band_outline(&self) -> Vec<(f64, f64)> {
        let edges = self.points.iter().zip(&self.band).map(|(&(x, _), &(low, high))| ((x, low), (x, high)));
        let (low, high): (Vec<_>, Vec<_>) = edges.unzip();
        low.into_iter().chain(high.into_iter().rev()).collect()
    }
}

/// Lines over a shared pair of axes. The vertical one includes zero.
#[derive(Clone, Debug)]
pub struct LineChart {
    title: String,
    x: Axis,
    y: Axis,
    series: Vec<Series>,
}

impl LineChart {
    /// A chart of `series`, with a title and the names of its axes.
    pub fn new(title: &str, x: &str, y: &str, series: impl IntoIterator<Item = Series>) -> Self {
        Self { title: title.to_owned(), x: Axis::new(x), y: Axis::new(y), series: Vec::from_iter(series) }
    }

    /// Shows heights, which are shares from 0 to 1, as percentages.
    #[must_use]
    pub fn percent(mut self) -> Self {
        self.y.percent = true;
        self
    }

    /// The chart as an SVG document.
    pub fn to_svg(&self) -> Result<String, ChartError> {
        let points =
            || self.series.iter().flat_map(|line| [line.points.clone(), line.band_outline()].concat());
        let across = canvas::span(points().map(|(x, _)| x))?;
        let up = canvas::span(points().map(|(_, y)| y * 1.04).chain([0.0]))?;
        let whole_x = points().all(|(x, _)| x.fract() == 0.0);
        let names: Vec<_> = self.series.iter().map(|line| line.name.as_str()).collect();
        let legend = canvas::legend_size(&names);

        canvas::page(&self.title, (SIZE.0 + legend.0, SIZE.1.max(legend.1)), |page| {
            let (left, right) = page.split_horizontally(SIZE.0);
            let mut plot = canvas::plot(&left, (&self.x, across), (&self.y, up), whole_x)?;
            for (index, line) in self.series.iter().enumerate() {
                let colour = canvas::colour(index);
                if !line.band.is_empty() {
                    plot.draw_series([Polygon::new(line.band_outline(), colour.mix(0.18))])?;
                }
                plot.draw_series([PathElement::new(line.points.clone(), colour.stroke_width(2))])?;
                if line.points.len() <= MOST_DOTS {
                    plot.draw_series(line.points.iter().map(|&at| Circle::new(at, 3, colour.filled())))?;
                }
            }
            canvas::legend(&right, &names)
        })
    }
}

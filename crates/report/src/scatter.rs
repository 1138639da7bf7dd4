//! Scatter plots, with a trend and names for the dots that stand out.

use plotters::prelude::*;

use crate::canvas::{self, Axis, ChartError};

const SIZE: (u32, u32) = (1000, 680);
const NAME_HEIGHT: i32 = 13;

/// One dot of a [`Scatter`].
#[derive(Clone, Debug)]
pub struct Dot {
    at: (f64, f64),
    name: Option<String>,
}

impl Dot {
    /// A dot at `(x, y)`.
    pub fn new(x: f64, y: f64) -> Self {
        Self { at: (x, y), name: None }
    }

    /// Picks it out, and writes its name beside it if there is room. Earlier dots have first call on room.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(canvas::label(name)), ..self }
    }
}

/// Dots over a pair of axes.
#[derive(Clone, Debug)]
pub struct Scatter {
    title: String,
    x: Axis,
    y: Axis,
    dots: Vec<Dot>,
    trend: Vec<(f64, f64)>,
}

impl Scatter {
    /// A plot of `dots`, with a title and the names of its axes.
    pub fn new(title: &str, x: &str, y: &str, dots: impl IntoIterator<Item = Dot>) -> Self {
        let (x, y) = (Axis::new(x), Axis::new(y));
        Self { title: title.to_owned(), x, y, dots: Vec::from_iter(dots), trend: Vec::new() }
    }

    /// Draws a line through these points, behind the dots.
    #[must_use]
    pub fn trend(self, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { trend: points.into_iter().collect(), ..self }
    }

    /// Spaces x, which must not be negative, by its square root, to spread a crowd of small values.
    #[must_use]
    pub fn square_root_x(mut self) -> Self {
        self.x.rooted = true;
        self
    }

    /// The plot as an SVG document.
    pub fn to_svg(&self) -> Result<String, ChartError> {
        let place = |(x, y): (f64, f64)| (if self.x.rooted { x.sqrt() } else { x }, y);
        let padded = |range: std::ops::Range<f64>| {
            let room = (range.end - range.start) * 0.03;
            range.start - room..range.end + room
        };
        let across = padded(canvas::span(self.dots.iter().map(|dot| place(dot.at).0))?);
        let up = padded(canvas::span(self.dots.iter().map(|dot| dot.at.1))?);
        let whole_x = self.x.rooted && across.end - across.start > 2.0;

        canvas::page(&self.title, SIZE, |page| {
            let mut plot = canvas::plot(page, (&self.x, across), (&self.y, up), whole_x)?;
            let trend: Vec<_> = self.trend.iter().copied().map(place).collect();
            plot.draw_series([PathElement::new(trend, canvas::colour(8).stroke_width(2))])?;
            plot.draw_series(self.dots.iter().rev().map(|dot| {
                let colour =
                    if dot.name.is_some() { canvas::colour(1).mix(1.0) } else { canvas::colour(0).mix(0.5) };
                Circle::new(place(dot.at), 3, colour.filled())
            }))?;

            let (base, mut taken) = (page.get_base_pixel(), Vec::<(i32, i32, i32)>::new());
            for (at, name) in self.dots.iter().filter_map(|dot| Some((dot.at, dot.name.as_ref()?))) {
                let ((x, y), width) = (plot.backend_coord(&place(at)), name.chars().count() as i32 * 7);
                let left = if x + width + 12 > SIZE.0 as i32 { x - width - 6 } else { x + 6 };
                let hides = |&(start, end, line): &(i32, i32, i32)| {
                    left < end && start < left + width && (line - y).abs() < NAME_HEIGHT
                };
                if !taken.iter().any(hides) {
                    taken.push((left, left + width, y));
                    page.draw(&Text::new(
                        name.as_str(),
                        (left - base.0, y - base.1 - 5),
                        (canvas::FONT.0, 14),
                    ))?;
                }
            }
            Ok(())
        })
    }
}

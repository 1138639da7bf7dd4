//! What all charts share: the page, the colours, the axes and the legend.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::text::{decimal, printable};

pub(crate) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(crate) type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub(crate) const SIZE: (u32, u32) = (900, 520);
pub(crate) const FONT: (&str, u32) = ("sans-serif", 16);
pub(crate) const GRID: RGBColor = RGBColor(228, 228, 228);
const LONGEST_NAME: usize = 48;
const LEGEND_ROW: i32 = 22;

/// The chart could not be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot draw the chart: {0}")]
pub struct ChartError(pub(crate) String);

impl<E: std::error::Error + Send + Sync> From<DrawingAreaErrorKind<E>> for ChartError {
    fn from(error: DrawingAreaErrorKind<E>) -> Self {
        Self(error.to_string())
    }
}

/// The first seven are Okabe and Ito's, which colour-blind readers can tell apart.
pub(crate) fn colour(index: usize) -> RGBColor {
    const PALETTE: [u32; 10] =
        [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x7f3c8d, 0x8c8c8c, 0x80ba5a];
    let [_, red, green, blue] = PALETTE[index % PALETTE.len()].to_be_bytes();
    RGBColor(red, green, blue)
}

/// A name that is safe in XML and short enough to leave room for the plot.
pub(crate) fn label(name: &str) -> String {
    let name = printable(name);
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name,
    }
}

/// The room that the longest of `names` needs. No font is at hand to measure, so this is generous.
pub(crate) fn width_of<'a>(names: impl Iterator<Item = &'a str>) -> u32 {
    names.map(|name| label(name).chars().count() as u32 * 8).max().unwrap_or(0)
}

/// An SVG document: a white page under `title`, on which `draw` draws.
pub(crate) fn page(
    title: &str,
    size: (u32, u32),
    draw: impl FnOnce(&Area<'_>) -> Result<(), ChartError>,
) -> Result<String, ChartError> {
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        let points = (size.0 * 3 / 2 / title.chars().count().max(1) as u32).clamp(11, 22);
        draw(&page.margin(12, 0, 0, 0).titled(&printable(title), (FONT.0, points))?)?;
        page.present()?;
    }
    Ok(svg)
}

/// An axis: its name, and whether its values are shares to be shown as percentages.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub(crate) name: String,
    pub(crate) percent: bool,
    /// Places along it are the square roots of its values.
    pub(crate) rooted: bool,
}

impl Axis {
    pub(crate) fn new(name: &str) -> Self {
        Self { name: printable(name), percent: false, rooted: false }
    }

    pub(crate) fn tick(&self, value: f64) -> String {
        let value = if self.rooted { value * value } else { value };
        let shown = decimal(if self.percent { value * 100.0 } else { value }, 6);
        let shown = shown.trim_end_matches('0').trim_end_matches('.');
        if self.percent { format!("{shown}%") } else { shown.to_owned() }
    }
}

/// The range that holds `values`, never empty.
pub(crate) fn span(values: impl Iterator<Item = f64>) -> Result<Range<f64>, ChartError> {
    let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
    for value in values {
        if !value.is_finite() {
            return Err(ChartError(format!("{value} is not a number that can be plotted")));
        }
        (low, high) = (low.min(value), high.max(value));
    }
    Ok(match high - low {
        width if width < 0.0 => 0.0..1.0,
        width if width < 1e-9 => low..low + 1.0,
        _ => low..high,
    })
}

/// Draws both axes and the grid. With `whole_x`, no tick falls between two whole numbers.
pub(crate) fn plot<'a, 'b>(
    area: &'a Area<'b>,
    (x, across): (&Axis, Range<f64>),
    (y, up): (&Axis, Range<f64>),
    whole_x: bool,
) -> Result<Plot<'a, 'b>, ChartError> {
    let ticks = if whole_x { ((across.end - across.start) as usize + 1).clamp(2, 15) } else { 12 };
    let mut plot = ChartBuilder::on(area)
        .margin(16)
        .margin_right(28)
        .x_label_area_size(48)
        .y_label_area_size(68)
        .build_cartesian_2d(across, up)?;
    plot.configure_mesh()
        .x_labels(ticks)
        .max_light_lines(0)
        .bold_line_style(GRID)
        .label_style(FONT)
        .x_desc(&x.name)
        .y_desc(&y.name)
        .x_label_formatter(&|&at| if whole_x && at.fract().abs() > 1e-9 { String::new() } else { x.tick(at) })
        .y_label_formatter(&|&at| y.tick(at))
        .draw()?;
    Ok(plot)
}

/// The size of a legend for `names`. It stands beside the plot, where it can hide nothing.
pub(crate) fn legend_size(names: &[&str]) -> (u32, u32) {
    (width_of(names.iter().copied()) + 44, names.len() as u32 * LEGEND_ROW as u32 + 80)
}

pub(crate) fn legend(area: &Area<'_>, names: &[&str]) -> Result<(), ChartError> {
    for (index, name) in names.iter().enumerate() {
        let top = 18 + index as i32 * LEGEND_ROW;
        area.draw(&Rectangle::new([(0, top + 3), (20, top + 8)], colour(index).filled()))?;
        area.draw(&Text::new(label(name), (28, top), FONT))?;
    }
    Ok(())
}

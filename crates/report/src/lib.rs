//! How results are shown: terminal tables and histograms, CSV, and SVG charts.
//!
//! Names may come from anyone's file, so they stay text everywhere: never a terminal escape, a
//! spreadsheet formula or markup.

mod bars;
mod canvas;
mod heat;
mod histogram;
mod lines;
mod scatter;
mod table;
mod text;

pub use bars::BarChart;
pub use canvas::ChartError;
pub use heat::HeatMap;
pub use histogram::Histogram;
pub use lines::{LineChart, Series};
pub use scatter::{Dot, Scatter};
pub use table::{Cell, Table};
pub use text::{percent, printable};

/// A result that can be shown as a table for spreadsheets and as a chart.
pub trait Tabulated {
    /// The figures, one row for each observation, for [`Table::to_csv`].
    fn table(&self) -> Table;

    /// The figures as an SVG document.
    fn chart(&self) -> Result<String, ChartError>;
}

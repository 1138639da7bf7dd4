//! One table, shown aligned on a terminal or written as CSV.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::text::{decimal, percent, printable};

/// A table's cell. A number is rounded for the terminal and kept whole for CSV.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    shown: String,
    number: Option<String>,
}

impl Cell {
    /// A number, shown to `places` decimals.
    pub fn decimal(value: f64, places: usize) -> Self {
        Self::number(value, decimal(value, places))
    }

    /// A share from 0 to 1, shown as a percentage to `places` decimals.
    pub fn percent(share: f64, places: usize) -> Self {
        Self::number(share, percent(share, places))
    }

    /// A number that the terminal shows in your own words, such as `95.9% ± 0.1`.
    pub fn number(value: f64, shown: impl Into<String>) -> Self {
        let tiny = value != 0.0 && value.abs() < 1e-6;
        let number = if tiny { format!("{value:e}") } else { value.to_string() };
        Self { shown: shown.into(), number: Some(number) }
    }

    fn csv(&self) -> String {
        self.number.clone().unwrap_or_else(|| csv_text(&self.shown))
    }
}

impl From<String> for Cell {
    fn from(shown: String) -> Self {
        Self { shown, number: None }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map(Into::into).unwrap_or_default()
    }
}

macro_rules! cell_from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Cell {
            fn from(value: $integer) -> Self {
                Self { shown: value.to_string(), number: Some(value.to_string()) }
            }
        }
    )*};
}
cell_from_integers!(i8, i16, i32, i64, u8, u16, u32, u64, usize);

/// A spreadsheet runs a field that starts like a formula, unless an apostrophe comes first.
fn csv_text(text: &str) -> String {
    let mut text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        text.insert(0, '\'');
    }
    if text.contains([',', '"', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// Rows under headings. `Display` aligns them for a terminal: text to the left, numbers to the right.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    headings: Vec<Cell>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// An empty table.
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { headings: headings.into_iter().map(|text| text.into().into()).collect(), rows: Vec::new() }
    }

    /// Adds a row. A short one is filled with empty cells.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.resize(cells.len().max(self.headings.len()), Cell::default());
        self.rows.push(cells);
    }

    /// The table as CSV, with numbers unrounded.
    pub fn to_csv(&self) -> String {
        self.lines().map(|cells| cells.iter().map(Cell::csv).collect::<Vec<_>>().join(",") + "\n").collect()
    }

    fn lines(&self) -> impl Iterator<Item = &Vec<Cell>> {
        std::iter::once(&self.headings).chain(&self.rows)
    }
}

#[derive(Clone, Copy, Default)]
struct Column {
    width: usize,
    numeric: bool,
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut columns = vec![Column::default(); self.lines().map(Vec::len).max().unwrap_or(0)];
        for cells in self.lines() {
            for (column, cell) in columns.iter_mut().zip(cells) {
                column.width = column.width.max(printable(&cell.shown).width());
                column.numeric |= cell.number.is_some();
            }
        }
        for cells in self.lines() {
            let aligned = columns.iter().zip(cells).map(|(column, cell)| {
                let text = printable(&cell.shown);
                let padding = " ".repeat(column.width - text.width());
                if column.numeric { padding + &text } else { text + &padding }
            });
            writeln!(f, "{}", aligned.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_goes_left_and_numbers_right_whatever_the_script() {
        let mut table = Table::new(["Name", "Wins"]);
        table.row(["Troll".into(), Cell::percent(0.9587, 1)]);
        table.row(["鬼".into(), Cell::percent(0.04, 1)]);
        assert_eq!(table.to_string(), "Name    Wins\nTroll  95.9%\n鬼      4.0%\n");
    }

    #[test]
    fn csv_keeps_numbers_whole_and_names_as_text() {
        let mut table = Table::new(["name", "=x", "n"]);
        table.row(["=1+1".into(), Cell::percent(0.9587, 1), (-3).into()]);
        table.row(["a, \"b\"".into(), Cell::decimal(1e-30, 2)]);
        table.row([" @sum".into(), "\t-1".into(), "a;=1".into()]);
        let expected = "name,'=x,n\n'=1+1,0.9587,-3\n\"a, \"\"b\"\"\",1e-30,\n' @sum,' -1,\"a;=1\"\n";
        assert_eq!(table.to_csv(), expected);
    }
}

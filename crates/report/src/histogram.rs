//! A small histogram for the terminal.

use std::fmt;

use crate::table::{Cell, Table};

const MOST_ROWS: i64 = 24;
const LONGEST_BAR: f64 = 40.0;
/// Each end that is rarer than this is folded into one row, so that the rows go to what happens.
const TAIL: f64 = 0.0005;

/// Whole numbers and their shares, as bars of text. Neighbours share a row when there are many.
#[derive(Clone, Debug)]
pub struct Histogram(Table);

impl Histogram {
    /// `shares` are in ascending order of value, and add up to 1.
    pub fn new(heading: &str, shares: impl IntoIterator<Item = (i64, f64)>) -> Self {
        let rows = rows(&shares.into_iter().collect::<Vec<_>>());
        let tallest = rows.iter().map(|row| row.share).fold(f64::MIN_POSITIVE, f64::max);
        let mut table = Table::new([heading, "Chance", ""]);
        for Row { from, to, share } in rows {
            let label = if from == to { from.to_string() } else { format!("{from} to {to}") };
            table.row([
                Cell::number(from as f64, label),
                Cell::percent(share, 2),
                bar(share / tallest).into(),
            ]);
        }
        Self(table)
    }
}

impl fmt::Display for Histogram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, PartialEq)]
struct Row {
    from: i64,
    to: i64,
    share: f64,
}

fn rows(shares: &[(i64, f64)]) -> Vec<Row> {
    let (Some(&(min, _)), Some(&(max, _))) = (shares.first(), shares.last()) else {
        return Vec::new();
    };
    let (low, high) = if max - min < MOST_ROWS {
        (min, max)
    } else {
        (past_tail(shares.iter()).unwrap_or(min), past_tail(shares.iter().rev()).unwrap_or(max))
    };
    let width = (high - low).max(0) / MOST_ROWS + 1;
    let mut spans: Vec<_> =
        (low..=high).step_by(width as usize).map(|from| (from, (from + width - 1).min(max))).collect();
    let covered = spans.last().map_or(high, |span| span.1);
    spans.splice(0..0, (min < low).then_some((min, low - 1)));
    spans.extend((covered < max).then_some((covered + 1, max)));
    spans.into_iter().map(|(from, to)| Row::over(from, to, shares)).collect()
}

impl Row {
    /// Narrowed to the values that occur, so that a lone spike at 0 is not called `0 to 3`.
    fn over(from: i64, to: i64, shares: &[(i64, f64)]) -> Self {
        let mut inside = shares.iter().filter(|&&(value, share)| share > 0.0 && (from..=to).contains(&value));
        let share = inside.clone().map(|&(_, share)| share).sum();
        let from = inside.clone().next().map_or(from, |first| first.0);
        Self { from, to: inside.next_back().map_or(to, |last| last.0), share }
    }
}

pub(crate) fn past_tail<'a>(mut shares: impl Iterator<Item = &'a (i64, f64)>) -> Option<i64> {
    let mut seen = 0.0;
    let past = shares.find(|(_, share)| {
        seen += share;
        seen > TAIL
    });
    past.map(|&(value, _)| value)
}

fn bar(length: f64) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (length * LONGEST_BAR * 8.0).round() as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_are_in_proportion() {
        let shown = Histogram::new("Rounds", [(1, 0.2), (3, 0.8)]).to_string();
        let lengths: Vec<_> = shown.lines().skip(1).map(|line| line.matches('█').count()).collect();
        assert_eq!(lengths, [10, 0, 40]);
    }

    #[test]
    fn many_values_share_rows_and_none_is_lost() {
        let shares: Vec<_> =
            (-500..500).map(|value| (value, if value < 0 { 1e-7 } else { 0.0019999 })).collect();
        let rows = rows(&shares);
        assert!(rows.len() <= MOST_ROWS as usize + 2);
        assert_eq!((rows[0].from, rows[0].to, rows[rows.len() - 1].to), (-500, -1, 499));
        assert!(rows.windows(2).all(|pair| pair[0].to + 1 == pair[1].from));
        assert!((rows.iter().map(|row| row.share).sum::<f64>() - 1.0).abs() < 1e-9);
    }
}

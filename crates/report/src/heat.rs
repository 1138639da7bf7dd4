//! A heat map of how each of a field fares against each other.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::canvas::{self, ChartError, FONT};

/// From a sure loss to a sure win: red to blue, which colour-blind readers can tell apart.
const SHADES: [u32; 9] =
    [0xb2182b, 0xd6604d, 0xf4a582, 0xfddbc7, 0xf0f0f0, 0xd1e5f0, 0x92c5de, 0x4393c3, 0x2166ac];
/// The height of a line of names, in pixels.
const LINE: usize = 14;
const KEY_HEIGHT: i32 = 56;

/// A square of shares from 0 to 1, with the same names down the side and along the top.
#[derive(Clone, Debug)]
pub struct HeatMap {
    title: String,
    key: String,
    names: Vec<String>,
    /// Row by row, each cell's place among the shades.
    cells: Vec<Option<u8>>,
}

impl HeatMap {
    /// `key` says what a share means, and `share` gives that of a row and a column, or leaves the cell blank.
    pub fn new(title: &str, key: &str, names: &[&str], share: impl Fn(usize, usize) -> Option<f64>) -> Self {
        let size = names.len();
        let shade = |share: f64| (share.clamp(0.0, 1.0) * (SHADES.len() - 1) as f64).round() as u8;
        Self {
            title: title.to_owned(),
            key: canvas::label(key),
            names: names.iter().map(|name| canvas::label(name)).collect(),
            cells: (0..size * size).map(|cell| share(cell / size, cell % size).map(shade)).collect(),
        }
    }

    /// The map as an SVG document. Where there is no room for every name, they are shown at even steps.
    pub fn to_svg(&self) -> Result<String, ChartError> {
        let size = self.names.len().max(1);
        let cell = (1000 / size).clamp(1, 40);
        let shown = || self.names.iter().enumerate().step_by(LINE.div_ceil(cell));
        let margin = canvas::width_of(shown().map(|(_, name)| name.as_str())) as i32 * 7 / 8 + 20;
        let side = margin as u32 + (size * cell) as u32 + 30;

        let mut corner = (0, 0);
        let mut svg = canvas::page(&self.title, (side.max(720), side + KEY_HEIGHT as u32 + 40), |page| {
            let (top, base) = (margin + KEY_HEIGHT, page.get_base_pixel());
            corner = (base.0 + margin, base.1 + top);
            let style = |end| TextStyle::from((FONT.0, 14)).pos(Pos::new(end, VPos::Center));
            let upright = style(HPos::Left).transform(FontTransform::Rotate270);
            for (place, name) in shown() {
                let middle = (place * cell + cell / 2) as i32;
                page.draw_text(name, &style(HPos::Right), (margin - 6, top + middle))?;
                page.draw_text(name, &upright, (margin + middle, top - 6))?;
            }
            page.draw_text("0%", &style(HPos::Right), (44, 26))?;
            for (left, shade) in (50..).step_by(20).zip(SHADES) {
                let [_, red, green, blue] = shade.to_be_bytes();
                page.draw(&Rectangle::new(
                    [(left, 18), (left + 20, 34)],
                    RGBColor(red, green, blue).filled(),
                ))?;
            }
            Ok(page.draw_text(&format!("100%: {}", self.key), &style(HPos::Left), (236, 26))?)
        })?;
        let place = format!("translate({} {}) scale({cell})", corner.0, corner.1);
        let cells =
            format!("<g transform=\"{place}\" shape-rendering=\"crispEdges\">\n{}</g>\n", self.paths());
        svg.insert_str(svg.rfind("</svg>").unwrap_or(svg.len()), &cells);
        Ok(svg)
    }

    /// One path for each shade: a rectangle for each cell would make a whole bestiary's map ten megabytes.
    fn paths(&self) -> String {
        let mut paths = SHADES.map(|_| String::new());
        for (row, cells) in self.cells.chunks(self.names.len().max(1)).enumerate() {
            let mut column = 0;
            for stretch in cells.chunk_by(|a, b| a == b) {
                if let Some(shade) = stretch[0] {
                    paths[usize::from(shade)] += &format!("M{column} {row}.5h{}", stretch.len());
                }
                column += stretch.len();
            }
        }
        let used = SHADES.iter().zip(paths).filter(|(_, path)| !path.is_empty());
        used.map(|(shade, path)| format!("<path stroke=\"#{shade:06x}\" d=\"{path}\"/>\n")).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_has_the_shade_of_its_share() {
        let share = |row, column| (row != column).then_some(if row < column { 1.0 } else { 0.0 });
        let paths = HeatMap::new("", "", &["a", "b", "c"], share).paths();
        let losses = "<path stroke=\"#b2182b\" d=\"M0 1.5h1M0 2.5h2\"/>\n";
        let wins = "<path stroke=\"#2166ac\" d=\"M1 0.5h2M2 1.5h1\"/>\n";
        assert_eq!(paths, [losses, wins].concat());
    }
}

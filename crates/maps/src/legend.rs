//! The characters and words of a map file.

use highlander_ground::{FEET, Light, MOST_STARTS, Terrain, Tile};

/// The only version of the format so far.
pub(crate) const FORMAT: i64 = 1;

pub(crate) const TERRAINS: [(&str, Terrain); 7] = [
    ("floor", Terrain::Floor),
    ("rough", Terrain::Rough),
    ("water", Terrain::Water),
    ("low wall", Terrain::LowWall),
    ("thicket", Terrain::Thicket),
    ("tree", Terrain::Tree),
    ("wall", Terrain::Wall),
];
pub(crate) const LIGHTS: [(&str, Light); 3] =
    [("bright", Light::Bright), ("dim", Light::Dim), ("dark", Light::Dark)];
/// Whether each is earth.
pub(crate) const FLOORS: [(&str, bool); 2] = [("earth", true), ("stone", false)];

/// None is a letter or a digit, which a picture needs for creatures.
pub fn symbol(terrain: Terrain) -> char {
    match terrain {
        Terrain::Floor => '.',
        Terrain::Rough => ':',
        Terrain::Water => '~',
        Terrain::LowWall => '=',
        Terrain::Thicket => '%',
        Terrain::Tree => '^',
        Terrain::Wall => '#',
    }
}

pub(crate) fn word_for<T: PartialEq>(words: &[(&'static str, T)], value: &T) -> &'static str {
    words.iter().find(|(_, it)| it == value).map_or("", |(word, _)| word)
}

pub(crate) fn feet(squares: u8) -> i16 {
    FEET * i16::from(squares)
}

/// What one character stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Meaning {
    pub(crate) tile: Tile,
    /// The side that starts there, from 1.
    pub(crate) side: Option<usize>,
}

impl Meaning {
    pub(crate) fn plain(terrain: Terrain, light: Light) -> Self {
        Self { tile: Tile { terrain, light, ..Tile::default() }, side: None }
    }
}

/// The characters that need no legend, on a map with this light.
pub(crate) fn standard(light: Light) -> impl Iterator<Item = (char, Meaning)> {
    let start =
        move |(digit, side)| (digit, Meaning { side: Some(side), ..Meaning::plain(Terrain::Floor, light) });
    let terrains = TERRAINS.into_iter().map(move |(_, it)| (symbol(it), Meaning::plain(it, light)));
    terrains.chain(('1'..).zip(1..=MOST_STARTS).map(start))
}

//! Writes a map file.

use std::collections::BTreeMap;

use highlander_ground::{Light, Plan, Terrain, Tile};

use crate::legend::{self, FLOORS, FORMAT, LIGHTS, Meaning, TERRAINS, word_for};
use crate::{Map, points};

/// The map file that reads as `map`. Open ground has no squares to draw, so its file does not read.
pub fn write(map: &Map) -> String {
    let plan = map.plan();
    let share = |light: &Light| plan.tiles.iter().filter(|tile| tile.light == *light).count();
    let light = LIGHTS.into_iter().rev().map(|(_, light)| light).max_by_key(share).unwrap_or_default();
    let mut lines = vec![
        format!("format = {FORMAT}"),
        format!("name = {}", quoted(&plan.name)),
        format!("floor = {:?}", word_for(&FLOORS, &plan.is_earth)),
        format!("light = {:?}", word_for(&LIGHTS, &light)),
    ];
    lines.extend(plan.ceiling.map(|squares| format!("ceiling = {}", legend::feet(squares))));
    lines.extend(list("notes", &plan.notes, 1));

    let sides = marked_sides(plan);
    let mut symbols = Symbols::new(light);
    let symbol = |(place, tile): (usize, &Tile)| {
        let tile = Tile { has_wall_east: false, has_wall_south: false, ..*tile };
        symbols.of(Meaning { tile, side: sides.as_ref().and_then(|sides| sides.get(&place).copied()) })
    };
    let drawing: Vec<char> = plan.tiles.iter().enumerate().map(symbol).collect();
    lines.push("map = '''".to_owned());
    lines.extend(drawing.chunks(plan.width.max(1)).map(String::from_iter));
    lines.push("'''".to_owned());

    lines.extend(list(
        "walls",
        &Vec::from_iter(points::walls(plan).iter().map(|ends| points::print(ends))),
        6,
    ));
    if sides.is_none() {
        lines.extend(list("starts", &Vec::from_iter(plan.starts.iter().map(|side| points::print(side))), 1));
    }
    if !symbols.entries.is_empty() {
        lines.push("\n[legend]".to_owned());
        lines.append(&mut symbols.entries);
    }
    lines.join("\n") + "\n"
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn list(key: &str, items: &[String], to_a_line: usize) -> Option<String> {
    let line =
        |items: &[String]| format!("    {},\n", Vec::from_iter(items.iter().map(|it| quoted(it))).join(", "));
    (!items.is_empty())
        .then(|| format!("{key} = [\n{}]", String::from_iter(items.chunks(to_a_line).map(line))))
}

/// The side that starts on each tile, unless a drawing would lose their order or a square that two share.
fn marked_sides(plan: &Plan) -> Option<BTreeMap<usize, usize>> {
    let mut sides = BTreeMap::new();
    for (side, marks) in (1..).zip(&plan.starts) {
        let mut places = marks.iter().map(|(x, y)| y * plan.width + x);
        if !places.clone().is_sorted() || places.any(|place| sides.insert(place, side).is_some()) {
            return None;
        }
    }
    Some(sides)
}

/// Gives each meaning a character, and a line of the legend if it needs one.
struct Symbols {
    light: Light,
    known: BTreeMap<(u8, u8, Light, Option<usize>), char>,
    entries: Vec<String>,
}

impl Symbols {
    fn new(light: Light) -> Self {
        let known = legend::standard(light).map(|(symbol, meaning)| (Self::key(meaning), symbol)).collect();
        Self { light, known, entries: Vec::new() }
    }

    fn key(Meaning { tile, side }: Meaning) -> (u8, u8, Light, Option<usize>) {
        (tile.terrain as u8, tile.height, tile.light, side)
    }

    fn of(&mut self, meaning: Meaning) -> char {
        *self.known.entry(Self::key(meaning)).or_insert_with(|| {
            // The last range has more letters than there are meanings.
            let mut letters = ('a'..='z').chain('A'..='Z').chain('\u{100}'..='\u{17f}').chain('\u{4e00}'..);
            let (symbol, Meaning { tile, side }) = (letters.nth(self.entries.len()).unwrap_or('?'), meaning);
            let fields = [
                (tile.terrain != Terrain::Floor)
                    .then(|| format!("terrain = {:?}", word_for(&TERRAINS, &tile.terrain))),
                (tile.height > 0).then(|| format!("height = {}", legend::feet(tile.height))),
                (tile.light != self.light).then(|| format!("light = {:?}", word_for(&LIGHTS, &tile.light))),
                side.map(|side| format!("side = {side}")),
            ];
            let key = if symbol.is_ascii() { symbol.to_string() } else { format!("\"{symbol}\"") };
            self.entries
                .push(format!("{key} = {{ {} }}", Vec::from_iter(fields.into_iter().flatten()).join(", ")));
            symbol
        })
    }
}

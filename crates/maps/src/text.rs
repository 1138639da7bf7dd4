//! Reads a map file.

use std::collections::BTreeMap;

use highlander_ground::{FEET, HIGHEST, LONGEST_SIDE, Light, MOST_STARTS, MapError, Plan, Terrain};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use toml::Spanned;

use crate::error::line_of;
use crate::legend::{self, FLOORS, FORMAT, LIGHTS, Meaning, TERRAINS};
use crate::{Error, points};

/// More than any map that `write` gives.
const LONGEST_FILE: usize = 4 << 20;

type Word = Spanned<String>;
type Legend = BTreeMap<char, Meaning>;

/// What is looked at first, since another version may have other keys.
#[derive(Deserialize)]
struct Head {
    format: Option<Spanned<i64>>,
    #[serde(default)]
    legend: BTreeMap<Word, IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    name: Option<String>,
    floor: Option<Word>,
    light: Option<Word>,
    ceiling: Option<Spanned<i64>>,
    map: Word,
    #[serde(default)]
    walls: Vec<Word>,
    #[serde(default)]
    starts: Vec<Word>,
    #[serde(default)]
    notes: Vec<String>,
    #[serde(default)]
    legend: BTreeMap<Word, Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { terrain = \"rough\", height = 10 }")]
struct Entry {
    terrain: Option<Word>,
    height: Option<Spanned<i64>>,
    light: Option<Word>,
    side: Option<Spanned<i64>>,
}

pub(crate) fn plan(name: &str, text: &str) -> Result<Plan, Error> {
    if text.len() > LONGEST_FILE {
        return Err(Error::at(
            text,
            LONGEST_FILE,
            format!("a map file holds {} MiB at most", LONGEST_FILE >> 20),
        ));
    }
    let source = Source(text);
    source.check(&source.parse()?)?;
    let file: File = source.parse()?;
    let light = source.choice(file.light.as_ref(), &LIGHTS)?.unwrap_or_default();
    let mut plan = Plan {
        name: file.name.unwrap_or_else(|| name.to_owned()),
        is_earth: source.choice(file.floor.as_ref(), &FLOORS)?.unwrap_or(true),
        ceiling: source.squares(file.ceiling.as_ref(), u8::MAX)?,
        notes: file.notes,
        ..Plan::default()
    };
    source.lay(&file.map, &source.legend(&file.legend, light)?, &mut plan)?;
    for wall in &file.walls {
        let built = points::parse(wall.get_ref()).and_then(|corners| points::build_wall(&mut plan, &corners));
        built.map_err(|cause| source.fault(wall, cause))?;
    }
    if let Some(first) = file.starts.first().filter(|_| !plan.starts.is_empty()) {
        return Err(source.fault(first, "the map marks starting places already; keep those or `starts`"));
    }
    for side in &file.starts {
        plan.starts.push(points::parse(side.get_ref()).map_err(|cause| source.fault(side, cause))?);
    }
    Ok(plan)
}

/// The text of a file, for messages to name its lines.
struct Source<'t>(&'t str);

impl Source<'_> {
    fn fault<T>(&self, value: &Spanned<T>, cause: impl Into<String>) -> Error {
        Error::at(self.0, value.span().start, cause)
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        toml::from_str(self.0).map_err(|error| match error.span() {
            Some(span) if self.0.lines().any(|line| line.trim_start().starts_with("format")) => {
                Error::at(self.0, span.start, error.message())
            }
            _ => Error::NotAMap,
        })
    }

    fn check(&self, head: &Head) -> Result<(), Error> {
        let format = head.format.as_ref().ok_or(Error::NotAMap)?;
        if *format.get_ref() != FORMAT {
            let cause = format!("this version of Highlander reads format {FORMAT}, not {}", format.get_ref());
            return Err(self.fault(format, cause));
        }
        match head
            .legend
            .keys()
            .find(|key| key.get_ref().chars().count() != 1 || key.get_ref().trim().is_empty())
        {
            Some(key) => Err(self.fault(
                key,
                format!(
                    "{:?} is not one visible character; the map's other keys go above [legend]",
                    key.get_ref()
                ),
            )),
            None => Ok(()),
        }
    }

    fn choice<T: Copy>(&self, word: Option<&Word>, words: &[(&str, T)]) -> Result<Option<T>, Error> {
        let Some(word) = word else { return Ok(None) };
        let said = word.get_ref().trim().replace(['-', '_'], " ");
        let found = words.iter().find(|(known, _)| known.eq_ignore_ascii_case(&said));
        found.map(|(_, value)| Some(*value)).ok_or_else(|| {
            let known: Vec<_> = words.iter().map(|(known, _)| *known).collect();
            self.fault(word, format!("{:?} is not one of: {}", word.get_ref(), known.join(", ")))
        })
    }

    fn squares(&self, feet: Option<&Spanned<i64>>, most: u8) -> Result<Option<u8>, Error> {
        let Some(given) = feet else { return Ok(None) };
        let (feet, each) = (*given.get_ref(), i64::from(FEET));
        let squares = u8::try_from(feet / each).ok().filter(|squares| feet % each == 0 && *squares <= most);
        let cause =
            || format!("a height is a multiple of 5 feet from 0 to {}, not {feet}", legend::feet(most));
        squares.map(Some).ok_or_else(|| self.fault(given, cause()))
    }

    fn legend(&self, entries: &BTreeMap<Word, Entry>, light: Light) -> Result<Legend, Error> {
        let mut legend: Legend = legend::standard(light).collect();
        for (symbol, entry) in
            entries.iter().filter_map(|(key, it)| Some((key.get_ref().chars().next()?, it)))
        {
            let Meaning { tile, side } =
                legend.entry(symbol).or_insert(Meaning::plain(Terrain::Floor, light));
            tile.terrain = self.choice(entry.terrain.as_ref(), &TERRAINS)?.unwrap_or(tile.terrain);
            tile.height = self.squares(entry.height.as_ref(), HIGHEST)?.unwrap_or(0);
            tile.light = self.choice(entry.light.as_ref(), &LIGHTS)?.unwrap_or(light);
            if let Some(given) = &entry.side {
                let number =
                    usize::try_from(*given.get_ref()).ok().filter(|it| (1..=MOST_STARTS).contains(it));
                *side = Some(
                    number.ok_or_else(|| self.fault(given, format!("a side is from 1 to {MOST_STARTS}")))?,
                );
            }
        }
        Ok(legend)
    }

    /// The rows of the drawing with their lines, less the empty ones around them.
    fn rows<'m>(&self, map: &'m Word) -> Vec<(usize, &'m str)> {
        // TOML drops a line break that follows the opening quotes.
        let opening = self.0.get(map.span()).unwrap_or_default().trim_start_matches(['\'', '"']);
        let first = line_of(self.0, map.span().start) + usize::from(opening.starts_with(['\r', '\n']));
        let rows = (first..).zip(map.get_ref().trim_end().lines().map(str::trim_end));
        rows.skip_while(|(_, row)| row.is_empty()).collect()
    }

    fn lay(&self, map: &Word, legend: &Legend, plan: &mut Plan) -> Result<(), Error> {
        let rows = self.rows(map);
        let indent_of = |row: &str| row.chars().take_while(|it| it.is_whitespace()).count();
        let top = rows.first().map_or("", |(_, row)| row);
        plan.width = top.trim_start().chars().count();
        if !(1..=LONGEST_SIDE).contains(&plan.width) || rows.len() > LONGEST_SIDE {
            return Err(self.fault(map, MapError::Size(plan.width, rows.len()).to_string()));
        }
        for (y, &(line, row)) in rows.iter().enumerate() {
            let fault = |cause: String| Error::Line { line, cause: format!("row {}{cause}", y + 1) };
            for (x, symbol) in row.trim_start().chars().enumerate() {
                let unknown = || fault(format!(", column {}: {}", x + 1, describe_unknown(symbol)));
                let Meaning { tile, side } = *legend.get(&symbol).ok_or_else(unknown)?;
                plan.tiles.push(tile);
                if let Some(side) = side {
                    plan.starts.resize(plan.starts.len().max(side), Vec::new());
                    plan.starts[side - 1].push((x, y));
                }
            }
            let width = plan.tiles.len() - y * plan.width;
            if width != plan.width {
                return Err(fault(format!(" has {width} squares, but row 1 has {}", plan.width)));
            }
            // It may be meant to start further east, and to guess would move its squares.
            if indent_of(row) != indent_of(top) {
                return Err(fault(" is not indented like row 1".to_owned()));
            }
        }
        Ok(())
    }
}

fn describe_unknown(symbol: char) -> String {
    if symbol.is_whitespace() {
        return "a blank is not a square; draw '.' for floor or '#' for wall".to_owned();
    }
    let known: String = TERRAINS.iter().flat_map(|(_, terrain)| [legend::symbol(*terrain), ' ']).collect();
    format!("{symbol:?} is not one of {known}1-{MOST_STARTS}, and is not in the [legend]")
}

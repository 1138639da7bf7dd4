//! From a name, a path or the text of a map to a ground.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use highlander_ground::{FURTHEST_START, MusterError};
use highlander_maps::{BUILT_IN, Error, Map, built_in};
use highlander_statblock::{allowance, nearest};

use crate::Ground;

/// Making so many squares of a map is about as much work as compiling a feature.
const SQUARES_TO_A_FEATURE: usize = 16;

/// Finds grounds, and makes each map once. By default it reads no file.
#[derive(Debug, Default)]
pub struct Atlas {
    folder: Option<PathBuf>,
    made: Vec<(String, Vec<String>, Arc<Map>)>,
}

/// A ground that cannot be had, with the cause and the way out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GroundError(String);

fn refuse<T>(message: impl ToString) -> Result<T, GroundError> {
    Err(GroundError(message.to_string()))
}

impl Atlas {
    /// One that also takes paths, which are relative to `folder`.
    pub fn with_files_in(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::default() }
    }

    /// `given` is `pit`, a built-in ground, the text of a map, or a path. `starts` has each side's starting places,
    /// like `1,4 1,5`, or is empty to keep the map's own.
    pub fn ground(
        &mut self,
        given: &str,
        starts: &[String],
        distance: Option<u32>,
    ) -> Result<Ground, GroundError> {
        ground_of(self.map(given, starts)?, distance)
    }

    /// The same without a distance. The pit has no map.
    pub fn map(&mut self, given: &str, starts: &[String]) -> Result<Option<Arc<Map>>, GroundError> {
        if given.trim().eq_ignore_ascii_case(Ground::PIT) {
            return match starts {
                [] => Ok(None),
                _ => refuse("the pit has no starting places; give a map as the ground"),
            };
        }
        if let Some((.., map)) = self.made.iter().find(|(text, places, _)| text == given && places == starts)
        {
            return Ok(Some(map.clone()));
        }
        let map = match built_in(given.trim()) {
            Some(map) if starts.is_empty() => return Ok(Some(map.clone())),
            Some(map) if map.size().is_none() => {
                return refuse("open ground has no squares to start on; give a distance instead");
            }
            Some(map) => read(map.name(), &highlander_maps::write(map), starts, map.name())?,
            None if is_a_map(given) => read("inline map", given, starts, "ground")?,
            None => self.read_file(given, starts)?,
        };
        self.made.push((given.to_owned(), starts.to_vec(), map.clone()));
        Ok(Some(map))
    }

    fn read_file(&self, given: &str, starts: &[String]) -> Result<Arc<Map>, GroundError> {
        let looks_like_a_path = given.contains(['/', '\\', '.']);
        let path = self.folder.as_ref().map(|folder| folder.join(given));
        let Some(path) = path.filter(|path| looks_like_a_path || path.is_file()) else {
            return refuse(self.unknown(given, looks_like_a_path));
        };
        let place = path.display().to_string();
        let text = File::open(&path).and_then(highlander_import::text_of);
        read(name_of(&path), &text.or_else(|cause| refuse(format!("{place}: {cause}")))?, starts, &place)
    }

    fn unknown(&self, given: &str, looks_like_a_path: bool) -> String {
        let (name, known) = (String::from_iter(given.chars().take(60)), [&[Ground::PIT], BUILT_IN].concat());
        let hint = match looks_like_a_path {
            true => ", and a ground here is never a path.".to_owned(),
            false => format!("; did you mean `{}`?", nearest(given, known.iter().copied()).join("` or `")),
        };
        let own =
            if self.folder.is_some() { "the path of a map file" } else { "the text of a map in `ground`" };
        format!("no ground is called `{name}`{hint} Give one of {}, or {own}", known.join(", "))
    }
}

/// The pit, or a map at a distance.
pub(crate) fn ground_of(map: Option<Arc<Map>>, distance: Option<u32>) -> Result<Ground, GroundError> {
    match (map, distance) {
        (None, None) => Ok(Ground::default()),
        (None, Some(_)) => refuse(
            "the pit has no distances: everyone is within reach. Give a ground too, such as `--ground open`",
        ),
        (_, Some(feet)) if !(1..=FURTHEST_START).contains(&feet) || feet % 5 != 0 => {
            refuse(MusterError::Distance(feet))
        }
        (Some(map), _) => Ok(Ground::on(map, distance)),
    }
}

/// A map file has two lines at least, and a Universal VTT file is a JSON object.
pub(crate) fn is_a_map(given: &str) -> bool {
    given.trim().contains('\n') || (given.trim_start().starts_with('{') && given.contains('"'))
}

/// `bridge.map.toml` is `bridge`.
fn name_of(path: &Path) -> &str {
    let stem = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or("map");
    stem.strip_suffix(".map").unwrap_or(stem)
}

/// `place` is what an error calls the text.
fn read(name: &str, text: &str, starts: &[String], place: &str) -> Result<Arc<Map>, GroundError> {
    let starts = starts.iter().map(|side| squares(side)).collect::<Result<Vec<_>, _>>()?;
    let map = match starts.as_slice() {
        [] => highlander_maps::read(name, text),
        starts => highlander_maps::read_with_starts(name, text, starts),
    };
    let map = map.or_else(|error| match error {
        Error::Line { line, cause } => refuse(format!("{place}:{line}: {cause}")),
        error => refuse(format!("{place}: {error}")),
    })?;
    allowance::spend(map.plan().tiles.len() / SQUARES_TO_A_FEATURE).or_else(refuse)?;
    Ok(Arc::new(map))
}

fn squares(side: &str) -> Result<Vec<(usize, usize)>, GroundError> {
    let square = |word: &str| word.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
    let squares = side.split_whitespace().map(square).collect::<Option<Vec<_>>>();
    squares.filter(|squares| !squares.is_empty()).ok_or_else(|| {
        GroundError(format!(
            "`{}` is not a side's starting places; write each as a column and a row from 0, like `1,4 1,5`",
            String::from_iter(side.chars().take(60))
        ))
    })
}

//! A side as people write it: `troll`, `3 goblins, bugbear`, or the path of a file.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use highlander_statblock::slug;

use crate::catalogue::PARTY;
use crate::files::read_path;
use crate::{Catalogue, Entry, Error};

/// How many creatures one side can have.
pub const MOST_IN_A_SIDE: usize = 1000;

/// Each class, and whether it stands in the back rank.
const PARTY_MEMBERS: [(&str, bool); 4] =
    [("fighter", false), ("rogue", false), ("cleric", false), ("wizard", true)];

/// Creatures that fight together.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Side {
    /// In the order in which they were written.
    pub groups: Vec<Group>,
}

/// Some creatures of one kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// How many.
    pub count: usize,
    /// What they are.
    pub entry: Arc<Entry>,
    /// They stand behind the rest of their side.
    pub back_rank: bool,
}

impl Group {
    /// `count` creatures in the front rank.
    pub fn new(count: usize, entry: Arc<Entry>) -> Self {
        Self { count, entry, back_rank: false }
    }

    /// One creature, in the rank that its file gives it.
    fn ranked(entry: Arc<Entry>) -> Self {
        Self { count: 1, back_rank: entry.member.as_ref().is_some_and(|it| it.back_rank), entry }
    }
}

impl Side {
    /// The group of each creature: three goblins come three times.
    pub fn creatures(&self) -> impl Iterator<Item = &Group> {
        self.groups.iter().flat_map(|group| std::iter::repeat_n(group, group.count))
    }

    /// How many creatures it has.
    pub fn size(&self) -> usize {
        self.groups.iter().map(|group| group.count).sum()
    }
}

impl From<Arc<Entry>> for Side {
    fn from(entry: Arc<Entry>) -> Self {
        Self { groups: vec![Group::new(1, entry)] }
    }
}

/// `3 Goblin, Bugbear`.
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = self.groups.iter().map(|group| match group.count {
            1 => group.entry.name().to_owned(),
            count => format!("{count} {}", group.entry.name()),
        });
        f.pad(&written.collect::<Vec<_>>().join(", "))
    }
}

/// What a name stands for; `None` if it is nobody's.
type Meaning = Option<Result<Vec<Group>, Error>>;

impl Catalogue {
    /// Reads a side of names and counts. It never touches a file, so it is safe for a request's text.
    pub fn side(&self, text: &str) -> Result<Side, Error> {
        self.read_side(text, &|name| self.named(name))
    }

    /// The same, but any part of it can be a file or a folder, which stands for every monster in it.
    pub fn side_or_path(&self, text: &str) -> Result<Side, Error> {
        // A file's name can have a comma, or start with a number.
        if looks_like_a_path(text) && Path::new(text).exists() {
            return within_limit(Side { groups: self.filed(Path::new(text))? });
        }
        self.read_side(text, &|name| {
            let path = Path::new(name);
            let file = || path.exists().then(|| self.filed(path));
            if !looks_like_a_path(name) {
                return self.named(name).or_else(file);
            }
            file().or_else(|| Some(Err(Error::Side(format!("there is no file or folder `{name}`")))))
        })
    }

    fn read_side(&self, text: &str, meaning: &dyn Fn(&str) -> Meaning) -> Result<Side, Error> {
        if text.split(',').all(|part| part.trim().is_empty()) {
            return Err(Error::Side("a side is empty; write one like `troll` or `3 goblin, bugbear`".into()));
        }
        let mut side = Side::default();
        for part in text.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            let groups = match self.counted(part, meaning) {
                // A name can have a comma of its own.
                Err(error @ Error::Unknown { .. }) if part != text.trim() => {
                    let groups = self.counted(text.trim(), meaning).map_err(|_| error)?;
                    return within_limit(Side { groups });
                }
                groups => groups?,
            };
            side.groups.extend(groups);
            side = within_limit(side)?;
        }
        Ok(side)
    }

    fn counted(&self, part: &str, meaning: &dyn Fn(&str) -> Meaning) -> Result<Vec<Group>, Error> {
        let Some((count, name)) = split_count(part) else {
            return meaning(part).unwrap_or_else(|| Err(self.unknown(part)));
        };
        let Some(groups) = meaning(name) else {
            // A name can start with a number.
            return meaning(part).unwrap_or_else(|| Err(self.unknown(name)));
        };
        let count =
            count.parse().ok().filter(|count| (1..=MOST_IN_A_SIDE).contains(count)).ok_or_else(|| {
                Error::Side(format!("in `{part}`: a count must be a whole number from 1 to {MOST_IN_A_SIDE}"))
            })?;
        Ok(groups?.into_iter().map(|group| Group { count, ..group }).collect())
    }

    fn named(&self, name: &str) -> Meaning {
        let alone = self.lookup(name).map(|entry| Ok(vec![Group::ranked(entry?)]));
        let members = || {
            let members: Vec<_> =
                self.members(name).map(|it| self.find(&it.slug).map(Group::ranked)).collect();
            (!members.is_empty()).then(|| members.into_iter().collect())
        };
        alone.or_else(members).or_else(|| self.party(slug(name).strip_prefix(PARTY)?))
    }

    /// `level` ends each member's slug: `-5`.
    fn party(&self, level: &str) -> Meaning {
        let members = PARTY_MEMBERS.iter().map(|&(class, back_rank)| {
            let entry = self.lookup(&format!("{class}{level}"))?;
            Some(entry.map(|entry| Group { count: 1, entry, back_rank }))
        });
        members.collect()
    }

    fn filed(&self, path: &Path) -> Result<Vec<Group>, Error> {
        let blocks = read_path(path, self.edition())?;
        Ok(self.prepare(blocks)?.into_iter().map(Group::ranked).collect())
    }
}

fn within_limit(side: Side) -> Result<Side, Error> {
    match side.size() {
        ..=MOST_IN_A_SIDE => Ok(side),
        _ => Err(Error::Side(format!("a side can have {MOST_IN_A_SIDE} creatures at most"))),
    }
}

/// `3 goblin`, `3x goblin`, `3 x goblin` or `goblin x3`. The count is not yet known to be a good one.
fn split_count(part: &str) -> Option<(&str, &str)> {
    const TIMES: [char; 3] = ['x', 'X', '×'];
    let is_number = |word: &str| {
        word.contains(|c: char| c.is_ascii_digit()) && word.chars().all(|c| "0123456789+-.".contains(c))
    };
    let (first, rest) = part.split_once(char::is_whitespace)?;
    let (first, rest) = (first.trim_end_matches(TIMES), rest.trim_start());
    if is_number(first) {
        let after_sign = rest.strip_prefix(TIMES).filter(|name| name.starts_with(char::is_whitespace));
        return Some((first, after_sign.unwrap_or(rest).trim_start()));
    }
    let (name, last) = part.rsplit_once(char::is_whitespace)?;
    Some((last.strip_prefix(TIMES).filter(|count| is_number(count))?, name.trim_end()))
}

/// A slug drops punctuation, so `./troll` would otherwise be taken for the embedded troll.
fn looks_like_a_path(text: &str) -> bool {
    let has_extension = Path::new(text)
        .extension()
        .and_then(|extension| extension.to_str())
        .is_some_and(|extension| !extension.is_empty() && extension.chars().all(|c| c.is_ascii_alphabetic()));
    has_extension || text.starts_with(['.', '/', '\\', '~']) || text.ends_with(['/', '\\'])
}

//! Monsters by name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use highlander_characters::classes;
use highlander_statblock::{Checked, Edition, Problem, StatBlock, nearest, slug};

use crate::shelf::{Shelf, compile};
use crate::{Entry, Error, Found, Member};

/// `party-5` is a fighter, a rogue, a cleric and a wizard.
pub(crate) const PARTY: &str = "party";

/// How a plural ends, and how its singular does.
const PLURALS: [(&str, &str); 8] = [
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("men", "man"),
    ("i", "us"),
    ("ae", "a"),
    ("ice", "ouse"),
];

/// The monsters of one edition, and any that a user has added. A clone is cheap.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    edition: Edition,
    added: Arc<BTreeMap<String, Arc<Added>>>,
    roster: Arc<Vec<Member>>,
}

/// A user's monster. One of a large file is compiled only when it is asked for.
#[derive(Debug)]
enum Added {
    Ready(Arc<Entry>),
    Shelved {
        found: Box<Found>,
        checked: OnceLock<Option<Box<Checked>>>,
        entry: OnceLock<Result<Arc<Entry>, Error>>,
    },
}

impl Added {
    fn block(&self) -> &StatBlock {
        match self {
            Self::Ready(entry) => entry.block(),
            Self::Shelved { found, .. } => &found.block,
        }
    }
}

impl Catalogue {
    /// The embedded monsters of `edition`. Nothing is read yet.
    pub fn new(edition: Edition) -> Self {
        Self { edition, ..Self::default() }
    }

    /// Its edition.
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// Adds stat blocks, of which none is compiled until it is asked for.
    pub(crate) fn keep_shelved(&mut self, blocks: Vec<Found>) {
        self.enrol(blocks.iter().map(|found| (found.block.slug(), found.member.as_ref())));
        Arc::make_mut(&mut self.added).extend(blocks.into_iter().map(|mut found| {
            found.block.edition.get_or_insert(self.edition);
            let (slug, (checked, entry)) = (found.block.slug(), Default::default());
            (slug, Arc::new(Added::Shelved { found: Box::new(found), checked, entry }))
        }));
    }

    /// Compiles all that is shelved. Those that the engine cannot take are dropped, and it says why.
    #[doc(hidden)]
    pub fn compile_all(&mut self) -> Vec<Error> {
        let unfit: Vec<_> =
            self.added.keys().filter_map(|slug| Some((slug.clone(), self.get(slug)?.err()?))).collect();
        let added = Arc::make_mut(&mut self.added);
        unfit.into_iter().filter_map(|(slug, error)| added.remove(&slug).map(|_| error)).collect()
    }

    /// The stat blocks that a user has added.
    #[doc(hidden)]
    pub fn added(&self) -> impl Iterator<Item = &StatBlock> {
        self.added.values().map(|added| added.block())
    }

    /// Adds stat blocks, all or none. Each replaces any monster of its name that was there before.
    pub fn add(&mut self, blocks: impl IntoIterator<Item: Into<Found>>) -> Result<Vec<Arc<Entry>>, Error> {
        let entries = self.prepare(blocks)?;
        self.keep(&entries);
        Ok(entries)
    }

    /// Notes the characters among these creatures. Each replaces any of its slug, and a party any of its name.
    fn enrol<'m>(&mut self, creatures: impl Iterator<Item = (String, Option<&'m Member>)>) {
        let (slugs, members): (BTreeSet<_>, Vec<_>) = creatures.unzip();
        let members: Vec<_> = members.into_iter().flatten().collect();
        let roster = Arc::make_mut(&mut self.roster);
        roster.retain(|old| !slugs.contains(&old.slug));
        for old in roster.iter_mut().filter(|old| members.iter().any(|new| new.party == old.party)) {
            old.party = None;
        }
        roster.extend(members.into_iter().cloned());
    }

    /// The rank and the party of each character that a user has added, in the order in which they came.
    #[doc(hidden)]
    pub fn roster(&self) -> &[Member] {
        &self.roster
    }

    /// The members of the party with this name.
    pub(crate) fn members(&self, name: &str) -> impl Iterator<Item = &Member> {
        let wanted = slug(name);
        self.roster
            .iter()
            .filter(move |member| member.party.as_deref().is_some_and(|party| slug(party) == wanted))
    }

    /// The name of the party that goes by `name`, as its file writes it.
    #[doc(hidden)]
    pub fn party_called(&self, name: &str) -> Option<&str> {
        self.members(name).next().filter(|_| self.lookup(name).is_none())?.party.as_deref()
    }

    pub(crate) fn keep(&mut self, entries: &[Arc<Entry>]) {
        self.enrol(entries.iter().map(|entry| (entry.slug().to_owned(), entry.member.as_ref())));
        for entry in entries {
            Arc::make_mut(&mut self.added)
                .insert(entry.slug().to_owned(), Added::Ready(entry.clone()).into());
        }
    }

    /// Makes stat blocks ready to fight, without adding them.
    pub fn prepare(&self, blocks: impl IntoIterator<Item: Into<Found>>) -> Result<Vec<Arc<Entry>>, Error> {
        let blocks: Vec<Found> = blocks.into_iter().map(Into::into).collect();
        self.prepare_each(&blocks)?.into_iter().collect()
    }

    pub(crate) fn prepare_each(&self, blocks: &[Found]) -> Result<Vec<Result<Arc<Entry>, Error>>, Error> {
        let mut by_slug = BTreeMap::new();
        for found in blocks {
            if let Some(Found { place, .. }) = by_slug.insert(found.block.slug(), found) {
                let message = format!("`{}` is also in {place}; rename one of them", found.block.name);
                return Err(found.error(Problem::new(message)));
            }
        }
        let checked = blocks.iter().map(|found| found.check(self.edition)).collect::<Result<Vec<_>, _>>()?;
        let summoned = |slug: &str| {
            let beside = checked.iter().find(|other| other.block().slug() == slug);
            beside.or_else(|| self.checked(slug))
        };
        Ok(blocks.iter().zip(&checked).map(|(found, own)| compile(found, own.clone(), &summoned)).collect())
    }

    /// The slug of every monster, in order; our characters are not among them. This reads nothing.
    pub fn slugs(&self) -> Vec<&str> {
        let added = self.added.keys().map(String::as_str);
        let mut slugs: Vec<_> = added.chain(self.shelf().slugs().map(|slug| slug as &str)).collect();
        slugs.sort_unstable();
        slugs.dedup();
        slugs
    }

    /// Every monster, in order of slug.
    pub fn monsters(&self) -> Result<Vec<Arc<Entry>>, Error> {
        self.slugs().into_iter().map(|slug| self.find(slug)).collect()
    }

    /// The creature with this slug or name, in any letter case, singular or plural.
    pub fn find(&self, name: &str) -> Result<Arc<Entry>, Error> {
        self.lookup(name).unwrap_or_else(|| Err(self.unknown(name)))
    }

    /// A number that changes with the rules of any creature here, but not with comments or layout.
    pub fn fingerprint(&self) -> u64 {
        let added = self.added().filter_map(|block| block.to_toml().ok());
        added.fold(self.shelf().fingerprint(), |so_far, text| so_far.with(&text)).0
    }

    pub(crate) fn lookup(&self, name: &str) -> Option<Result<Arc<Entry>, Error>> {
        let slug = slug(name);
        self.get(&slug).or_else(|| singulars(&slug).find_map(|singular| self.get(&singular)))
    }

    pub(crate) fn unknown(&self, name: &str) -> Error {
        let slug = slug(name);
        let word = slug.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
        let levelled = || classes(self.edition).chain([PARTY]);
        if levelled().any(|class| class == word) {
            let kind = if word == PARTY { "a side of four characters" } else { "a character" };
            return Error::Side(format!("`{word}` is {kind}, with a level from 1 to 20: write `{word}-5`"));
        }
        let level = slug[word.len()..].trim_start_matches('-').parse().unwrap_or(5).clamp(1, 20);
        let characters: Vec<_> = levelled().map(|class| format!("{class}-{level}")).collect();
        let parties = self.roster.iter().filter_map(|member| member.party.as_deref());
        let known = self.slugs().into_iter().chain(characters.iter().map(String::as_str)).chain(parties);
        let nearest = nearest(name, known).into_iter().map(str::to_owned).collect();
        Error::Unknown { name: name.chars().take(120).collect(), nearest }
    }

    fn get(&self, slug: &str) -> Option<Result<Arc<Entry>, Error>> {
        match self.added.get(slug).map(|added| &**added) {
            None => self.shelf().get(slug).or_else(|| self.shelf().character(slug)),
            Some(Added::Ready(entry)) => Some(Ok(entry.clone())),
            Some(Added::Shelved { found, entry, .. }) => {
                let compiled = || compile(found, found.check(self.edition)?, &|slug| self.checked(slug));
                Some(entry.get_or_init(compiled).clone())
            }
        }
    }

    /// A monster as its summoner needs it.
    fn checked(&self, slug: &str) -> Option<&Checked> {
        match self.added.get(slug).map(|added| &**added) {
            None => self.shelf().checked(slug),
            Some(Added::Ready(entry)) => Some(entry.checked()),
            Some(Added::Shelved { found, checked, .. }) => {
                checked.get_or_init(|| found.check(self.edition).ok().map(Box::new)).as_deref()
            }
        }
    }

    fn shelf(&self) -> &'static Shelf {
        Shelf::of(self.edition)
    }
}

/// What `slug` could be the plural of. In "swarms of rats" it is the first word that changes.
fn singulars(slug: &str) -> impl Iterator<Item = String> {
    let (head, tail) = slug.split_at(slug.find("-of-").unwrap_or(slug.len()));
    PLURALS
        .iter()
        .filter_map(move |(plural, singular)| Some(format!("{}{singular}{tail}", head.strip_suffix(plural)?)))
}

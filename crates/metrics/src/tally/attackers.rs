//! Damage by attacker and move.

use std::borrow::Cow;

use highlander_engine::{Id, Profile, Strike};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cells::Summary;
use crate::labels::Verdict;

/// One move's rolls and damage, by verdict.
pub(crate) type Row = [Summary; Verdict::COUNT];

/// Two rows for each move, its own and its riders', of each kind of creature that has entered a fight, summoned ones too.
#[derive(Debug)]
pub(crate) struct Attackers<'p> {
    /// Each profile, with its first row.
    profiles: Vec<(&'p Profile, usize)>,
    /// The same by address, which the borrow keeps unique.
    by_address: FxHashMap<usize, u32>,
    /// The first row of each creature in the present fight, and that of the last form that it took.
    by_id: [[u32; 2]; 256],
    rows: Vec<Row>,
}

impl<'p> Attackers<'p> {
    pub(crate) fn new() -> Self {
        // A request has one of its own, for a few monsters.
        let by_address = FxHashMap::with_capacity_and_hasher(7, FxBuildHasher);
        Self { profiles: Vec::with_capacity(7), by_address, by_id: [[0; 2]; _], rows: Vec::with_capacity(96) }
    }

    #[inline]
    pub(crate) fn enter(&mut self, id: Id, profile: &'p Profile) {
        self.by_id[id.index()][0] = self.first_row(profile);
    }

    #[cold]
    pub(crate) fn transform(&mut self, id: Id, form: &'p Profile) {
        self.by_id[id.index()][1] = self.first_row(form);
    }

    #[inline]
    fn first_row(&mut self, profile: &'p Profile) -> u32 {
        let known = self.by_address.get(&std::ptr::from_ref(profile).addr()).copied();
        known.unwrap_or_else(|| self.meet(profile))
    }

    #[cold]
    fn meet(&mut self, profile: &'p Profile) -> u32 {
        let first = self.rows.len();
        self.profiles.push((profile, first));
        self.by_address.insert(std::ptr::from_ref(profile).addr(), first as u32);
        self.rows.resize(first + 2 * profile.moves().len(), Row::default());
        first as u32
    }

    #[inline(always)]
    pub(crate) fn row_of(&self, strike: &Strike, is_rider: bool) -> usize {
        self.by_id[strike.user.index()][usize::from(strike.using.is_of_a_form())] as usize
            + 2 * strike.using.index()
            + usize::from(is_rider)
    }

    #[inline(always)]
    pub(crate) fn cell(&mut self, row: usize, verdict: Verdict) -> Option<&mut Summary> {
        self.rows.get_mut(row).map(|row| &mut row[verdict as usize])
    }

    /// The attacker's name, the move's name and the row of each move that was used.
    pub(crate) fn used(&self) -> impl Iterator<Item = (Cow<'p, str>, Cow<'p, str>, &Row)> {
        let rows = self.profiles.iter().flat_map(|&(profile, first)| {
            let moves = profile.moves().iter().flat_map(|it| [(it, false), (it, true)]);
            moves.zip(&self.rows[first..]).map(move |(it, row)| (profile, it, row))
        });
        rows.filter(|(_, _, row)| !row.iter().all(Summary::is_empty)).map(|(profile, (it, is_rider), row)| {
            let name =
                if is_rider { [&*label(it.name()), " (rider)"].concat().into() } else { label(it.name()) };
            (label(profile.name()), name, row)
        })
    }

    pub(crate) fn clear(&mut self) {
        self.rows.fill(Row::default());
    }
}

/// A scrape is often read in a terminal, which would obey a control character.
fn label(name: &str) -> Cow<'_, str> {
    let is_printable_ascii = name.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    if !is_printable_ascii && name.contains(char::is_control) {
        name.replace(char::is_control, "\u{fffd}").into()
    } else {
        name.into()
    }
}

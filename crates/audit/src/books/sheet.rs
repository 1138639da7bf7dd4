//! What the auditor makes of a stat block, once for all the fights that it is in.

use std::sync::Arc;

use highlander_statblock::{Checked, Modifier, Section, StatBlock};
use rustc_hash::FxHashMap;

use super::{Bits, Move, Terms};

pub(crate) struct Sheet<'p> {
    pub(super) checked: &'p Checked,
    pub(super) block: &'p StatBlock,
    pub(super) moves: Arc<[Move<'p>]>,
    /// Its passive modifiers, each with the `if` and `unless` of its feature.
    pub(super) traits: Vec<(Modifier, Terms<'p>)>,
    /// Those at which it has a trigger.
    pub(super) moments: Bits,
    pub(super) is_legendary: bool,
    /// The reach of its opportunity attacks in squares; 0 if it has none.
    pub(super) guard: i16,
}

/// By the stat block's address, which the borrow keeps unique.
#[derive(Default)]
pub(crate) struct Sheets<'p>(FxHashMap<usize, Sheet<'p>>);

impl<'p> Sheets<'p> {
    pub(crate) fn of(&mut self, checked: &'p Checked) -> &Sheet<'p> {
        self.0.entry(std::ptr::from_ref(checked).addr()).or_insert_with(|| Sheet::new(checked))
    }
}

impl<'p> Sheet<'p> {
    #[cold]
    fn new(checked: &'p Checked) -> Self {
        let (features, moves) = (checked.features(), Move::all_of(checked));
        let traits = features.iter().flat_map(|(_, feature)| {
            feature.passive.iter().map(|modifier| (*modifier, [feature.requires.as_slice(), &feature.unless]))
        });
        Self {
            checked,
            block: checked.block(),
            traits: traits.collect(),
            moments: moves.iter().filter_map(|it| it.when()).map(|moment| moment as u32).collect(),
            guard: moves
                .iter()
                .filter(|it| it.is_for_an_opportunity())
                .filter_map(|it| it.farthest())
                .max()
                .unwrap_or(0),
            moves: moves.into(),
            is_legendary: features.iter().any(|(section, _)| *section == Section::LegendaryAction),
        }
    }
}

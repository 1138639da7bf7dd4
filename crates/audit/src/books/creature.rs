//! One creature's page of the books.

use std::sync::Arc;

use highlander_engine::{Fate, Id, Side};
use highlander_statblock::{Checked, Edition, Name, Recovery, Size, StatBlock};

use super::stock::Stock;
use super::{Body, Move, Sheet};

pub(crate) struct Creature<'p> {
    pub(crate) id: Id,
    pub(crate) sheet: &'p Checked,
    pub(crate) block: &'p StatBlock,
    /// Numbered as events number them.
    pub(crate) moves: Arc<[Move<'p>]>,
    pub(super) stock: Stock<'p>,
    pub(crate) home: usize,
    pub(crate) terms: Side,
    pub(crate) is_in_back_rank: bool,
    pub(crate) is_summoned: bool,
    pub(crate) is_legendary: bool,
    pub(crate) size: Size,
    pub(crate) strength: i32,
    pub(crate) hit_points: i32,
    pub(crate) maximum: i32,
    /// Its maximum before any drain.
    pub(crate) full: i32,
    pub(crate) temporary: i32,
    pub(crate) hit_dice_spent: usize,
    /// The features that have given it something back since its last long rest.
    pub(crate) recovered_by: Vec<&'p Name>,
    /// It changes in `stock`.
    pub(crate) fate: Fate,
    pub(crate) successes: u8,
    pub(crate) failures: u8,
    pub(crate) has_vanished: bool,
    pub(crate) has_had_a_turn: bool,
    pub(crate) spent: Spent<'p>,
    pub(crate) legendary_spent: u8,
    pub(crate) slots_spent: [u8; 10],
    /// Each use of a limited feature that has not come back.
    pub(crate) used: Vec<Move<'p>>,
    /// Those that it has no run at any more.
    pub(crate) engaged: Vec<Id>,
    /// Those that have become immune to a feature of its.
    pub(crate) grown_immune: Vec<(Id, &'p Name)>,
    pub(crate) body: Body,
    /// What it was, while it is in another form.
    pub(crate) former: Option<Box<Former<'p>>>,
    /// The reach of its opportunity attacks.
    pub(crate) guard: i16,
}

/// What a creature has used since its turn started.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spent<'p> {
    pub(crate) action: bool,
    pub(crate) bonus_action: bool,
    pub(crate) reaction: bool,
    pub(crate) last_attack: Option<Move<'p>>,
    pub(crate) slot: bool,
    /// It has rolled a weapon's damage twice.
    pub(crate) savagery: bool,
    pub(crate) levelled_spell: bool,
    pub(crate) bonus_spell: bool,
    /// Its action, on a map, was one of these.
    pub(crate) dodge: bool,
    pub(crate) ready: bool,
}

impl<'p> Creature<'p> {
    pub(crate) fn new(id: Id, sheet: &Sheet<'p>, home: usize, terms: Side, maximum: i32) -> Self {
        let block = sheet.block;
        Self {
            id,
            sheet: sheet.checked,
            block,
            moves: sheet.moves.clone(),
            stock: Stock::new(id, sheet),
            home,
            terms,
            is_in_back_rank: false,
            is_summoned: false,
            is_legendary: sheet.is_legendary,
            size: block.size,
            strength: block.abilities.str.into(),
            hit_points: maximum,
            maximum,
            full: maximum,
            temporary: 0,
            hit_dice_spent: 0,
            recovered_by: Vec::new(),
            fate: Fate::Up,
            successes: 0,
            failures: 0,
            has_vanished: false,
            has_had_a_turn: false,
            spent: Spent::default(),
            legendary_spent: 0,
            slots_spent: [0; 10],
            used: Vec::new(),
            engaged: Vec::new(),
            grown_immune: Vec::new(),
            body: Body::default(),
            former: None,
            guard: sheet.guard,
        }
    }

    /// It has spent what it had spent `before`, but for what comes back within a minute.
    pub(crate) fn take_over_from(&mut self, before: &mut Self) {
        (self.full, self.strength) = (before.full, before.strength);
        (self.slots_spent, self.hit_dice_spent) = (before.slots_spent, before.hit_dice_spent);
        self.recovered_by = std::mem::take(&mut before.recovered_by);
        self.used = std::mem::take(&mut before.used);
        self.used.retain(|it| it.limit().is_some_and(|limit| limit.in_a_fight().is_some()));
    }

    pub(crate) fn recoveries(&self) -> impl Iterator<Item = (&'p Name, &'p Recovery)> + use<'p> {
        self.sheet.features().iter().filter_map(|(_, it)| Some((&it.name, it.recovery.as_deref()?)))
    }

    pub(crate) fn is_up(&self) -> bool {
        self.fate == Fate::Up
    }

    pub(crate) fn is_down(&self) -> bool {
        matches!(self.fate, Fate::Down | Fate::Stable)
    }

    pub(crate) fn is_gone(&self) -> bool {
        !self.is_up() && !self.is_down()
    }

    pub(crate) fn is_character(&self) -> bool {
        self.block.level.is_some()
    }

    pub(crate) fn is_dying(&self) -> bool {
        self.fate == Fate::Down && self.is_character()
    }

    /// Whether its own stat block is of the 2024 rules.
    pub(crate) fn is_revised(&self) -> bool {
        self.block.edition.is_some_and(|edition| edition != Edition::E2014)
    }

    pub(crate) fn legendary_left(&self) -> u8 {
        let in_lair = self.block.legendary_uses_in_lair.filter(|_| self.terms.in_lair);
        in_lair.or(self.block.legendary_uses).unwrap_or(3).saturating_sub(self.legendary_spent)
    }

    /// What drained Strength has taken off its modifier.
    pub(crate) fn weakness(&self) -> i32 {
        i32::from(self.block.abilities.str) / 2 - self.strength / 2
    }

    /// What it takes off melee weapon attacks and their damage.
    pub(crate) fn melee_weakness(&self) -> i32 {
        if self.block.abilities.dex > self.block.abilities.str { 0 } else { self.weakness() }
    }

    pub(crate) fn engage(&mut self, other: Id) {
        self.body.runs.clear();
        if !self.engaged.contains(&other) {
            self.engaged.push(other);
        }
    }
}

/// What a creature goes back to.
pub(crate) struct Former<'p> {
    pub(crate) sheet: &'p Checked,
    /// Its own hit points and their maximum, if the form has others.
    pub(crate) health: Option<(i32, i32)>,
    pub(super) size: Size,
    pub(super) strength: i32,
    /// It keeps nothing of its own stat block.
    pub(super) is_mindless: bool,
    /// The uses of the features that it has not kept.
    pub(super) used: Vec<Move<'p>>,
}

//! The observer of a simulation. It is in the fight loop, so it only adds to flat arrays.

use highlander_engine::{Event, Observer, Strike};

use super::tally::{ActionTally, Tally};
use crate::Matchup;

/// An id is a byte, so arrays of this length need no bounds check.
const IDS: usize = 256;

pub(super) struct Ledger {
    attacks: u64,
    actions: Vec<ActionTally>,
    accounts: Box<[Account; IDS]>,
}

#[derive(Clone, Copy, Default)]
struct Account {
    /// The row of its first move.
    first_row: u32,
    /// Applied to a move's index: all ones, or 0 for a summoned creature, which has one row for all.
    mask: u32,
    /// The row of whatever it summons.
    summons_row: u32,
    damage_taken: u64,
    healing: u64,
    starting_maximum: u64,
}

impl Ledger {
    pub(super) fn new(matchup: &Matchup) -> Self {
        let (mut accounts, mut first_row) = (Box::new([Account::default(); IDS]), 0);
        for (account, entry) in accounts.iter_mut().zip(matchup.entries()) {
            let summons_row = first_row + entry.profile().moves().len() as u32;
            *account = Account { first_row, mask: u32::MAX, summons_row, ..Account::default() };
            first_row = summons_row + 1;
        }
        Self { attacks: 0, actions: vec![ActionTally::default(); first_row as usize], accounts }
    }

    pub(super) fn post_to(self, tally: &mut Tally) {
        (tally.attacks, tally.actions) = (self.attacks, self.actions);
        for (creature, account) in tally.creatures.iter_mut().zip(self.accounts.iter()) {
            creature.damage_taken = account.damage_taken;
            creature.healing = account.healing;
            creature.starting_maximum = account.starting_maximum;
        }
    }

    #[inline(always)]
    fn row(&mut self, strike: Strike<'_>) -> Option<&mut ActionTally> {
        let Account { first_row, mask, .. } = self.accounts[strike.user.index()];
        self.actions.get_mut((first_row + (strike.using.index() as u32 & mask)) as usize)
    }
}

impl<'p> Observer<'p> for Ledger {
    #[inline(always)]
    fn see(&mut self, event: Event<'p>) {
        match event {
            Event::Attack { .. } => self.attacks += 1,
            Event::Uses { strike, .. } => {
                if let Some(row) = self.row(strike) {
                    row.uses += 1;
                }
            }
            Event::Wounded { strike, taken, .. } => {
                let taken = u64::from(taken.cast_unsigned());
                self.accounts[strike.target.index()].damage_taken += taken;
                if let Some(row) = self.row(strike) {
                    row.damage += taken;
                }
            }
            Event::Healed { by, amount, .. } => {
                self.accounts[by.index()].healing += u64::from(amount.cast_unsigned())
            }
            Event::Enters { id, maximum, summoner: None, .. } => {
                self.accounts[id.index()].starting_maximum += u64::from(maximum.cast_unsigned());
            }
            Event::Enters { id, summoner: Some(summoner), .. } => {
                let row = self.accounts[summoner.index()].summons_row;
                self.accounts[id.index()] =
                    Account { first_row: row, summons_row: row, ..Account::default() };
            }
            _ => {}
        }
    }
}

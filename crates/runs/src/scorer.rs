//! The observer of a simulation. It is in the fight loop, so it only adds to flat arrays.

use highlander_engine::{Event, Id, Move, Observer, Profile, Strike};
use highlander_log::Rulings;

use crate::Matchup;
use crate::tally::{ActionTally, RunTally};

/// An id is a byte, so arrays of this length need no bounds check.
const IDS: usize = 256;

pub(crate) struct Scorer<'p> {
    attacks: u64,
    accounts: [Account<'p>; IDS],
    rulings: Rulings<'p>,
    /// For each member of the line-up, all that it has summoned, and that those have, and what it did in a form that another gave.
    summons: Vec<ActionTally>,
}

#[derive(Clone, Default)]
#[repr(align(64))]
struct Account<'p> {
    profile: Option<&'p Profile>,
    /// By move.
    actions: Vec<ActionTally>,
    /// The member of the line-up that it is, or that brought it.
    patron: usize,
    damage_taken: u64,
    healing: u64,
    starting_maximum: u64,
}

impl<'p> Scorer<'p> {
    pub(crate) fn new(matchup: &'p Matchup) -> Box<Self> {
        let summons = vec![ActionTally::default(); matchup.members.len()];
        let accounts = std::array::from_fn(|_| Account::default());
        let mut scorer = Box::new(Self { attacks: 0, accounts, rulings: Rulings::default(), summons });
        for (patron, (account, profile)) in scorer.accounts.iter_mut().zip(matchup.profiles()).enumerate() {
            account.actions.resize(profile.moves().len(), ActionTally::default());
            (account.profile, account.patron) = (Some(profile), patron);
        }
        scorer
    }

    pub(crate) fn post_to(&mut self, tally: &mut RunTally) {
        (self.summons.len()..IDS).for_each(|index| self.close_account(index));
        (0..self.summons.len()).for_each(|index| self.note_rulings(index));
        tally.rulings = self.rulings.lines().collect();
        let members = self.accounts.iter().zip(&self.summons);
        tally.attacks = self.attacks;
        tally.actions =
            members.flat_map(|(account, summons)| account.actions.iter().chain([summons])).copied().collect();
        for (creature, account) in tally.creatures.iter_mut().zip(&self.accounts) {
            creature.damage_taken = account.damage_taken;
            creature.healing = account.healing;
            creature.starting_maximum = account.starting_maximum;
        }
    }

    #[inline(always)]
    fn row(&mut self, strike: Strike<'_>) -> Option<&mut ActionTally> {
        self.accounts[strike.user.index()].actions.get_mut(strike.using.row())
    }

    #[cold]
    #[inline(never)]
    fn note_use_in_a_form(&mut self, using: &'p Move) {
        self.rulings.note(using);
    }

    #[cold]
    #[inline(never)]
    fn credit_to_a_form(&mut self, user: Id, using: &Move, damage: u64) {
        let Account { actions, patron, .. } = &mut self.accounts[user.index()];
        if let Some(row) = actions.get_mut(using.credited_to()).or_else(|| self.summons.get_mut(*patron)) {
            row.damage += damage;
        }
    }

    /// The id of a summoned creature is another's in each fight.
    #[cold]
    fn open_account(&mut self, id: Id, profile: &'p Profile, summoner: Id) {
        self.close_account(id.index());
        self.accounts[id.index()].profile = Some(profile);
        self.accounts[id.index()].patron = self.accounts[summoner.index()].patron;
        self.accounts[id.index()].actions.resize(profile.moves().len().max(1), ActionTally::default());
    }

    fn note_rulings(&mut self, index: usize) {
        let Account { profile: Some(profile), actions, .. } = &self.accounts[index] else { return };
        self.rulings.meet(profile);
        let used = profile.moves().iter().zip(actions).filter(|(_, row)| row.uses > 0);
        used.for_each(|(using, _)| self.rulings.note(using));
    }

    fn close_account(&mut self, index: usize) {
        self.note_rulings(index);
        let Account { actions, patron, .. } = &mut self.accounts[index];
        actions.drain(..).for_each(|action| self.summons[*patron].add(&action));
    }
}

impl<'p> Observer<'p> for Scorer<'p> {
    #[inline(always)]
    fn see(&mut self, event: Event<'p>) {
        match event {
            Event::Attack { .. } => self.attacks += 1,
            Event::Uses { strike, .. } => match self.row(strike) {
                Some(row) => row.uses += 1,
                None => self.note_use_in_a_form(strike.using),
            },
            Event::Wounded { strike, taken, .. } => {
                let taken = u64::from(taken.cast_unsigned());
                self.accounts[strike.target.index()].damage_taken += taken;
                match self.row(strike) {
                    Some(row) => row.damage += taken,
                    None => self.credit_to_a_form(strike.user, strike.using, taken),
                }
            }
            Event::Healed { by, amount, .. } => {
                self.accounts[by.index()].healing += u64::from(amount.cast_unsigned())
            }
            Event::Enters { id, maximum, summoner: None, .. } => {
                self.accounts[id.index()].starting_maximum += u64::from(maximum.cast_unsigned());
            }
            Event::Enters { id, profile, summoner: Some(summoner), .. } => {
                self.open_account(id, profile, summoner)
            }
            _ => {}
        }
    }
}

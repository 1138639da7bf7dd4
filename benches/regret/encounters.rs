//! Even fights, since nothing can be given away in a fight that is won or lost already.

use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_characters::classes;
use highlander_dice::{DiceSource, Stream};
use highlander_engine::{Arena, Entrant, Lineup, Options, Profile, Side};
use highlander_statblock::Edition;

use crate::Fallible;

const PARTY_LEVELS: [u8; 7] = [1, 3, 5, 9, 13, 17, 20];
const MOST_OF_A_KIND: usize = 6;
const TRIAL_FIGHTS: u64 = 24;

/// Who is on the two sides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Company {
    Party,
    Monsters,
    /// A character of this class, a fighter and a cleric against monsters. Only its own decisions are tried.
    Class(&'static str),
}

impl Company {
    pub(crate) const USUAL: [Self; 2] = [Self::Party, Self::Monsters];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Party => "a party against monsters",
            Self::Monsters => "monsters against monsters",
            Self::Class(class) => class,
        }
    }
}

pub(crate) struct Cast {
    edition: Edition,
    monsters: Vec<Arc<Entry>>,
    parties: Vec<(Company, highlander_bestiary::Side)>,
}

impl Cast {
    pub(crate) fn new(edition: Edition) -> Fallible<Self> {
        let catalogue = Catalogue::new(edition);
        let mut parties = Vec::new();
        for level in PARTY_LEVELS {
            parties.push((Company::Party, catalogue.side(&format!("party-{level}"))?));
            for class in classes(edition) {
                let trio = catalogue.side(&format!("{class}-{level}, fighter-{level}, cleric-{level}"))?;
                parties.push((Company::Class(class), trio));
            }
        }
        Ok(Self { edition, monsters: catalogue.monsters()?, parties })
    }

    /// Draws two sides until some number of the second's monster makes an even fight.
    pub(crate) fn encounter(&self, company: Company, lots: &mut Stream) -> Option<Lineup<'_>> {
        let ours: Vec<Entrant<'_>> = match company {
            Company::Monsters => vec![self.draw(lots).into(); usize::from(1 + lots.pick(3))],
            _ => {
                let mut levels = self.parties.iter().filter(|(own, _)| *own == company);
                let (_, party) = levels.nth(lots.pick(PARTY_LEVELS.len() as u16).into())?;
                party.groups.iter().map(|group| ranked(group.entry.profile(), group.back_rank)).collect()
            }
        };
        (0..200).find_map(|_| self.evened(&ours, self.draw(lots)))
    }

    fn draw(&self, lots: &mut Stream) -> &Profile {
        self.monsters[usize::from(lots.pick(self.monsters.len() as u16))].profile()
    }

    fn evened<'p>(&self, ours: &[Entrant<'p>], foe: &'p Profile) -> Option<Lineup<'p>> {
        let (mut options, mut arena) = (Options::default(), Arena::new());
        options.edition = self.edition;
        let (mut least, mut most) = (1, MOST_OF_A_KIND);
        while least <= most {
            let (count, mut lineup) = (usize::midpoint(least, most), Lineup::new(options));
            lineup.add_side(Side::default(), ours.iter().copied()).ok()?;
            lineup.add_side(Side::default(), vec![foe; count]).ok()?;
            let mut wins = 0;
            for fought in 1..=TRIAL_FIGHTS {
                wins += u64::from(arena.fight(&lineup, &mut Stream::new(0, fought), ()).winner == Some(0));
                if fought == TRIAL_FIGHTS / 4 && (wins == 0 || wins == fought) {
                    wins *= 4;
                    break;
                }
            }
            match 100 * wins / TRIAL_FIGHTS {
                ..20 => most = count - 1,
                20..=80 => return Some(lineup),
                _ => least = count + 1,
            }
        }
        None
    }
}

fn ranked(profile: &Profile, back_rank: bool) -> Entrant<'_> {
    let mut entrant = Entrant::from(profile);
    entrant.back_rank = back_rank;
    entrant
}

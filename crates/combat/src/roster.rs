//! The monsters that a combat draws from.

use std::sync::{Arc, OnceLock};

use highlander_bestiary::{Catalogue, Entry, Error};
use highlander_engine::Profile;
use highlander_faults::{Fault, Misreadings};
use highlander_ground::Recruit;
use highlander_maps::BUILT_IN;

use crate::cast::Role;
use crate::{Cast, CastError, Ground};

/// Every monster of a catalogue, ready to be drawn by number.
#[derive(Clone, Debug)]
pub struct Roster {
    catalogue: Catalogue,
    /// In order of slug.
    monsters: Vec<Arc<Entry>>,
    misread: Vec<Misreadings>,
    /// Those that fit each built-in map.
    fitting: [OnceLock<Vec<u16>>; BUILT_IN.len()],
    fingerprint: u64,
}

impl Roster {
    /// Reads every monster of `catalogue`.
    pub fn new(catalogue: Catalogue) -> Result<Self, Error> {
        let monsters = catalogue.monsters()?;
        if u16::try_from(monsters.len()).is_err() {
            return Err(Error::Side(format!("combats are drawn from {} monsters at most", u16::MAX)));
        }
        let misread = vec![Misreadings::default(); monsters.len()];
        Ok(Self {
            monsters,
            misread,
            fitting: Default::default(),
            fingerprint: catalogue.fingerprint(),
            catalogue,
        })
    }

    /// The catalogue that it was made from.
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// Its catalogue's [fingerprint](Catalogue::fingerprint).
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The monsters in a list such as `troll, 2 owlbears`, each on a side of its own. It reads no file.
    pub fn cast(&self, names: &str) -> Result<Cast, CastError> {
        let role = |entry: &Entry| {
            let place = self.monsters.binary_search_by(|monster| monster.slug().cmp(entry.slug()));
            let place = place.map_err(|_| CastError::Character(entry.name().to_owned()))?;
            Ok(Role { monster: place as u16, is_ally: false })
        };
        let named = self.catalogue.side(names)?;
        Cast::named(&named.creatures().map(|one| role(&one.entry)).collect::<Result<Vec<_>, CastError>>()?)
    }

    pub(crate) fn size(&self) -> u16 {
        self.monsters.len() as u16
    }

    /// The monsters that have room to fight their own kind on the map of `ground`.
    pub(crate) fn fitting(&self, ground: Ground) -> &[u16] {
        let Some((place, map)) = ground.map_place().zip(ground.map()) else { return &[] };
        self.fitting[place].get_or_init(|| {
            let mut places = Vec::new();
            let mut fits =
                |one: Recruit| map.muster(&[one, Recruit { side: 1, ..one }], None, &mut places).is_ok();
            let profile = |monster: u16| self.monsters[usize::from(monster)].profile().on_a_map();
            (0..self.size())
                .filter(|monster| profile(*monster).is_ok_and(|it| fits(it.as_a_recruit())))
                .collect()
        })
    }

    pub(crate) fn profile(&self, monster: u16, fault: Option<Fault>) -> Option<&Profile> {
        let (place, catalogue) = (usize::from(monster), &self.catalogue);
        let profile = self.monsters.get(place)?.profile();
        Some(fault.map_or(profile, |fault| self.misread[place].of(profile, fault, catalogue)))
    }
}

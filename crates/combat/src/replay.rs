//! Replay ids.
//!
//! An id is these whole numbers, each as a LEB128, then a CRC-16 of them, all in URL-safe base64: the
//! layout's version, the rules' version, the bestiary's fingerprint, the terms, the fault, the seed, the index
//! and the cast. The first two and the checksum keep their places in every release. The ground and its
//! distance are the high bits of the terms, which are 0 in the pit.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::display::Base64Display;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use highlander_bestiary::Catalogue;
use highlander_dice::{DiceSource, Stream};
use highlander_engine::{Lineup, RULES_VERSION, Rolling, Selector, Side};
use highlander_faults::Fault;
use highlander_statblock::Edition;

use crate::cast::{Members, Role};
use crate::seal::{sealed, unsealed};
use crate::{Cast, Combat, Ground, Roster};

/// Changes with the layout of an id, and with the way that a line-up is drawn.
const LAYOUT: u64 = 1;

/// The codes of faults from here up are those of a mystery drill.
const VEILED: u64 = 64;

/// The ground starts at this bit of the terms.
const GROUND_BIT: u32 = 8;

const ROLLINGS: [Rolling; 2] = [Rolling::Rolled, Rolling::Average];

/// A combat, with the rules and the bestiary that it was fought under. Its text is short and URL-safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReplayId {
    combat: Combat,
    bestiary: u64,
}

/// Why an id cannot be replayed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It is mistyped, cut short, or something else.
    #[error("that is not a replay id; copy the whole `id` of a fight")]
    Malformed,
    /// It is from a release that fights differently.
    #[error(
        "that fight is from another release of Highlander, with version {0} of the rules, and this one, \
         with version {RULES_VERSION}, would fight it differently; replay it with the release that made it"
    )]
    OtherRules(u64),
    /// It is from other monsters.
    #[error(
        "that fight is from another bestiary, and would go differently with this one; replay it with \
         the same release of Highlander and the same `--bestiary` files"
    )]
    OtherBestiary,
}

impl Combat {
    /// The id that brings it back.
    pub fn id(&self, roster: &Roster) -> ReplayId {
        ReplayId::new(*self, roster.fingerprint())
    }
}

impl ReplayId {
    fn new(combat: Combat, fingerprint: u64) -> Self {
        Self { combat, bestiary: abridged(fingerprint) }
    }

    /// The id of a fight, if it is a plain one between a few of the monsters of `catalogue`, in the pit or on a
    /// built-in map.
    pub fn of(lineup: &Lineup, seed: u64, index: u64, catalogue: &Catalogue) -> Option<Self> {
        let slugs = catalogue.slugs();
        let (mut roles, mut selectors, mut last_side) = (Vec::new(), Vec::new(), None);
        for (side, entrant) in lineup.entrants() {
            let (slug, mut terms) = (entrant.profile.slug(), lineup.sides()[side]);
            selectors.push(terms.selector.take().unwrap_or(Selector::usual_for(entrant.profile)));
            let is_ours = std::ptr::eq(entrant.profile, &**catalogue.find(slug).ok()?.profile());
            let is_plain = !entrant.back_rank && entrant.hit_points.is_none() && entrant.flees_at.is_none();
            if !is_ours || terms != Side::default() || !is_plain {
                return None;
            }
            let monster = slugs.binary_search(&slug).ok()?.try_into().ok()?;
            roles.push(Role { monster, is_ally: last_side.replace(side) == Some(side) });
        }
        selectors.dedup();
        let &[selector] = selectors.as_slice() else { return None };
        let combat = Combat {
            index,
            selector: Some(selector),
            hit_points: lineup.options.hit_points,
            damage: lineup.options.damage,
            ground: Ground::of(lineup)?,
            ..Combat::new(catalogue.edition(), seed, Cast::named(&roles).ok()?)
        };
        (combat.options() == lineup.options && lineup.is_fresh())
            .then(|| Self::new(combat, catalogue.fingerprint()))
    }

    /// The edition of the roster that it needs.
    pub fn edition(&self) -> Edition {
        self.combat.edition
    }

    /// Its combat, unless `roster` would make another fight of it.
    pub fn combat(&self, roster: &Roster) -> Result<Combat, ReplayError> {
        let is_known = |role: &Role| role.monster < roster.size();
        let fits =
            self.bestiary == abridged(roster.fingerprint()) && self.combat.cast.roles().iter().all(is_known);
        if !fits {
            return Err(ReplayError::OtherBestiary);
        }
        // No fight has the id of a combat whose monsters have no places.
        self.combat.check(roster).map(|()| self.combat).map_err(|_| ReplayError::Malformed)
    }

    fn numbers(&self) -> impl Iterator<Item = u64> {
        let Combat { edition, seed, index, cast, selector, hit_points, damage, ground, fault, is_mystery } =
            &self.combat;
        let fault = fault.map_or(0, |it| it as u64);
        let fault = if *is_mystery { VEILED + (fault ^ veil(*seed, *index)) } else { fault };
        let selector =
            Selector::ALL.iter().position(|one| Some(*one) == *selector).map_or(0, |place| place + 1);
        let terms =
            *hit_points as u64 | (*damage as u64) << 1 | (*edition as u64) << 2 | (selector as u64) << 4;
        let terms = terms | ground.code() << GROUND_BIT;
        let (least, most) = match cast.0 {
            Members::Drawn { least, most } => (least, most),
            Members::Named { count, .. } => (0, count),
        };
        let roles = cast.roles().iter().map(|role| u64::from(role.monster) << 1 | u64::from(role.is_ally));
        let head = [LAYOUT, RULES_VERSION.into(), self.bestiary, terms, fault, *seed, *index];
        head.into_iter().chain([least.into(), most.into()]).chain(roles)
    }

    /// `numbers` are those after the two versions.
    fn from_numbers(numbers: &[u64]) -> Option<Self> {
        let (&[bestiary, terms, fault, seed, index, least, most], roles) = numbers.split_first_chunk()?;
        let role = |&code: &u64| Some(Role { monster: (code >> 1).try_into().ok()?, is_ally: code & 1 == 1 });
        let roles: Vec<_> = roles.iter().map(role).collect::<Option<_>>()?;
        let cast = if least == 0 {
            Cast::named(&roles).ok().filter(|_| roles[1..].iter().any(|role| !role.is_ally))?
        } else {
            let size = usize::try_from(least).ok()?..=usize::try_from(most).ok()?;
            let exactly = Cast::drawn(*size.start()).ok()?;
            [exactly, Cast::MELEE, Cast::ANY].into_iter().find(|cast| cast.size() == size)?
        };
        let (ground, terms) = (Ground::from_code(terms >> GROUND_BIT)?, usize::from(terms as u8));
        let known =
            Fault::from_code(fault.checked_sub(VEILED).map_or(fault, |code| code ^ veil(seed, index)));
        let combat = Combat {
            index,
            selector: (terms >> 4).checked_sub(1).and_then(|place| Selector::ALL.get(place).copied()),
            hit_points: ROLLINGS[terms & 1],
            damage: ROLLINGS[terms >> 1 & 1],
            ground,
            fault: known,
            is_mystery: known.is_some() && fault >= VEILED,
            ..Combat::new(*Edition::ALL.get(terms >> 2 & 3)?, seed, cast)
        };
        let id = Self { combat, bestiary };
        // This refuses whatever was passed over above, such as numbers to spare.
        id.numbers().skip(2).eq(numbers.iter().copied()).then_some(id)
    }
}

impl fmt::Display for ReplayId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Base64Display::new(&sealed(self.numbers()), &URL_SAFE_NO_PAD).fmt(f)
    }
}

impl FromStr for ReplayId {
    type Err = ReplayError;

    fn from_str(text: &str) -> Result<Self, ReplayError> {
        let numbers = URL_SAFE_NO_PAD.decode(text.trim()).ok().and_then(|bytes| unsealed(&bytes));
        match numbers.as_deref() {
            Some(&[layout, rules, ..]) if (layout, rules) != (LAYOUT, RULES_VERSION.into()) => {
                Err(ReplayError::OtherRules(rules))
            }
            Some([_, _, rest @ ..]) => Self::from_numbers(rest).ok_or(ReplayError::Malformed),
            _ => Err(ReplayError::Malformed),
        }
    }
}

/// Any instance must be able to replay a mystery, so its fault is in its id, but differently in each.
fn veil(seed: u64, index: u64) -> u64 {
    const VEILING: u64 = 3;
    Stream::for_purpose(seed, index, VEILING).pick(VEILED as u16).into()
}

/// 35 bits of it, which fill five bytes.
fn abridged(fingerprint: u64) -> u64 {
    (fingerprint ^ fingerprint << 35) >> 29
}

#[cfg(test)]
mod tests {
    use super::*;

    fn id(cast: Cast, change: impl FnOnce(&mut Combat)) -> ReplayId {
        let mut combat = Combat::new(Edition::E2014, (1 << 53) - 1, cast);
        change(&mut combat);
        ReplayId::new(combat, u64::MAX / 3)
    }

    fn with_numbers(change: impl FnOnce(&mut Vec<u64>)) -> Result<ReplayId, ReplayError> {
        let mut numbers = id(Cast::ANY, |_| {}).numbers().collect();
        change(&mut numbers);
        URL_SAFE_NO_PAD.encode(sealed(numbers.into_iter())).parse()
    }

    #[test]
    fn every_term_comes_back() {
        for selector in Selector::ALL.iter().copied().map(Some).chain([None]) {
            for (bits, cast) in (0..8).zip([Cast::FACEOFF, Cast::MELEE, Cast::ANY].into_iter().cycle()) {
                let id = id(cast, |combat| {
                    (combat.selector, combat.edition) = (selector, Edition::ALL[bits & 1]);
                    (combat.hit_points, combat.damage) = (ROLLINGS[bits >> 1 & 1], ROLLINGS[bits >> 2]);
                });
                assert_eq!(id.to_string().parse(), Ok(id));
            }
        }
    }

    #[test]
    fn every_ground_and_distance_comes_back_and_no_other() {
        for name in Ground::names().skip(1) {
            for distance in [None, Some(5), Some(315), Some(600)] {
                let id = id(Cast::ANY, |combat| combat.ground = Ground::new(name, distance).unwrap());
                let ground = id.to_string().parse::<ReplayId>().unwrap().combat.ground;
                assert_eq!((ground.name(), ground.distance()), (name, distance));
            }
        }
        // An unknown map, a distance in the pit, 605 feet, and bits to spare.
        for terms in [63 << 8, 1 << 14, 1 << 8 | 121 << 14, 1 << 8 | 1 << 40] {
            assert_eq!(with_numbers(|numbers| numbers[3] = terms), Err(ReplayError::Malformed));
        }
    }

    #[test]
    fn an_id_of_the_pit_says_nothing_of_grounds() {
        let numbers: Vec<_> = id(Cast::ANY, |it| it.selector = Some(Selector::LowestCR)).numbers().collect();
        assert_eq!((numbers[0], &numbers[3..]), (1, &[7 << 4, 0, (1 << 53) - 1, 0, 2, 6][..]));
    }

    #[test]
    fn the_code_of_a_mystery_says_nothing_of_its_fault_and_comes_back() {
        for &fault in Fault::ALL {
            let mystery =
                |index| id(Cast::ANY, |it| (it.index, it.fault, it.is_mystery) = (index, Some(fault), true));
            assert!((0..20).map(mystery).all(|id| id.to_string().parse() == Ok(id)));
            let codes: std::collections::BTreeSet<_> =
                (0..1000).map(|index| mystery(index).numbers().nth(4)).collect();
            assert_eq!(codes.len() as u64, VEILED);
        }
    }

    #[test]
    fn a_usual_id_is_short_and_the_longest_fits_an_exemplar() {
        assert!(id(Cast::ANY, |_| {}).to_string().len() <= 32);
        let twenty = Cast::named(&[Role { monster: 8191, is_ally: false }; 20]).unwrap();
        let longest = id(twenty, |combat| {
            (combat.seed, combat.index, combat.fault) = (!0, !0, Fault::ALL.last().copied());
            combat.ground = Ground::new("lake", Some(600)).unwrap();
        });
        assert!("replay_id".len() + longest.to_string().len() <= 128);
        assert_eq!(longest.to_string().parse(), Ok(longest));
    }

    #[test]
    fn a_slip_of_one_character_or_a_cut_is_never_another_fight() {
        let text = id(Cast::ANY, |_| {}).to_string();
        for place in 0..text.len() {
            assert_eq!(text[..place].parse::<ReplayId>(), Err(ReplayError::Malformed));
            for slip in ('!'..='~').filter(|slip| !text[place..].starts_with(*slip)) {
                let mistyped = format!("{}{slip}{}", &text[..place], &text[place + 1..]);
                assert_eq!(mistyped.parse::<ReplayId>(), Err(ReplayError::Malformed), "{mistyped}");
            }
        }
    }

    #[test]
    fn other_rules_are_refused_by_version() {
        assert_eq!(with_numbers(|numbers| numbers[1] = 999), Err(ReplayError::OtherRules(999)));
    }

    #[test]
    fn a_good_checksum_does_not_excuse_an_impossible_combat() {
        let one_side = [0, 2, 0, 1];
        for cast in [&[1, 1][..], &[6, 2], &[21, 21], &[2, 6, 0], &[0, 2, 0], &[0, 0], &one_side, &[]] {
            let id = with_numbers(|numbers| drop(numbers.splice(7.., cast.iter().copied())));
            assert_eq!(id, Err(ReplayError::Malformed), "{cast:?}");
        }
        assert_eq!(with_numbers(|numbers| numbers[3] = 0xf0), Err(ReplayError::Malformed));
    }
}

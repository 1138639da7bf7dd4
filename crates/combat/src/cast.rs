//! Who fights in a combat.

/// The most creatures that start a combat.
pub const MOST_COMBATANTS: usize = 20;

/// Who fights: some number of monsters drawn at random, or the ones that were [named](crate::Roster::cast).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cast(pub(crate) Members);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Members {
    /// Each on its own side.
    Drawn { least: u8, most: u8 },
    /// Only the first `count` roles are used.
    Named { count: u8, roles: [Role; MOST_COMBATANTS] },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Role {
    /// Its place in the roster.
    pub(crate) monster: u16,
    /// It is on the side of the one before it.
    pub(crate) is_ally: bool,
}

/// Why some monsters cannot be the cast of a combat.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CastError {
    /// There are too few, or too many.
    #[error("a combat has 2 to {MOST_COMBATANTS} monsters, not {0}")]
    Count(usize),
    /// A name is nobody's.
    #[error(transparent)]
    Name(#[from] highlander_bestiary::Error),
    /// One is a player character.
    #[error("{0} is a character, and a combat is between monsters; `fight` and POST /fight take any side")]
    Character(String),
}

impl Cast {
    /// Two monsters.
    pub const FACEOFF: Self = Self(Members::Drawn { least: 2, most: 2 });
    /// Three to six.
    pub const MELEE: Self = Self(Members::Drawn { least: 3, most: 6 });
    /// Two to six.
    pub const ANY: Self = Self(Members::Drawn { least: 2, most: 6 });

    /// Exactly `count` monsters.
    pub fn drawn(count: usize) -> Result<Self, CastError> {
        checked(count).map(|count| Self(Members::Drawn { least: count, most: count }))
    }

    /// How many creatures it can have.
    pub fn size(&self) -> std::ops::RangeInclusive<usize> {
        match self.0 {
            Members::Drawn { least, most } => least.into()..=most.into(),
            Members::Named { count, .. } => count.into()..=count.into(),
        }
    }

    pub(crate) fn named(given: &[Role]) -> Result<Self, CastError> {
        let count = checked(given.len())?;
        let mut roles = [Role::default(); MOST_COMBATANTS];
        roles[..given.len()].copy_from_slice(given);
        Ok(Self(Members::Named { count, roles }))
    }

    /// Empty if they are drawn.
    pub(crate) fn roles(&self) -> &[Role] {
        match &self.0 {
            Members::Drawn { .. } => &[],
            Members::Named { count, roles } => &roles[..usize::from(*count)],
        }
    }
}

fn checked(count: usize) -> Result<u8, CastError> {
    if (2..=MOST_COMBATANTS).contains(&count) { Ok(count as u8) } else { Err(CastError::Count(count)) }
}

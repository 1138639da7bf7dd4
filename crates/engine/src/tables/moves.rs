//! A compiled feature.

use std::sync::Arc;

use highlander_statblock::{DamageType, DamageTypes, Formula, Name, Section, Target, Trigger};

use super::{
    Aftermove, Appeal, Extent, Guard, Keywords, Needs, Occasions, Origin, Picks, Qualities, Results, SaveTest,
};

/// Something that a creature can do, or that fires for it: an action, a reaction, a trait or a spell.
#[derive(Clone)]
pub struct Move {
    pub(crate) test: Test,
    /// What happens whatever the test's result.
    pub(crate) always: Results,
    /// An attack on one enemy, with no cost but the action and no condition of use.
    pub(crate) is_plain_attack: bool,
    /// The types of the blow that it opens with.
    pub(crate) damage_types: DamageTypes,
    /// The type of its first damage part.
    pub(crate) weapon_type: DamageType,
    /// The damage of the plain attack that it is, or of those that it is sure to make.
    pub(crate) sure_damage: DamageTypes,
    /// The bare attacks that are all there is to it, in order: itself, or a multiattack's.
    pub(crate) volley: Vec<BareAttack>,
    /// The move of the last of those.
    pub(crate) last_attack: u16,
    /// Its own, and those of the moves that it is sure to make.
    pub(crate) keywords: Keywords,
    /// What it costs, beyond an action or a legendary action.
    pub(crate) needs: Needs,
    /// It is a trigger that its owner may save for later.
    pub(crate) is_optional: bool,
    pub(crate) appeal: Appeal,
    pub(crate) qualities: Qualities,
    /// What a save against it is a save against, whatever its steps.
    pub(crate) save_occasions: Occasions,
    /// How many creatures it takes in, if it is for several.
    pub(crate) capacity: Option<usize>,
    /// There are targets within its reach that it cannot be used on.
    pub(crate) is_choosy: bool,
    pub(crate) origin: Origin,
    pub(crate) index: u16,
    /// See [`Self::credited_to`].
    pub(crate) credit: u16,
    /// See [`Self::row`].
    pub(crate) row: u16,
    pub(crate) name: Name,
    pub(crate) section: Section,
    pub(crate) when: Option<Trigger>,
    pub(crate) aim: Option<Target>,
    pub(crate) guard: Guard,
    /// The part of that which no fight changes.
    pub(crate) lasting_guard: Guard,
    pub(crate) pool: Option<u8>,
    /// The uses of that which it takes.
    pub(crate) spends: u8,
    pub(crate) cost: u8,
    pub(crate) slot: Option<u8>,
    pub(crate) spell: Option<u8>,
    /// Using it is casting a spell, which the later workings of a spell are not.
    pub(crate) is_casting: bool,
    pub(crate) concentration: bool,
    pub(crate) is_nonlethal: bool,
    /// It hits without a roll, and can still be answered as a hit.
    pub(crate) is_unerring: bool,
    pub(crate) tags: Vec<Name>,
    pub(crate) hit_point_pool: Option<Formula>,
    /// It needs the target within arm's reach.
    pub(crate) is_close: bool,
    /// It is a melee attack by the user's own hand, as a Spiritual Weapon's is not.
    pub(crate) is_in_person: bool,
    /// Nobody can tell that it is being cast.
    pub(crate) is_subtle: bool,
    /// Its steps, facts and dice: what using it or weighing it costs the [meter](crate::field::Meter).
    pub(crate) work: usize,
    pub(crate) ruling: Option<Arc<str>>,
    pub(crate) limbs: Option<u8>,
    pub(crate) times: u8,
    /// Its bit in the record of who has become immune to what; 0 if nobody can.
    pub(crate) memory: u16,
    pub(crate) extent: Extent,
    pub(crate) afterwards: Option<Box<Aftermove>>,
}

/// Its name alone, so that an event can be read.
impl std::fmt::Debug for Move {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name().fmt(f)
    }
}

impl Move {
    /// Its name in the stat block. Several moves can share one.
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    /// Its place in its [profile](crate::Profile::moves). An effect's later workings have that of its move.
    #[inline]
    pub fn index(&self) -> usize {
        self.index.into()
    }

    /// Whether it belongs to a form that its user has taken, and its index is among that form's moves.
    #[doc(hidden)]
    #[inline]
    pub fn is_of_a_form(&self) -> bool {
        self.row == u16::MAX
    }

    /// Its index; or in a form, a number past every move, so that one test of bounds tells a tally which it is.
    #[doc(hidden)]
    #[inline]
    pub fn row(&self) -> usize {
        self.row.into()
    }

    /// Its index; or in a form, that of the move which gave the form. It is past every move if another gave that.
    #[doc(hidden)]
    #[inline]
    pub fn credited_to(&self) -> usize {
        self.credit.into()
    }

    /// Its section of the stat block.
    pub fn section(&self) -> Section {
        self.section
    }

    /// The moment at which it fires, unless it is chosen.
    pub fn trigger(&self) -> Option<Trigger> {
        self.when
    }

    /// The level at which using it casts a spell; 0 for a cantrip.
    pub fn cast_at(&self) -> Option<u8> {
        self.spell.filter(|_| self.is_casting)
    }

    /// How its rules are simpler than its text, if they are.
    pub fn ruling(&self) -> Option<&str> {
        self.ruling.as_deref()
    }

    /// Whether it is one attack roll.
    pub fn is_attack(&self) -> bool {
        matches!(self.test, Test::Attack(_))
    }

    /// Whether it is a multiattack.
    #[inline]
    pub fn is_multiattack(&self) -> bool {
        matches!(self.test, Test::Routine(_))
    }

    /// Whether it makes a roll of its own, apart from any that rides on it.
    #[doc(hidden)]
    pub fn has_a_roll(&self) -> bool {
        matches!(self.test, Test::Attack(_) | Test::Save(_))
    }

    /// Its lists of steps.
    pub(crate) fn outcomes(&self) -> impl Iterator<Item = &Results> {
        let tested = match &self.test {
            Test::Attack(attack) => [Some(&attack.hit), Some(&attack.miss), None],
            Test::Save(test) => [&test.fail, &test.fail_by_5, &test.success].map(Some),
            Test::None | Test::Routine(_) => [None; 3],
        };
        tested.into_iter().flatten().chain([&self.always])
    }

    /// Whether it is the `latest` rider over again, with another slot.
    #[inline(always)]
    pub(crate) fn repeats(&self, latest: Option<&Self>) -> bool {
        self.slot.is_some() && latest.is_some_and(|it| it.slot.is_some() && it.name == self.name)
    }

    /// Whether it is anything but attacks that cost nothing.
    pub(crate) fn is_special(&self) -> bool {
        !self.needs.is_empty() || !(self.is_attack() || self.is_multiattack())
    }

    #[inline(always)]
    pub(crate) fn is_hostile(&self) -> bool {
        self.when.is_none() && !self.is_multiattack() && self.aim.is_none_or(is_for_enemies)
    }

    #[inline]
    pub(crate) fn attack(&self) -> Option<&AttackTest> {
        if let Test::Attack(attack) = &self.test { Some(attack) } else { None }
    }
}

#[inline]
pub(crate) fn is_for_enemies(aim: Target) -> bool {
    matches!(aim, Target::Enemy | Target::Enemies(_) | Target::EveryEnemy | Target::Area(..))
}

/// How a move is settled.
#[derive(Clone, Debug)]
pub(crate) enum Test {
    None,
    Attack(AttackTest),
    Save(Box<SaveTest>),
    Routine(Vec<Stroke>),
}

#[derive(Clone, Debug)]
pub(crate) struct AttackTest {
    pub(crate) bonus: i32,
    pub(crate) is_melee: bool,
    pub(crate) is_weapon: bool,
    pub(crate) hit: Results,
    pub(crate) miss: Results,
}

/// A plain attack that does one roll of damage and nothing else.
#[derive(Clone, Debug)]
pub(crate) struct BareAttack {
    /// A copy of its move, which saves looking that up.
    pub(crate) using: Arc<Move>,
    /// The place of the menu that it is made from if the volley is cut short.
    pub(crate) menu: usize,
    pub(crate) bonus: i32,
    pub(crate) dice: Formula,
    pub(crate) damage_type: DamageType,
}

/// One part of a multiattack.
#[derive(Clone, Debug)]
pub(crate) struct Stroke {
    pub(crate) picks: Picks,
    pub(crate) repeat: Repeat,
    pub(crate) sequel: Sequel,
}

impl Stroke {
    /// How often it is made, on average.
    #[inline]
    pub(crate) fn usual_count(&self) -> f32 {
        if let Repeat::Times(dice) = self.repeat { dice.mean() as f32 } else { 3.0 }
    }

    /// The attack that it is sure to make, and how often.
    pub(crate) fn fixed<'m>(&self, moves: &'m [Move]) -> Option<(&'m Move, usize)> {
        match (self.picks.moves.as_slice(), &self.repeat, self.sequel) {
            (&[only], Repeat::Times(Formula { count: 0, modifier, .. }), Sequel::Free) => {
                Some((&moves[usize::from(only)], usize::try_from(*modifier).ok()?))
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Repeat {
    Times(Formula),
    Per(Name),
}

/// How a stroke depends on the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sequel {
    Free,
    AfterHit,
    Elsewhere,
}

//! What can be asked of a compiled feature.

use highlander_statblock::{Formula, Section, Target, Trigger};

use super::{AttackTest, Fork, Guard, Move, Qualities, Question, Repeat, Results, Sequel, Stroke, Test};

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

impl Stroke {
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

impl Guard {
    /// Whether it might let one of two moves past, and not the other.
    pub(crate) fn tells_apart(&self, one: &Move, other: &Move) -> bool {
        let differ = |has: &dyn Fn(&Move) -> bool| has(one) != has(other);
        differ(&|it| it.qualities.intersects(self.qualities))
            || self.asks(|question| match question {
                Question::ItIs(wanted) => differ(&|it| it.qualities.intersects(*wanted)),
                Question::ItIsNamed(name) => differ(&|it| it.name == *name),
                Question::ItIsTagged(tag) => differ(&|it| it.tags.contains(tag)),
                Question::ItDeals(types) => differ(&|it| it.damage_types.overlaps(*types)),
                Question::IsWithin(_) => differ(&|it| it.is_in_person),
                _ => false,
            })
    }

    /// Whether `using` gets past it, if that does not hang on the fight.
    pub(crate) fn is_met_by(&self, using: &Move) -> Option<bool> {
        let answer = |fork: &Fork| match &fork.question {
            Question::ItIs(wanted) if !wanted.intersects(Qualities::PASSING) => {
                Some(using.qualities.intersects(*wanted))
            }
            Question::ItIsNamed(name) => Some(using.name == *name),
            Question::ItIsTagged(tag) => Some(using.tags.contains(tag)),
            Question::ItDeals(types) => Some(using.damage_types.overlaps(*types)),
            _ => None,
        };
        let is_met = using.qualities.intersects(self.qualities) && self.follow(answer)?;
        (!is_met || (!self.needs_sight && self.ruled_out.is_empty())).then_some(is_met)
    }
}

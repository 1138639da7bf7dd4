//! How far a feature goes on a map, in squares.

use highlander_statblock::{Attack, Condition, Deed, Fact, Section, Shape, State, Step, Target};

use super::Move;
use crate::geometry::squares;

/// The range of a feature that needs one and gives none.
const ASSUMED_FEET: u16 = 30;

/// An area as its stat block gives it.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub(crate) shape: Shape,
    pub(crate) size: i16,
    pub(crate) width: i16,
    /// How far off its point can be. Without one it spreads from its user.
    pub(crate) range: Option<i16>,
    pub(crate) is_selective: bool,
}

impl Outline {
    pub(crate) fn is_around_its_user(self) -> bool {
        self.range.is_none() && self.shape == Shape::Radius
    }
}

impl Move<'_> {
    /// The area of one of its steps.
    pub(crate) fn outline_of(self, aim: Target) -> Option<Outline> {
        let Target::Area(feet, shape) = aim else { return None };
        let is_selective = self.is_tagged("selective");
        Some(Outline { shape, size: squares(feet).clamp(1, 1000), width: 1, range: None, is_selective })
    }

    /// Its own area.
    pub(crate) fn outline(self) -> Option<Outline> {
        let Some(feature) = self.fresh() else { return self.outline_of(self.carried?.target?) };
        let outline = self.outline_of(feature.target?)?;
        let range =
            feature.range.map(squares).filter(|_| !matches!(outline.shape, Shape::Cone | Shape::Line));
        Some(Outline { range, width: feature.width.map_or(1, squares).max(1), ..outline })
    }

    /// Beyond this an attack has disadvantage.
    pub(crate) fn normal_range(self) -> Option<i16> {
        let it = self.carried.is_none().then_some(self.feature)?;
        let by_hand = it.attack.is_some_and(Attack::is_melee).then_some(5);
        let feet = it.range.or(it.reach).or(by_hand).or_else(|| self.needs_a_range().then_some(ASSUMED_FEET));
        feet.map(|feet| squares(feet).max(1))
    }

    /// How far off anyone that it touches can be, if there is a limit.
    pub(crate) fn farthest(self) -> Option<i16> {
        match self.outline() {
            Some(Outline { range: Some(range), size, shape: Shape::Radius, .. }) => Some(range + size),
            Some(Outline { range: Some(range), size, .. }) => Some(range + size / 2),
            Some(outline) => Some(outline.size),
            None => self.normal_range().map(|normal| normal.max(self.feature.long_range.map_or(0, squares))),
        }
    }

    /// Whether it is chosen, and does something to another who may be anywhere.
    fn needs_a_range(self) -> bool {
        use Deed::*;
        let touches = |step: &Step| match step {
            Step::Deed(it) => {
                !matches!(it, Use(_) | Act | Summon(..) | SummonHurt(..) | Move(_) | Slip(_) | Advance(_))
            }
            Step::Block(it) => it.to.is_none(),
        };
        let is_at_hand = |it: &State| {
            use State::*;
            matches!(it, HeldBy(_) | SwallowedBy(_) | SufferingFrom(Condition::Grappled, _) | Within(_))
        };
        let places_it = |fact: &Fact| matches!(fact, Fact::Is(_, any) if any.0.iter().all(is_at_hand));
        self.when().is_none()
            && self.aim() != Some(Target::Oneself)
            && (self.has_a_roll() || self.steps().iter().any(touches))
            && !self.feature.requires.iter().any(|any| any.0.iter().all(places_it))
    }

    /// Whether an opportunity attack can be made with it.
    pub(crate) fn is_for_an_opportunity(self) -> bool {
        self.section == Section::Action && self.when().is_none() && self.is_in_person() && self.is_free()
    }
}

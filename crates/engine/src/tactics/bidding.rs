//! A turn on which a creature does as it is told, so that its options can be set side by side.

use highlander_ground::Travel;
use highlander_statblock::{Section, Target};

use super::footwork::near;
use crate::field::{About, Decision, Field, Intent, Roles};
use crate::{Basic, Choice, Id, Move};

/// One thing that a creature can do with its turn.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Opening<'p> {
    pub choice: Choice,
    /// That of its move, of the effect that it would escape, or of what anyone can do.
    pub name: &'p str,
    pub slot: Option<u8>,
    pub is_a_bonus_action: bool,
    /// Whom it is aimed at, unless that is nobody in particular.
    pub target: Option<Id>,
}

impl<'p> Field<'p> {
    /// The answer that its bidding gives, if it bears on this decision.
    #[cold]
    pub(super) fn choose_as_bidden(&self, decision: Decision<'_, 'p>) -> Option<Choice> {
        let (Decision { by, focus, about }, bidding) = (decision, self.bidding.filter(|_| self.turn == 1)?);
        let is_its_action = matches!(about, About::Action | About::ActionOnAMap) && self.has_its_action(by);
        let Choice::Use { using, target } = bidding else {
            return Some(bidding).filter(|it| is_its_action && self.choices(decision).contains(it));
        };
        let using = self[by].profile.moves.get(usize::from(using))?;
        let is_legal = || self.may_use(by, using) && self.qualifies(using, Roles::new(by, target));
        match (about, using.section) {
            (About::Approach, _) if target != by && self.is_at_hand(by, target, using.extent.far) => {
                Some(Choice::Pass)
            }
            (About::Approach, _) if target != by => Some(near(target, using.extent.far, false)),
            (About::Opening, Section::BonusAction) => is_legal().then_some(bidding),
            // A spell with its bonus action could rule out this one.
            (About::Opening, _) if using.is_casting => match self.choose_opening(by, focus) {
                Choice::Use { using, .. } if self[by].profile.move_at(using).is_casting => Some(Choice::Pass),
                other => Some(other),
            },
            (_, Section::Action) if is_its_action => is_legal().then_some(bidding),
            _ => None,
        }
    }

    /// Each action and bonus action that the acting creature could take, after moving if it is on a map.
    pub(crate) fn openings(&self, by: Id) -> Vec<Opening<'p>> {
        let (me, is_placed) = (&self[by], self.is_placed(by));
        let action = if is_placed { About::ActionOnAMap } else { About::Action };
        let asked = [(action, me.can_act()), (About::Opening, me.can_take_bonus_action())];
        let list = || -> Vec<_> {
            let asked = asked.into_iter().filter(|(_, may)| *may);
            asked.flat_map(|(about, _)| self.choices(Decision { by, focus: None, about })).collect()
        };
        let choices = if is_placed {
            let pace = self.speeds(by);
            let (stride, flies) = (pace.left(), pace.has(Travel::Fly));
            self.board.supposing(Intent { who: Some(by), stride, flies, ..Intent::UNHURRIED }, list)
        } else {
            list()
        };
        choices.into_iter().filter_map(|choice| self.opening(by, choice)).collect()
    }

    fn opening(&self, by: Id, choice: Choice) -> Option<Opening<'p>> {
        let plain = Opening { choice, name: "", slot: None, is_a_bonus_action: false, target: None };
        match choice {
            Choice::Use { using, target } => {
                let using = self[by].profile.move_at(using);
                let is_for_all = using.capacity.is_some_and(|room| {
                    using.extent.spread.is_none() && room >= self.candidates_of(by, using)
                });
                Some(Opening {
                    name: using.name(),
                    slot: using.slot,
                    is_a_bonus_action: using.section == Section::BonusAction,
                    target: Some(target).filter(|_| !is_for_all && using.aim != Some(Target::Oneself)),
                    ..plain
                })
            }
            Choice::Escape { bearer, effect, .. } => {
                let effect = self.borne_by(bearer).find(|it| it.serial == effect)?;
                Some(Opening { name: effect.rule.name.as_str(), target: Some(bearer), ..plain })
            }
            Choice::Take { basic: Basic::Dodge, .. } => Some(Opening { name: "Dodge", ..plain }),
            _ => None,
        }
    }

    fn candidates_of(&self, by: Id, using: &Move) -> usize {
        let side = self[by].side;
        if using.is_hostile() {
            self.formation.enemy_count(side).into()
        } else {
            self.formation.allies(side).len()
        }
    }
}

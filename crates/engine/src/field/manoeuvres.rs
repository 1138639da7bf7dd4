//! What anyone on a map can choose to do, whatever its stat block says.

use super::{About, Field, Spent};
use crate::tables::Knacks;
use crate::{Basic, Choice, Goal, Id};

impl<'p> Field<'p> {
    #[inline(always)]
    pub(crate) fn has_its_action(&self, id: Id) -> bool {
        self[id].can_act() && !self[id].spent.contains(Spent::ACTION)
    }

    /// Whether it can do this with a bonus action now.
    #[inline(always)]
    pub(crate) fn is_quick_to(&self, id: Id, basic: Basic, knacks: Knacks) -> bool {
        let knack = match basic {
            Basic::Dash => Knacks::QUICK_DASH,
            Basic::Disengage => Knacks::QUICK_DISENGAGE,
            Basic::Hide => Knacks::QUICK_HIDE | Knacks::HIDES_IN_SHADOWS,
            Basic::Dodge | Basic::Ready => Knacks::empty(),
        };
        knacks.intersects(knack) && self[id].can_take_bonus_action()
    }

    /// Those of the actions that anyone has which are open to it.
    pub(super) fn basics(&self, id: Id, is_quick: bool) -> impl Iterator<Item = Choice> {
        let is_open = move |basic: &Basic| {
            let has_the_time = if is_quick {
                self.is_quick_to(id, *basic, self.mobility(id).knacks)
            } else {
                self.has_its_action(id)
            };
            has_the_time && (*basic != Basic::Hide || self.is_concealed_at(id, self.space(id)))
        };
        let all = [Basic::Dash, Basic::Disengage, Basic::Dodge, Basic::Hide, Basic::Ready];
        all.into_iter().filter(is_open).map(move |basic| Choice::Take { basic, is_quick })
    }

    /// The places that are worth telling apart: beside each enemy, at its range from each, and away from each.
    pub(super) fn movements(&self, id: Id, about: About<'_, 'p>) -> Vec<Choice> {
        let (style, squares) = (&self[id].profile.style, |squares: i16| squares.clamp(1, 255) as u8);
        let only_nearer = matches!(about, About::Stride { only_nearer: true, .. });
        let mut goals = Vec::new();
        for target in self.formation.enemies(self[id].side) {
            goals.push(Goal::Near { target, within: squares(style.reach), is_aloof: false });
            if style.range > style.reach {
                goals.push(Goal::Near { target, within: squares(style.range), is_aloof: true });
            }
            goals.extend((!only_nearer).then_some(Goal::Flight { from: target }));
        }
        let is_its_own = matches!(about, About::Approach | About::Parting);
        let quick = self.basics(id, true).filter(|_| is_its_own);
        goals.into_iter().map(Choice::Go).chain(quick).collect()
    }
}

//! The [random policy](crate::Policy::Random), which is a baseline to measure tactics against.

use crate::field::{About, Decision, Field};
use crate::tables::Menu;
use crate::{Choice, Id};

impl<'p> Field<'p> {
    /// The menu that a side with no policy picks from, if the decision is one that it leaves to chance.
    pub(super) fn menu_for(&self, id: Id, about: About<'_, 'p>) -> Option<&'p Menu> {
        match about {
            About::Opening | About::BonusAction => Some(&self[id].profile.bonus_actions),
            About::Action | About::ActionOnAMap => Some(self.actions_of(id)),
            About::LegendaryAction => Some(&self[id].profile.legendary_actions),
            About::Among(menu) => Some(menu),
            About::AtTheSame(_)
            | About::AtAnother(_)
            | About::Trigger(..)
            | About::Steps(..)
            | About::Friend(..)
            | About::FirstAid(_)
            | About::Mending { .. }
            | About::Approach
            | About::NextStep(_)
            | About::Parting
            | About::Stride { .. }
            | About::Opportunity(_) => None,
        }
    }

    /// Any of the moves that it can use. A spell counts once, with the first slot that is left for it.
    #[cold]
    pub(super) fn choose_blindly(
        &self,
        decision: Decision<'_, 'p>,
        menu: &Menu,
        pick: &mut dyn FnMut(u16) -> u16,
    ) -> Choice {
        let (Decision { by, focus, about }, me) = (decision, &self[decision.by]);
        let most = if matches!(about, About::LegendaryAction) { me.legendary_left } else { u8::MAX };
        let legal = || {
            let mut last_spell = None;
            let usable = menu
                .moves
                .iter()
                .map(|index| me.profile.move_at(*index))
                .filter(|it| self.may_use(by, it) && it.cost <= most);
            let once =
                usable.filter(move |it| it.slot.is_none() || last_spell.replace(&it.name) != Some(&it.name));
            once.filter_map(|using| Some(using.at(self.appraiser(by).aim(by, using, focus)?.0)))
        };
        let count = legal().count() as u16;
        legal().nth(if count > 1 { pick(count).into() } else { 0 }).unwrap_or(Choice::Pass)
    }
}

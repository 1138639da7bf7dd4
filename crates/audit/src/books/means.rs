//! What a creature has left to spend.

use highlander_engine::Id;
use highlander_statblock::{Attack, Modifier, Name, Section, Uses};

use super::{Books, Move};
use crate::Law;

impl<'p> Books<'p> {
    pub(crate) fn may_act(&self, id: Id) -> bool {
        let has_chosen = self[id].spent.bonus_action && self.has(id, Modifier::ActionOrBonus);
        self.is_ready(id) && !has_chosen && !self.has(id, Modifier::NoActions)
    }

    pub(crate) fn has_no_turn(&self, id: Id) -> bool {
        !self.is_ready(id) || (self.has(id, Modifier::NoActions) && self.is_denied_bonus_actions(id))
    }

    pub(crate) fn may_be_its_action(&self, id: Id, using: Move<'p>) -> bool {
        let is_melee_weapon = matches!(using.attack(), Some(Attack::MeleeWeapon(_)));
        using.section == Section::Action && (is_melee_weapon || !self.has(id, Modifier::OneMeleeAttack))
    }

    pub(crate) fn is_denied_bonus_actions(&self, id: Id) -> bool {
        self.has(id, Modifier::NoBonusActions) || self.has(id, Modifier::OneMeleeAttack)
    }

    pub(crate) fn may_take_a_bonus_action(&self, id: Id) -> bool {
        let has_chosen = self[id].spent.action && self.has(id, Modifier::ActionOrBonus);
        self.is_ready(id) && !has_chosen && !self[id].spent.bonus_action && !self.is_denied_bonus_actions(id)
    }

    /// Whether it is held to one attack on its turn, and has made it.
    pub(crate) fn is_out_of_attacks(&self, id: Id) -> bool {
        let is_held_to_one = || self.has(id, Modifier::OneAttack) || self.has(id, Modifier::OneMeleeAttack);
        self.acting == Some(id) && self[id].spent.last_attack.is_some() && is_held_to_one()
    }

    pub(crate) fn uses_left(&self, id: Id, using: Move<'p>) -> usize {
        let most = match using.limit() {
            Some(Uses::PerDay(n) | Uses::PerRest(n) | Uses::PerRound(n) | Uses::PerDayAndRest(n, _)) => n,
            _ => 1,
        };
        usize::from(most).saturating_sub(self[id].used.iter().filter(|it| it.shares_uses_with(using)).count())
    }

    fn drawing_on(&self, id: Id, pool: &Name) -> Option<Move<'p>> {
        let goes_by = |it: &Move<'p>| it.feature.pool.as_ref().unwrap_or(it.name()) == pool;
        self[id].moves.iter().copied().find(|it| it.feature.uses.is_some() && goes_by(it))
    }

    pub(crate) fn uses_left_in(&self, id: Id, pool: &Name) -> usize {
        self.drawing_on(id, pool).map_or(0, |using| self.uses_left(id, using))
    }

    pub(crate) fn regain(&mut self, id: Id, pool: &Name, uses: u8) {
        let Some(using) = self.drawing_on(id, pool) else { return };
        self[id].used.extract_if(.., |it| it.shares_uses_with(using)).take(uses.into()).for_each(drop);
    }

    /// It has so many uses left of its move with this number.
    pub(crate) fn set_uses(&mut self, id: Id, index: usize, left: u8) {
        let Some(&using) = self[id].moves.get(index) else { return };
        self[id].used.retain(|it| !it.shares_uses_with(using));
        let spent = self.uses_left(id, using).saturating_sub(left.into());
        self[id].used.extend(std::iter::repeat_n(using, spent));
    }

    /// Each price that `using` has, apart from an action: the law that asks for it, and whether `id` can pay.
    pub(crate) fn prices(&self, id: Id, using: Move<'p>) -> impl Iterator<Item = (Law, bool)> + use<> {
        let me = &self[id];
        let uses = using.limit().map(|limit| {
            let has_one = self.uses_left(id, using) >= using.feature.spends.unwrap_or(1).into();
            (if matches!(limit, Uses::Recharge(_)) { Law::Recharge } else { Law::LimitedUses }, has_one)
        });
        let slot = using.fresh().and_then(|it| it.slot);
        let slot =
            slot.map(|level| (Law::Spells, me.slots_spent[usize::from(level)] < me.block.slots(level)));
        let casting = using.is_casting().then(|| (Law::Spells, self.may_cast(id, using)));
        let time = match using.section {
            Section::Reaction => {
                let may_react = self.is_ready(id) && !self.has(id, Modifier::NoReactions);
                Some((Law::Reactions, may_react && !me.spent.reaction))
            }
            Section::BonusAction if self.acting == Some(id) => {
                Some((Law::Actions, self.may_take_a_bonus_action(id)))
            }
            Section::BonusAction => Some((Law::Actions, using.when().is_none())),
            _ => None,
        };
        [uses, slot, casting, time].into_iter().flatten()
    }

    pub(crate) fn can_pay(&self, id: Id, using: Move<'p>) -> bool {
        using.is_free() || self.prices(id, using).all(|(_, can)| can)
    }

    fn may_cast(&self, id: Id, spell: Move<'p>) -> bool {
        let spent = self[id].spent;
        let is_one_too_many = match spell.section {
            _ if self.acting != Some(id) => false,
            _ if self[id].is_revised() => spent.slot && spell.feature.slot.is_some(),
            Section::BonusAction => spent.levelled_spell,
            section => spent.bonus_spell && (section, spell.feature.spell) != (Section::Action, Some(0)),
        };
        !is_one_too_many && !self.has(id, Modifier::NoSpells)
    }

    pub(crate) fn pay(&mut self, id: Id, using: Move<'p>) {
        let is_own_turn = self.acting == Some(id);
        // On a map an aura catches however many are in it.
        let is_counted = !self.is_on_a_map() || using.feature.uses.is_some();
        let me = &mut self[id];
        if is_counted && using.limit().is_some() {
            me.used.extend(std::iter::repeat_n(using, using.feature.spends.unwrap_or(1).into()));
        }
        if let Some(level) = using.fresh().and_then(|it| it.slot) {
            me.slots_spent[usize::from(level)] += 1;
        }
        let is_bonus_action = using.section == Section::BonusAction;
        me.spent.bonus_action |= is_bonus_action && is_own_turn;
        me.spent.reaction |= using.section == Section::Reaction;
        if using.is_casting() {
            me.spent.slot |= using.feature.slot.is_some();
            me.spent.bonus_spell |= is_bonus_action;
            me.spent.levelled_spell |= !is_bonus_action && using.feature.spell > Some(0);
        }
    }
}

//! A creature in another form has that form's page, and the uses of the features that it keeps.

use highlander_engine::Id;
use highlander_statblock::{Checked, Size};

use super::stock::Stock;
use super::{Books, Former, Move};

impl<'p> Books<'p> {
    pub(crate) fn take_form(
        &mut self,
        id: Id,
        form: &'p Checked,
        has_its_hit_points: bool,
        is_mindless: bool,
    ) {
        let me = &self[id];
        let health = has_its_hit_points.then_some((me.hit_points, me.maximum));
        let (sheet, size, strength) = (me.sheet, me.size, me.strength);
        let used = self.put_on(id, form, form.block().size, is_mindless);
        let me = &mut self[id];
        me.strength = me.block.abilities.str.into();
        me.former = Some(Box::new(Former { sheet, health, size, strength, is_mindless, used }));
        if has_its_hit_points {
            me.maximum = me.block.hit_points.0.average().max(1);
            me.hit_points = me.maximum;
        }
    }

    pub(crate) fn leave_form(&mut self, id: Id) {
        let Some(former) = self[id].former.take() else { return };
        self.put_on(id, former.sheet, former.size, former.is_mindless);
        let me = &mut self[id];
        me.strength = former.strength;
        me.used.extend(former.used);
        if let Some((hit_points, maximum)) = former.health {
            (me.hit_points, me.maximum) = (if me.is_up() { hit_points } else { 0 }, maximum);
        }
    }

    /// Gives the uses that are of no feature of `checked`.
    fn put_on(&mut self, id: Id, checked: &'p Checked, size: Size, keeps_nothing: bool) -> Vec<Move<'p>> {
        let sheet = self.sheets.of(checked);
        let (stock, me) = (Stock::new(id, sheet), &mut self.creatures[id.index()]);
        let own = std::mem::replace(&mut me.moves, sheet.moves.clone());
        (me.sheet, me.block, me.guard, me.is_legendary) =
            (checked, sheet.block, sheet.guard, sheet.is_legendary);
        me.body.is_resized |= std::mem::replace(&mut me.size, size) != size;
        me.spent.last_attack = None;
        me.engaged.clear();
        let mut lost = Vec::new();
        for used in std::mem::take(&mut me.used) {
            let mut sharers = own.iter().filter(|it| !keeps_nothing && it.shares_uses_with(used));
            match sharers.find_map(|sharer| me.moves.iter().find(|it| it.feature == sharer.feature)) {
                Some(kept) => me.used.push(*kept),
                None => lost.push(used),
            }
        }
        self.restock(id, stock);
        lost
    }
}

//! A creature in another form fights with that form's profile. What it was is put aside until then.

use highlander_statblock::Size;

use super::{Field, Former, Roles, Spent};
use crate::tables::{EffectRule, FORM_POOLS, Form, Status, Supply};
use crate::{Fate, Id, Profile};

impl<'p> Field<'p> {
    /// Whether the target can take the effect's form, if that has one. Nobody changes form while in another.
    #[inline(always)]
    pub(crate) fn fits_the_form(&self, rule: &EffectRule, Roles { user, target, .. }: Roles) -> bool {
        let is_free = || self[target].fate == Fate::Up && !self[target].is(Status::TRANSFORMED);
        rule.form.as_ref().is_none_or(|form| is_free() && (form.has_own_mind || user == target))
    }

    /// Its sums are left to be [worked out](Self::refresh).
    pub(crate) fn take_form(&mut self, id: Id, form: &'p Form) {
        let (me, profile) = (&mut self.creatures[id.index()], &*form.profile);
        let health = form.has_own_hit_points.then_some((me.hit_points, me.maximum));
        self.formers
            .push((me.profile, Former { id, health, size: me.size, strength_lost: me.strength_lost }));
        if form.has_own_hit_points {
            me.maximum = profile.hit_points.average().max(1);
            me.hit_points = me.maximum;
        }
        self.put_on(id, profile, profile.block.size, 0);
        for pool in FORM_POOLS.map(Supply::pool) {
            self.set_left(id, pool, profile.stock[pool]);
        }
    }

    /// The same, the other way.
    pub(crate) fn leave_form(&mut self, id: Id) {
        let Some(place) = self.formers.iter().position(|(_, it)| it.id == id) else { return };
        let (profile, Former { health, size, strength_lost, .. }) = self.formers.remove(place);
        if let Some((hit_points, maximum)) = health {
            let me = &mut self[id];
            (me.hit_points, me.maximum) = (if me.fate == Fate::Up { hit_points } else { 0 }, maximum);
        }
        self.put_on(id, profile, size, strength_lost);
    }

    fn put_on(&mut self, id: Id, profile: &'p Profile, size: Size, strength_lost: u8) {
        if self.is_placed(id) {
            self.board[id].is_resized |= size != self[id].size;
        }
        let me = &mut self[id];
        (me.profile, me.nature, me.strength_lost) = (profile, profile.nature, strength_lost);
        me.resize(size);
        // Its last attack is known by its place in the other profile.
        me.spent -= Spent::ATTACK;
        self.has_renewals = true;
        self.disengage_from_all(id);
    }

    pub(crate) fn former(&mut self, id: Id) -> Option<&mut Former> {
        self.formers.iter_mut().map(|(_, it)| it).find(|it| it.id == id)
    }

    /// The profile that it came with.
    #[inline]
    pub(crate) fn own_profile(&self, id: Id) -> &'p Profile {
        self.formers.iter().find(|(_, it)| it.id == id).map_or(self[id].profile, |(profile, _)| profile)
    }
}

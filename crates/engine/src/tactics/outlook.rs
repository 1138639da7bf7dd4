//! How the fight stands, as one creature sees it. It is worked out once for a decision, and only if that asks.

use std::cell::{Cell, OnceCell};

use highlander_statblock::DamageTypes;

use super::weights::*;
use crate::field::{Creature, Field, Roles};
use crate::tables::{Hints, Status, Wants};
use crate::{Fate, Id};

/// How deep moves that call on moves are followed.
const DEEPEST: u8 = 3;

/// Looks ahead on behalf of one creature.
pub(super) struct Appraiser<'f, 'p> {
    pub(super) field: &'f Field<'p>,
    pub(super) judge: Id,
    pub(super) outlook: OnceCell<Outlook>,
    foes: Cell<Foes>,
    depth: Cell<u8>,
}

/// A crowd is judged by so many of it.
pub(super) const MOST_FOES: usize = 12;

#[derive(Clone, Copy, Default)]
struct Foes {
    from: Option<(Id, Id)>,
    count: u8,
    ids: [Id; MOST_FOES],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    pub(super) friends: Host,
    pub(super) foes: Host,
    /// How many more rounds the fight is likely to last.
    pub(super) rounds: f32,
    /// What a hit point of the enemies' damage is worth in its own side's.
    pub(super) exchange: f32,
    /// What one that is given back to a friend is worth. It is less, the nearer the enemies are to their end.
    pub(super) recovery: f32,
    /// 1, or more the sooner the enemies will fall, and the less harm they can do until then.
    pub(super) ease: f32,
}

/// Those who stand on the judge's side, or against it.
#[derive(Clone, Copy, Default)]
pub(super) struct Host {
    pub(super) count: f32,
    pub(super) hit_points: f32,
    /// Their damage in a round, and the share of it that comes by attack rolls.
    pub(super) threat: f32,
    pub(super) by_attacks: f32,
    pub(super) types: DamageTypes,
    /// Those of any of them.
    pub(super) hints: Hints,
}

#[inline(always)]
pub(super) fn needs_healing(it: &Creature<'_>) -> bool {
    it.hit_points as f32 <= HURT * it.maximum as f32 && !it.is(Status::NO_HEALING)
}

#[inline(always)]
fn wants_of(it: &Creature<'_>) -> Wants {
    match it.fate {
        Fate::Dead => Wants::DEATH,
        _ if needs_healing(it) => it.afflictions | Wants::WOUNDS,
        _ => it.afflictions,
    }
}

impl<'p> Field<'p> {
    #[inline(always)]
    pub(super) fn appraiser(&self, judge: Id) -> Appraiser<'_, 'p> {
        Appraiser { field: self, judge, outlook: OnceCell::new(), foes: Cell::default(), depth: Cell::new(0) }
    }

    /// What `id` and its friends may be in want of.
    #[inline(never)]
    pub(super) fn wants_around(&self, id: Id) -> Wants {
        let side = self[id].side;
        let fallen =
            if self.formation.is_whole(side) { Wants::NOTHING } else { self.wants_of_the_fallen(side) };
        self.formation.allies(side).iter().fold(fallen, |wants, id| wants | wants_of(&self[*id]))
    }

    #[inline(never)]
    fn wants_of_the_fallen(&self, side: u8) -> Wants {
        self.meter.count(self.ids().len() / 4);
        let fallen = self.ids().map(|id| &self[id]).filter(|it| it.home == side && it.fate != Fate::Up);
        fallen.fold(Wants::NOTHING, |wants, it| wants | wants_of(it))
    }

    #[inline(always)]
    fn host<'h>(&self, members: impl Iterator<Item = &'h Id>) -> Host {
        let mut host = Host::default();
        for it in members.map(|id| &self[*id]) {
            let offence = &it.profile.offence;
            host.count += 1.0;
            host.hit_points += it.hit_points as f32;
            host.threat += offence.threat;
            host.by_attacks += offence.threat * offence.by_attacks;
            (host.types, host.hints) = (host.types | offence.types, host.hints | it.hints);
        }
        let threat = host.threat.max(1.0);
        Host { threat, by_attacks: host.by_attacks / threat, ..host }
    }
}

impl Appraiser<'_, '_> {
    #[inline(always)]
    pub(super) fn outlook(&self) -> &Outlook {
        self.outlook.get_or_init(|| self.look_around())
    }

    #[inline(never)]
    fn look_around(&self) -> Outlook {
        let (field, formation) = (self.field, &self.field.formation);
        field.meter.count(formation.everyone().len() / 4);
        let [before, allies, after] = formation.around(field[self.judge].side);
        let (friends, foes) = (field.host(allies.iter()), field.host(before.iter().chain(after)));
        let (ours, theirs) = (friends.hit_points / foes.threat, foes.hit_points / friends.threat);
        let rounds = (DRAG * theirs.min(HOPE * ours)).clamp(0.5, HORIZON);
        let exchange = friends.threat / foes.threat;
        let left = foes.hit_points / friends.hit_points.max(1.0);
        let recovery = (exchange * left).sqrt().min(CONFIDENCE * left);
        let ease = (DANGER * ours / (theirs.max(0.5) * theirs.max(1.0))).clamp(1.0, 1.0 / THRIFT);
        Outlook { friends, foes, rounds, exchange, recovery, ease }
    }

    /// The damage that a friend can expect in a round.
    #[inline(always)]
    pub(super) fn incoming(&self, it: &Creature<'_>) -> f32 {
        let Outlook { friends, foes, .. } = self.outlook();
        let is_sheltered = it.is(Status::BACK_RANK) && friends.count > 1.0;
        foes.threat / friends.count.max(1.0) * if is_sheltered { SHELTER } else { 1.0 }
    }

    /// Whether a move with these wants could do anything for `id`.
    #[inline(always)]
    pub(super) fn has_use_for(&self, id: Id, wants: Wants) -> bool {
        let it = &self.field[id];
        wants.contains(Wants::NOTHING)
            || it.home != self.field[self.judge].home
            || wants_of(it).intersects(wants)
    }

    /// The first few of the foes of `roles.me`, from `roles.target` outwards.
    #[inline(always)]
    pub(super) fn with_foes<T>(&self, roles: Roles, look: impl FnOnce(&[Id]) -> T) -> T {
        if self.foes.get().from != Some((roles.me, roles.target)) {
            self.list_foes(roles);
        }
        let foes = self.foes.get();
        look(&foes.ids[..usize::from(foes.count).min(MOST_FOES)])
    }

    #[inline(never)]
    fn list_foes(&self, roles: Roles) {
        let mut foes = Foes { from: Some((roles.me, roles.target)), ..Foes::default() };
        for (place, id) in foes.ids.iter_mut().zip(self.field.foes_from(roles)) {
            (*place, foes.count) = (id, foes.count + 1);
        }
        self.foes.set(foes);
    }

    /// Looks one call deeper, unless that is too deep.
    #[inline(always)]
    pub(super) fn deeper<T: Default>(&self, look: impl FnOnce() -> T) -> T {
        let depth = self.depth.get();
        if depth >= DEEPEST || self.field.meter.has_run_out() {
            return T::default();
        }
        self.depth.set(depth + 1);
        let seen = look();
        self.depth.set(depth);
        seen
    }
}

/// The option that is worth most, and the first of equals.
#[inline(always)]
pub(super) fn worthiest<T>(options: impl Iterator<Item = (T, f32)>) -> Option<(T, f32)> {
    options.reduce(|best, next| if next.1 > best.1 { next } else { best })
}

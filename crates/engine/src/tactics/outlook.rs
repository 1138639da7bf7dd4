//! How the fight stands, as one creature sees it. It is worked out once for a decision, and only if that asks.

use std::cell::{Cell, OnceCell};

use highlander_statblock::DamageTypes;

use super::weights::*;
use crate::Id;
use crate::field::{Creature, Fate, Field};
use crate::tables::{Hints, Status, Wants};

/// How deep moves that call on moves are followed.
const DEEPEST: u8 = 3;

/// Looks ahead on behalf of one creature.
pub(super) struct Appraiser<'f, 'p> {
    pub(super) field: &'f Field<'p>,
    pub(super) judge: Id,
    pub(super) outlook: OnceCell<Outlook>,
    pub(super) wants_met: OnceCell<Wants>,
    depth: Cell<u8>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    pub(super) friends: Host,
    pub(super) foes: Host,
    /// How many more rounds the fight is likely to last.
    pub(super) rounds: f32,
    /// The damage that each friend can expect in a round.
    pub(super) incoming: f32,
    /// What a hit point of the enemies' damage is worth in its own side's.
    pub(super) exchange: f32,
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
        Appraiser {
            field: self,
            judge,
            outlook: OnceCell::new(),
            wants_met: OnceCell::new(),
            depth: Cell::new(0),
        }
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
        Outlook {
            friends,
            foes,
            rounds,
            incoming: foes.threat / friends.count.max(1.0),
            exchange: friends.threat / foes.threat,
        }
    }

    /// Whether anyone who came with the judge has any of what `wants` asks for.
    #[inline(always)]
    pub(super) fn is_anyone_in_want(&self, wants: Wants) -> bool {
        wants.contains(Wants::NOTHING)
            || self.wants_met.get_or_init(|| self.look_after_friends()).intersects(wants)
    }

    /// Whether a move with these wants could do anything for `id`.
    #[inline(always)]
    pub(super) fn has_use_for(&self, id: Id, wants: Wants) -> bool {
        let it = &self.field[id];
        wants.contains(Wants::NOTHING)
            || it.home != self.field[self.judge].home
            || wants_of(it).intersects(wants)
    }

    #[inline(never)]
    fn look_after_friends(&self) -> Wants {
        let (field, home) = (self.field, self.field[self.judge].home);
        field.meter.count(field.ids().len() / 4);
        field.ids().map(|id| &field[id]).filter(|it| it.home == home).map(wants_of).collect()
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

    pub(super) fn is_deepest(&self) -> bool {
        self.depth.get() >= DEEPEST
    }
}

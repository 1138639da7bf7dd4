//! What one step runs into, and how far a creature would go to avoid that.

use highlander_ground::{Space, Toll};

/// How many squares a creature goes out of its way to pass an enemy that bars it, an enemy's reach, or a harmful zone.
const ROUND_A_FOE: u16 = 8;
const ROUND_A_REACH: u16 = 10;
const ROUND_A_HAZARD: u16 = 6;

/// Somebody who is near a mover's way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Other {
    pub(super) space: Space,
    /// It has nothing to do with a step that ends outside this square of the plan: its north-western corner and side.
    pub(super) notices: [i16; 3],
    pub(super) bars_the_way: bool,
    /// Its space is difficult terrain.
    pub(super) slows: bool,
    /// The reach that it would strike the mover for leaving; 0 if it would not.
    pub(super) reach: i16,
    /// The mover cannot bring itself to come any nearer.
    pub(super) is_feared: bool,
}

bitflags::bitflags! {
    /// What one step runs into.
    #[derive(Clone, Copy, Debug, Default)]
    pub(super) struct Meeting: u8 {
        const SOMEBODY = 1;
        const A_BARRING_FOE = 1 << 1;
        const DIFFICULTY = 1 << 2;
        const AN_ATTACK = 1 << 3;
        const A_HAZARD = 1 << 4;
        /// Fear or a barrier forbids it.
        const A_BAN = 1 << 5;
    }
}

impl Meeting {
    #[inline(always)]
    pub(super) fn toll(self) -> Option<Toll> {
        if self.is_empty() {
            return Some(Toll::default());
        }
        let price = |met, detour| if self.intersects(met) { detour } else { 0 };
        let detour = price(Self::SOMEBODY | Self::DIFFICULTY, 1)
            + price(Self::A_BARRING_FOE, ROUND_A_FOE)
            + price(Self::AN_ATTACK, ROUND_A_REACH)
            + price(Self::A_HAZARD, ROUND_A_HAZARD);
        (!self.contains(Self::A_BAN)).then_some(Toll { detour, is_taken: self.contains(Self::SOMEBODY) })
    }

    #[inline(always)]
    pub(super) fn only_if(self, is_so: bool) -> Self {
        if is_so { self } else { Self::empty() }
    }
}

impl Other {
    #[inline(always)]
    pub(super) fn meeting(&self, from: Space, to: Space) -> Meeting {
        let (gap, before) = (self.space.gap(to), || self.space.gap(from));
        let ban = Meeting::A_BAN.only_if(self.is_feared && gap < before());
        if gap == 0 {
            return ban
                | Meeting::SOMEBODY
                | Meeting::A_BARRING_FOE.only_if(self.bars_the_way)
                | Meeting::DIFFICULTY.only_if(self.slows);
        }
        ban | Meeting::AN_ATTACK.only_if(self.reach > 0 && gap > self.reach && before() <= self.reach)
    }
}

//! What Strength, Dexterity and skill are worth, in each version and variant.

use crate::hero::Strength;
use crate::loadout::Hand;
use crate::situation::Situation;
use crate::terms::Version::{DNetHack, DynaHack, SporkHack, UnNetHack};
use crate::terms::{Mode, Rank, Skill};

/// A value for each rank from restricted up. A rank past its end has the last.
fn by_rank<const RANKS: usize>(rank: Rank, values: [i32; RANKS]) -> i32 {
    values[(rank as usize).min(RANKS - 1)]
}

impl Situation {
    pub(crate) fn strength_to_hit(&self) -> i32 {
        match self.hero.strength {
            Strength(..=5, _) => -2,
            Strength(6..=7, _) => -1,
            Strength(8..=16, _) => 0,
            Strength(17, _) | Strength(18, ..=50) => 1,
            Strength(18, 51..=99) => 2,
            _ => 3,
        }
    }

    pub(crate) fn strength_damage(&self, hand: &Hand) -> i32 {
        let mighty = matches!(self.version, DynaHack | UnNetHack | SporkHack);
        let bonus = match self.hero.strength {
            Strength(..=5, _) => -1,
            Strength(6..=15, _) => 0,
            Strength(16..=17, _) => 1,
            Strength(18, 0) => 2,
            Strength(18, 1..=75) => 3,
            Strength(18, 76..=90) => 4,
            Strength(18, 91..=99) => 5,
            Strength(19.., _) if mighty => 7,
            _ => 6,
        };
        let two_handed =
            hand.weapon.is_some_and(|weapon| weapon.two_handed) && !self.loadout.mode.is_ranged();
        if mighty && two_handed { 2 * bonus } else { bonus }
    }

    pub(crate) fn dexterity_to_hit(&self) -> i32 {
        match self.hero.dexterity {
            ..=3 => -3,
            4..=5 => -2,
            6..=7 => -1,
            8..=14 => 0,
            dexterity => dexterity - 14,
        }
    }

    pub(crate) fn skill_to_hit(&self, hand: &Hand) -> i32 {
        match hand.skill {
            Skill::BareHands | Skill::MartialArts if !self.is_3_6() => 0,
            Skill::BareHands => by_rank(hand.rank, [1, 1, 1, 2, 2, 3, 3]),
            Skill::MartialArts => by_rank(hand.rank, [2, 2, 3, 4, 5, 6, 7]),
            _ if self.loadout.mode == Mode::TwoWeapon => by_rank(hand.rank, [-9, -9, -7, -5, -3]),
            _ => by_rank(hand.rank, [-4, -4, 0, 2, 3]),
        }
    }

    pub(crate) fn riding_to_hit(&self, hand: &Hand) -> i32 {
        let counts = hand.weapon.is_some() || self.is_3_6();
        let two_weapon = if self.loadout.mode == Mode::TwoWeapon { -2 } else { 0 };
        self.loadout.riding.filter(|_| counts).map_or(0, |rank| by_rank(rank, [-2, -2, -1, 0]) + two_weapon)
    }

    pub(crate) fn skill_damage(&self, &Hand { skill, rank, .. }: &Hand) -> i32 {
        let two_weapon = self.loadout.mode == Mode::TwoWeapon;
        match (skill, self.version) {
            (Skill::BareHands, DNetHack) => by_rank(rank, [-4, -2, 0, 1, 2, 3, 4]),
            (Skill::BareHands, _) => by_rank(rank, [0, 0, 1, 1, 2, 2, 3]),
            (Skill::MartialArts, DNetHack) => by_rank(rank, [-2, 1, 3, 4, 5, 7, 9]),
            (Skill::MartialArts, _) => by_rank(rank, [1, 1, 3, 4, 6, 7, 9]),
            (_, DynaHack | DNetHack) if two_weapon => by_rank(rank, [-3, -3, -1, 0, 2]),
            _ if two_weapon => by_rank(rank, [-3, -3, -1, 0, 1]),
            (_, DynaHack | DNetHack) => by_rank(rank, [-5, -2, 0, 1, 3]),
            _ => by_rank(rank, [-2, -2, 0, 1, 2]),
        }
    }

    pub(crate) fn riding_damage(&self) -> i32 {
        let values =
            if matches!(self.version, DynaHack | DNetHack) { [0, 0, 0, 2, 5] } else { [0, 0, 0, 1, 2] };
        self.loadout
            .riding
            .filter(|_| self.loadout.mode != Mode::TwoWeapon)
            .map_or(0, |rank| by_rank(rank, values))
    }

    /// Whether a hit that has come to `damage` so far earns the skill bonus.
    pub(crate) fn is_solid(&self, hand: &Hand, damage: i32) -> bool {
        match self.version {
            DynaHack | UnNetHack => damage > 0,
            SporkHack if hand.weapon.is_none() => true,
            _ => damage > 1,
        }
    }
}

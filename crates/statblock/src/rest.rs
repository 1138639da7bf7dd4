//! What a creature gets back between fights.

use crate::{Ability, Dice, Formula, StatBlock};

const CLASS_DICE: [u16; 4] = [6, 8, 10, 12];

impl StatBlock {
    /// The sides of each die that it can spend on a short rest, the largest first.
    #[doc(hidden)]
    pub fn dice_to_spend(&self) -> Vec<u16> {
        let listed = match (&self.hit_dice[..], self.hit_points.0, self.level) {
            ([], Formula { count: 0, .. }, Some(level)) => vec![(level.into(), self.likeliest_die(level))],
            ([], own, _) => vec![(own.count, own.sides)],
            (given, ..) => given.iter().map(|Dice(it)| (it.count, it.sides)).collect(),
        };
        let each = listed.into_iter().flat_map(|(count, sides)| std::iter::repeat_n(sides, count.into()));
        let mut dice: Vec<_> = each.collect();
        dice.sort_unstable_by(|one, other| other.cmp(one));
        dice
    }

    /// That of the class whose usual hit points at `level` are nearest to its own.
    fn likeliest_die(&self, level: u8) -> u16 {
        let (level, con) = (i32::from(level), self.abilities.modifier(Ability::Constitution));
        let usual = |die: i32| die + (level - 1) * (die / 2 + 1) + level * con;
        let miss = |die: &u16| usual((*die).into()).abs_diff(self.hit_points.0.modifier);
        CLASS_DICE.into_iter().min_by_key(miss).unwrap_or_default()
    }

    /// How many of its slots of `level` come back on a short rest.
    #[doc(hidden)]
    pub fn pact_slots(&self, level: u8) -> u8 {
        let pacts = self.spellcasting.iter().filter(|list| list.pact);
        let listed = pacts.filter_map(|list| list.slots.get(usize::from(level.checked_sub(1)?)));
        listed.fold(0, |total, slots| total.saturating_add(*slots))
    }
}

//! Where the two editions' rules differ. Differences in monsters and spells are in their files.

use highlander_statblock::Edition;

/// The differences, as one row per edition.
#[derive(Debug)]
pub(crate) struct Ruleset {
    /// Surprise costs the first turn; otherwise it gives disadvantage on initiative.
    pub(crate) surprise_costs_a_turn: bool,
    /// Being invisible gives advantage on initiative.
    pub(crate) unseen_act_first: bool,
    /// The grappled have disadvantage against anyone but the grappler.
    pub(crate) grapple_hinders_attacks: bool,
    /// The stunned cannot move.
    pub(crate) stun_stops_movement: bool,
    /// Each level of exhaustion is -2 to d20 rolls and -5 feet; otherwise each has its own effect.
    pub(crate) exhaustion_is_a_penalty: bool,
    /// The highest DC of a save to keep concentration.
    pub(crate) hardest_concentration: i32,
    /// One slot a turn; otherwise a bonus-action spell allows only a cantrip beside it.
    pub(crate) one_slot_a_turn: bool,
    /// A spell that is countered keeps its slot.
    pub(crate) countered_slot_is_kept: bool,
    /// Duplicates are tried after a hit; otherwise before the roll.
    pub(crate) images_answer_hits: bool,
    /// Squeezing gives disadvantage on attacks and Dexterity saves, and advantage to attackers.
    pub(crate) squeezing_hinders: bool,
    /// The space of an ally or a Tiny creature is no difficult terrain, and a Tiny or incapacitated enemy bars no way.
    pub(crate) friends_give_way: bool,
    /// A flyer falls when it is incapacitated, even if it could still move.
    pub(crate) incapacitated_flyers_fall: bool,
    /// The DC of hiding; otherwise it is the enemies' best passive Perception.
    pub(crate) hiding_dc: Option<i32>,
    /// Otherwise it gives back half of them.
    pub(crate) a_long_rest_gives_every_die: bool,
    /// The hit points that a hit die restores at least.
    pub(crate) least_of_a_hit_die: i32,
}

impl Ruleset {
    #[inline]
    pub(crate) fn of(edition: Edition) -> &'static Self {
        if edition == Edition::E2014 { &const { Self::new(false) } } else { &const { Self::new(true) } }
    }

    const fn new(revised: bool) -> Self {
        Self {
            surprise_costs_a_turn: !revised,
            unseen_act_first: revised,
            grapple_hinders_attacks: revised,
            stun_stops_movement: !revised,
            exhaustion_is_a_penalty: revised,
            hardest_concentration: if revised { 30 } else { i32::MAX },
            one_slot_a_turn: revised,
            countered_slot_is_kept: revised,
            images_answer_hits: revised,
            squeezing_hinders: !revised,
            friends_give_way: revised,
            incapacitated_flyers_fall: revised,
            hiding_dc: if revised { Some(15) } else { None },
            a_long_rest_gives_every_die: revised,
            least_of_a_hit_die: revised as i32,
        }
    }
}

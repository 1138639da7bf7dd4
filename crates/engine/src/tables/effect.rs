//! A compiled effect, and the modifiers that it shares with passive traits.

use std::sync::Arc;

use highlander_statblock::{Amount, DamageTypes, Deed, Ending, Modifier, Name};

use super::{
    Burden, Defence, Guard, Hints, Keywords, Mobility, Moments, Move, Occasions, Op, Profile, Results,
    SaveRule, Status, Wants,
};

/// A set of modifiers, sorted by how they are looked up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Passives {
    pub(crate) status: Status,
    /// Those that are looked at roll by roll.
    pub(crate) rules: Vec<Rule>,
    /// Those of all its rules.
    pub(crate) occasions: Occasions,
    /// The saves on which a trait gives advantage, with no `if`. It is so common that it is no rule.
    pub(crate) favoured_saves: Occasions,
    /// It may be proof against a move with any of these.
    pub(crate) wards: Keywords,
    pub(crate) defences: Vec<Defence>,
    /// The damage that any of those is about.
    pub(crate) guarded: DamageTypes,
    pub(crate) armor_bonus: i32,
    pub(crate) armor_floor: i32,
    pub(crate) speed_change: i32,
    /// The damage that keeps it from rising again.
    pub(crate) bane: DamageTypes,
    pub(crate) mobility: Mobility,
}

/// A situational modifier.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) modifier: Modifier,
    pub(crate) occasions: Occasions,
    pub(crate) guard: Guard,
    pub(crate) work: usize,
}

impl Rule {
    /// Whether "it" is its bearer's own attack, and not an enemy's move.
    pub(crate) fn is_about_its_own_rolls(&self) -> bool {
        self.occasions.intersects(Occasions::ANY_ATTACK | Occasions::ANY_DAMAGE)
    }
}

bitflags::bitflags! {
    /// The events that end an effect.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Ends: u32 {
        const THIS_TURN = 1;
        const TURN_START = 1 << 1;
        const TURN_END = 1 << 2;
        const SOURCE_TURN_START = 1 << 3;
        const SOURCE_TURN_END = 1 << 4;
        const DAMAGED = 1 << 5;
        const HEALED = 1 << 6;
        const DROPPED = 1 << 7;
        const ATTACKS = 1 << 8;
        const CASTS = 1 << 9;
        const HARMS = 1 << 10;
        const ATTACKED = 1 << 11;
        const SOURCE_DROPS = 1 << 12;
        const SOURCE_INCAPACITATED = 1 << 13;
        const CONCENTRATION = 1 << 14;
        /// It is only being prone, which standing up ends.
        const STANDS = 1 << 15;
        /// It has a number of `rounds`, a `save`, or a `save_when_damaged`.
        const TIME = 1 << 16;
        const SAVE = 1 << 17;
        const SAVE_WHEN_DAMAGED = 1 << 18;
        const SOURCE_ATTACKS = 1 << 19;
        const SPELL_OVER = 1 << 20;
        const UNFORTIFIED = 1 << 21;
    }
}

impl Ends {
    /// Those that happen to an effect's maker, and not to its bearer.
    pub(crate) const BY_THE_SOURCE: Self = Self::SOURCE_TURN_START
        .union(Self::SOURCE_TURN_END)
        .union(Self::SOURCE_DROPS)
        .union(Self::SOURCE_INCAPACITATED)
        .union(Self::CONCENTRATION)
        .union(Self::SPELL_OVER)
        .union(Self::TIME);
    pub(crate) const AT_A_WOUND: Self = Self::DAMAGED.union(Self::SAVE_WHEN_DAMAGED).union(Self::UNFORTIFIED);
    pub(crate) const NEXT_TURN: Self =
        Self::TURN_START.union(Self::TURN_END).union(Self::SOURCE_TURN_START).union(Self::SOURCE_TURN_END);
}

/// What an effect is, whoever bears it.
#[derive(Clone, Debug, Default)]
pub(crate) struct EffectRule {
    pub(crate) name: Name,
    /// Effects with the same identity do not stack on one creature.
    pub(crate) identity: Name,
    pub(crate) passives: Passives,
    /// The condition without which it fails whole.
    pub(crate) essence: Status,
    pub(crate) hints: Hints,
    /// It changes its bearer's armor class, defences, speed, exhaustion or side.
    pub(crate) alters_numbers: bool,
    /// Its bearer can have it from each maker apart, as it can a condition.
    pub(crate) is_personal: bool,
    /// What the log calls the state that it puts its bearer in, if that is no condition.
    pub(crate) plight: Option<&'static str>,
    pub(crate) ends: Ends,
    /// How long it lasts, if a fight can outlast it; and in minutes, if it has any time limit.
    pub(crate) rounds: Option<u32>,
    pub(crate) minutes: Option<u32>,
    pub(crate) save: Option<SaveRule>,
    pub(crate) save_when_damaged: Option<SaveRule>,
    /// The ways in which an action can end it.
    pub(crate) escapes: Vec<Ending>,
    pub(crate) carried: Vec<Move>,
    pub(crate) moments: Moments,
    pub(crate) then: Results,
    pub(crate) after: Results,
    pub(crate) count: Option<Amount>,
    pub(crate) most: i32,
    pub(crate) limit: Option<u8>,
    pub(crate) is_mark: bool,
    pub(crate) burden: Burden,
    /// What it gives a healer to work on, if an enemy made it.
    pub(crate) affliction: Wants,
    /// Tactics see nothing in it.
    pub(crate) is_idle: bool,
    /// It is borne by being in a zone, or by the zone's maker for as long as that lasts.
    pub(crate) is_of_a_zone: bool,
    pub(crate) keeps_up_a_zone: bool,
    pub(crate) form: Option<Form>,
}

/// What an effect's bearer fights as.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub(crate) name: Name,
    pub(crate) profile: Arc<Profile>,
    pub(crate) has_own_hit_points: bool,
    /// Otherwise it is made from its maker's stat block, and fits nobody else.
    pub(crate) has_own_mind: bool,
}

impl EffectRule {
    /// Whether time, a save or an action can end it.
    pub(crate) fn can_pass(&self) -> bool {
        self.longest().is_some() || self.save.is_some() || !self.escapes.is_empty()
    }

    /// Whether it takes its bearer out of the fight for good.
    #[inline(always)]
    pub(crate) fn is_final(&self) -> bool {
        self.passives.status.intersects(Status::PETRIFIED | Status::AWAY)
            && !self.can_pass()
            && (self.ends - Ends::SAVE_WHEN_DAMAGED).is_empty()
    }

    /// Whether it costs its bearer much of its offence.
    pub(crate) fn is_disabling(&self) -> bool {
        let Burden { turn, attacks, spells, .. } = self.burden;
        turn + attacks.max(spells) >= 0.2
            || self.passives.status.intersects(Status::CHARMED | Status::BLINDED)
    }

    /// Whether anyone would rather not walk into it.
    pub(crate) fn is_a_hazard(&self) -> bool {
        !self.carried.is_empty() || self.passives.status.intersects(Status::CONDITIONS - Status::DEAFENED)
    }

    /// What a save to end it is a save against.
    #[inline]
    pub(crate) fn occasions(&self) -> Occasions {
        Occasions::save_against(self.passives.status)
    }

    /// Whether its bearer takes it into the next fight. What another made stays only if it needs no maker.
    pub(crate) fn outlasts_the_fight(&self, is_its_own: bool) -> bool {
        let needs_a_maker = self.passives.status.intersects(Status::PERSONAL) || self.calls_on_its_maker();
        let is_of_the_place = self.is_of_a_zone
            || self.keeps_up_a_zone
            || self.passives.status.intersects(Status::HIDDEN | Status::TRANSFORMED);
        let stays = !self.can_pass() && !self.ends.intersects(Ends::STANDS) && !is_of_the_place;
        stays && (is_its_own || !(needs_a_maker || self.ends.intersects(Ends::BY_THE_SOURCE)))
    }

    fn calls_on_its_maker(&self) -> bool {
        let mut calls = false;
        for results in self.carried.iter().map(|it| &it.always).chain([&self.then, &self.after]) {
            results.visit(&mut |list| {
                calls |= list.rest.iter().any(|op| match op {
                    Op::Use(_) | Op::Summon(_) | Op::Deed(Deed::Act | Deed::Split) => true,
                    Op::Apply(rule) => rule.calls_on_its_maker(),
                    _ => false,
                });
            });
        }
        calls
    }

    #[inline]
    pub(crate) fn longest(&self) -> Option<u32> {
        if self.ends.intersects(Ends::THIS_TURN | Ends::NEXT_TURN) { Some(1) } else { self.rounds }
    }
}

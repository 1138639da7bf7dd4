//! One creature in a fight.

use std::ops::{Deref, DerefMut};

use highlander_statblock::{Ability, DamageType, DamageTypes, Size, Trigger};

use super::Standing;
use crate::tables::{Ends, Hints, Keywords, Moments, Move, Nature, Needs, Occasions, Origin, Status, Wants};
use crate::{Fate, Id, Policy, Profile, Selector, Side};

/// Every type of damage, and that which has none.
#[inline(always)]
pub(super) fn any_damage() -> DamageTypes {
    DamageTypes::ALL | DamageType::Untyped.into()
}

bitflags::bitflags! {
    /// What a creature has used since its turn started.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Spent: u16 {
        const ACTION = 1;
        const BONUS_ACTION = 1 << 1;
        const REACTION = 1 << 2;
        const ATTACK = 1 << 3;
        const SLOT = 1 << 4;
        const LEVELLED_SPELL = 1 << 5;
        const BONUS_SPELL = 1 << 6;
        /// It has taken the damage that keeps it from rising.
        const SEARED = 1 << 7;
        /// What it has done on a map that lasts until then.
        const DISENGAGED = 1 << 8;
        const DODGING = 1 << 9;
        const READIED = 1 << 10;
        const SOUGHT_COVER = 1 << 11;
        /// It has had its chance to move after its action.
        const PARTED = 1 << 13;
        /// It has rolled a weapon's damage twice.
        const SAVAGERY = 1 << 12;
    }
}

/// It fills two cache lines, and is found from its id by a shift.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Creature<'p> {
    pub(crate) profile: &'p Profile,
    /// Its profile's, if it follows the policy.
    pub(crate) habit: Option<&'p Move>,
    pub(crate) state: State,
}

/// All of a creature that can change, but for its [stock](super::Field::stocks).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct State {
    /// [Worked out](super::Field::refresh) from its profile and its effects, like all down to `exhaustion`.
    pub(crate) status: Status,
    pub(crate) hints: Hints,
    /// The occasions for which it has a situational modifier.
    pub(crate) rules: Occasions,
    pub(crate) moments: Moments,
    /// What would end an effect that it bears or has made, if it happened to it.
    pub(crate) ends: Ends,
    /// Damage that it may have some defence against.
    pub(crate) guarded: DamageTypes,
    /// The part of that which its effects are about.
    pub(crate) guarded_by_effects: DamageTypes,
    /// It may be proof against a move with any of these.
    pub(crate) wards: Keywords,
    /// Damage that may do nothing to it: all damage, if anything but its own immunities could be in the way.
    pub(crate) doubtful: DamageTypes,
    /// What its enemies' effects give a healer to work on.
    pub(crate) afflictions: Wants,
    pub(crate) armor_class: i32,
    /// The side that it fights for now.
    pub(crate) side: u8,
    pub(crate) exhaustion: u8,

    pub(crate) hit_points: i32,
    pub(crate) maximum: i32,
    pub(crate) temporary: i32,
    pub(crate) initiative: i32,
    pub(crate) fate: Fate,
    pub(crate) spent: Spent,
    /// The supplies that it has none of.
    pub(crate) lacks: Needs,
    /// The side that it came with.
    pub(crate) home: u8,
    pub(crate) selector: Selector,
    pub(crate) policy: Policy,
    pub(crate) thrift: u8,
    pub(crate) size: Size,
    pub(crate) nature: Nature,
    /// Its place in the order of turns.
    pub(crate) place: u8,
    pub(crate) legendary_uses: u8,
    pub(crate) legendary_left: u8,
    pub(crate) strength_lost: u8,
    pub(crate) death_successes: u8,
    pub(crate) death_failures: u8,
    pub(crate) has_acted: bool,
    pub(crate) has_dropped: bool,
    pub(crate) is_summoned: bool,
    /// It is dead, and nothing is left to raise.
    pub(crate) has_vanished: bool,
    /// The move of its latest attack.
    pub(crate) last_attack: u16,
}

impl Deref for Creature<'_> {
    type Target = State;

    #[inline(always)]
    fn deref(&self) -> &State {
        &self.state
    }
}

impl DerefMut for Creature<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut State {
        &mut self.state
    }
}

impl<'p> Creature<'p> {
    /// It has no hit points until it is admitted to a field.
    #[inline]
    pub(crate) fn new(profile: &'p Profile, side: u8, terms: Side) -> Self {
        let legendary_uses = profile.legendary_uses[usize::from(terms.in_lair)];
        let habit =
            profile.habit.filter(|_| terms.policy == Policy::Best).map(|index| profile.move_at(index));
        let state = State {
            status: profile.passives.status,
            hints: profile.hints,
            rules: profile.passives.occasions,
            moments: profile.moments,
            ends: Ends::empty(),
            guarded: profile.guarded_damage,
            guarded_by_effects: DamageTypes::default(),
            wards: profile.passives.wards,
            doubtful: profile.doubtful_at_first,
            afflictions: Wants::empty(),
            armor_class: profile.armor_class,
            side,
            exhaustion: 0,
            hit_points: 0,
            maximum: 0,
            temporary: 0,
            initiative: 0,
            fate: Fate::Up,
            spent: Spent::empty(),
            lacks: profile.lacks,
            home: side,
            selector: terms.selector.unwrap_or_else(|| Selector::usual_for(profile)),
            policy: terms.policy,
            thrift: terms.thrift,
            size: profile.block.size,
            nature: profile.nature,
            place: 0,
            legendary_uses,
            legendary_left: legendary_uses,
            strength_lost: 0,
            death_successes: 0,
            death_failures: 0,
            has_acted: false,
            has_dropped: false,
            is_summoned: false,
            has_vanished: false,
            last_attack: 0,
        };
        Self { profile, habit, state }
    }

    /// Gives it status that no effect does, and so takes it off the shortcuts.
    #[inline(always)]
    pub(crate) fn give(&mut self, status: Status) {
        self.status |= status;
        self.doubtful = any_damage();
        self.hints -= Hints::PLAIN_ATTACKER | Hints::PLAIN_TARGET | Hints::DEFENCELESS;
    }

    /// Its nature says its size too, for an `if` to ask.
    pub(crate) fn resize(&mut self, size: Size) {
        (self.size, self.nature) = (size, (self.nature - Nature::SIZES) | Nature::of_size(size));
    }

    /// Whether it has any of `hints`.
    #[inline(always)]
    pub(crate) fn has(&self, hints: Hints) -> bool {
        self.hints.intersects(hints)
    }

    /// Whether it has any of `status`.
    #[inline]
    pub(crate) fn is(&self, status: Status) -> bool {
        self.status.intersects(status)
    }

    /// Whether it is standing, and able to do anything at all.
    #[inline]
    pub(crate) fn is_able(&self) -> bool {
        !self.is(Status::INCAPACITATED)
    }

    #[inline(always)]
    pub(crate) fn loses_its_turn(&self) -> bool {
        self.is(Status::INCAPACITATED | Status::SURPRISED)
            || self.status.contains(Status::NO_ACTIONS | Status::NO_BONUS_ACTIONS)
    }

    /// Whether it is dodging, and still able to.
    pub(crate) fn dodges(&self) -> bool {
        self.spent.contains(Spent::DODGING) && !self.is(Status::INCAPACITATED | Status::IMMOBILE)
    }

    #[inline]
    pub(crate) fn can_act(&self) -> bool {
        let has_chosen = self.is(Status::ACTION_OR_BONUS) && self.spent.contains(Spent::BONUS_ACTION);
        !has_chosen && !self.is(Status::INCAPACITATED | Status::SURPRISED | Status::NO_ACTIONS)
    }

    pub(crate) fn can_take_bonus_action(&self) -> bool {
        let has_chosen = self.is(Status::ACTION_OR_BONUS) && self.spent.contains(Spent::ACTION);
        !has_chosen
            && !self.is(Status::INCAPACITATED | Status::SURPRISED | Status::NO_BONUS_ACTIONS)
            && !self.spent.contains(Spent::BONUS_ACTION)
    }

    pub(crate) fn can_react(&self) -> bool {
        !self.is(Status::INCAPACITATED | Status::SURPRISED | Status::NO_REACTIONS)
            && !self.spent.contains(Spent::REACTION)
    }

    /// Whether it may have something to do on, or after, another's turn.
    #[inline]
    pub(crate) fn is_watchful(&self) -> bool {
        let theirs = const {
            Moments::of(&[
                Trigger::EnemyTurnStart,
                Trigger::AnyTurnEnd,
                Trigger::EnemyCasting,
                Trigger::AllyFailingSave,
            ])
            .with(Moments::AROUND_AN_ALLY)
        };
        self.moments.overlaps(theirs) || self.legendary_uses > 0
    }

    /// Whether the field has to take any note of its coming.
    #[inline]
    pub(crate) fn has_quirks(&self) -> bool {
        self.moments != Moments::default()
            || self.is_watchful()
            || self.is(Status::CONDITIONS)
            || self.profile.has_supplies
    }

    /// The origin of its damage, once any enchantment of its weapons is counted.
    #[inline(always)]
    pub(crate) fn origin_of(&self, origin: Origin) -> Origin {
        if origin.contains(Origin::WEAPON) && self.is(Status::MAGIC_WEAPONS) {
            origin | Origin::MAGICAL
        } else {
            origin
        }
    }

    /// Whether this damage would keep it from rising again, where nothing has yet.
    #[inline(always)]
    pub(crate) fn is_seared_by(&self, types: DamageTypes) -> bool {
        self.is(Status::LINGERS)
            && self.profile.passives.bane.overlaps(types)
            && !self.spent.contains(Spent::SEARED)
    }

    pub(crate) fn strength(&self) -> i32 {
        i32::from(self.profile.block.abilities.str) - i32::from(self.strength_lost)
    }

    /// How far its Strength modifier has fallen.
    pub(crate) fn strength_penalty(&self) -> i32 {
        self.profile.block.abilities.modifier(Ability::Strength) - (self.strength() / 2 - 5)
    }

    /// The same, for its melee weapon attacks: one that is nimbler than it is strong is taken to use Dexterity.
    pub(crate) fn melee_penalty(&self) -> i32 {
        let abilities = self.profile.block.abilities;
        if abilities.str >= abilities.dex { self.strength_penalty() } else { 0 }
    }

    #[inline]
    pub(crate) fn standing(&self, id: Id) -> Standing<'p> {
        let State { hit_points, maximum, fate, has_dropped, is_summoned, .. } = self.state;
        Standing {
            id,
            profile: self.profile,
            side: self.home.into(),
            hit_points,
            maximum,
            fate,
            has_dropped,
            is_summoned,
        }
    }
}

/// What a creature goes back to when its form ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Former {
    pub(crate) id: Id,
    /// Its hit points and their maximum, if the form has its own.
    pub(crate) health: Option<(i32, i32)>,
    pub(super) size: Size,
    pub(super) strength_lost: u8,
}

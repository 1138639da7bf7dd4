//! A feature as it is being used.

use std::sync::LazyLock;

use highlander_statblock::{
    Attack, Carried, Checked, DamageType, Feature, Name, Pick, Requirement, Routine, Section, Step, Target,
    Trigger, Uses,
};

use super::{Steps, damage_of, room_in};

/// An `if` and an `unless`.
pub(crate) type Terms<'p> = [&'p [Requirement]; 2];

#[derive(Clone, Copy)]
pub(crate) struct Move<'p> {
    index: u32,
    when: Option<Trigger>,
    pub(crate) section: Section,
    pub(crate) feature: &'p Feature,
    /// The way in which a multiattack is taken.
    pub(crate) routine: Option<&'p Routine>,
    /// It is this trigger of one of the feature's effects.
    pub(crate) carried: Option<&'p Carried>,
    /// It is what an effect does later, which is no new use of the feature.
    pub(crate) is_later: bool,
}

impl<'p> Move<'p> {
    pub(crate) fn all_of(sheet: &'p Checked) -> Vec<Self> {
        let mut moves = Vec::new();
        for (section, feature) in sheet.features().iter().filter(|(_, feature)| feature.is_active()) {
            for way in 0..feature.multiattack.len().max(1) {
                let (index, routine) = (moves.len() as u32, feature.multiattack.get(way));
                moves.push(Self {
                    index,
                    when: feature.when,
                    section: *section,
                    feature,
                    routine,
                    carried: None,
                    is_later: false,
                });
            }
        }
        moves
    }

    /// What "it" is when nothing is being done.
    pub(crate) fn nothing() -> Self {
        static NOTHING: LazyLock<Feature> = LazyLock::new(Feature::default);
        Self {
            index: 0,
            when: None,
            section: Section::Trait,
            feature: &NOTHING,
            routine: None,
            carried: None,
            is_later: true,
        }
    }

    pub(crate) fn later(self, carried: Option<&'p Carried>) -> Self {
        let when = carried.map_or(self.feature.when, |it| it.when);
        Self { section: Section::Trait, when, carried, is_later: true, ..self }
    }

    /// Its number in events.
    pub(crate) fn index(self) -> usize {
        self.index as usize
    }

    /// The feature, if this is a use of it.
    pub(crate) fn fresh(self) -> Option<&'p Feature> {
        (!self.is_later).then_some(self.feature)
    }

    pub(crate) fn is(self, other: Self) -> bool {
        std::ptr::eq(self.feature, other.feature)
            && self.carried.map(std::ptr::from_ref) == other.carried.map(std::ptr::from_ref)
    }

    pub(crate) fn name(self) -> &'p Name {
        &self.feature.name
    }

    pub(crate) fn when(self) -> Option<Trigger> {
        self.when
    }

    pub(crate) fn aim(self) -> Option<Target> {
        self.carried.map_or(self.feature.target, |it| it.target)
    }

    /// Whether it is used once, on one enemy or one ally.
    pub(crate) fn is_at_one(self) -> bool {
        matches!(
            self.aim(),
            None | Some(
                Target::Enemy | Target::Enemies(1) | Target::Ally | Target::Allies(1) | Target::AnotherAlly
            )
        ) && self.fresh().is_some_and(|it| it.times.unwrap_or(1) == 1)
    }

    pub(crate) fn is_aura(self) -> bool {
        self.when() == Some(Trigger::EnemyTurnStart)
    }

    /// How many it catches at once, if it is aimed at several.
    pub(crate) fn room(self) -> Option<usize> {
        self.aim().and_then(room_in).filter(|_| !self.is_aura())
    }

    pub(crate) fn terms(self) -> Terms<'p> {
        self.carried.map_or([&self.feature.requires, &self.feature.unless], |it| [&it.requires, &it.unless])
    }

    pub(crate) fn has_terms(self) -> bool {
        self.terms().iter().any(|it| !it.is_empty())
    }

    /// Its `do`.
    pub(crate) fn steps(self) -> &'p [Step] {
        self.carried.map_or(&self.feature.steps, |it| &it.steps)
    }

    pub(crate) fn attack(self) -> Option<Attack> {
        self.fresh()?.attack
    }

    pub(crate) fn has_a_roll(self) -> bool {
        self.fresh().is_some_and(|it| it.attack.is_some() || it.save.is_some())
    }

    /// What it does if it works.
    pub(crate) fn outcome(self) -> &'p [Step] {
        match self.fresh() {
            Some(it) if it.attack.is_some() => &it.hit,
            Some(it) if it.save.is_some() => &it.fail,
            _ => self.steps(),
        }
    }

    /// The type of the `weapon` damage that joins it.
    pub(crate) fn weapon_type(self) -> DamageType {
        let first = self.outcome().first().and_then(damage_of).and_then(|(_, damage_type)| damage_type);
        first.or_else(|| self.outcome().opening_types().iter().next()).unwrap_or(DamageType::Untyped)
    }

    pub(crate) fn is_tagged(self, tag: &str) -> bool {
        self.feature.tags.iter().any(|own| own.as_str().eq_ignore_ascii_case(tag))
    }

    pub(crate) fn is_magical(self) -> bool {
        let is_spell_attack = self.feature.attack.is_some_and(|attack| !attack.is_weapon());
        self.feature.spell.is_some() || is_spell_attack || self.is_tagged("magical")
    }

    pub(crate) fn is_casting(self) -> bool {
        self.feature.spell.is_some() && self.section != Section::Trait && !self.is_tagged("ongoing")
    }

    pub(crate) fn needs_concentration(self) -> bool {
        self.fresh().is_some_and(|it| it.concentration)
    }

    /// Whether it needs its target within arm's reach.
    pub(crate) fn is_close(self) -> bool {
        self.fresh()
            .is_some_and(|it| it.range.is_none() && it.attack.map_or(it.reach.is_some(), Attack::is_melee))
    }

    /// Whether it is a melee attack by the user's own hand.
    pub(crate) fn is_in_person(self) -> bool {
        let Feature { attack, range, reach, .. } = self.feature;
        attack.is_some_and(|it| it.is_melee() && (it.is_weapon() || range.is_none() || reach.is_some()))
    }

    /// An aura catches no more in a round than an area of its size.
    pub(crate) fn limit(self) -> Option<Uses> {
        let room = || self.aim().filter(|_| self.is_aura()).and_then(room_in)?.try_into().ok();
        self.fresh()?.uses.or_else(|| room().map(Uses::PerRound))
    }

    /// Whether it takes nothing but an action, as most attacks do.
    pub(crate) fn is_free(self) -> bool {
        let Feature { uses, slot, spell, concentration, .. } = self.feature;
        let is_untimed = !matches!(self.section, Section::Reaction | Section::BonusAction);
        is_untimed && uses.is_none() && slot.is_none() && spell.is_none() && !concentration && !self.is_aura()
    }

    pub(crate) fn shares_uses_with(self, other: Self) -> bool {
        self.is(other) || (self.feature.pool.is_some() && self.feature.pool == other.feature.pool)
    }

    /// Whether another feature that calls on `pick` can mean this one.
    pub(crate) fn answers_to(self, pick: &Pick) -> bool {
        let is_action = self.section == Section::Action;
        self.when().is_none()
            && match pick {
                Pick::Named(name) => self.name() == name && self.section != Section::LegendaryAction,
                Pick::Spell => is_action && self.is_casting(),
                Pick::Cantrip => is_action && self.is_casting() && self.feature.spell == Some(0),
                Pick::RangedAttack => is_action && matches!(self.attack(), Some(Attack::RangedWeapon(_))),
                _ => is_action && self.attack().is_some_and(Attack::is_melee),
            }
    }
}

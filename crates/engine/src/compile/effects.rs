//! Compiling effects.

use highlander_statblock::{Amount, Block, Condition, DamageTypes, Ending, Formula, Modifier, Name};

use super::guards;
use crate::ROUND_LIMIT;
use crate::tables::*;
use crate::tactics::forethought::burden;

/// The highest count of any effect, which keeps the bonuses that it multiplies in range.
const HIGHEST_COUNT: i32 = 1000;

/// A form that does no more damage than this in a round takes its bearer out of the fight.
const HARMLESS: f32 = 1.5;

const PLIGHTS: [(Status, &str); 4] = [
    (Status::SWALLOWED, "swallowed"),
    (Status::DOMINATED, "dominated"),
    (Status::AWAY, "out of reach"),
    (Status::BERSERK, "berserk"),
];

/// A condition on its own.
pub(super) fn condition(condition: Condition) -> EffectRule {
    let mut block = Block::default();
    block.effect = Some(vec![Modifier::Suffers(condition)]);
    effect(&block, &Name::new(condition.word()))
}

/// What a creature has once it has hidden.
pub(super) fn hidden() -> EffectRule {
    let mut block = Block::default();
    (block.effect, block.until) = (
        Some(vec![Modifier::Noticeable]),
        vec![Ending::Attacks, Ending::Harms, Ending::Casts, Ending::Dropped],
    );
    let mut rule = effect(&block, &Name::new("Hiding"));
    (rule.passives.status, rule.plight) = (Status::HIDDEN, Some("hidden"));
    rule
}

pub(super) fn effect(block: &Block, feature: &Name) -> EffectRule {
    effect_with(block, feature, None)
}

/// All of an effect but its steps.
pub(super) fn effect_with(block: &Block, feature: &Name, form: Option<Form>) -> EffectRule {
    let modifiers = block.effect.as_deref().unwrap_or_default();
    let name = block.name.as_ref().unwrap_or(feature).shortened();
    let mut rule = EffectRule {
        // One feature can make several effects, all under its own name.
        identity: Name::new(&format!("{name} {:?}", block.name.is_none().then_some(modifiers))),
        count: block.count.clone(),
        most: block.most.map_or(HIGHEST_COUNT, i32::from).min(HIGHEST_COUNT),
        limit: block.limit,
        is_mark: modifiers.is_empty() && block.on.is_empty() && form.is_none(),
        name,
        form,
        ..EffectRule::default()
    };
    modifiers.iter().for_each(|modifier| rule.passives.add(*modifier, &block.during, &[]));
    if let Some(Modifier::Suffers(first)) = modifiers.first() {
        rule.essence = Status::of(*first);
    }
    block.until.iter().for_each(|ending| rule.add_ending(ending));
    rule.add_what_conditions_imply();
    rule.burden = burden(&rule, modifiers, block.worth.map_or(0.0, f32::from));
    rule.add_hints();
    rule
}

impl EffectRule {
    #[deny(clippy::wildcard_enum_match_arm)]
    fn add_ending(&mut self, ending: &Ending) {
        let mut lasts = |rounds: u32| {
            self.minutes = self.minutes.into_iter().chain([rounds / 10]).min();
            self.rounds =
                self.rounds.into_iter().chain([rounds]).min().filter(|rounds| *rounds < ROUND_LIMIT);
        };
        match ending {
            Ending::Rounds(rounds) => lasts(u32::from(*rounds)),
            Ending::Minutes(minutes) => lasts(10 * u32::from(*minutes)),
            Ending::Hours(hours) => lasts(600 * u32::from(*hours)),
            Ending::Save(save) => self.save = Some(guards::save(save)),
            Ending::SaveWhenDamaged(save) => self.save_when_damaged = Some(guards::save(save)),
            Ending::Escape(_)
            | Ending::HardEscape(_)
            | Ending::Check(..)
            | Ending::Action
            | Ending::Destroyed(..) => {
                self.escapes.push(ending.clone());
            }
            Ending::ThisTurn => self.ends |= Ends::THIS_TURN,
            Ending::TurnStart => self.ends |= Ends::TURN_START,
            Ending::TurnEnd => self.ends |= Ends::TURN_END,
            Ending::SourceTurnStart => self.ends |= Ends::SOURCE_TURN_START,
            Ending::SourceTurnEnd => self.ends |= Ends::SOURCE_TURN_END,
            Ending::Damaged => self.ends |= Ends::DAMAGED,
            Ending::Healed => self.ends |= Ends::HEALED,
            Ending::Dropped => self.ends |= Ends::DROPPED,
            Ending::Attacks => self.ends |= Ends::ATTACKS,
            Ending::Casts => self.ends |= Ends::CASTS,
            Ending::Harms => self.ends |= Ends::HARMS,
            Ending::Attacked => self.ends |= Ends::ATTACKED,
            Ending::SourceDrops => self.ends |= Ends::SOURCE_DROPS,
            Ending::SourceIncapacitated => self.ends |= Ends::SOURCE_INCAPACITATED,
            Ending::SourceAttacks => self.ends |= Ends::SOURCE_ATTACKS,
            Ending::SpellOver => self.ends |= Ends::SPELL_OVER,
            Ending::Unfortified => self.ends |= Ends::UNFORTIFIED,
            _ => {}
        }
        self.ends.set(Ends::TIME, self.rounds.is_some());
        self.ends.set(Ends::SAVE, self.save.is_some());
        self.ends.set(Ends::SAVE_WHEN_DAMAGED, self.save_when_damaged.is_some());
    }

    fn add_what_conditions_imply(&mut self) {
        if self.form.is_some() {
            self.passives.status |= Status::TRANSFORMED;
            self.ends |= Ends::DROPPED;
        }
        let status = self.passives.status;
        let is_all = self.passives.rules.is_empty() && self.passives.defences.is_empty();
        if status == Status::PRONE && is_all && !self.can_pass() && self.ends.is_empty() {
            self.ends |= Ends::STANDS;
        }
        if status.contains(Status::GRAPPLED) {
            self.ends |= Ends::SOURCE_INCAPACITATED;
        }
        if status.intersects(Status::HELD | Status::DOMINATED) {
            self.ends |= Ends::SOURCE_DROPS;
        }
        if status.contains(Status::EXHAUSTED) {
            self.count.get_or_insert(Amount::Rolled(Formula::flat(1)));
        }
        if status.contains(Status::PETRIFIED) {
            self.passives.add(
                Modifier::Resists(highlander_statblock::Defence::Always(DamageTypes::ALL)),
                &[],
                &[],
            );
        }
    }

    fn add_hints(&mut self) {
        let Passives { status, armor_bonus, armor_floor, speed_change, ref defences, .. } = self.passives;
        self.hints = Hints::HAS_EFFECTS;
        self.hints.set(Hints::ESCAPABLE, !self.escapes.is_empty());
        let is_harmless = self.form.as_ref().is_some_and(|it| it.profile.offence.threat <= HARMLESS);
        let is_out_of_it = self.burden.turn >= 1.0 || is_harmless || status.contains(Status::CHARMED);
        let is_fragile = self.ends.intersects(Ends::DAMAGED | Ends::SAVE_WHEN_DAMAGED);
        self.hints.set(Hints::SUBDUED, is_out_of_it && is_fragile && !status.contains(Status::DOMINATED));
        self.alters_numbers = [armor_bonus, armor_floor, speed_change] != [0; 3]
            || !defences.is_empty()
            || status.intersects(Status::EXHAUSTED | Status::DOMINATED | Status::TRANSFORMED);
        self.is_personal = self.count.is_none()
            && (status.intersects(Status::CONDITIONS | Status::HELD | Status::AVERTED)
                || self.ends.contains(Ends::SOURCE_ATTACKS))
            && !self.ends.contains(Ends::STANDS);
        self.plight = PLIGHTS.iter().find(|(plight, _)| status.contains(*plight)).map(|(_, word)| *word);
    }
}

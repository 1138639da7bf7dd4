//! The engine's events that pass into the JSON one for one.

use highlander_engine::{Basic, CheckPurpose, Conditions, Event, SavePurpose, Strike};

use crate::events::{Happening, Obstacle, Roll};

/// `None` for an event that the recorder handles itself, or leaves out.
pub(super) fn restated<'p>(event: &Event<'p>) -> Option<Happening<'p>> {
    let thwarted = |strike, obstacle| {
        let (actor, target, action) = parties(strike);
        Happening::Thwarted { actor, target, action, obstacle }
    };
    Some(match *event {
        Event::Attack { strike, roll, .. } => {
            let (actor, target, action) = parties(strike);
            Happening::Attack {
                actor,
                target,
                action,
                roll: Roll::new(roll.d20, roll.bonus),
                armor_class: roll.armor_class,
                cover: roll.cover.into(),
                outcome: roll.outcome.into(),
                foiled: roll.foiled,
                rescued: roll.rescued,
                damage: Vec::new(),
            }
        }
        Event::Save { strike, roll, .. } => {
            let (actor, target, action) = parties(strike);
            Happening::Save {
                actor,
                target,
                action,
                purpose: purpose(roll.purpose),
                ability: roll.ability.word(),
                roll: roll.d20.map(|d20| Roll::new(d20, roll.bonus)),
                dc: roll.dc,
                saved: roll.saved,
                critical: roll.critical,
                rescued: roll.rescued,
                damage: Vec::new(),
            }
        }
        Event::Cancelled { strike, .. } => thwarted(strike, Obstacle::Cancelled),
        Event::Unaffected { strike, reflected: true, .. } => thwarted(strike, Obstacle::Reflected),
        Event::Unaffected { strike, .. } => thwarted(strike, Obstacle::Unaffected),
        Event::NoRoom { summoner, .. } => Happening::Summon { actor: summoner.index(), target: None },
        Event::TurnLost { id, conditions, surprised, .. } => {
            Happening::LostTurn { actor: id.index(), conditions: listed(conditions), surprised }
        }
        Event::Idles { id, .. } => Happening::Idle { actor: id.index() },
        Event::Recharge { id, of, face, ready, .. } => {
            Happening::Recharge { actor: id.index(), action: of.name(), face, ready }
        }
        Event::Weakened { id, strength, .. } => Happening::Weaken { target: id.index(), strength },
        Event::Resists { id, conditions, .. } => {
            Happening::Immune { target: id.index(), conditions: listed(conditions) }
        }
        Event::Struggles { id, effect, check, freed, .. } => {
            let (total, dc) = check.unzip();
            let (actor, target, name) = (id.index(), effect.bearer.index(), effect.name.as_str());
            Happening::Struggle {
                actor,
                target,
                name,
                conditions: listed(effect.conditions),
                total,
                dc,
                freed,
            }
        }
        // An escape's check is on the line of its struggle.
        Event::Check { strike, purpose, d20, bonus, dc, passed, .. } if purpose != CheckPurpose::Escape => {
            let (actor, target, action) = parties(strike);
            let purpose = match purpose {
                CheckPurpose::Medicine => "medicine",
                CheckPurpose::Stealth => "stealth",
                _ => "spell",
            };
            Happening::Check { actor, target, action, purpose, roll: Roll::new(d20, bonus), dc, passed }
        }
        Event::Vanishes { id, .. } => Happening::Vanish { target: id.index() },
        Event::Aftermath { .. } => Happening::Aftermath {},
        Event::Rests { is_long, .. } => Happening::Rest { is_long },
        Event::SpendsHitDice { id, count, .. } => Happening::HitDice { actor: id.index(), count },
        Event::Recovers { id, by, slots, uses, .. } => {
            Happening::Recover { actor: id.index(), action: by.as_str(), slots: slots.to_vec(), uses }
        }
        Event::DeathSave { id, d20, total, successes, failures, .. } => {
            let roll = Roll::new(d20, total - i32::from(d20.natural));
            Happening::DeathSave { actor: id.index(), roll, successes, failures }
        }
        Event::Takes { id, basic, is_quick, .. } => {
            Happening::BasicAction { actor: id.index(), action: name_of(basic)?, bonus_action: is_quick }
        }
        Event::Seizes { strike, is_readied, .. } => {
            let (actor, target, action) = parties(strike);
            Happening::Opportunity { actor, target, action, readied: is_readied }
        }
        Event::Lands { id, feet, is_hurt, .. } => {
            Happening::Landing { target: id.index(), feet, hurt: is_hurt }
        }
        Event::Flees { id, .. } => Happening::Flee { actor: id.index() },
        _ => return None,
    })
}

pub(super) fn parties(strike: Strike<'_>) -> (usize, usize, &str) {
    (strike.user.index(), strike.target.index(), strike.using.name())
}

fn listed(conditions: Conditions) -> Vec<&'static str> {
    conditions.iter().map(|condition| condition.word()).collect()
}

fn name_of(basic: Basic) -> Option<&'static str> {
    Some(match basic {
        Basic::Dash => "Dash",
        Basic::Disengage => "Disengage",
        Basic::Dodge => "Dodge",
        Basic::Hide => "Hide",
        Basic::Ready => "Ready",
        _ => return None,
    })
}

fn purpose(purpose: SavePurpose) -> &'static str {
    match purpose {
        SavePurpose::Repeated => "repeated",
        SavePurpose::Concentration => "concentration",
        SavePurpose::Own => "own",
        _ => "forced",
    }
}

//! Sorting modifiers by how the engine looks them up.

use highlander_statblock::{Modifier, Roll};

use crate::tables::{Guard, Keywords, Passives, Rule, Status};

impl Passives {
    pub(super) fn add(&mut self, modifier: Modifier, guard: &Guard) {
        let kind = status_of(modifier);
        self.status |= kind;
        if modifier.is_situational() {
            let dice = if let Modifier::Add(bonus, _) = modifier { bonus.dice.count.into() } else { 0 };
            let work = (dice + guard.requires.len() + guard.unless.len()) / 4;
            self.rules.push(Rule { modifier, kind, guard: guard.clone(), work });
        }
        match modifier {
            Modifier::ArmorBonus(bonus) => self.armor_bonus += bonus.average(),
            Modifier::ArmorAtLeast(floor) => self.armor_floor = self.armor_floor.max(floor.into()),
            Modifier::SpeedChange(feet) => self.speed_change += feet.average(),
            Modifier::Lingers(bane) => self.bane = self.bane | bane,
            _ if kind == Status::WARD_RULES => self.wards = self.wards.with(Keywords::needed_by(guard)),
            _ if kind == Status::DEFENCE_EFFECTS => self.defences.push(modifier),
            _ => {}
        }
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn status_of(modifier: Modifier) -> Status {
    use Modifier::*;
    match modifier {
        Suffers(condition) => Status::of(condition),
        Advantage(roll) | Disadvantage(roll) | Add(_, roll) => kind_of(roll),
        CriticalOn(_) | HitsAreCritical | AlwaysHits => Status::ATTACK_RULES,
        Exposed | Elusive | NeverExposed => Status::ATTACKED_RULES,
        SavesSucceed | Evasion => Status::SAVE_RULES,
        ExtraCriticalDice(_) | TripleCritical | RerollDamage(_) | DamageFloor(_) | Enfeebled => {
            Status::DAMAGE_RULES
        }
        Proof(_) => Status::PROOF_RULES,
        Unaffected | Reflects(_) => Status::WARD_RULES,
        Resists(_) | Vulnerable(_) | Immune(_) | Absorbs(_) => Status::DEFENCE_EFFECTS,
        MagicWeapons => Status::MAGIC_WEAPONS,
        NoActions => Status::NO_ACTIONS,
        NoBonusActions => Status::NO_BONUS_ACTIONS,
        NoReactions => Status::NO_REACTIONS,
        ActionOrBonus => Status::ACTION_OR_BONUS,
        OneAttack => Status::ONE_ATTACK,
        OneMeleeAttack => Status::MELEE_ONLY | Status::ONE_ATTACK | Status::NO_BONUS_ACTIONS,
        NoSpells => Status::NO_SPELLS,
        NoHealing => Status::NO_HEALING,
        NoTemporaryHitPoints => Status::NO_TEMPORARY,
        Immobile => Status::IMMOBILE,
        Reactive => Status::REACTIVE,
        SeesInvisible => Status::SEES_INVISIBLE,
        SeesInDarkness => Status::SEES_IN_DARKNESS,
        Anchored => Status::ANCHORED,
        Echolocates => Status::ECHOLOCATES,
        InDarkness => Status::IN_DARKNESS,
        InFog => Status::IN_FOG,
        Averted => Status::AVERTED,
        MirrorImages => Status::MIRRORED,
        Dominated => Status::DOMINATED,
        Berserk => Status::BERSERK,
        Away => Status::AWAY,
        Swallowed => Status::SWALLOWED,
        Attached => Status::ATTACHED,
        SharesDamage => Status::SHARES_DAMAGE,
        Lingers(_) => Status::LINGERS,
        BestHealer => Status::BEST_HEALER,
        BestHealed => Status::BEST_HEALED,
        ArmorBonus(_) | ArmorAtLeast(_) | SpeedChange(_) | HalfSpeed | Noticeable => Status::empty(),
        _ => Status::empty(),
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn kind_of(roll: Roll) -> Status {
    use Roll::*;
    match roll {
        Attacks | MeleeAttacks => Status::ATTACK_RULES,
        Saves | ConcentrationSaves | DeathSaves | SavesOf(_) | SavesAgainstMagic | SavesAgainstSpells
        | SavesAgainstPoison | SavesAgainst(_) => Status::SAVE_RULES,
        Checks | Initiative => Status::CHECK_RULES,
        Damage | WeaponDamage | Healing => Status::DAMAGE_RULES,
        _ => Status::empty(),
    }
}

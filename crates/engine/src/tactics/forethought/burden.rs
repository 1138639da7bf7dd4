//! What an effect's modifiers do to their bearer.

use highlander_statblock::{Condition, DamageTypes, Ending, Modifier, Roll};

use crate::tables::{Burden, EffectRule, Ends, Status};
use crate::tactics::weights::*;

/// A condition that ends at the next thing that happens has less than a round.
const BRIEF: f32 = 0.7;

pub(crate) fn burden(rule: &EffectRule, modifiers: &[Modifier], worth: f32) -> Burden {
    let mut rounds = rule.longest().map_or(f32::MAX, |rounds| rounds as f32);
    if rule
        .ends
        .intersects(Ends::ATTACKS | Ends::ATTACKED | Ends::SOURCE_ATTACKS | Ends::HARMS | Ends::STANDS)
    {
        rounds = rounds.min(BRIEF);
    }
    if !rule.escapes.is_empty() {
        rounds = rounds.min(if rule.escapes.contains(&Ending::Action) { SHAKEN_AWAKE } else { STRUGGLE });
    }
    let is_particular = rule.passives.status.intersects(
        Status::CHARMED
            | Status::BLINDED
            | Status::INVISIBLE
            | Status::IN_DARKNESS
            | Status::IN_FOG
            | Status::TRANSFORMED,
    ) || rule.passives.rules.iter().any(|it| !it.guard.is_open());
    let mut sum = Burden { worth, rounds, is_particular, ..Burden::default() };
    for part in modifiers.iter().copied().map(weigh) {
        sum.turn += part.turn;
        sum.attacks += part.attacks;
        sum.spells += part.spells;
        sum.from_attacks += part.from_attacks;
        sum.from_saves += part.from_saves;
        sum.from_types += part.from_types;
        sum.types = sum.types | part.types;
    }
    // A turncoat is worth two creatures; nothing else can cost more than a whole turn.
    sum.turn = sum.turn.min(if modifiers.contains(&Modifier::Dominated) { 2.0 } else { 1.0 });
    let rest = (1.0 - sum.turn).max(0.0);
    // Advantage and disadvantage do not add up.
    let at_most = |share: f32| share.min(1.5 * EDGE);
    let from_attacks = sum.from_attacks.clamp(-1.0, HELPLESS);
    Burden { attacks: at_most(sum.attacks) * rest, spells: sum.spells.min(1.0) * rest, from_attacks, ..sum }
}

/// Sight and charms are weighed in the fight, where it is known who can see and who else can be struck.
#[deny(clippy::wildcard_enum_match_arm)]
fn weigh(modifier: Modifier) -> Burden {
    use Modifier::*;
    let none = Burden::default();
    let turn = |turn| Burden { turn, ..none };
    let attacks = |attacks| Burden { attacks, ..none };
    let exposed = |from_attacks| Burden { from_attacks, ..none };
    let saves = |from_saves| Burden { from_saves, ..none };
    let types = |from_types, types| Burden { from_types, types, ..none };
    match modifier {
        Suffers(condition) => suffering(condition),
        Advantage(roll) => rolling(roll, EDGE),
        Disadvantage(roll) => rolling(roll, -EDGE),
        Add(bonus, roll) => rolling(roll, POINT * f32::from(bonus.sign) * bonus.dice.mean() as f32),
        ArmorBonus(bonus) => exposed(-POINT * bonus.average() as f32),
        ArmorAtLeast(_) => exposed(-2.0 * POINT),
        Exposed => exposed(EDGE),
        Elusive | MirrorImages => exposed(-EDGE),
        NeverExposed | Uncritical => exposed(-POINT),
        RerollLow(_) | Potent => Burden { spells: -2.0 * POINT, ..none },
        MostDamage | Twinned => turn(-0.6),
        // A form is weighed in the fight, against what its bearer is.
        FormsHitPoints | FormsMind | CastsInAnyForm => none,
        Resists(defence) => types(-RESISTANCE, defence_types(defence)),
        Immune(defence) => types(-2.0 * RESISTANCE, defence_types(defence)),
        Absorbs(damage_type) => types(-3.0 * RESISTANCE, damage_type.into()),
        Vulnerable(defence) => types(2.0 * RESISTANCE, defence_types(defence)),
        SavesSucceed | Evasion | Unaffected | Reflects(_) => saves(-EDGE),
        AlwaysHits | HitsAreCritical => attacks(-1.5 * EDGE),
        CriticalOn(_) | ExtraCriticalDice(_) | TripleCritical | RerollDamage(_) | DamageFloor(_) | Lucky
        | Savage | Irresistible => attacks(-POINT),
        Enfeebled | OneAttack => attacks(0.5),
        Averted => attacks(EDGE),
        NoActions => turn(1.0),
        OneMeleeAttack => turn(0.5),
        Berserk => turn(0.4),
        Dominated => turn(2.0),
        Away => Burden { turn: 1.0, from_attacks: -1.0, from_saves: -1.0, ..none },
        Swallowed => turn(0.1),
        NoSpells => Burden { spells: 1.0, ..none },
        Attached => Burden { turn: HOLD, from_attacks: HOLD, ..none },
        NoBonusActions | NoReactions | ActionOrBonus | NoHealing | Immobile => turn(0.02),
        InDarkness | InFog | Barrier => none,
        Flees => turn(0.5),
        DifficultGround => turn(HOLD),
        Flies(_) => exposed(-EDGE),
        // These are had for good, or come with something that is worth more.
        DoubleSpeed
        | Climbs
        | Swims
        | QuickDash
        | QuickDisengage
        | QuickHide
        | HidesInShadows
        | NeverProvokes
        | Flyby
        | ExtraOpportunities(_)
        | SureFooted
        | Amorphous
        | SlipsPast
        | Incorporeal
        | Tunnels
        | Abducts
        | FallsSoftly
        | Shines(_)
        | Darkvision(_) => none,
        // These matter too seldom in the pit to spend an action on.
        SharesDamage | Lingers(_) | Proof(_) | MagicWeapons | BestHealer | BestHealed
        | NoTemporaryHitPoints | SpeedChange(_) | HalfSpeed | Reactive | SeesInvisible | SeesInDarkness
        | Noticeable | Anchored | Echolocates | Defiant(_) | Subtle => none,
        _ => none,
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn suffering(condition: Condition) -> Burden {
    use Condition::*;
    let none = Burden::default();
    match condition {
        Paralyzed | Unconscious | Petrified => {
            Burden { turn: 1.0, from_attacks: HELPLESS, from_saves: EDGE, ..none }
        }
        Stunned => Burden { turn: 1.0, from_attacks: EDGE, from_saves: EDGE, ..none },
        Incapacitated => Burden { turn: 1.0, ..none },
        Restrained => Burden { attacks: EDGE, from_attacks: EDGE, from_saves: POINT, ..none },
        Poisoned | Frightened => Burden { attacks: EDGE, ..none },
        Prone => Burden { from_attacks: PRONE, ..none },
        Exhaustion => Burden { turn: 0.15, from_saves: POINT, ..none },
        Grappled => Burden { turn: HOLD, from_attacks: HOLD, ..none },
        Blinded | Invisible | Charmed | Deafened => none,
        _ => none,
    }
}

/// A roll that goes better by this share.
#[deny(clippy::wildcard_enum_match_arm)]
fn rolling(roll: Roll, better: f32) -> Burden {
    use Roll::*;
    let none = Burden::default();
    match roll {
        Attacks | MeleeAttacks | Damage | WeaponDamage => Burden { attacks: -better, ..none },
        Saves => Burden { from_saves: -better * 0.7, ..none },
        SavesAgainstMagic | SavesAgainstSpells | SavesOf(_) => Burden { from_saves: -better * 0.2, ..none },
        SavesAgainstPoison | SavesAgainst(_) | ConcentrationSaves | DeathSaves => {
            Burden { from_saves: -better * 0.05, ..none }
        }
        SpellDcs => Burden { spells: -better, ..none },
        Checks | Initiative | Healing => none,
        _ => none,
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn defence_types(defence: highlander_statblock::Defence) -> DamageTypes {
    use highlander_statblock::Defence::*;
    match defence {
        Always(types)
        | Nonmagical(types)
        | NonmagicalAttacks(types)
        | Unsilvered(types)
        | NotAdamantine(types)
        | Spells(types)
        | GoodMagic(types) => types,
        _ => DamageTypes::default(),
    }
}

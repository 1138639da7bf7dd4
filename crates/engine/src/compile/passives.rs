//! Sorting modifiers by how the engine looks them up.

use highlander_statblock::{self as words, Ability, Condition, DamageTypes, Modifier, Requirement, Roll};

use super::guards::guard;
use crate::tables::{
    Defence, Defences, Keywords, Knacks, Mobility, Occasions, Origin, Passives, Rule, Status,
};

/// How the engine keeps a modifier.
enum Kept {
    Status(Status),
    Rule(Occasions),
    Defence(Defence),
    Mobility(Mobility),
}

impl Passives {
    /// Adds a modifier that a creature has for good.
    pub(super) fn add_trait(&mut self, modifier: Modifier, requires: &[Requirement], unless: &[Requirement]) {
        match (modifier, kept_as(modifier)) {
            (Modifier::Advantage(_), Kept::Rule(occasions))
                if requires.is_empty() && unless.is_empty() && Occasions::ANY_SAVE.contains(occasions) =>
            {
                self.favoured_saves |= occasions;
            }
            _ => self.add(modifier, requires, unless),
        }
    }

    pub(super) fn add(&mut self, modifier: Modifier, requires: &[Requirement], unless: &[Requirement]) {
        match kept_as(modifier) {
            Kept::Status(status) => self.status |= status,
            Kept::Mobility(mobility) => self.mobility = self.mobility.with(mobility, 1),
            Kept::Defence(defence) => {
                self.defences.push(defence);
                self.guarded = self.guarded | defence.gives.any();
            }
            Kept::Rule(occasions) => {
                let dice = if let Modifier::Add(bonus, _) = modifier { bonus.dice.count.into() } else { 0 };
                let work = 1 + (dice + requires.len() + unless.len()) / 4;
                self.rules.push(Rule { modifier, occasions, guard: guard(requires, unless), work });
                self.occasions |= occasions;
                if occasions == Occasions::BEING_AFFECTED {
                    self.wards = self.wards.with(Keywords::needed_by(requires));
                }
            }
        }
        match modifier {
            Modifier::ArmorBonus(bonus) => self.armor_bonus += bonus.average(),
            Modifier::ArmorAtLeast(floor) => self.armor_floor = self.armor_floor.max(floor.into()),
            Modifier::SpeedChange(feet) => self.speed_change += feet.average(),
            Modifier::Lingers(bane) => self.bane = self.bane | bane,
            Modifier::SeesInvisible => self.mobility.knacks |= Knacks::SEES_INVISIBLE,
            Modifier::SeesInDarkness => self.mobility.knacks |= Knacks::SEES_IN_DARKNESS,
            _ => {}
        }
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn kept_as(modifier: Modifier) -> Kept {
    use Modifier::*;
    let (none, still) = (Defences::default(), Mobility::default());
    let knack = |knacks| Kept::Mobility(Mobility { knacks, ..still });
    Kept::Status(match modifier {
        Advantage(roll) | Disadvantage(roll) | Add(_, roll) => return Kept::Rule(occasions_of(roll)),
        CriticalOn(_) | HitsAreCritical | AlwaysHits => return Kept::Rule(Occasions::ATTACK),
        Exposed | Elusive | NeverExposed | Uncritical => return Kept::Rule(Occasions::BEING_ATTACKED),
        SavesSucceed => return Kept::Rule(Occasions::SAVE_OF_ABILITIES),
        Evasion => return Kept::Rule(Occasions::save_of(Ability::Dexterity)),
        ExtraCriticalDice(_) | TripleCritical | RerollDamage(_) | DamageFloor(_) | MostDamage
        | RerollLow(_) => {
            return Kept::Rule(Occasions::DAMAGE);
        }
        Enfeebled | Savage => return Kept::Rule(Occasions::WEAPON_DAMAGE),
        Potent | Irresistible => return Kept::Rule(Occasions::FALLING_SHORT),
        Lucky => return Kept::Rule(Occasions::ATTACK | Occasions::CHECK | occasions_of(Roll::Saves)),
        Defiant(_) => return Kept::Rule(Occasions::DEATH_SAVE),
        Proof(_) => return Kept::Rule(Occasions::CONDITION),
        Unaffected | Reflects(_) => return Kept::Rule(Occasions::BEING_AFFECTED),
        Resists(it) => return defence(it, |resisted| Defences { resisted, ..none }),
        Vulnerable(it) => return defence(it, |doubled| Defences { doubled, ..none }),
        Immune(it) => return defence(it, |ignored| Defences { ignored, ..none }),
        Absorbs(damage_type) => {
            let always = words::Defence::Always(damage_type.into());
            return defence(always, |types| Defences { absorbed: types, ignored: types, ..none });
        }
        HalfSpeed => return knack(Knacks::HALF_SPEED),
        DoubleSpeed => return knack(Knacks::DOUBLE_SPEED),
        Climbs => return knack(Knacks::CLIMBS),
        Swims => return knack(Knacks::SWIMS),
        QuickDash => return knack(Knacks::QUICK_DASH),
        QuickDisengage => return knack(Knacks::QUICK_DISENGAGE),
        QuickHide => return knack(Knacks::QUICK_HIDE),
        HidesInShadows => return knack(Knacks::HIDES_IN_SHADOWS),
        NeverProvokes => return knack(Knacks::NEVER_PROVOKES),
        Flyby => return knack(Knacks::FLYBY),
        SureFooted => return knack(Knacks::SURE_FOOTED),
        Amorphous => return knack(Knacks::AMORPHOUS),
        SlipsPast => return knack(Knacks::SLIPS_PAST),
        Incorporeal => return knack(Knacks::INCORPOREAL),
        Tunnels => return knack(Knacks::TUNNELS),
        Abducts => return knack(Knacks::ABDUCTS),
        FallsSoftly => return knack(Knacks::FALLS_SOFTLY),
        Flees => return knack(Knacks::FLEES),
        DifficultGround => return knack(Knacks::DIFFICULT_GROUND),
        Barrier => return knack(Knacks::BARRIER),
        Flies(fly) => return Kept::Mobility(Mobility { fly, knacks: Knacks::HOVERS, ..still }),
        Shines(light) => return Kept::Mobility(Mobility { light, ..still }),
        Darkvision(darkvision) => return Kept::Mobility(Mobility { darkvision, ..still }),
        ExtraOpportunities(extra_opportunities) => {
            return Kept::Mobility(Mobility { extra_opportunities, ..still });
        }
        Suffers(condition) => Status::of(condition),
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
        Twinned => Status::TWINNED,
        Subtle => Status::SUBTLE,
        ArmorBonus(_) | ArmorAtLeast(_) | SpeedChange(_) | Noticeable | FormsHitPoints | FormsMind
        | CastsInAnyForm => Status::empty(),
        _ => Status::empty(),
    })
}

/// Every form of a defence is some types of damage, and a guard on where it comes from.
#[deny(clippy::wildcard_enum_match_arm)]
fn defence(defence: words::Defence, gives: impl Fn(DamageTypes) -> Defences) -> Kept {
    use words::Defence::*;
    let anything = Origin::empty();
    let (types, against, unless) = match defence {
        Always(types) => (types, anything, anything),
        Nonmagical(types) => (types, anything, Origin::MAGICAL),
        NonmagicalAttacks(types) => (types, Origin::ATTACK, Origin::MAGICAL),
        Unsilvered(types) => (types, Origin::ATTACK, Origin::MAGICAL | Origin::SILVERED),
        NotAdamantine(types) => (types, Origin::ATTACK, Origin::MAGICAL | Origin::ADAMANTINE),
        Spells(types) => (types, Origin::SPELL, anything),
        GoodMagic(types) => (types, Origin::ATTACK | Origin::MAGICAL | Origin::GOOD, Origin::SPELL),
        _ => (DamageTypes::default(), anything, anything),
    };
    Kept::Defence(Defence { gives: gives(types), against, unless })
}

#[deny(clippy::wildcard_enum_match_arm)]
fn occasions_of(roll: Roll) -> Occasions {
    use Roll::*;
    let against = |condition| Occasions::save_against(Status::of(condition));
    match roll {
        Attacks => Occasions::ATTACK,
        MeleeAttacks => Occasions::MELEE_ATTACK,
        Saves => Occasions::SAVE_OF_ABILITIES | Occasions::DEATH_SAVE,
        ConcentrationSaves => Occasions::CONCENTRATION_SAVE,
        DeathSaves => Occasions::DEATH_SAVE,
        SavesOf(ability) => Occasions::save_of(ability),
        SavesAgainstMagic => Occasions::SAVE_AGAINST_MAGIC,
        SavesAgainstSpells => Occasions::SAVE_AGAINST_SPELL,
        SavesAgainstPoison => Occasions::SAVE_AGAINST_POISON | against(Condition::Poisoned),
        SavesAgainst(condition) => against(condition),
        Checks => Occasions::CHECK,
        Initiative => Occasions::INITIATIVE,
        Damage => Occasions::DAMAGE,
        WeaponDamage => Occasions::WEAPON_DAMAGE,
        Healing => Occasions::HEALING,
        SpellDcs => Occasions::FORCING,
        _ => Occasions::empty(),
    }
}

//! What a passive trait or a lasting effect changes.

use super::{Ability, Bonus, Condition, DamageType, DamageTypes};
use crate::phrase::phrases;

phrases! {
    /// One change to its bearer. Bonuses multiply by the effect's `count`.
    #[derive(Copy)]
    pub enum Modifier = "a modifier" {
        /// It has this condition.
        Suffers(condition: Condition) = "{condition}",
        /// `advantage on saves against magic`.
        Advantage(roll: Roll) = "advantage on {roll}",
        /// `disadvantage on attacks`.
        Disadvantage(roll: Roll) = "disadvantage on {roll}",
        /// `+1d4 to attacks`, `-1 to weapon damage`.
        Add(bonus: Bonus, roll: Roll) = "{bonus} to {roll}",
        /// Attack rolls against it have advantage.
        Exposed = "attackers have advantage",
        /// Attack rolls against it have disadvantage.
        Elusive = "attackers have disadvantage",
        /// No attack roll against it has advantage.
        NeverExposed = "attackers never have advantage",
        /// Its armor class changes.
        ArmorBonus(bonus: Bonus) = "{bonus} ac",
        /// Its armor class, before bonuses, is no lower than this.
        ArmorAtLeast(n: u8) = "ac at least {n}",
        /// Resistance.
        Resists(defence: Defence) = "resists {defence}",
        /// Vulnerability.
        Vulnerable(defence: Defence) = "vulnerable to {defence}",
        /// It cannot be given this condition.
        Proof(condition: Condition) = "immune to {condition}",
        /// Immunity to damage.
        Immune(defence: Defence) = "immune to {defence}",
        /// This damage heals it instead.
        Absorbs(damage_type: DamageType) = "absorbs {damage_type}",
        /// An enemy's feature does nothing to it. Say which with `if`.
        Unaffected = "unaffected",
        /// As `unaffected`, and when a d6 shows this or more the feature strikes its own user.
        Reflects(n: u8) = "reflects on {n}",
        /// Its saving throws succeed. Say which with `if`.
        SavesSucceed = "succeeds on saves",
        /// A Dexterity save for half damage costs it half on a failure, and nothing on a success.
        Evasion = "evasion",
        /// Its weapon attacks are magical.
        MagicWeapons = "magical weapons",
        /// Its attacks are critical hits from this face of the d20 up.
        CriticalOn(n: u8) = "critical on {n}",
        /// Its critical hits roll this many more of the attack's first damage die.
        ExtraCriticalDice(n: u8) = "{n} extra critical dice" | "{n} extra critical die",
        /// Its critical hits roll the dice three times, not twice.
        TripleCritical = "triple critical dice",
        /// Its hits are critical hits.
        HitsAreCritical = "hits are critical",
        /// Its attacks hit without a roll.
        AlwaysHits = "always hits",
        /// It rerolls, once, each die of an attack's first damage part that shows this or less.
        RerollDamage(n: u8) = "reroll damage dice up to {n}",
        /// Each die of an attack's first damage part counts as this at least.
        DamageFloor(n: u8) = "damage dice at least {n}",
        /// Its weapon attacks do half damage.
        Enfeebled = "half weapon damage",
        /// It takes no action.
        NoActions = "no actions",
        /// It takes no bonus action.
        NoBonusActions = "no bonus actions",
        /// It takes no reaction.
        NoReactions = "no reactions",
        /// It takes an action or a bonus action, not both.
        ActionOrBonus = "action or bonus action",
        /// It makes one attack on its turn at most.
        OneAttack = "one attack",
        /// Its action is one melee weapon attack, and it takes no other.
        OneMeleeAttack = "one melee attack",
        /// It casts no spell.
        NoSpells = "no spells",
        /// It regains no hit points.
        NoHealing = "no healing",
        /// The dice with which it heals count as their highest faces.
        BestHealer = "heals for the most",
        /// So do the dice with which it is healed.
        BestHealed = "is healed for the most",
        /// It gains no temporary hit points.
        NoTemporaryHitPoints = "no temporary hit points",
        /// It cannot move: it neither charges nor stands up.
        Immobile = "speed 0",
        /// Its speed changes, in feet. In the pit that matters only if none is left.
        SpeedChange(bonus: Bonus) = "{bonus} ft speed",
        /// Its speed is halved, which matters only on a map.
        HalfSpeed = "half speed",
        /// It has a reaction on every turn.
        Reactive = "a reaction every turn",
        /// It sees invisible creatures.
        SeesInvisible = "sees invisible",
        /// Magical darkness does not hinder its sight.
        SeesInDarkness = "sees in darkness",
        /// It changes nothing, but the log tells of the effect, where it keeps quiet about a bare mark.
        Noticeable = "noticeable",
        /// It cannot teleport out of this effect.
        Anchored = "no teleporting",
        /// It has no blindsight while it is deafened.
        Echolocates = "blindsight needs hearing",
        /// It neither sees nor is seen, except by blindsight, truesight or sight in darkness.
        InDarkness = "in darkness",
        /// It neither sees nor is seen, except by blindsight.
        InFog = "in fog",
        /// It cannot see the effect's maker.
        Averted = "blind to source",
        /// Duplicates, as many as the effect's `count`, draw attacks from it.
        MirrorImages = "mirror images",
        /// It fights on the side of the effect's maker.
        Dominated = "fights for source",
        /// It attacks anyone, friend or foe, at random.
        Berserk = "berserk",
        /// It can neither reach nor be reached: banished, walled off or ethereal.
        Away = "out of reach",
        /// It is inside the effect's maker: it reaches nobody else, and nobody else reaches it.
        Swallowed = "swallowed",
        /// The effect's maker clings to it.
        Attached = "attached",
        /// While it holds a creature, that creature takes half of the damage done to it.
        SharesDamage = "shares damage",
        /// At 0 hit points it is down but not dead; enemies with this damage go on attacking it.
        Lingers(damage_types: DamageTypes) = "lingers at 0 unless {damage_types}",
        /// On a map: its speed is doubled.
        DoubleSpeed = "double speed",
        /// On a map: it has this flying speed. Magic holds it up, so it hovers.
        Flies(feet: u16) = "flies {feet} ft",
        /// On a map: it climbs at its walking speed.
        Climbs = "climbs at full speed",
        /// On a map: it swims at its walking speed.
        Swims = "swims at full speed",
        /// On a map: it can Dash as a bonus action.
        QuickDash = "dashes as a bonus action",
        /// On a map: it can Disengage as a bonus action.
        QuickDisengage = "disengages as a bonus action",
        /// On a map: it can Hide as a bonus action.
        QuickHide = "hides as a bonus action",
        /// On a map: it can Hide as a bonus action in dim light or darkness, with no other cover.
        HidesInShadows = "hides in shadows",
        /// On a map: its movement provokes no opportunity attack.
        NeverProvokes = "moves without provoking",
        /// The same, when it flies.
        Flyby = "flies without provoking",
        /// On a map: it has this many more reactions a round, for opportunity attacks alone.
        ExtraOpportunities(n: u8) = "{n} extra opportunity attacks" | "{n} extra opportunity attack",
        /// On a map: difficult terrain costs it nothing.
        SureFooted = "ignores difficult terrain",
        /// On a map: it gets through a gap of one square, and does not squeeze.
        Amorphous = "flows through gaps",
        /// On a map: it can move through an enemy's space.
        SlipsPast = "moves through creatures",
        /// On a map: walls are difficult terrain to it. It never stops inside one.
        Incorporeal = "moves through walls",
        /// On a map: it burrows through stone as well as earth.
        Tunnels = "burrows through stone",
        /// On a map: those that it grapples do not slow it.
        Abducts = "drags at full speed",
        /// On a map: a fall does not hurt it.
        FallsSoftly = "falls softly",
        /// On a map: it sheds bright light so far, and dim light as far again.
        Shines(feet: u16) = "sheds {feet} ft of light",
        /// On a map: it sees in ordinary darkness so far.
        Darkvision(feet: u16) = "darkvision {feet} ft",
        /// On a map: it spends its movement on getting away from the effect's maker.
        Flees = "flees from source",
        /// In a `zone`: the area is difficult terrain.
        DifficultGround = "difficult terrain",
        /// In a `zone`: nothing passes through the area, not even an attack or a spell.
        Barrier = "a barrier",
        /// It rerolls a d20 that shows 1, once in each roll.
        Lucky = "rerolls 1s",
        /// Once a round it rolls the first damage part of a weapon attack twice, and takes the better.
        Savage = "rolls weapon damage twice",
        /// Its damage dice count as their highest faces.
        MostDamage = "rolls the most damage",
        /// It rerolls up to so many dice of its first damage part, if they show less than their mean.
        RerollLow(n: u8) = "rerolls {n} low damage dice",
        /// A miss, or a save that would spare the target, does half the damage.
        Potent = "half damage when it fails",
        /// Its damage is not resisted.
        Irresistible = "ignores resistance",
        /// A critical hit against it is an ordinary hit.
        Uncritical = "is never critically hit",
        /// Its death saves count as a 20 from this face up.
        Defiant(n: u8) = "death saves are 20 from {n}",
        /// A spell of its that is aimed at one creature goes on to a second.
        Twinned = "one more target",
        /// Nobody can tell that it is casting a spell.
        Subtle = "cannot be countered",
        /// It keeps its spells in a `form`.
        CastsInAnyForm = "casts in any form",
        /// With `form`: it has the form's hit points. At 0 it has its own again, less the rest of the damage.
        FormsHitPoints = "with the form's hit points",
        /// With `form`: it keeps nothing of its own stat block, and need not be the effect's maker.
        FormsMind = "with the form's mind",
    }
}

phrases! {
    /// The rolls that a modifier applies to.
    #[derive(Copy)]
    pub enum Roll = "a kind of roll" {
        /// Every attack roll.
        Attacks = "attacks",
        /// Melee attack rolls; these also stand for attacks that use Strength.
        MeleeAttacks = "melee attacks",
        /// Every saving throw.
        Saves = "saves",
        /// Saves to keep concentration.
        ConcentrationSaves = "concentration saves",
        /// Death saves.
        DeathSaves = "death saves",
        /// Saves of one ability.
        SavesOf(ability: Ability) = "{ability} saves",
        /// Saves against spells and features tagged `magical`.
        SavesAgainstMagic = "saves against magic",
        /// Saves against spells.
        SavesAgainstSpells = "saves against spells",
        /// Saves against poison damage or the poisoned condition.
        SavesAgainstPoison = "saves against poison",
        /// Saves to avoid or end a condition.
        SavesAgainst(condition: Condition) = "saves against {condition}",
        /// Ability checks: escapes, and initiative.
        Checks = "checks",
        /// Initiative.
        Initiative = "initiative",
        /// The first damage part of anything it does.
        Damage = "damage",
        /// The first damage part of its weapon attacks.
        WeaponDamage = "weapon damage",
        /// The hit points that it restores.
        Healing = "healing",
        /// The DCs of saves against its spells.
        SpellDcs = "spell dcs",
    }
}

phrases! {
    /// The damage that a resistance, immunity or vulnerability covers.
    #[derive(Copy)]
    pub enum Defence = "a defence" {
        /// From any source.
        Always(damage_types: DamageTypes) = "{damage_types}",
        /// From anything that is not magical.
        Nonmagical(damage_types: DamageTypes) = "nonmagical {damage_types}",
        /// From attack rolls that are not magical.
        NonmagicalAttacks(damage_types: DamageTypes) = "{damage_types} from nonmagical attacks",
        /// The same, unless they are tagged `silvered`.
        Unsilvered(damage_types: DamageTypes) = "{damage_types} from nonmagical attacks not silvered",
        /// The same, unless they are tagged `adamantine`.
        NotAdamantine(damage_types: DamageTypes) = "{damage_types} from nonmagical attacks not adamantine",
        /// From spells.
        Spells(damage_types: DamageTypes) = "{damage_types} from spells",
        /// From the magical attacks of creatures whose alignment is good.
        GoodMagic(damage_types: DamageTypes) = "{damage_types} from magic weapons of the good",
    }
}

impl Modifier {
    /// Whether it is looked at roll by roll, and so can depend on `if`, `unless` or `while`.
    pub fn is_situational(self) -> bool {
        use Modifier::*;
        matches!(
            self,
            Advantage(_)
                | Disadvantage(_)
                | Add(..)
                | Exposed
                | Elusive
                | NeverExposed
                | Proof(_)
                | Unaffected
                | Reflects(_)
                | SavesSucceed
                | Evasion
                | CriticalOn(_)
                | ExtraCriticalDice(_)
                | TripleCritical
                | HitsAreCritical
                | AlwaysHits
                | RerollDamage(_)
                | DamageFloor(_)
                | Enfeebled
                | Lucky
                | Savage
                | MostDamage
                | RerollLow(_)
                | Potent
                | Irresistible
                | Uncritical
                | Defiant(_)
        )
    }
}

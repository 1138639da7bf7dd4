//! What `if` and `unless` can ask.

use super::{Ability, Condition, CreatureType, DamageTypes, Save, Size, Who};
use crate::Name;
use crate::phrase::{AnyOf, phrases, written_as_text};

/// One line of an `if` or an `unless`: facts joined by `or`.
pub type Requirement = AnyOf<Fact>;

written_as_text!(Requirement);

phrases! {
    /// Something that is true or false at a moment in a fight.
    pub enum Fact = "a fact" {
        /// In none of these states.
        IsNot(who: Who, state: AnyOf<State>) = "{who} is not {state}",
        /// In any of these states: `target is humanoid or giant`.
        Is(who: Who, state: AnyOf<State>) = "{who} is {state}",
        /// The attack, spell or feature being resolved has none of these qualities.
        ItIsNot(quality: AnyOf<Quality>) = "it is not {quality}",
        /// It has any of these qualities.
        ItIs(quality: AnyOf<Quality>) = "it is {quality}",
        /// By its current hit points.
        HitPointsAtMost(who: Who, n: u16) = "{who} has at most {n} hit points",
        /// By its current armor class.
        ArmorClassAtMost(who: Who, n: u8) = "{who} has ac at most {n}",
        /// By an ability score.
        ScoreAtMost(who: Who, ability: Ability, n: u8) = "{who} has {ability} at most {n}",
        /// By challenge rating, in which fractions count as 0; for a character, by level.
        ChallengeAtMost(who: Who, n: u8) = "{who} has cr at most {n}",
        /// So many uses are left of the named pool or feature, or more.
        HasUses(n: u8, name: Name) = "self has {n} uses of {name}" | "self has {n} use of {name}",
        /// The named effect on it has at least this `count`.
        Has(who: Who, n: u16, name: Name) = "{who} has {n} {name}",
        /// Not blinded, and the other is not hidden from its senses.
        Sees(who: Who, whom: Who) = "{who} sees {whom}",
        /// It has made an attack roll on this turn.
        HasAttacked = "self has attacked",
        /// The latest attack that it made on this turn has any of these qualities.
        HasAttackedWith(quality: AnyOf<Quality>) = "self's last attack was {quality}",
        /// Another creature on its side is not incapacitated, and is within 5 feet of the target, as all are in the pit.
        AllyNear = "an ally is near",
        /// It has just run so far, straight at the target. In the pit: once per target, if it can move.
        Charges(feet: u16) = "self charges {feet} ft",
        /// The target chooses to look away rather than make this save.
        Averts(save: Save) = "target averts its eyes from {save}",
        /// The damage in question is this much or less.
        DamageAtMost(n: u16) = "the damage is at most {n}",
        /// The damage in question includes one of these types.
        DamageIs(damage_types: DamageTypes) = "the damage is {damage_types}",
        /// When a save has failed: it was to avoid or end any of these conditions.
        SaveAgainst(condition: AnyOf<Condition>) = "the save is against {condition}",
        /// When `dropping`: what is left of the damage would kill a character at once.
        KillsOutright = "the damage kills outright",
        /// The fight is in its first round.
        FirstRound = "it is the first round",
        /// The scenario has sunlight (which is also bright light).
        Sunlight = "there is sunlight",
        /// The scenario puts its side in their lair.
        InLair = "self is in its lair",
        /// It has spent movement on this turn, which nobody does in the pit.
        HasMoved = "self has moved",
    }
}

phrases! {
    /// What a creature can be.
    pub enum State = "a state" {
        /// It has this condition.
        Suffering(condition: Condition) = "{condition}",
        /// It has this condition from that creature: `grappled by self`.
        SufferingFrom(condition: Condition, who: Who) = "{condition} by {who}",
        /// It cannot be given this condition.
        Proof(condition: Condition) = "immune to {condition}",
        /// It has blindsight or truesight.
        Undeceived = "proof against illusions",
        /// It is that creature: `target is not self`.
        Same(who: Who) = "{who}",
        /// It is of this type.
        Type(creature_type: CreatureType) = "{creature_type}",
        /// Its stat block has this among its `tags`.
        Tagged(name: Name) = "tagged {name}",
        /// By size.
        AtMost(size: Size) = "{size} or smaller",
        /// By size.
        AtLeast(size: Size) = "{size} or larger",
        /// It is that near to `self`. In the pit: one holds the other, or "it" is a melee attack made in person.
        Within(feet: u16) = "within {feet} ft",
        /// At half its hit points or fewer.
        Bloodied = "bloodied",
        /// Missing any hit points.
        Hurt = "hurt",
        /// At 0 hit points.
        Down = "down",
        /// Dead.
        Dead = "dead",
        /// Surprised, and its first turn is not over.
        Surprised = "surprised",
        /// It has not yet started a turn.
        YetToAct = "yet to act",
        /// This is its turn.
        Acting = "taking its turn",
        /// It is concentrating.
        Concentrating = "concentrating",
        /// It knows a spell.
        Spellcaster = "a spellcaster",
        /// It joined the fight when another called it.
        Summoned = "summoned",
        /// Nobody who fights for another side is standing.
        Unopposed = "unopposed",
        /// It is inside that creature.
        SwallowedBy(who: Who) = "swallowed by {who}",
        /// That creature grapples it, has swallowed it or is attached to it.
        HeldBy(who: Who) = "held by {who}",
        /// It holds some creature in one of those ways.
        Holding = "holding anyone",
        /// It has some creature inside it.
        Full = "swallowing anyone",
        /// It bears the named effect, made by that creature.
        UnderFrom(name: Name, who: Who) = "under {name} from {who}",
        /// It bears the named effect. An effect takes its feature's name unless it has its own.
        Under(name: Name) = "under {name}",
        /// It is in water, which only a map has.
        InWater = "in water",
        /// An effect has given it a `form`.
        Transformed = "in another form",
    }
}

phrases! {
    /// What the attack, spell or feature being resolved can be.
    pub enum Quality = "a quality" {
        /// It makes an attack roll.
        Attack = "an attack",
        /// A melee attack.
        Melee = "melee",
        /// A ranged attack.
        Ranged = "ranged",
        /// A weapon attack.
        Weapon = "a weapon",
        /// A spell.
        Spell = "a spell",
        /// A spell cast at this level or lower; a cantrip is level 0.
        SpellUpTo(n: u8) = "a spell up to level {n}",
        /// A spell, or tagged `magical`.
        Magical = "magical",
        /// Its area is a line.
        Line = "a line",
        /// It is an attack that has hit, and this is that hit's own damage.
        Hit = "a hit",
        /// The attack is a critical hit.
        Critical = "critical",
        /// The attack was rolled with advantage.
        WithAdvantage = "made with advantage",
        /// The attack was rolled with disadvantage.
        WithDisadvantage = "made with disadvantage",
        /// It has this among its `tags`.
        Tagged(name: Name) = "tagged {name}",
        /// It has this name.
        Named(name: Name) = "named {name}",
        /// The attack's d20 shows 20.
        Natural20 = "a natural 20",
        /// The blow that it opens with has any of these types.
        Dealing(damage_types: DamageTypes) = "dealing {damage_types}",
        /// It is used once, on one enemy or one ally.
        AtOne = "aimed at one creature",
        /// It forces a saving throw.
        Save = "a saving throw",
    }
}

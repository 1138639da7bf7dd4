//! What a step can do.

use highlander_dice::Formula;

use super::{Amount, Condition, DamageType, Pick, Stride};
use crate::Name;
use crate::phrase::{AnyOf, phrases};

phrases! {
    /// One thing done to the target. Damage steps in a row are one blow.
    pub enum Deed = "a step" {
        /// Damage: `2d6+4 slashing`.
        Damage(dice: Formula, damage_type: DamageType) = "{dice} {damage_type}" | "{dice} {damage_type} damage",
        /// Damage of the same type as the attack that hit.
        WeaponDamage(dice: Formula) = "{dice} weapon",
        /// In `success` or `miss`: half of the damage at the head of `fail` or `hit`.
        HalfDamage = "half damage",
        /// A condition with no end of its own. A prone creature stands on its turn, if it can move.
        Impose(condition: Condition) = "{condition}",
        /// A plain grapple, with its escape DC.
        Grapple(dc: u8) = "grapple {dc}",
        /// It regains hit points.
        Heal(amount: Amount) = "heal {amount}",
        /// The same, but not beyond half its hit point maximum.
        HealToHalf(amount: Amount) = "heal {amount} up to half",
        /// It gains temporary hit points, unless it has more.
        Fortify(amount: Amount) = "{amount} temporary hit points",
        /// Its Strength falls; at 0 it dies.
        DrainStrength(dice: Formula) = "drain {dice} strength",
        /// Its hit point maximum falls; at 0 it dies.
        Drain(amount: Amount) = "drain {amount}",
        /// It dies.
        Die = "die",
        /// It drops to 0 hit points.
        Drop = "drop to 0",
        /// A dying creature stops making death saves.
        Stabilize = "stabilize",
        /// A dead creature returns with 1 hit point.
        Revive = "revive",
        /// It is gone for good: lost if it is alive, and without a corpse if it is dead.
        Vanish = "vanish",
        /// Ends the effects on it that impose any of these conditions.
        Cure(condition: AnyOf<Condition>) = "cure {condition}",
        /// Ends the named effect on it.
        End(name: Name) = "end {name}",
        /// Lowers the `count` of the named effect on it; at 0 the effect ends.
        Remove(n: u16, name: Name) = "remove {n} {name}",
        /// Ends the spells on it that work against the user: up to the level cast, or by an ability check.
        Dispel = "dispel",
        /// It loses concentration.
        BreakConcentration = "break concentration",
        /// This feature of this creature cannot affect it again.
        Inure = "immune to this",
        /// The user lets go of it: a grapple, a swallow or an attachment ends.
        Release = "release",
        /// It is moved away from the user. In the pit that breaks its grapples and those on it.
        Push(feet: u16) = "push {feet} ft",
        /// It is drawn nearer, which changes nothing in the pit.
        Pull(feet: u16) = "pull {feet} ft",
        /// It slips whatever it could escape from, and any swallow. On a map it goes where it wants to be.
        Teleport(feet: u16) = "teleport {feet} ft",
        /// The user takes the best of these features, at the target if it can. Their own limits apply.
        Use(pick: AnyOf<Pick>) = "use {pick}",
        /// The user takes one more action.
        Act = "take an action",
        /// It makes one weapon attack, at an enemy of its choice.
        Strike = "make a weapon attack",
        /// Creatures join the user's side with this many hit points each.
        SummonHurt(dice: Formula, name: Name, n: u16) = "summon {dice} {name} with {n} hit points",
        /// Creatures (a `minion` of this file, or a monster) join the user's side, and act after it.
        Summon(dice: Formula, name: Name) = "summon {dice} {name}",
        /// The user becomes two, a size smaller, each with half its hit points.
        Split = "split",
        /// When `being hit`: AC rises for that attack. Used only if that turns the hit.
        Parry(n: u8) = "parry {n}",
        /// When `missing`: the attack hits.
        Hit = "hit instead",
        /// When `being attacked`: the attack is lost. When `enemy casting`: the spell fails.
        Cancel = "cancel",
        /// When `being attacked`: another creature on its side becomes the target.
        Redirect = "redirect to an ally",
        /// When `enemy casting`: the spell fails if it is no higher than this one, or on an ability check.
        Counter = "counter",
        /// When `failing a save`: it succeeds.
        Succeed = "succeed",
        /// When `missing`, or when a save has failed: it is rolled again.
        Reroll = "reroll",
        /// When `failing a save`: adds to the roll. Used only if that is enough.
        Boost(n: u8) = "add {n} to the save",
        /// When `taking damage`: it is halved.
        Halve = "halve the damage",
        /// When `taking damage`: it is lessened.
        Reduce(dice: Formula) = "reduce the damage by {dice}",
        /// When `dropping`: it stays at 1 hit point.
        Endure = "stay at 1",
        /// On a map: the user moves towards an enemy.
        Advance(stride: Stride) = "move {stride} toward an enemy",
        /// On a map: the user moves where it wants to be, and provokes no opportunity attack.
        Slip(stride: Stride) = "move {stride} without provoking",
        /// On a map: the user moves where it wants to be.
        Move(stride: Stride) = "move {stride}",
        /// When `missing`: adds to the roll. Used only if that may be enough.
        Sharpen(dice: Formula) = "add {dice} to the attack",
        /// The same when a save has failed.
        Inspire(dice: Formula) = "add {dice} to the save",
        /// When `being hit`, itself or an ally: takes from the roll. Used only if that may be enough.
        Blunt(dice: Formula) = "subtract {dice} from the attack",
        /// As `reroll`, with this added to the new roll.
        RerollAdding(n: u8) = "reroll adding {n}",
        /// When a save has failed: it is rolled again, with advantage.
        RerollWell = "reroll with advantage",
        /// Damage of no type, which nothing resists.
        Suffer(amount: Amount) = "suffer {amount}",
        /// When `missing`: the attack is a critical hit.
        CriticalHit = "critical hit instead",
        /// When `being attacked`, itself or an ally: the attack has disadvantage.
        Hinder = "impose disadvantage",
        /// It regains all the hit points that it lacks, each for one use of the feature.
        HealFromPool = "heal from the pool",
        /// It gets back a spell slot that it has spent.
        RegainSlot(n: u8) = "regain a level {n} slot",
        /// It gets back uses of the named pool or feature.
        Regain(n: u8, name: Name) = "regain {n} {name}",
    }
}

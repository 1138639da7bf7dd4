//! What a fight tells its observer.

use highlander_ground::{Area, Space};
use highlander_statblock::{DamageType, DamageTypes, Formula, Name};

use crate::{
    AttackRoll, Basic, CheckPurpose, Conditions, D20, Fate, Id, Motion, Move, Outcome, Profile, SaveRoll,
    Susceptibility, Via,
};

/// One thing that happened, in the order in which it did.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Event<'p> {
    /// A creature enters: each of the line-up in order, and later any that `summoner` calls or splits off.
    #[non_exhaustive]
    Enters { id: Id, profile: &'p Profile, side: usize, hit_points: i32, maximum: i32, summoner: Option<Id> },
    /// A creature could not be summoned, since the fight has no room for more, or its map no place for it.
    #[non_exhaustive]
    NoRoom { summoner: Id },
    /// It rolls initiative.
    #[non_exhaustive]
    Initiative { id: Id, d20: D20, total: i32 },
    /// A round starts; the first is 1.
    #[non_exhaustive]
    Round { number: u32 },
    /// A creature that is not out of the fight starts its turn.
    #[non_exhaustive]
    Turn { id: Id },
    /// A standing creature cannot act: it has these conditions, is surprised, or is under some other effect.
    #[non_exhaustive]
    TurnLost { id: Id, conditions: Conditions, surprised: bool },
    /// It finds nothing worth doing.
    #[non_exhaustive]
    Idles { id: Id },
    /// It rolls to get a move back.
    #[non_exhaustive]
    Recharge { id: Id, of: &'p Move, face: u16, ready: bool },
    /// A move is used, or a trigger fires. An area's target is the creature at its centre.
    #[non_exhaustive]
    Uses { strike: Strike<'p> },
    /// A spell or an attack is stopped before it does anything.
    #[non_exhaustive]
    Cancelled { strike: Strike<'p> },
    /// The target is proof against the move; if it is `reflected`, the user suffers it next.
    #[non_exhaustive]
    Unaffected { strike: Strike<'p>, reflected: bool },
    /// An attack roll, with its final outcome.
    #[non_exhaustive]
    Attack { strike: Strike<'p>, roll: AttackRoll },
    /// The strike's target makes a saving throw, with its final outcome.
    #[non_exhaustive]
    Save { strike: Strike<'p>, roll: SaveRoll },
    /// Damage dice are rolled. `dice` are as the stat block has them, before any doubling; a `plain` roll
    /// is just those, with no reroll, extra die or bonus, and not an average. `total` may be below 0.
    #[non_exhaustive]
    DamageRoll { user: Id, dice: Formula, damage_type: DamageType, critical: bool, plain: bool, total: i32 },
    /// One type of damage in a blow: as `rolled`, and as `taken` after a save, reactions and defences.
    #[non_exhaustive]
    Damage {
        strike: Strike<'p>,
        via: Via,
        damage_type: DamageType,
        rolled: i32,
        taken: i32,
        susceptibility: Susceptibility,
    },
    /// A miss or a successful save spares the target these types of damage altogether.
    #[non_exhaustive]
    Spared { strike: Strike<'p>, via: Via, damage_types: DamageTypes },
    /// A blow has landed: `taken` sums its [`Damage`](Self::Damage) events, and the rest is what is left.
    #[non_exhaustive]
    Wounded { strike: Strike<'p>, via: Via, taken: i32, hit_points: i32, temporary: i32 },
    /// It regains hit points.
    #[non_exhaustive]
    Healed { id: Id, by: Id, amount: i32, hit_points: i32 },
    /// Its temporary hit points rise to this, or go with the effect that gave them.
    #[non_exhaustive]
    Fortified { id: Id, temporary: i32 },
    /// Its hit points or their maximum change without damage or healing: a drain, a split, or enduring at 1.
    #[non_exhaustive]
    Reshaped { id: Id, hit_points: i32, maximum: i32 },
    /// Its Strength falls to this.
    #[non_exhaustive]
    Weakened { id: Id, strength: i32 },
    /// An effect starts, or one that it has starts afresh or changes its count (`renewed`). Here and at its
    /// end, `armor_class` is its bearer's from then on.
    #[non_exhaustive]
    EffectStarts { effect: EffectNote<'p>, renewed: bool, armor_class: i32 },
    /// An effect ends, `rounds` after the round of its latest start. It is `cut_short` by its bearer's
    /// death or by the end of the fight.
    #[non_exhaustive]
    EffectEnds { effect: EffectNote<'p>, rounds: u32, cut_short: bool, armor_class: i32 },
    /// It is immune to these conditions, and so is not given them.
    #[non_exhaustive]
    Resists { id: Id, conditions: Conditions },
    /// It spends its action on an effect. Without a check (its total and its DC) that always works.
    #[non_exhaustive]
    Struggles { id: Id, effect: EffectNote<'p>, check: Option<(i32, i32)>, freed: bool },
    /// The strike's user makes an ability check against this DC.
    #[non_exhaustive]
    Check { strike: Strike<'p>, purpose: CheckPurpose, d20: D20, bonus: i32, dc: i32, passed: bool },
    /// A dying creature rolls; the counts include this roll.
    #[non_exhaustive]
    DeathSave { id: Id, d20: D20, total: i32, successes: u8, failures: u8 },
    /// It drops, is stable, dies, is out, gets away, or is up again. Unless it is up or has fled, it has 0 hit points.
    #[non_exhaustive]
    Becomes { id: Id, fate: Fate, by: Id },
    /// A dead creature leaves no corpse.
    #[non_exhaustive]
    Vanishes { id: Id },
    /// The last blow has been struck, and some are dying. The turns that follow are theirs and their helpers'.
    #[non_exhaustive]
    Aftermath {},
    /// The fight and its aftermath are over.
    #[non_exhaustive]
    Ends { outcome: Outcome },
    /// On a map: it takes an action that anyone can, with a bonus action if it `is_quick`.
    #[non_exhaustive]
    Takes { id: Id, basic: Basic, is_quick: bool },
    /// On a map: its morale breaks, and it runs from now on.
    #[non_exhaustive]
    Flees { id: Id },
    /// On a map: the strike, which is used next, is an opportunity attack or one that was readied.
    #[non_exhaustive]
    Seizes { strike: Strike<'p>, is_readied: bool },
    /// On a map: it has fallen so far. If it `is_hurt`, the damage follows.
    #[non_exhaustive]
    Lands { id: Id, feet: u16, is_hurt: bool },
    /// It takes a form, and fights as `profile`; or it is in its own again. Its effect has just started or ended.
    #[non_exhaustive]
    Transforms { id: Id, profile: &'p Profile, form: Option<&'p Name>, hit_points: i32, maximum: i32 },
    /// In a day: the first side has won, and what follows is its healing and its rests before the next fight.
    #[non_exhaustive]
    Respite {},
    /// It takes a rest.
    #[non_exhaustive]
    Rests { is_long: bool },
    /// One of it spends hit dice. The healing follows.
    #[non_exhaustive]
    SpendsHitDice { id: Id, count: u16 },
    /// A feature gives it back slots, from level 1 up, and uses.
    #[non_exhaustive]
    Recovers { id: Id, by: &'p Name, slots: [u8; 5], uses: u8 },
    /// It takes its first place on the map.
    #[doc(hidden)]
    #[non_exhaustive]
    Placed { id: Id, at: Space },
    /// It goes to another place, for so many squares of its movement.
    #[doc(hidden)]
    #[non_exhaustive]
    Steps { id: Id, to: Space, motion: Motion, cost: u8 },
    /// It leaves the reach of `foe`, or comes into that of one that has readied an attack.
    #[doc(hidden)]
    #[non_exhaustive]
    Provokes { id: Id, foe: Id, is_readied: bool },
    /// The move that is being used, or a step of it, is put here.
    #[doc(hidden)]
    #[non_exhaustive]
    Covers { strike: Strike<'p>, area: Area },
    /// Its area stays, for as long as its user bears the effect with this serial.
    #[doc(hidden)]
    #[non_exhaustive]
    ZoneStarts { strike: Strike<'p>, area: Area, serial: u32 },
    #[doc(hidden)]
    #[non_exhaustive]
    ZoneEnds { serial: u32 },
}

/// Who does what to whom.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Strike<'p> {
    /// The creature that gets the credit.
    pub user: Id,
    /// The creature that it is done to.
    pub target: Id,
    /// One of the user's moves. It has no name when no move is behind a save.
    pub using: &'p Move,
}

/// An effect, as an observer sees it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EffectNote<'p> {
    /// Its name.
    pub name: &'p Name,
    /// The creature that has it.
    pub bearer: Id,
    /// The creature that made it.
    pub source: Id,
    /// The conditions that it gives.
    pub conditions: Conditions,
    /// What else it does that anyone would see, in a word: `swallowed`, say.
    pub plight: Option<&'static str>,
    /// Its count; 1 unless it stacks.
    pub count: i32,
    /// It changes nothing by itself: it is there for other rules to ask about.
    pub is_mark: bool,
    /// The most rounds that it can last, if it has a time limit.
    pub longest: Option<u32>,
    /// Its number in the fight. An effect that starts afresh gets a new one.
    #[doc(hidden)]
    pub serial: u32,
}

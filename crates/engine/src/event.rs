//! What a fight tells its observer.

use highlander_ground::{Area, Space};
use highlander_statblock::{Ability, DamageType, DamageTypes, Formula, Name};

use crate::{Basic, Beat, Conditions, Fate, Motion, Move, Outcome, Profile, Susceptibility};

/// A creature in a fight: its place in the line-up, or a later number if it was summoned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub(crate) u8);

impl Id {
    /// As an index, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Watches a fight. The loop is compiled for each observer, so an event that it ignores costs nothing:
/// mark [`see`](Self::see) `#[inline(always)]` where speed matters.
pub trait Observer<'p> {
    /// Something happened.
    fn see(&mut self, event: Event<'p>);

    /// A die was rolled. Dropped and rerolled dice count too.
    #[inline(always)]
    fn die(&mut self, _sides: u16, _face: u16) {}

    /// The fight reached a mark in its structure.
    #[doc(hidden)]
    #[inline(always)]
    fn beat(&mut self, _beat: Beat<'p>) {}
}

impl Observer<'_> for () {
    #[inline(always)]
    fn see(&mut self, _: Event<'_>) {}
}

impl<'p> Observer<'p> for Vec<Event<'p>> {
    fn see(&mut self, event: Event<'p>) {
        self.push(event);
    }
}

impl<'p, O: Observer<'p>> Observer<'p> for &mut O {
    #[inline(always)]
    fn see(&mut self, event: Event<'p>) {
        (**self).see(event);
    }

    #[inline(always)]
    fn die(&mut self, sides: u16, face: u16) {
        (**self).die(sides, face);
    }

    #[inline(always)]
    fn beat(&mut self, beat: Beat<'p>) {
        (**self).beat(beat);
    }
}

impl<'p, A: Observer<'p>, B: Observer<'p>> Observer<'p> for (A, B) {
    #[inline(always)]
    fn see(&mut self, event: Event<'p>) {
        self.0.see(event);
        self.1.see(event);
    }

    #[inline(always)]
    fn die(&mut self, sides: u16, face: u16) {
        self.0.die(sides, face);
        self.1.die(sides, face);
    }

    #[inline(always)]
    fn beat(&mut self, beat: Beat<'p>) {
        self.0.beat(beat);
        self.1.beat(beat);
    }
}

/// One thing that happened, in the order in which it did.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Event<'p> {
    /// A creature enters: each of the line-up in order, and later any that `summoner` calls or splits off.
    #[non_exhaustive]
    Enters { id: Id, profile: &'p Profile, side: usize, hit_points: i32, maximum: i32, summoner: Option<Id> },
    /// A creature could not be summoned, since the fight has no room for more.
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

/// Advantage, disadvantage, or neither; both make neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edge {
    /// One die.
    #[default]
    None,
    /// The higher of two.
    Advantage,
    /// The lower of two.
    Disadvantage,
}

/// A roll of the d20.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct D20 {
    /// The face that counts.
    pub natural: u8,
    /// The other face, if there were two dice.
    pub dropped: Option<u8>,
    /// Why there were.
    pub edge: Edge,
}

/// How an attack roll came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AttackOutcome {
    /// A natural 1.
    CriticalMiss,
    /// A miss.
    Miss,
    /// A hit.
    Hit,
    /// A critical hit.
    CriticalHit,
}

impl AttackOutcome {
    /// Whether it is a hit of either kind.
    #[inline]
    pub fn is_hit(self) -> bool {
        matches!(self, Self::Hit | Self::CriticalHit)
    }
}

/// An attack roll, with all that is needed to work out its odds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AttackRoll {
    /// The die.
    pub d20: D20,
    /// All that is added to it, with any bonus dice already rolled.
    pub bonus: i32,
    /// What it had to reach, before any reaction.
    pub armor_class: i32,
    /// The part of that which is cover.
    pub cover: u8,
    /// The lowest face that is a critical hit.
    pub critical_on: u8,
    /// Any hit is a critical hit: the target is helpless, say.
    pub any_hit_is_critical: bool,
    /// The roll hit, but a reaction or a duplicate took the blow; the outcome is then a miss.
    pub foiled: bool,
    /// The roll missed, and a trait made it a hit.
    pub rescued: bool,
    /// How it came out.
    pub outcome: AttackOutcome,
}

/// Why a saving throw is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SavePurpose {
    /// Another creature's move or rider forces it.
    Forced,
    /// To end an effect.
    Repeated,
    /// To keep concentration.
    Concentration,
    /// One of its own traits calls for it.
    Own,
}

/// Why an ability check is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CheckPurpose {
    /// To get out of an effect.
    Escape,
    /// To counter or dispel a spell of a higher level.
    Spell,
    /// To stabilise the dying.
    Medicine,
    /// To hide.
    Stealth,
}

/// A saving throw, with all that is needed to work out its odds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SaveRoll {
    /// Why it is made.
    pub purpose: SavePurpose,
    /// Which save.
    pub ability: Ability,
    /// The die; none if the save fails or succeeds by rule.
    pub d20: Option<D20>,
    /// All that is added to it, with any bonus dice already rolled.
    pub bonus: i32,
    /// What it had to reach.
    pub dc: i32,
    /// The conditions at stake.
    pub against: Conditions,
    /// The roll failed, and a trait or a reaction made it a success.
    pub rescued: bool,
    /// How it came out.
    pub saved: bool,
    /// It is not the move's own roll, but follows from that: a bite's poison, say.
    pub is_rider: bool,
    /// Always false under the rules, in which no save is critical. A drill's observer sets it.
    pub critical: bool,
}

/// What led to damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Via {
    /// No roll: an aura or a wound, say. Damage on a miss counts as this too.
    #[default]
    NoRoll,
    /// An attack roll.
    Attack(AttackOutcome),
    /// A forced save that failed.
    FailedSave,
    /// A forced save that succeeded.
    MadeSave,
}

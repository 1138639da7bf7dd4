//! A compiled stat block.

use std::sync::OnceLock;

use highlander_statblock::{Checked, DamageTypes, Formula, Name, Recovery, StatBlock, Trigger};

use super::{
    Defences, EffectRule, Hints, Keywords, Menu, Moments, Move, Nature, Needs, Offence, Origin, Passives,
    Picks, Pool, Status, Stock, Style, Supply,
};
use crate::CompileError;
use crate::editions::Ruleset;

/// Tells the forms of one creature apart. Its own is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Guise(pub(crate) u32);

/// A monster or a character, ready to fight.
#[derive(Clone)]
pub struct Profile {
    pub(crate) moves: Vec<Move>,
    pub(crate) actions: Menu,
    /// Its only usual action, if that is a volley and there is nothing else to see to in a turn.
    pub(crate) habit: Option<u16>,
    pub(crate) weapon_attacks: Menu,
    pub(crate) melee_attacks: Menu,
    pub(crate) opportunity_attacks: Menu,
    pub(crate) bonus_actions: Menu,
    pub(crate) legendary_actions: Menu,
    /// Those of its multiattacks and steps.
    pub(crate) menus: Vec<Menu>,
    /// The moves that it can choose to use on an enemy, multiattacks aside. The plainest come first.
    pub(crate) hostile: Vec<u16>,
    /// Its moves with a trigger, by the trigger.
    pub(crate) triggered: Vec<Vec<u16>>,
    pub(crate) moments: Moments,
    pub(crate) pools: Vec<Pool>,
    pub(crate) pool_names: Vec<Name>,
    pub(crate) guise: Guise,
    /// The pools that may refill as its own turn starts, and those that do after every turn.
    pub(crate) renewed_by_round: Needs,
    pub(crate) renewed_by_turn: Needs,
    /// Its slots and its pools, all full.
    pub(crate) stock: Stock,
    pub(crate) lacks: Needs,
    pub(crate) has_supplies: bool,
    /// The sides of each, the largest first.
    pub(crate) hit_dice: Vec<u16>,
    /// Its hints, and the damage that is in doubt, while it bears no effect.
    pub(crate) hints: Hints,
    pub(crate) doubtful_at_first: DamageTypes,
    pub(crate) nature: Nature,
    pub(crate) speed: i32,
    /// Its level, or else its challenge rating.
    pub(crate) rank: f32,
    pub(crate) passives: Passives,
    pub(crate) proof: Status,
    pub(crate) defences: Box<[Defences; Origin::COUNT]>,
    /// Damage that it has some defence against, from some origin or other.
    pub(crate) guarded_damage: DamageTypes,
    /// Of that, what it may be immune to.
    pub(crate) doubtful_damage: DamageTypes,
    /// Damage that its plain attacks do.
    pub(crate) sure_damage: DamageTypes,
    /// Those of its plain attacks.
    pub(crate) keywords: Keywords,
    pub(crate) armor_class: i32,
    pub(crate) hit_points: Formula,
    pub(crate) initiative: i32,
    pub(crate) saves: [i32; 6],
    pub(crate) escape_bonus: i32,
    /// Its bonus to give first aid, if it has the wits to.
    pub(crate) medicine: Option<i32>,
    pub(crate) stealth: i32,
    pub(crate) passive_perception: i32,
    pub(crate) casting_modifier: i32,
    /// Out of its lair, and in it.
    pub(crate) legendary_uses: [u8; 2],
    pub(crate) offence: Offence,
    pub(crate) style: Style,
    /// Damage that it is vulnerable to, or that keeps it down.
    pub(crate) weak_to: DamageTypes,
    pub(crate) calls_others: bool,
    /// The rules of its own edition, for its spells.
    pub(crate) ruleset: &'static Ruleset,
    /// Stands in where a rule asks about "it" and nothing is being resolved.
    pub(crate) no_move: Move,
    /// What it is on waking.
    pub(crate) prone: EffectRule,
    pub(crate) hidden: EffectRule,
    pub(crate) standing_rulings: Vec<(Name, String)>,
    pub(crate) slug: String,
    pub(crate) unmodelled: Vec<String>,
    pub(crate) block: StatBlock,
    pub(crate) checked: Checked,
    /// All that it can summon, however indirectly, for compiling it again.
    pub(crate) summoned: Vec<Checked>,
    /// The same creature, compiled for a map when it is first put on one.
    pub(crate) twin: OnceLock<Result<Box<Profile>, CompileError>>,
}

/// Its name alone, so that an event can be read.
impl std::fmt::Debug for Profile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name().fmt(f)
    }
}

impl Profile {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.block.name
    }

    /// Its slug.
    pub fn slug(&self) -> &str {
        &self.slug
    }

    /// The stat block that it was compiled from.
    #[inline]
    pub fn block(&self) -> &StatBlock {
        &self.block
    }

    /// The same, with its shared traits and spells written out. Its active features are its [moves](Self::moves), in
    /// order, with a multiattack once for each way to take it.
    pub fn checked(&self) -> &Checked {
        &self.checked
    }

    /// Makes it pass for another stat block with the same moves, as if that had been compiled wrongly.
    #[doc(hidden)]
    #[must_use]
    pub fn passing_for(self, checked: &Checked) -> Self {
        let twin = self
            .on_a_map()
            .map(|twin| Box::new(Self { checked: checked.on_a_map().clone(), ..twin.clone() }));
        Self { checked: checked.clone(), twin: twin.into(), ..self }
    }

    /// Its armor class, before any effect.
    pub fn armor_class(&self) -> i32 {
        self.armor_class
    }

    /// Whether it is a player character.
    #[inline]
    pub fn is_character(&self) -> bool {
        self.block.level.is_some()
    }

    /// Whether it can summon or split.
    #[doc(hidden)]
    pub fn calls_others(&self) -> bool {
        self.calls_others
    }

    /// All that it can do.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The names of its features that the engine does not follow, and of those of what it can summon.
    pub fn unmodelled(&self) -> &[String] {
        &self.unmodelled
    }

    /// The features that simplify its stat block whether or not it uses them, each with its ruling.
    pub fn standing_rulings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.standing_rulings.iter().map(|(name, ruling)| (name.as_str(), ruling.as_str()))
    }

    #[inline(always)]
    pub(crate) fn triggered_by(&self, moment: Trigger) -> impl Iterator<Item = &Move> + Clone {
        self.triggered
            .get(moment as usize)
            .map_or(&[][..], Vec::as_slice)
            .iter()
            .map(|index| self.move_at(*index))
    }

    /// Whether `picks` are of this form. An effect can outlast the form that made it.
    #[inline(always)]
    pub(crate) fn has(&self, picks: &Picks) -> bool {
        picks.guise == self.guise
    }

    /// The limited feature or the pool that has this name: a move that draws on it, and its supply.
    pub(crate) fn limited(&self, name: &Name) -> Option<(&Move, Supply)> {
        let by_move = || self.moves.iter().find_map(|it| it.pool.filter(|_| it.name == *name));
        let pool = self.pool_names.iter().position(|it| it == name).map(|it| it as u8).or_else(by_move)?;
        Some((self.move_at(self.pools.get(usize::from(pool))?.owner), Supply::pool(pool)))
    }

    /// How many uses it has of the feature or the pool with this name, if those are limited.
    #[doc(hidden)]
    pub fn uses_of(&self, name: &Name) -> Option<u8> {
        self.limited(name).map(|(_, pool)| self.stock[pool])
    }

    /// What its features do between fights, each with its name.
    pub(crate) fn recoveries(&self) -> impl Iterator<Item = (&Name, &Recovery)> {
        self.checked.features().iter().filter_map(|(_, it)| Some((&it.name, it.recovery.as_deref()?)))
    }

    pub(crate) fn pool_named(&self, name: &Name) -> Option<Supply> {
        self.pool_names.iter().position(|it| it == name).map(|pool| Supply::pool(pool as u8))
    }

    #[inline(always)]
    pub(crate) fn menu(&self, picks: &Picks) -> &Menu {
        &self.menus[picks.menu]
    }

    /// What it is likeliest to do to an enemy.
    pub(crate) fn usual_move(&self) -> &Move {
        self.hostile.first().map_or(&self.no_move, |index| self.move_at(*index))
    }

    #[inline(always)]
    pub(crate) fn move_at(&self, index: u16) -> &Move {
        &self.moves[usize::from(index)]
    }
}

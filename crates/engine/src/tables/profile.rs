//! What can be asked of a compiled stat block.

use highlander_statblock::{Checked, Name, Recovery, StatBlock, Trigger};

use super::{Menu, Move, Picks, Profile, Supply};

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

//! What is gathered while one stat block is compiled.

use std::sync::Arc;

use highlander_statblock::{Checked, Feature, Name, Routine, Section, Uses};

use crate::tables::{Form, Guise, MOST_POOLS, Pool, Profile};

pub(super) type Bestiary<'b> = &'b dyn Fn(&Name) -> Option<&'b Checked>;

pub(super) type Compiled<T> = Result<T, String>;

/// What a profile is compiled for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Pit,
    Map,
}

/// What a form has from the stat block that gives it.
pub(super) struct Heritage<'b> {
    pub(super) guise: Guise,
    /// See [`Move::credited_to`](crate::Move::credited_to).
    pub(super) credit: u16,
    /// The limited features that it may keep, each with its pool.
    pub(super) pools: Vec<(&'b Feature, u8)>,
}

impl Heritage<'_> {
    /// The pools that a form starts with: empty places for those that it keeps.
    pub(super) fn pools(&self) -> Vec<(Name, Pool)> {
        vec![(Name::default(), Pool { uses: Uses::PerDay(0), size: 0, owner: 0 }); MOST_POOLS]
    }

    pub(super) fn pool_of(&self, feature: &Feature) -> Option<usize> {
        self.pools.iter().find(|(own, _)| *own == feature).map(|(_, pool)| usize::from(*pool))
    }
}

/// What is gathered while one stat block is compiled.
pub(super) struct Compiler<'b> {
    pub(super) checked: &'b Checked,
    pub(super) bestiary: Bestiary<'b>,
    pub(super) depth: usize,
    pub(super) ground: Ground,
    /// It is a form that another stat block gives.
    pub(super) heritage: Option<Heritage<'b>>,
    /// Those that it gives, so far.
    pub(super) forms: Vec<(Name, Form)>,
    /// The feature behind each move. A multiattack is one move for each way to take it.
    pub(super) sources: Vec<(Section, &'b Feature, Option<&'b Routine>)>,
    pub(super) memories: Vec<&'b Name>,
    pub(super) pools: Vec<(Name, Pool)>,
    /// The moves of each menu that a multiattack or a step needs.
    pub(super) menus: Vec<Vec<u16>>,
    pub(super) calls_others: bool,
    pub(super) summons: Vec<Arc<Profile>>,
    pub(super) unmodelled: Vec<String>,
    pub(super) summoned: Vec<Checked>,
    /// The ranges that had to be guessed, as rulings.
    pub(super) assumptions: Vec<(Name, String)>,
}

impl<'b> Compiler<'b> {
    pub(super) fn new(
        checked: &'b Checked,
        bestiary: Bestiary<'b>,
        depth: usize,
        ground: Ground,
        heritage: Option<Heritage<'b>>,
    ) -> Self {
        let mut sources = Vec::new();
        for (section, feature) in checked.features().iter().filter(|(_, feature)| feature.is_active()) {
            sources.extend(feature.multiattack.iter().map(|routine| (*section, feature, Some(routine))));
            sources.extend(feature.multiattack.is_empty().then_some((*section, feature, None)));
        }
        let pools = heritage.as_ref().map(Heritage::pools).unwrap_or_default();
        let (memories, forms, menus, unmodelled, summoned, assumptions) = Default::default();
        Self {
            checked,
            bestiary,
            depth,
            ground,
            heritage,
            forms,
            sources,
            memories,
            pools,
            menus,
            calls_others: false,
            summons: Vec::new(),
            unmodelled,
            summoned,
            assumptions,
        }
    }
}

//! Compiling what a move costs: its pool, its slot and its time.

use highlander_statblock::{Deed, Feature, Name, Section, Step, Trigger, Uses};

use super::compiler::{Compiled, Compiler};
use crate::editions::Ruleset;
use crate::tables::{FORM_POOLS, MOST_POOLS, Move, Needs, Pool, Supply};

impl Compiler<'_> {
    pub(super) fn needs(&self, using: &Move) -> Needs {
        let supplies = using.pool.map(Supply::pool).into_iter().chain(using.slot.map(Supply::slot));
        let time = match using.section {
            Section::Reaction => Needs::REACTION,
            Section::BonusAction if using.when.is_some() => Needs::BONUS_ACTION | Needs::OWN_TURN,
            Section::BonusAction => Needs::BONUS_ACTION,
            _ => Needs::empty(),
        };
        let one_slot_a_turn = Ruleset::of(self.checked.block().edition.unwrap_or_default()).one_slot_a_turn;
        let magic = match using.section {
            _ if !using.is_casting => Needs::empty(),
            _ if one_slot_a_turn && using.slot.is_some() => Needs::CASTING | Needs::FIRST_SLOT,
            _ if one_slot_a_turn => Needs::CASTING,
            Section::BonusAction => Needs::CASTING | Needs::NO_LEVELLED_SPELL,
            Section::Action if using.spell == Some(0) => Needs::CASTING,
            _ => Needs::CASTING | Needs::NO_BONUS_SPELL,
        };
        supplies.map(Needs::of).chain([time, magic]).collect()
    }

    pub(super) fn pool(&mut self, index: u16, feature: &Feature) -> Compiled<Option<u8>> {
        // In the pit an aura catches no more in a round than an area of its size.
        let aura = feature.target.filter(|_| feature.when == Some(Trigger::EnemyTurnStart));
        let aura = aura.and_then(|target| self.capacity(target)).and_then(|caught| u8::try_from(caught).ok());
        let Some(uses) = feature.uses.or(aura.map(Uses::PerRound)) else { return Ok(None) };
        let size = match uses {
            Uses::PerRound(size) => size,
            _ => uses.in_a_fight().unwrap_or(1),
        };
        // The ways to take one multiattack share its uses, and other namesakes do not.
        let first =
            self.sources.iter().position(|(_, source, _)| std::ptr::eq(*source, feature)).unwrap_or_default();
        let key = feature.pool.clone().unwrap_or_else(|| Name::new(&format!("move {first}")));
        let known = self.pools.iter().position(|(name, _)| *name == key);
        let inherited = self.heritage.as_ref().and_then(|it| it.pool_of(feature));
        let (at, pool) = (known.or(inherited).unwrap_or(self.pools.len()), Pool { uses, size, owner: index });
        match (known, inherited) {
            (Some(_), _) => {}
            (None, Some(_)) => self.pools[at] = (key, pool),
            (None, None) => self.pools.push((key, pool)),
        }
        match self.pools[at].1.uses {
            _ if at >= MOST_POOLS && self.heritage.is_none() => {
                Err(format!("a creature can have {MOST_POOLS} limited features at most"))
            }
            _ if at >= FORM_POOLS.end.into() => {
                Err(format!("a form can have {} limited features at most", FORM_POOLS.len()))
            }
            shared if shared != uses => Err(format!("its pool already has `uses = \"{shared}\"`")),
            _ => Ok(Some(at as u8)),
        }
    }

    /// What a step or a fact calls each pool.
    pub(super) fn pool_names(&self) -> Vec<Name> {
        let owner = |pool: &Pool| self.sources.get(usize::from(pool.owner)).filter(|_| pool.size > 0);
        self.pools
            .iter()
            .map(|(_, pool)| owner(pool).and_then(|it| it.1.pool_name().cloned()).unwrap_or_default())
            .collect()
    }

    /// The pools whose uses are of this sort.
    pub(super) fn pools_of(&self, is_of_the_sort: impl Fn(Uses) -> bool) -> Needs {
        let pools = (0..).zip(&self.pools).filter(|(_, (_, pool))| is_of_the_sort(pool.uses));
        pools.map(|(pool, _)| Needs::of(Supply::pool(pool))).collect()
    }

    /// Notes for each slot of a spell which others are higher, and which lower ones do as much.
    pub(super) fn compare_slots(&self, moves: &mut [Move]) {
        let apart_from_its_level = |feature: &Feature| {
            let (mut rest, mut goes_by_level) = (feature.clone(), false);
            (rest.slot, rest.spell) = (None, None);
            feature.visit_steps(&mut |step| {
                goes_by_level |= matches!(step, Step::Deed(Deed::Counter | Deed::Dispel))
            });
            (!goes_by_level).then_some(rest)
        };
        let mut moves = moves.iter_mut();
        for versions in self.sources.chunk_by(|(_, one, _), (_, other, _)| {
            one.slot.is_some() && other.slot.is_some() && one.name == other.name
        }) {
            let slots =
                || versions.iter().take(9).filter_map(|(_, feature, _)| Some((feature.slot?, *feature)));
            let workings: Vec<_> =
                slots().map(|(slot, feature)| (slot, apart_from_its_level(feature))).collect();
            for (place, using) in moves.by_ref().take(versions.len()).enumerate() {
                let Some((own, working)) = workings.get(place) else { continue };
                for (slot, other) in &workings {
                    let needs = Needs::of(Supply::slot(*slot));
                    using.appeal.higher_slots.set(needs, slot > own);
                    using
                        .appeal
                        .cheaper_slots
                        .set(needs, slot < own && working.is_some() && other == working);
                }
            }
        }
    }
}
